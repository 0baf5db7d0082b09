"""Small pictures with their numbers written in, for following a convolution by eye."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from .style import INK, ORANGE

__all__ = ["number_grid"]


def number_grid(
    ax: Axes, numbers: ArrayLike, title: str = "", frame: tuple[int, int, int] | None = None
) -> None:
    """A matrix as coloured squares: positive is blue, negative is red.

    `frame` is (row, column, size): the top left corner and the side of a square window to outline.
    """
    numbers = np.asarray(numbers, dtype=float)
    if numbers.ndim != 2:
        raise ValueError(f"numbers must be a matrix, not shape {numbers.shape}.")
    reach = 2 * np.abs(numbers).max() or 1  # half the colour scale, so that dark text stays legible
    ax.pcolormesh(numbers, cmap="RdBu", vmin=-reach, vmax=reach, ec="white", lw=1)
    for (row, column), number in np.ndenumerate(numbers):
        text = f"{number + 0:g}".replace("-", "−")
        ax.text(column + 0.5, row + 0.5, text, ha="center", va="center", color=INK)
    if frame:
        row, column, size = frame
        ax.add_patch(Rectangle((column, row), size, size, fill=False, ec=ORANGE, lw=3, clip_on=False))
    ax.set(aspect="equal", ylim=(len(numbers), 0), title=title)
    ax.set_axis_off()
