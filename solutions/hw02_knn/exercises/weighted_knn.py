"""Points, cases, known mistakes and other right answers for `weighted_knn`."""

import math

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import distance_table, plane


def hidden_weighted(rng):
    def case(rows, features, k):
        X = rng.normal(size=(rows, features))
        queries = np.insert(rng.normal(size=(6, features)), 3, X[rng.integers(rows)], axis=0)
        return Case(X, rng.normal(50, 20, rows), queries, k)

    return [
        case(12, 1, 1),
        case(20, 2, 3),
        case(30, 4, 6),
        case(5, 3, 5),
        Case(rng.normal(size=(8, 2)), np.tile(rng.normal(50, 20, 2), 4), rng.normal(size=(3, 2)), 5).when(
            "targets repeat"
        ),
    ]


weighted = Exercise(
    "weighted_knn",
    points=(5, 9),
    review="02_knn: Regression: average the neighbours",
    visible=[
        Case(
            np.array([[0.0], [4.0], [20.0]]), np.array([10.0, 50.0, 90.0]), np.array([[1.0], [4.0]]), 2
        ).when("a query equals an example"),
        Case(np.array([[0.0], [4.0], [20.0]]), np.array([10.0, 50.0, 90.0]), np.array([[15.0]]), 1),
        Case(plane, np.array([3.0, 1, 4, 15, 9, 26, 5]), np.array([plane[2], [4.0, 3.0]]), 2).when(
            "a query equals an example"
        ),
        Case(plane, np.array([3.0, 1, 4, 15, 9, 26, 5]), np.array([[0.5, 0.5], [4.0, 3.0]]), 3),
        Case(plane, np.array([3.0, 3, 8, 8, 3, 8, 3]), np.array([[0.4, 0.3], [3.0, 3.5]]), 4).when(
            "targets repeat"
        ),
    ],
    hidden=hidden_weighted,
    atol=1e-3,  # admits a tiny number added to each distance in place of the test for 0
    allowed=["pairwise_distances"],
)


def averaged(X, y, queries, k, average):
    """`average(targets, distances)` over each query's neighbours, with exact matches handled."""
    answers = []
    for row in distance_table(queries, X):
        rows = np.argsort(row)[:k]
        answers.append(average(y[rows], row[rows]) if row.min() else y[rows[0]])
    return answers


@weighted.mistake("A weighted average divides by the sum of the weights. You divide by k.")
def divides_by_k(X, y, queries, k):
    return averaged(X, y, queries, k, lambda targets, far: np.mean(targets / far))


@weighted.mistake("This is the weighted sum. To make it an average, divide by the sum of the weights.")
def never_divides(X, y, queries, k):
    return averaged(X, y, queries, k, lambda targets, far: np.sum(targets / far))


@weighted.mistake("Far neighbours get the larger weights in your average. It should be the other way round.")
def weights_by_distance(X, y, queries, k):
    return averaged(X, y, queries, k, lambda targets, far: np.average(targets, weights=far))


@weighted.mistake(
    "Your weights are 1 over the squared distances. They should be 1 over the distances themselves."
)
def weights_from_squares(X, y, queries, k):
    return averaged(X, y, queries, k, lambda targets, far: np.average(targets, weights=far**-2))


@weighted.mistake("A query that equals an example gives nan, from 1/0. The statement says what to do there.")
def divides_by_zero(X, y, queries, k):
    table = distance_table(queries, X)
    rows = table.argsort(axis=1)[:, :k]
    weights = 1 / np.take_along_axis(table, rows, axis=1)
    return (weights * y[rows]).sum(axis=1) / weights.sum(axis=1)


@weighted.mistake(
    "Your weights are the nearest examples', but your targets are the first k of y. Both must belong to the "
    "same examples."
)
def targets_not_sorted(X, y, queries, k):
    return [
        np.average(y[:k], weights=1 / np.sort(row)[:k]) if row.all() else y[row.argmin()]
        for row in distance_table(queries, X)
    ]


@weighted.mistake(
    "A query that equals an example gets two predictions: its target, and then the weighted average too."
)
def answers_twice(X, y, queries, k):
    answers = []
    for row, average in zip(distance_table(queries, X), divides_by_zero(X, y, queries, k)):
        answers += [average] if row.all() else [y[row.argmin()], average]
    return answers


@weighted.mistake(
    "When a query equals an example, you return that one target. The other queries need answers too."
)
def returns_at_a_match(X, y, queries, k):
    matches = np.nonzero(distance_table(queries, X) == 0)[1]
    return y[matches[0]] if len(matches) else divides_by_zero(X, y, queries, k)


@weighted.mistake("This is the plain mean of the neighbours' targets. The nearer ones should count for more.")
def unweighted(X, y, queries, k):
    return averaged(X, y, queries, k, lambda targets, far: np.mean(targets))


@weighted.mistake("Every example counts in your average, whatever k is. Only the k nearest should.")
def everyone_counts(X, y, queries, k):
    return averaged(X, y, queries, len(X), lambda targets, far: np.average(targets, weights=1 / far))


@weighted.mistake("You divide by the weights of all the examples. Both sums run over the k nearest only.")
def divides_by_all_weights(X, y, queries, k):
    sums, table = never_divides(X, y, queries, k), distance_table(queries, X)
    return [total / np.sum(1 / row) if row.all() else total for total, row in zip(sums, table)]


@weighted.mistake(
    "Your targets are the nearest examples', but your weights are those of the first k rows of X. Both "
    "must belong to the same examples."
)
def weights_not_sorted(X, y, queries, k):
    return [
        np.average(y[np.argsort(row)[:k]], weights=1 / row[:k]) if row.all() else y[row.argmin()]
        for row in distance_table(queries, X)
    ]


@weighted.mistake("You take 1 over the total distance as the total weight. But 1/a + 1/b is not 1/(a + b).")
def reciprocal_of_the_sum(X, y, queries, k):
    return averaged(X, y, queries, k, lambda targets, far: np.sum(targets / far) * far.sum())


@weighted.alternative
def weighted_by_loops(X, y, queries, k):
    answers = []
    for query in queries:
        pairs = sorted((math.dist(query, x), target) for x, target in zip(X, y))[:k]
        exact = [target for far, target in pairs if far == 0]
        answers.append(exact[0] if exact else sum(t / d for d, t in pairs) / sum(1 / d for d, _ in pairs))
    return answers


@weighted.alternative
def tiny_distance_for_zero(X, y, queries, k):
    table = distance_table(queries, X) + 1e-9
    weights = (table <= np.sort(table, axis=1)[:, [k - 1]]) / table
    return weights @ y / weights.sum(axis=1)
