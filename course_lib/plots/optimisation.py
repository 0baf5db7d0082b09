"""What an objective looks like, and how a search for its minimum is getting on."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import PowerNorm
from numpy.typing import ArrayLike, NDArray

from .losses import path
from .style import GREY, RED, name_axes

__all__ = ["descent_curves", "loss_bowl", "steps_on_curve"]


def loss_bowl(
    ax: Any,
    J: Callable[[NDArray[np.float64]], float],
    across: tuple[float, float],
    up: tuple[float, float],
    lowest: ArrayLike,
) -> None:
    """J(θ) as a surface on 3-D axes, with a star at the point `lowest`."""
    grid = np.stack(np.meshgrid(np.linspace(*across, 41), np.linspace(*up, 41)), axis=-1)
    heights = np.apply_along_axis(J, -1, grid)
    ax.computed_zorder = False  # or the surface would hide the star
    shading = PowerNorm(0.3)  # spends most of the colours near the bottom, where the shape is hardest to see
    ax.plot_surface(grid[..., 0], grid[..., 1], heights, norm=shading, cmap="cividis", ec="white", lw=0.15)
    best = np.asarray(lowest, dtype=float)
    ax.plot(*best, J(best), "*", color=RED, mec="white", ms=15, zorder=5)
    ax.set(xlabel=r"$\theta_0$", ylabel=r"$\theta_1$", title="J")
    ax.locator_params(nbins=4)


def steps_on_curve(
    ax: Axes, J: Callable[[Any], Any], span: tuple[float, float], thetas: ArrayLike, colour: str = RED
) -> None:
    """The curve of an objective with one parameter, over `span`, and the steps `thetas` (T,) along it."""
    grid = np.linspace(*span, 300)
    ax.plot(grid, J(grid), color=GREY)
    ax.set(xlim=span, ylim=ax.get_ylim())  # the curve sets the view, wherever the steps may fly
    thetas = np.asarray(thetas)
    path(ax, np.column_stack([thetas, J(thetas)]), colour=colour)
    name_axes(ax, [r"$\theta$", "J"])


def descent_curves(
    ax: Axes, curves: Mapping[str, ArrayLike], names: Sequence[str] = ("step", "J"), every: float = 1
) -> None:
    """Each run's values on a logarithmic scale, the first at 0 and the others `every` apart."""
    for (label, values), style in zip(curves.items(), cycle(["-", "--", "-.", ":"])):
        ax.plot(every * np.arange(np.size(values)), values, style, label=label)
    ax.set_yscale("log")
    ax.yaxis.set_major_formatter("{x:g}")
    ax.minorticks_off()
    name_axes(ax, names)
    if len(curves) > 1:
        ax.legend()
