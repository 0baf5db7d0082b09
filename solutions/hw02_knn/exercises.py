"""Cases, known mistakes and other right answers for hw02_knn. This file is never released."""

import math
import statistics
from collections import Counter

import numpy as np

from course_tools.authoring import Case, Exercise, Question


def distance_table(A, B):
    return np.sqrt(((A[:, None] - B) ** 2).sum(axis=2))


def majority(labels):
    values, counts = np.unique(labels, return_counts=True)
    return values[counts.argmax()]


# 1. One prediction by hand

rent = Question("rent_by_hand", review="02_knn: Regression: average the neighbours")


@rent.mistake("Your first number is the sum of the squared differences. One step of Pythagoras is left.")
def squared_distance():
    return 18, 190


@rent.mistake("You added the two differences, like walking round a block. We want the straight line.")
def city_blocks():
    return 6, 183.33


@rent.mistake("Your distance is right, but you averaged all five rents. Only the k nearest flats count.")
def all_five():
    return 4.24, 218


@rent.mistake("Your distance is right, but one of your three neighbours is not. Compare flats A and C again.")
def wrong_third_neighbour():
    return 4.24, 183.33


# 2. Every distance at once


def hidden_distances(rng):
    far_out = rng.uniform(20, 60, (40, 4))
    return [
        Case(rng.normal(size=(5, 3)), rng.normal(size=(8, 3))),
        Case(rng.normal(size=(4, 4)), rng.normal(size=(4, 4))),
        Case(rng.normal(size=(1, 1)), rng.normal(size=(3, 1))),
        Case(far_out, far_out),
    ]


# Enough equal rows that an unguarded expanded square rounds below 0 somewhere, on any machine.
repeated = np.random.default_rng(0).uniform(10, 60, (40, 5)).round(1)
distances = Exercise(
    "pairwise_distances",
    review="02_knn: Classification: let the neighbours vote",
    visible=[
        Case(np.array([[0.0, 0], [3, 0]]), np.array([[3.0, 4], [0, 0], [3, 1]])),
        Case(np.array([[1.0, 2.0], [-1.0, 0.5]]), np.array([[1.0, -2.0], [2.0, 4.5]])),
        Case(repeated, repeated),
    ],
    hidden=hidden_distances,
    atol=1e-4,  # |a|² − 2a·b + |b|² leaves about 1e-12 where the distance is 0, and its root is 1e-6
)


@distances.mistake("These are squared distances. Pythagoras has one more step after the sum.")
def no_square_root(A, B):
    return ((A[:, None] - B) ** 2).sum(axis=2)


@distances.mistake("Your table is transposed: it needs one row for each row of A, one column for each of B.")
def transposed(A, B):
    return distance_table(B, A)


@distances.mistake("You sum along the wrong axis. The sum must run across the features, the last axis.")
def wrong_axis(A, B):
    return np.sqrt(((A[:, None] - B) ** 2).sum(axis=1))


@distances.mistake("You add up the differences' sizes. Sum the squares first, and take one root at the end.")
def root_before_sum(A, B):
    return np.abs(A[:, None] - B).sum(axis=2)


@distances.alternative
def distances_by_loops(A, B):
    return [[math.dist(a, b) for b in B.tolist()] for a in A.tolist()]


@distances.alternative
def expanded_square(A, B):
    return np.sqrt(np.maximum((A**2).sum(1)[:, None] - 2 * A @ B.T + (B**2).sum(1), 0))


# 3. The vote


def hidden_votes(rng):
    def case(rows, features, labels, k):
        X, queries = rng.normal(size=(rows, features)), rng.normal(size=(20, features))
        return Case(X, rng.choice(labels, rows), queries, k)

    return [
        case(30, 2, [0, 1, 2], 1),
        case(40, 3, [-5, 3, 40], 4),
        case(25, 1, [-1, 1], 2),
        case(60, 4, [2, 9, 11, 300], 7),
        case(9, 2, [4, 6], 9),
    ]


line, line_labels = np.array([[0.0], [1.0], [3.0], [10.0]]), np.array([7, -1, -1, 7])
plane = np.array([[0.0, 0.0], [1.0, 0.2], [0.3, 1.1], [4.0, 4.0], [5.0, 4.3], [4.2, 5.5], [2.4, 2.1]])
vote = Exercise(
    "knn_classify",
    review="02_knn: Classification: let the neighbours vote",
    visible=[
        Case(line, line_labels, np.array([[0.2], [9.0]]), 1),
        Case(line, line_labels, np.array([[0.2], [9.0]]), 2),
        Case(plane, np.array([0, 2, 2, 1, 1, 0, 0]), np.array([[0.1, 0.1], [4.3, 5.2], [2.0, 1.9]]), 3),
        Case(plane, np.array([40, 5, 5, 12, 40, 40, 12]), np.array([[3.4, 3.0], [0.2, 0.0]]), 4),
    ],
    hidden=hidden_votes,
    allowed=["pairwise_distances"],
)


@vote.mistake("The farthest examples are voting. `np.argsort` puts the smallest distance first.")
def farthest(X, y, queries, k):
    return [majority(y[np.argsort(row)[-k:]]) for row in distance_table(queries, X)]


@vote.mistake("You return row numbers. Look up the neighbours' labels in y before they vote.")
def votes_for_rows(X, y, queries, k):
    return [majority(np.argsort(row)[:k]) for row in distance_table(queries, X)]


@vote.mistake("Your count assumes labels 0, 1, 2, …, but a label can be any integer, even a negative one.")
def labels_from_zero(X, y, queries, k):
    return [np.bincount(y[np.argsort(row)[:k]]).argmax() for row in distance_table(queries, X)]


@vote.mistake("You always answer with the single nearest example's label: k has no effect.")
def ignores_k(X, y, queries, k):
    return y[distance_table(queries, X).argmin(axis=1)]


@vote.mistake("Only tied votes go wrong: you favour the label that you met first, not the smallest.")
def tie_to_nearest(X, y, queries, k):
    return [Counter(y[np.argsort(row)[:k]]).most_common(1)[0][0] for row in distance_table(queries, X)]


@vote.mistake("You return the winner's position in the list of candidates, not the label at that position.")
def position_of_winner(X, y, queries, k):
    table = distance_table(queries, X)
    return [np.unique(y[np.argsort(row)[:k]], return_counts=True)[1].argmax() for row in table]


@vote.mistake("You get one answer for each training example. Each row of your table should be a query's.")
def swapped_table(X, y, queries, k):
    return [majority(y[np.argsort(row)[:k]]) for row in distance_table(X, queries)]


@vote.mistake("You answer only the first query. Is your `return` inside the loop?")
def returns_early(X, y, queries, k):
    return [majority(y[np.argsort(distance_table(queries, X)[0])[:k]])]


@vote.mistake("Three neighbours always vote, whatever k is.")
def always_three(X, y, queries, k):
    return [majority(y[np.argsort(row)[:3]]) for row in distance_table(queries, X)]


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


# 4. Closer neighbours count for more


def hidden_weighted(rng):
    def case(rows, features, k):
        X = rng.normal(size=(rows, features))
        queries = np.vstack([rng.normal(size=(6, features)), X[rng.integers(rows)]])
        return Case(X, rng.normal(50, 20, rows), queries, k)

    return [case(12, 1, 1), case(20, 2, 3), case(30, 4, 6), case(5, 3, 5)]


weighted = Exercise(
    "weighted_knn",
    review="02_knn: Regression: average the neighbours",
    visible=[
        Case(np.array([[0.0], [4.0], [20.0]]), np.array([10.0, 50.0, 90.0]), np.array([[1.0], [4.0]]), 2),
        Case(np.array([[0.0], [4.0], [20.0]]), np.array([10.0, 50.0, 90.0]), np.array([[15.0]]), 1),
        Case(plane, np.array([3.0, 1, 4, 15, 9, 26, 5]), np.array([[0.5, 0.5], [4.0, 3.0]]), 3),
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


@weighted.mistake("Your weights use the squared distances. Take the root first.")
def weights_from_squares(X, y, queries, k):
    return averaged(X, y, queries, k, lambda targets, far: np.average(targets, weights=far**-2))


@weighted.mistake("A query that equals an example gives nan, from 1/0. The statement says what to do there.")
def divides_by_zero(X, y, queries, k):
    table = distance_table(queries, X)
    rows = table.argsort(axis=1)[:, :k]
    weights = 1 / np.take_along_axis(table, rows, axis=1)
    return (weights * y[rows]).sum(axis=1) / weights.sum(axis=1)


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


# 5. Fill the gaps


def hidden_gaps(rng):
    def case(rows, features, test_rows):
        table = rng.exponential(10, (rows + test_rows, features))
        table[1:][rng.random(table[1:].shape) < 0.3] = np.nan
        return Case(table[:rows], table[rows:])

    return [
        case(9, 3, 5),
        case(20, 1, 8),
        case(5, 5, 5),
        Case(rng.normal(size=(4, 2)), np.full((1, 2), np.nan)),
    ]


gaps = Exercise(
    "fill_gaps",
    review="02_knn: Real data has gaps",
    visible=[
        Case(np.array([[1.0, 10.0], [2.0, np.nan], [9.0, 30.0]]), np.array([[np.nan, 5.0]])),
        Case(np.array([[4.0], [np.nan], [5.0], [90.0]]), np.array([[20.0], [np.nan], [30.0]])),
        Case(np.array([[1.0, 2.0], [3.0, 8.0]]), np.array([[7.0, 0.0], [-1.0, 6.0]])),
    ],
    hidden=hidden_gaps,
)


def filled(table, values):
    return np.where(np.isnan(table), values, table)


@gaps.mistake("You fill the test set from its own values. What a model uses must come from the training set.")
def own_medians(train, test):
    return filled(train, np.nanmedian(train, axis=0)), filled(test, np.nanmedian(test, axis=0))


@gaps.mistake("You fill with the mean. The statement asks for the median.")
def means(train, test):
    return filled(train, np.nanmean(train, axis=0)), filled(test, np.nanmean(train, axis=0))


@gaps.mistake("You use one median for the whole table. Each column needs its own: give an `axis`.")
def one_median(train, test):
    return filled(train, np.nanmedian(train)), filled(test, np.nanmedian(train))


@gaps.mistake("A column with a gap keeps it: `np.median` of anything that holds nan is nan.")
def median_of_nan(train, test):
    return filled(train, np.median(train, axis=0)), filled(test, np.median(train, axis=0))


@gaps.mistake("The values are right, but you wrote them into the caller's arrays. Fill copies instead.")
def fills_in_place(train, test):
    for column, median in enumerate(np.nanmedian(train, axis=0)):
        for table in (train, test):
            table[np.isnan(table[:, column]), column] = median
    return train, test


@gaps.mistake("No gap was filled. `== np.nan` is never true, not even for nan itself.")
def compares_with_nan(train, test):
    medians = np.nanmedian(train, axis=0)
    return np.where(train == np.nan, medians, train), np.where(test == np.nan, medians, test)


@gaps.alternative
def gaps_by_lists(train, test):
    medians = [statistics.median(x for x in column if not math.isnan(x)) for column in train.T]
    return [[[m if math.isnan(x) else x for x, m in zip(row, medians)] for row in t] for t in (train, test)]


@gaps.alternative
def gaps_by_indices(train, test):
    both = np.vstack([train, test])
    rows, columns = np.nonzero(np.isnan(both))
    both[rows, columns] = np.nanmedian(train, axis=0)[columns]
    return np.split(both, [len(train)])


# 6. Another common scale


def hidden_scales(rng):
    return [
        Case(rng.normal(5, 3, (rows, features)), rng.normal(5, 9, (test_rows, features)))
        for rows, features, test_rows in [(8, 3, 5), (2, 1, 6), (4, 4, 4), (10, 2, 1)]
    ]


scale = Exercise(
    "rescale",
    review="02_knn: Distance depends on units",
    visible=[
        Case(np.array([[10.0, 2.0], [30.0, 4.0], [15.0, 3.0]]), np.array([[40.0, 2.5]])),
        Case(np.array([[-2.0], [6.0], [0.0]]), np.array([[-4.0], [2.0], [5.0]])),
    ],
    hidden=hidden_scales,
)


@scale.mistake("You scale the test set by its own lows and highs, so equal birds would get unequal values.")
def own_ranges(train, test):
    return [(table - table.min(axis=0)) / np.ptp(table, axis=0) for table in (train, test)]


@scale.mistake("You use one low and one high for the whole table. Each feature needs its own.")
def one_range(train, test):
    return [(table - train.min()) / np.ptp(train) for table in (train, test)]


@scale.mistake("Your training columns do not reach 1: you divide by the highest value, not by the range.")
def divides_by_high(train, test):
    return [(table - train.min(axis=0)) / train.max(axis=0) for table in (train, test)]


@scale.mistake("Your lows and highs include the test set, which the model must not see in advance.")
def pooled_ranges(train, test):
    both = np.vstack([train, test])
    return [(table - both.min(axis=0)) / np.ptp(both, axis=0) for table in (train, test)]


@scale.mistake("Your test set comes back unscaled: you measured `train` again after replacing it.")
def measures_after_scaling(train, test):
    train = (train - train.min(axis=0)) / np.ptp(train, axis=0)
    return train, (test - train.min(axis=0)) / np.ptp(train, axis=0)


@scale.alternative
def scale_by_columns(train, test):
    train, test = train.copy(), test.copy()
    for j in range(train.shape[1]):
        low, high = min(train[:, j]), max(train[:, j])
        for table in (train, test):
            table[:, j] = (table[:, j] - low) / (high - low)
    return train, test


@scale.alternative
def scale_as_a_line(train, test):
    slope = 1 / np.ptp(train, axis=0)
    return [(table * slope - slope * np.amin(train, 0)).tolist() for table in (train, test)]


# 7. Test every example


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
    if itself.any() and not best[itself].any():
        return "second_in_order"
    if itself.any():
        return "Some rows are given as their own nearest neighbour."
    if (wrong := ~np.isclose(reached, best)).any():
        message = f"Entry {wrong.argmax()} of your result is not the number of the closest other row."
        return "skips_twins" if not best[wrong].any() else message


def hidden_others(rng):
    twins = rng.normal(size=(14, 3))
    twins[[5, 11]] = twins[[2, 8]]
    return [Case(rng.normal(size=(2, 2))), Case(rng.normal(size=(25, 2))), Case(twins)]


other = Exercise(
    "nearest_other",
    review="02_knn: Keeping score",
    visible=[Case(np.array([[0.0], [5.0], [1.0], [5.0], [7.0]])), Case(plane)],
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
