"""Which rows do which job in cross-validation."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .style import BLUE, GREY, ORANGE, tint

__all__ = ["fold_roles"]


def fold_roles(ax: Axes, folds: Sequence[tuple[ArrayLike, ArrayLike]], test: ArrayLike = ()) -> None:
    """A line of tiles for each pair (train, validation) of row numbers, with the `test` rows in each."""
    looks = {
        "training": (tint(BLUE, 0.45), ""),
        "validation": (tint(ORANGE, 1), "//"),
        "test (locked away)": (tint(GREY, 0.6), "xx"),
    }
    for line, fold in enumerate(folds):
        for (role, (colour, hatch)), rows in zip(looks.items(), map(np.asarray, [*fold, test])):
            if rows.size:
                label = role if line == 0 else None
                ax.bar(rows, 0.8, 0.9, line - 0.4, fc=tuple(colour), ec="white", hatch=hatch, label=label)
    ax.set_yticks(range(len(folds)), [f"round {line + 1}" for line in range(len(folds))])
    ax.set(xlabel="row number", ylim=(len(folds) - 0.5, -0.5), xmargin=0.01)
    ax.locator_params(axis="x", integer=True)
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False)
