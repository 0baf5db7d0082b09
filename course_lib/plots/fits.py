"""One feature against a number to predict, and the curve that a model puts through them."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from .style import BLUE, INK, RED, name_axes

__all__ = ["fit", "scatter"]


def scatter(
    ax: Axes, x: ArrayLike, y: ArrayLike, names: Sequence[str] | None = None, label: str | None = None
) -> None:
    """The points (x, y), smaller and fainter when there are many. x is (N,) or (N, 1)."""
    crowded = np.size(x) > 200
    size, alpha = (9, 0.35) if crowded else (36, 1)
    ax.scatter(
        np.ravel(x), np.ravel(y), s=size, c=BLUE, alpha=alpha, lw=0, label=label, zorder=2 if crowded else 4
    )
    name_axes(ax, names)


def fit(
    ax: Axes,
    predict: Callable[[NDArray[np.float64]], ArrayLike],
    x: ArrayLike,
    y: ArrayLike,
    names: Sequence[str] | None = None,
    residuals: bool = False,
    span: tuple[float, float] | None = None,
    label: str | None = None,
) -> None:
    """The points and the curve of `predict`, which takes shape (n, 1), over `span` or the range of x.

    The points alone set the vertical range, so the axes stay still while the curve moves.
    """
    x, y = np.ravel(x).astype(float), np.ravel(y)
    scatter(ax, x, y, names)
    ax.margins(y=0.15)
    ax.set_ylim(ax.get_ylim())
    margin = 0.05 * np.ptp(x)
    left, right = span or (x.min() - margin, x.max() + margin)
    grid = np.linspace(left, right, 600)
    ax.plot(grid, np.ravel(predict(grid[:, None])), color=INK, label=label, zorder=3)
    ax.set_xlim(left, right)
    if residuals:
        ax.vlines(x, y, np.ravel(predict(x[:, None])), color=RED, lw=1.5, label="residuals")
