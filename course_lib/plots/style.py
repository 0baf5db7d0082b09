"""One look for the whole course."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.rcsetup import cycler
from numpy.typing import ArrayLike, NDArray

__all__ = [
    "BLUE", "GREEN", "GREY", "INK", "ORANGE", "PURPLE", "RED", "SKY",
    "class_styles", "name_axes", "panels", "tint",
]  # fmt: skip

# Okabe and Ito's palette, which colour-blind readers can tell apart. Markers repeat what colours say.
BLUE, ORANGE, GREEN, PURPLE, RED, SKY = "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9"
INK, GREY = "#222222", "#888888"
COLOURS = (BLUE, ORANGE, GREEN, PURPLE, RED, SKY, INK, "#F0E442", GREY, "#882255")
MARKERS = "o^sDvPX*<>"
CLASS_SLOTS: dict[object, int] = {
    "Adelie": 0, "Chinstrap": 1, "Gentoo": 2, "setosa": 0, "versicolor": 1, "virginica": 2, -1: 0,
}  # fmt: skip
CLASS_SLOTS.update((number, number) for number in range(len(COLOURS)))

plt.style.use(
    {
        "axes.prop_cycle": cycler(color=COLOURS),
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titlesize": 11,
        "figure.constrained_layout.use": True,
        "figure.figsize": (6.4, 3.8),
        "font.size": 10,
        "image.cmap": "cividis",
        "legend.fontsize": 9,
        "legend.framealpha": 0.9,
        "lines.linewidth": 2,
    }
)


def panels(columns: int = 1, rows: int = 1, size: tuple[float, float] | None = None, **options: Any) -> Any:
    """Start a figure: one Axes, or an array of them. `size` is in inches; `options` go to `plt.subplots`."""
    size = size or ((6.4, 3.8 * rows) if columns == 1 else (9, 3.5 * rows))
    return plt.subplots(rows, columns, figsize=size, **options)[1]


def name_axes(ax: Axes, names: Sequence[str] | None) -> None:
    """Label the horizontal and the vertical axis, if names are given."""
    if names is not None:
        horizontal, vertical = names
        ax.set(xlabel=horizontal, ylabel=vertical)


def class_styles(labels: ArrayLike) -> dict[Any, tuple[str, str]]:
    """(colour, marker) for each distinct label, in sorted order.

    The course's species and the labels −1 and 0…9 look the same whichever other classes are present.
    """
    classes = np.unique(np.asarray(labels)).tolist()
    slots = [CLASS_SLOTS.get(label, -1) for label in classes]
    if -1 in slots or len(set(slots)) < len(slots):
        slots = [position % len(COLOURS) for position in range(len(classes))]
    return {label: (COLOURS[slot], MARKERS[slot]) for label, slot in zip(classes, slots)}


def tint(colour: str, strength: float = 0.22) -> NDArray[np.float64]:
    """The colour mixed with white, as (red, green, blue): strength 0 is white and 1 is the colour."""
    return np.asarray(1 - strength * (1 - np.array(to_rgb(colour))))
