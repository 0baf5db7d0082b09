"""Points, cases, known mistakes and other right answers for `knn_classify`."""

import math
import statistics
from collections import Counter

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import distance_table, plane


def majority(labels):
    values, counts = np.unique(labels, return_counts=True)
    return values[counts.argmax()]


def hidden_votes(rng):
    def case(rows, features, labels, k):
        X, queries = rng.normal(size=(rows, features)), rng.normal(size=(20, features))
        return Case(X, rng.choice(labels, rows), queries, k)

    return [
        case(30, 2, [0, 1, 2], 1),
        case(40, 3, [-5, 3, 40], 4).when("two labels tie, or some are negative"),
        case(25, 1, [-1, 1], 2).when("two labels tie"),
        case(60, 4, [2, 9, 11, 300], 7),
        case(9, 2, [4, 6], 9).when("every example votes"),
        # A sure tie, in which each label is the nearer one once.
        Case(pair := rng.normal(size=(2, 2)), np.array([8, 3]), 0.9 * pair + 0.1 * pair[::-1], 2).when(
            "two labels tie"
        ),
    ]


line, line_labels = np.array([[0.0], [1.0], [3.0], [10.0]]), np.array([7, -1, -1, 7])
vote = Exercise(
    "knn_classify",
    points=(5, 9),
    review="02_knn: Classification: let the neighbours vote",
    visible=[
        Case(line, line_labels, np.array([[0.2], [9.0]]), 1),
        Case(line, line_labels, np.array([[0.2], [9.0]]), 2).when("two labels tie"),
        Case(plane, np.array([0, 2, 2, 1, 1, 0, 0]), np.array([[0.1, 0.1], [4.3, 5.2], [2.0, 1.9]]), 3),
        Case(plane, np.array([40, 5, 5, 12, 40, 40, 12]), np.array([[3.4, 3.0], [0.2, 0.0]]), 4),
        Case(np.array([[3.0, 3], [5, 0], [9, 9]]), np.array([1, 2, 3]), np.array([[0.0, 0]]), 1).when(
            "the straight line and the way round the block find different neighbours"
        ),
        Case(np.arange(5.0)[:, None], np.array([9, 9, 1, 2, 5]), np.array([[0.2]]), 5).when(
            "the commonest label has less than half of the votes"
        ),
    ],
    hidden=hidden_votes,
    allowed=["pairwise_distances"],
)


@vote.mistake("The farthest examples are voting. The nearest are those with the smallest distances.")
def farthest(X, y, queries, k):
    return [majority(y[np.argsort(row)[-k:]]) for row in distance_table(queries, X)]


@vote.mistake("You return row numbers. Look up the neighbours' labels in y before they vote.")
def votes_for_rows(X, y, queries, k):
    return [majority(np.argsort(row)[:k]) for row in distance_table(queries, X)]


@vote.mistake("Your count fails on a negative label. A label can be any integer, not only 0, 1, 2, ….")
def labels_from_zero(X, y, queries, k):
    return [np.bincount(y[np.argsort(row)[:k]]).argmax() for row in distance_table(queries, X)]


@vote.mistake("You always answer with the single nearest example's label: k has no effect.")
def ignores_k(X, y, queries, k):
    return y[distance_table(queries, X).argmin(axis=1)]


@vote.mistake("Your tied votes go to the nearest example's label, not to the smallest label.")
def tie_to_nearest(X, y, queries, k):
    return [Counter(y[np.argsort(row)[:k]]).most_common(1)[0][0] for row in distance_table(queries, X)]


@vote.mistake("You return the winner's position in the list of candidates, not the label at that position.")
def position_of_winner(X, y, queries, k):
    table = distance_table(queries, X)
    return [np.unique(y[np.argsort(row)[:k]], return_counts=True)[1].argmax() for row in table]


@vote.mistake(
    "You get one answer for each training example, as if those were the queries. Each query needs one."
)
def swapped_table(X, y, queries, k):
    return [majority(y[np.argsort(row)[:k]]) for row in distance_table(X, queries)]


@vote.mistake("You answer only the first query. Is your `return` inside the loop?")
def returns_early(X, y, queries, k):
    return [majority(y[np.argsort(distance_table(queries, X)[0])[:k]])]


@vote.mistake("Three neighbours always vote, whatever k is.")
def always_three(X, y, queries, k):
    return [majority(y[np.argsort(row)[:3]]) for row in distance_table(queries, X)]


@vote.mistake(
    "You average the neighbours' labels. Labels are names, not amounts: count how often each occurs."
)
def mean_label(X, y, queries, k):
    return [round(y[np.argsort(row)[:k]].mean()) for row in distance_table(queries, X)]


@vote.mistake("Your tied votes go to the largest label, not to the smallest.")
def tie_to_largest(X, y, queries, k):
    return [-majority(-y[np.argsort(row)[:k]]) for row in distance_table(queries, X)]


@vote.mistake(
    "The nearest example gets no vote. All of the k nearest should vote, and positions count from 0."
)
def skips_the_nearest(X, y, queries, k):
    return [majority(y[np.argsort(row)[1 : k + 1]]) for row in distance_table(queries, X)]


@vote.mistake("Your neighbours are not the nearest in a straight line. Distance here is Euclidean.")
def round_the_block(X, y, queries, k):
    return [majority(y[np.argsort(np.abs(X - query).sum(axis=1))[:k]]) for query in queries]


@vote.mistake(
    "You take the median of the neighbours' labels. Labels are names, and their order means nothing: count "
    "how often each occurs."
)
def median_label(X, y, queries, k):
    return [int(np.median(y[np.argsort(row)[:k]])) for row in distance_table(queries, X)]


@vote.alternative
def vote_by_sorting_pairs(X, y, queries, k):
    answers = []
    for query in queries:
        labels = [label for _, label in sorted((math.dist(query, x), label) for x, label in zip(X, y))[:k]]
        print("neighbours:", labels)
        answers.append(min(statistics.multimode(labels)))
    return answers


@vote.alternative
def vote_without_loops(X, y, queries, k):
    classes = np.unique(y)
    closest = np.argpartition(distance_table(queries, X), k - 1, axis=1)[:, :k]
    return classes[(y[closest][:, :, None] == classes).sum(axis=1).argmax(axis=1)].astype(float)
