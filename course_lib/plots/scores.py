"""How well models did, and how much that varies."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .style import BLUE, INK, name_axes

__all__ = ["confusion", "fold_scores", "score_curves"]


def fold_scores(ax: Axes, scores: Mapping[str, ArrayLike], name: str, digits: int = 2) -> None:
    """A row for each model: a dot for each fold's score and a bar at their mean. `name` labels the axis."""
    for row, values in enumerate(map(np.asarray, scores.values())):
        stagger = np.linspace(-0.15, 0.15, len(values))  # equal scores would hide each other
        ax.scatter(values, row + stagger, s=22, c=BLUE, alpha=0.7, lw=0)
        ax.vlines(values.mean(), row - 0.28, row + 0.28, color=INK)
        ax.text(
            1.02, row, f"mean {values.mean():.{digits}f}", va="center", transform=ax.get_yaxis_transform()
        )
    ax.set_yticks(range(len(scores)), list(scores))
    ax.set(xlabel=name, ylim=(len(scores) - 0.5, -0.5))
    ax.grid(axis="x", color="0.92")
    ax.set_axisbelow(True)


def score_curves(
    ax: Axes, settings: ArrayLike, scores: Mapping[str, ArrayLike], names: Sequence[str] | None = None
) -> None:
    """A curve for each entry of `scores`, against a setting such as k.

    An entry is (settings,), or (settings, folds) for the mean with a band from the lowest to the highest.
    """
    settings = np.asarray(settings)
    for number, (label, values) in enumerate(scores.items()):
        folds = np.reshape(np.asarray(values), (len(settings), -1))
        style = ("o-", "s--", "^-.", "D:")[number % 4]
        (line,) = ax.plot(settings, folds.mean(axis=1), style, ms=4, label=label)
        if folds.shape[1] > 1:
            ax.fill_between(settings, folds.min(axis=1), folds.max(axis=1), fc=line.get_color(), alpha=0.15)
    name_axes(ax, names)
    ax.legend()


def confusion(ax: Axes, counts: ArrayLike, classes: Sequence[object]) -> None:
    """A confusion matrix (K, K): true classes down the side, predicted classes along the bottom."""
    counts, names = np.asarray(counts), [str(label) for label in classes]
    ax.imshow(counts, cmap="Blues", vmin=0)
    many = len(names) > 4
    for (row, column), count in np.ndenumerate(counts):
        colour = "white" if count > 0.6 * counts.max() else INK if count else "0.6"
        ax.text(column, row, str(count), ha="center", va="center", color=colour, size=8 if many else 11)
    ax.set_xticks(range(len(names)), names, rotation=45 if many else 0, ha="right" if many else "center")
    ax.set_yticks(range(len(names)), names)
    name_axes(ax, ["predicted class", "true class"])
