"""Points, cases, known mistakes and other right answers for `nearest_other`."""

import math

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import distance_table, plane


def is_nearest_other(result, expected, X):
    """Several rows can be equally close, so the distances are compared, not the row numbers."""
    rows, own = np.asarray(result), np.arange(len(X))
    if rows.shape != (len(X),):
        return f"Your result has shape {rows.shape}; it should have shape ({len(X)},)."
    if np.isfinite(rows).all() and (rows % 1).any():
        return "returns_distances"
    if not np.isin(rows, own).all():
        return f"Row numbers run from 0 to {len(X) - 1}. Some of your entries do not."
    rows, table = rows.astype(int), distance_table(X, X)
    reached, best, itself = table[own, rows], table[own, expected], rows == own
    wrong = ~np.isclose(reached, best)
    if not wrong.any() and not itself.any():
        return None
    if itself.all():
        return "finds_itself"
    if not wrong.any():
        return "second_in_order"
    if np.allclose(table[own, np.minimum(rows + (rows >= own), len(X) - 1)], best):
        return "numbered_without_itself"
    if np.allclose(reached, np.where(table > 0, table, np.inf).min(axis=1)):
        return "skips_twins"
    if itself.any():
        return f"Row {itself.argmax()} is given as its own nearest neighbour. It should be another row."
    at = wrong.argmax()
    return (
        f"For row {at} you give row {rows[at]}, at distance {reached[at]:.3g}. "
        f"Row {expected[at]} is closer, at {best[at]:.3g}."
    )


# From the first row, the straight line and the way round the block lead to different neighbours.
askew = np.array([[0.0, 0.0], [3.0, 3.0], [5.0, 0.0], [-6.0, 1.0]])


def hidden_others(rng):
    twins = rng.normal(size=(14, 3))
    twins[[5, 11]] = twins[[2, 8]]
    return [
        Case(rng.normal(size=(2, 2))),
        Case(rng.normal(size=(25, 2))),
        Case(twins).when("two rows are equal"),
        Case(askew * rng.uniform(1, 3) + rng.normal(size=2)),
    ]


other = Exercise(
    "nearest_other",
    points=(4, 8),
    review="02_knn: Keeping score",
    visible=[
        Case(np.array([[0.0], [5.0], [1.0], [5.0], [7.0]])).when("two rows are equal"),
        Case(plane),
        Case(askew),
    ],
    hidden=hidden_others,
    judge=is_nearest_other,
    allowed=["pairwise_distances"],
)


@other.mistake(
    "Every row finds itself. Rule out its distance to itself, which is 0, and then look for the smallest "
    "that is left."
)
def finds_itself(X):
    return distance_table(X, X).argmin(axis=1)


@other.mistake(
    "A row that has an identical twin can come back as its own nearest. Both are at distance 0, so rule the "
    "row out by its number."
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


@other.mistake(
    "Some of your entries have fractions, as distances do. Return the number of the closest row, not how "
    "far away it is."
)
def returns_distances(X):
    return np.sort(distance_table(X, X), axis=1)[:, 1]


@other.mistake(
    "Every row gets the first other row, whatever the distances. Do those hold nan? 0 times infinity is "
    "nan, and `argmin` picks the first nan."
)
def first_other_row(X):
    return (distance_table(X, X) + np.eye(len(X)) * np.inf).argmin(axis=1)


@other.mistake("Every row gets the row farthest from it. The closest has the smallest distance.")
def farthest(X):
    return distance_table(X, X).argmax(axis=1)


@other.mistake(
    "You measure distance by adding up the differences, like walking round a block. Distance here is the "
    "straight line."
)
def round_the_block(X):
    return (np.abs(X[:, None] - X).sum(axis=2) + np.diag(np.full(len(X), np.inf))).argmin(axis=1)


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
