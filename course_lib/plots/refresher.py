"""Pictures of vectors, arrays and functions, for the mathematics refresher."""

from collections.abc import Callable
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike, NDArray

from .style import BLUE, GREY, INK, ORANGE, RED, SKY, tint

__all__ = ["function_graph", "hemisphere_slices", "stretched_subtraction", "vector_arrow"]


def vector_arrow(ax: Axes, v: ArrayLike, label: str, colour: str = BLUE, start: ArrayLike = (0, 0)) -> None:
    """The vector v (2,) as an arrow from `start`, with its label just beyond the tip."""
    v, start = np.asarray(v, dtype=float), np.asarray(start, dtype=float)
    (x, y), (dx, dy) = start + v, v / np.linalg.norm(v)
    style = {"arrowstyle": "-|>", "color": colour, "lw": 2, "shrinkA": 0, "shrinkB": 0, "mutation_scale": 14}
    ax.annotate("", (x, y), (start[0], start[1]), arrowprops=style)
    ax.annotate(label, (x, y), (9 * dx, 9 * dy), textcoords="offset points", ha="center", va="center")
    ax.set_aspect("equal")  # or right angles would not look right


def function_graph(
    ax: Axes, f: Callable[[NDArray[np.float64]], ArrayLike], span: tuple[float, float], **style: Any
) -> None:
    """The curve y = f(x) for x in `span`, over a line at y = 0. `style` goes to `ax.plot`."""
    x = np.linspace(*span, 300)
    ax.axhline(0, color=GREY, lw=0.8, zorder=1)
    ax.plot(x, f(x), **style)
    ax.set(xlabel="x", ylabel="y")


def stretched_subtraction(a: ArrayLike, b: ArrayLike) -> None:
    """A figure of a − b, cell by cell. The entries that broadcasting repeats are drawn pale."""
    a, b = np.asarray(a), np.asarray(b)
    result = a - b
    rows, columns = np.atleast_2d(result).shape
    axes = plt.subplots(1, 3, figsize=(9, 0.4 * rows + 0.5))[1]
    for ax, array, colour, sign in zip(axes, [a, b, result], [BLUE, ORANGE, GREY], ["", "−", "="]):
        own_rows, own_columns = np.atleast_2d(array).shape
        for (row, column), value in np.ndenumerate(np.broadcast_to(array, (rows, columns))):
            own = row < own_rows and column < own_columns
            shade = tuple(tint(colour, 0.4 if own else 0.08))
            ax.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, facecolor=shade, edgecolor="white", lw=2))
            ax.text(column, row, f"{round(value, 2):g}", ha="center", va="center", color=INK if own else GREY)
        ax.text(-0.08, 0.5, sign, size=18, ha="center", va="center", transform=ax.transAxes)
        ax.set(xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5), title=f"shape {array.shape}")
        ax.axis("off")


def hemisphere_slices(radius: float, x: float, y: float) -> None:
    """A figure of a hemisphere cut through the point (x, y) along each axis, and of the two cuts."""
    figure = plt.figure(figsize=(8, 3.8))
    grid = figure.add_gridspec(2, 2, width_ratios=(1.6, 1))
    dome: Any = figure.add_subplot(grid[:, 0], projection="3d", computed_zorder=False)
    around, up = np.meshgrid(np.linspace(0, 2 * np.pi, 37), np.linspace(0, np.pi / 2, 13))
    ring = radius * np.cos(up)
    dome.plot_wireframe(ring * np.cos(around), ring * np.sin(around), radius * np.sin(up), color=SKY, lw=0.4)
    height = np.sqrt(radius**2 - x**2 - y**2)
    angle, ticks = np.linspace(0, np.pi, 100), [-radius, 0, radius]
    for row, (moving, at, held, fixed, colour) in enumerate([("x", x, "y", y, BLUE), ("y", y, "x", x, RED)]):
        along, z = np.sqrt(radius**2 - fixed**2) * np.array([np.cos(angle), np.sin(angle)])
        cut = {moving: along, held: np.full_like(along, fixed)}
        dome.plot(cut["x"], cut["y"], z, color=colour)
        ax = figure.add_subplot(grid[row, 1])
        ax.plot(along, z, color=colour)
        slope, reach = -at / height, 0.45 * radius * np.array([-1, 1])
        ax.plot(at + reach, height + slope * reach, "--", color=INK, lw=1.2)
        ax.plot(at, height, "o", color=INK)
        ax.set(xticks=ticks, ylim=(0, 1.15 * radius), xlabel=moving, ylabel="height")
        ax.set_title(f"{held} held at {fixed:g}: slope {slope:.2f}")
    dome.plot([x], [y], [height], "o", color=INK)
    dome.set(xlabel="x", ylabel="y", xticks=ticks, yticks=ticks, zticks=ticks[1:])
    dome.set_box_aspect((2, 2, 1), zoom=1.1)
    dome.view_init(elev=28, azim=40)
