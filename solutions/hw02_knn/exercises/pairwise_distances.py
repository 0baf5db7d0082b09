"""Points, cases, known mistakes and other right answers for `pairwise_distances`."""

import math

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import distance_table


def hidden_distances(rng):
    far_out = rng.uniform(20, 60, (40, 4))
    return [
        Case(rng.normal(size=(5, 3)), rng.normal(size=(8, 3))),
        Case(rng.normal(size=(4, 4)), rng.normal(size=(4, 4))),
        Case(rng.normal(size=(1, 1)), rng.normal(size=(3, 1))),
        Case(far_out, far_out).when("A and B have rows in common"),
    ]


# Enough equal rows that an unguarded expanded square rounds below 0 somewhere, on any machine.
repeated = np.random.default_rng(0).uniform(10, 60, (40, 5)).round(1)
distances = Exercise(
    "pairwise_distances",
    points=(4, 8),
    review="02_knn: Classification: let the neighbours vote",
    visible=[
        Case(np.array([[0.0, 0], [3, 0]]), np.array([[3.0, 4], [0, 0], [3, 1]])),
        Case(np.array([[1.0, 2.0], [-1.0, 0.5]]), np.array([[1.0, -2.0], [2.0, 4.5]])),
        Case(repeated, repeated).when("A and B have rows in common"),
    ],
    hidden=hidden_distances,
    atol=1e-4,  # |a|² − 2a·b + |b|² leaves about 1e-12 where the distance is 0, and its root is 1e-6
    forbidden=["scipy"],
)


@distances.mistake("These are squared distances. Pythagoras has one more step after the sum.")
def no_square_root(A, B):
    return ((A[:, None] - B) ** 2).sum(axis=2)


@distances.mistake("Your table is transposed: it needs one row for each row of A, one column for each of B.")
def transposed(A, B):
    return distance_table(B, A)


@distances.mistake(
    "Your sums run over the rows of B. Each distance sums over the features of one pair of rows."
)
def wrong_axis(A, B):
    return np.sqrt(((A[:, None] - B) ** 2).sum(axis=1))


@distances.mistake(
    "These are the sums of the differences' sizes. A Euclidean distance is one root, of the sum of their "
    "squares."
)
def root_before_sum(A, B):
    return np.abs(A[:, None] - B).sum(axis=2)


@distances.mistake("You subtract the rows' lengths. A distance is the length of the rows' difference.")
def difference_of_lengths(A, B):
    return np.abs(np.linalg.norm(A, axis=1)[:, None] - np.linalg.norm(B, axis=1))


@distances.mistake("You use only the first two features. A row can have any number of them.")
def two_features(A, B):
    return distance_table(A[:, [0, 1]], B[:, [0, 1]])


@distances.alternative
def distances_by_loops(A, B):
    return [[math.dist(a, b) for b in B.tolist()] for a in A.tolist()]


@distances.alternative
def expanded_square(A, B):
    return np.sqrt(np.maximum((A**2).sum(1)[:, None] - 2 * A @ B.T + (B**2).sum(1), 0))
