"""Many small pictures side by side."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

__all__ = ["image_grid"]


def image_grid(
    ax: Axes,
    images: ArrayLike,
    titles: Sequence[object] | None = None,
    columns: int = 10,
    signed: bool = False,
) -> None:
    """`images` (n, height, width) in rows, on one shared scale where higher is darker.

    With `signed`, as for filters, 0 is white, positive is blue and negative is red.
    """
    images = np.asarray(images, dtype=float)
    if images.ndim != 3:
        raise ValueError(f"images must be (n, height, width), not {images.shape}. Reshape flat rows first.")
    count, height, width = images.shape
    columns = min(columns, count)
    gap, headroom = math.ceil(0.1 * width), math.ceil((0.1 if titles is None else 0.35) * height)
    # One mosaic draws far faster than an Axes for each picture.
    mosaic = np.full((math.ceil(count / columns) * (height + headroom), columns * (width + gap)), np.nan)
    for number, image in enumerate(images):
        top, left = number // columns * (height + headroom) + headroom, number % columns * (width + gap)
        mosaic[top : top + height, left : left + width] = image
        ax.add_patch(
            Rectangle((left - 0.5, top - 0.5), width, height, fill=False, ec="0.8", lw=0.6, clip_on=False)
        )
        if titles is not None:
            ax.text(left + (width - 1) / 2, top - 0.6, str(titles[number]), ha="center", va="bottom", size=9)
    reach = np.abs(images).max() or 1
    low, high = (-reach, reach) if signed else (images.min(), images.max())
    ax.imshow(mosaic, cmap="RdBu" if signed else "gray_r", vmin=low, vmax=high, interpolation="nearest")
    ax.set_xlim(-0.5, mosaic.shape[1] - gap - 0.5)  # without the last gap, so that a title is centred
    ax.set_axis_off()
