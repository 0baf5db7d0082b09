"""Points, cases, known mistakes and other right answers for `nearest_other`."""

import math

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import distance_table, plane


def is_nearest_other(result, expected, X):
    """Several rows can be equally close, so the distances are compared, not the row numbers."""
    rows = np.asarray(result)
    if rows.shape != (len(X),):
        return f"Your result has shape {rows.shape}; it should have shape ({len(X)},)."
    if not np.isin(rows, range(len(X))).all():
        return "Some of your entries are not row numbers. Did you return the distances themselves?"
    rows = rows.astype(int)
    reached, best = (np.linalg.norm(X - X[chosen], axis=1) for chosen in (rows, expected))
    itself = rows == np.arange(len(X))
    if itself.all():
        return "finds_itself"
    restored = np.minimum(rows + (rows >= np.arange(len(X))), len(X) - 1)
    if not np.allclose(reached, best) and np.allclose(np.linalg.norm(X - X[restored], axis=1), best):
        return "numbered_without_itself"
    if itself.any() and not best[itself].any() and np.allclose(reached, best):
        return "second_in_order"
    if itself.any():
        return "Some rows are given as their own nearest neighbour."
    if (wrong := ~np.isclose(reached, best)).any():
        message = f"Entry {wrong.argmax()} of your result is not the number of the closest other row."
        return "skips_twins" if not best[wrong].any() else message


def hidden_others(rng):
    twins = rng.normal(size=(14, 3))
    twins[[5, 11]] = twins[[2, 8]]
    return [
        Case(rng.normal(size=(2, 2))),
        Case(rng.normal(size=(25, 2))),
        Case(twins).when("two rows are equal"),
    ]


other = Exercise(
    "nearest_other",
    points=(4, 8),
    review="02_knn: Keeping score",
    visible=[Case(np.array([[0.0], [5.0], [1.0], [5.0], [7.0]])).when("two rows are equal"), Case(plane)],
    hidden=hidden_others,
    judge=is_nearest_other,
    allowed=["pairwise_distances"],
)


@other.mistake("Every row finds itself, at distance 0. Rule that out before you look for the smallest.")
def finds_itself(X):
    return distance_table(X, X).argmin(axis=1)


@other.mistake(
    "With two identical rows, the second in sorted order can be the row itself. Rule it out by number."
)
def second_in_order(X):
    return distance_table(X, X).argsort(axis=1, kind="stable")[:, 1]


@other.mistake(
    "You rule out every distance of 0, and so an identical twin too. Rule out only the row itself."
)
def skips_twins(X):
    table = distance_table(X, X)
    return np.where(table == 0, np.inf, table).argmin(axis=1)


@other.mistake(
    "You find the right rows, but later ones are numbered 1 too low, as in a table without the row itself."
)
def numbered_without_itself(X):
    return [np.delete(row, i).argmin() for i, row in enumerate(distance_table(X, X))]


@other.alternative
def last_of_the_closest(X):
    rows = range(len(X))
    return [min((j for j in reversed(rows) if j != i), key=lambda j: math.dist(X[i], X[j])) for i in rows]


@other.alternative
def by_deleting_the_row(X):
    found = np.zeros(len(X))
    for i, x in enumerate(X):
        j = np.linalg.norm(np.delete(X, i, axis=0) - x, axis=1).argmin()
        found[i] = j + (j >= i)
    return found
