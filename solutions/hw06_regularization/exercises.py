"""Cases, known mistakes and other right answers for hw06_regularization. This file is never released."""

import math
import re
import statistics
from collections import Counter
from itertools import pairwise

import numpy as np
from scipy.optimize import minimize

from course_tools.authoring import Case, Exercise, Question


def with_ones(X):
    return np.column_stack([np.ones(len(X)), X])


# 1. Lift a chessboard


def parts_the_classes(result, expected, X, a, b):
    """`expected` is 1 for class 1 and −1 for class 0."""
    x3, theta = (np.asarray(part, dtype=float) for part in result)
    if x3.shape != (len(X),) or theta.shape != (4,):
        return f"You return shapes {x3.shape} and {theta.shape}; they should be ({len(X)},) and (4,)."
    table = np.column_stack([np.ones(len(X)), X, x3])
    side = np.sign(table @ theta)
    if (side == expected).all():
        return None
    if (side == -expected).all():
        return "sides_swapped"
    if (side * expected >= 0).all() and side.any():
        return "points_on_the_plane"
    if np.isfinite(x3).all() and np.linalg.matrix_rank(table) < 4:
        return "linear_feature"
    if (side == np.sign(X).prod(axis=1)).all():
        return "crossing_at_origin"
    return f"The point {X[(side != expected).argmax()]} is not on its class's side of your plane."


def board(X, a, b):
    return Case(X, a, b, expected=np.where((X[:, 0] > a) == (X[:, 1] > b), 1, -1))


def hidden_boards(rng):
    crossings = [(2.5, -1.0), (-3.0, -0.5), (0.0, 4.0)]
    return [board(rng.normal((a, b), spread, (60, 2)), a, b) for a, b in crossings for spread in (0.2, 3)]


corners = np.array([[3.0, 4.0], [0.5, 1.0], [0.5, 3.0], [2.0, 1.5], [1.1, 2.1], [0.9, 5.0], [-2.0, 1.9]])
chessboard = Exercise(
    "lift",
    review="07_feature_engineering: Lifting the rings",
    visible=[board(corners[:4], 1, 2), board(corners, 1, 2), board(corners[::-1] - [4, 1], -3, 1)],
    hidden=hidden_boards,
    judge=parts_the_classes,
)


@chessboard.mistake("Your new feature is linear in x1 and x2, so the points still lie in one flat sheet.")
def linear_feature(X, a, b):
    return (X[:, 0] - a) + (X[:, 1] - b), [0, 0, 0, 1]


@chessboard.mistake("That works if the lines cross at (0, 0). They cross at (a, b).")
def crossing_at_origin(X, a, b):
    return X[:, 0] * X[:, 1], [0, 0, 0, 1]


@chessboard.mistake("Your plane parts the classes, but class 1 is on its negative side.")
def sides_swapped(X, a, b):
    return (X[:, 0] - a) * (b - X[:, 1]), [0, 0, 0, 1]


@chessboard.mistake("Some signals are exactly 0. Your plane must pass between the classes, not through one.")
def points_on_the_plane(X, a, b):
    return (X[:, 0] > a) == (X[:, 1] > b), [0, 0, 0, 1]


@chessboard.alternative
def product_about_the_crossing(X, a, b):
    return (X - [a, b]).prod(axis=1), (0, 0, 0, 1)


@chessboard.alternative
def different_sides(X, a, b):
    return [(first > a) != (second > b) for first, second in X], [0.5, 0, 0, -1]


# 2. Features for a taxi fare


def predicts_the_fares(result, expected, rides):
    """`expected` holds the true fares, then those that each known mistake's table could predict."""
    table = np.asarray(result, dtype=float)
    if table.ndim != 2 or len(table) != len(rides) or table.shape[1] > 5:
        return f"Your table has shape {table.shape}; it needs {len(rides)} rows and at most 5 columns."
    if not np.isfinite(table).all():
        return "Your table holds NaN or infinity."
    table = np.column_stack([np.ones(len(table)), table])
    for name, fares in expected:
        if np.allclose(table @ np.linalg.lstsq(table, fares)[0], fares, rtol=0, atol=1e-4):
            return None if name == "true" else name
    return "No weights on your columns give the fares. Check the distance driven and the hours of the night."


def trip(rides):
    return rides[:, 2:4] - rides[:, :2]


def at_night(rides):
    return ~np.isin(rides[:, 4], range(6, 22))


def crossed(distance, night):
    return np.column_stack([distance, night, distance * night])


def tariff_by_time_of_day(rides):
    night, blocks = at_night(rides), np.linalg.norm(trip(rides), 1, axis=1)
    return np.column_stack([blocks * night, blocks * ~night, night, ~night])


def straight_line(rides):
    return crossed(np.linalg.norm(trip(rides), axis=1), at_night(rides))


def signed_distance(rides):
    return crossed(trip(rides).sum(axis=1), at_night(rides))


def size_of_the_sum(rides):
    return crossed(np.abs(trip(rides).sum(axis=1)), at_night(rides))


def night_starts_late(rides):
    return crossed(np.abs(trip(rides)).sum(axis=1), (rides[:, 4] > 22) | (rides[:, 4] < 6))


def night_ends_late(rides):
    return crossed(np.abs(trip(rides)).sum(axis=1), (rides[:, 4] >= 22) | (rides[:, 4] <= 6))


def no_interaction(rides):
    return np.column_stack([np.abs(trip(rides)).sum(axis=1), at_night(rides)])


def no_night_column(rides):
    return crossed(np.abs(trip(rides)).sum(axis=1), at_night(rides))[:, [0, 2]]


def never_night(rides):
    return crossed(np.abs(trip(rides)).sum(axis=1), (rides[:, 4] >= 22) & (rides[:, 4] < 6))


# A table that can predict an earlier entry's fares may also predict a later one's, so the order matters.
TAXI_HINTS = {
    straight_line: "You measure the straight line from start to end. The taxi has to follow the grid.",
    signed_distance: "In your table, driving west or south takes kilometres off the ride.",
    size_of_the_sum: "A kilometre east cancels a kilometre south in your distance. Take each size first.",
    night_starts_late: "A ride that starts at 22:00 is already a night ride.",
    night_ends_late: "A ride that starts at 6:00 is already a day ride.",
    no_interaction: "Your table lets the night add a fixed sum, but not change the price per kilometre.",
    no_night_column: "Your table lets the night change the price per kilometre, but not the fixed sum.",
    never_night: "Your distance is right, but no column marks the whole night: the late hours or the early.",
}


def receipts(rides):
    def fares(features):
        table = features(rides)
        return 3 + table @ [2.9, 1.7, 4.3, 1.1][: table.shape[1]]

    wrong = [(features.__name__, fares(features)) for features in TAXI_HINTS]
    return Case(rides, expected=[("true", fares(tariff_by_time_of_day)), *wrong])


def hidden_rides(rng):
    hours = np.tile(np.arange(24), 2)
    return [
        receipts(np.column_stack([rng.uniform(-9, 9, (48, 4)), rng.permutation(hours)])) for _ in range(2)
    ]


rides = [
    [0, 0, 3, 4, 12], [5, 1, 2, 2, 23], [1, 7, 2, 1, 22], [4, 4, 0, 1, 6], [2, 0, 9, 3, 5], [8, 2, 3, 6, 21],
    [3, 3, 3, 5, 0], [6, 9, 1, 1, 3], [0, 5, 8, 2, 9], [7, 1, 6, 3, 17], [2, 8, 5, 6, 1], [9, 0, 2, 8, 14],
]  # fmt: skip
taxi = Exercise(
    "taxi_features",
    review="07_feature_engineering: Features from what you know",
    visible=[receipts(np.array(rides)), receipts(np.array(rides) * [0.5, -1, 0.5, -1, 1])],
    hidden=hidden_rides,
    judge=predicts_the_fares,
)
for wrong_features, hint in TAXI_HINTS.items():
    taxi.mistake(hint)(wrong_features)
taxi.alternative(tariff_by_time_of_day)


@taxi.alternative
def each_direction_apart(rides):
    table = []
    for x0, y0, x1, y1, hour in rides:
        day = 6 <= hour < 22
        table.append([abs(x1 - x0), abs(y1 - y0), day, day * abs(x1 - x0), day * abs(y1 - y0)])
    return table


# 3. Words and pairs of words


def hidden_texts(rng):
    words = ["no", "not", "Not", "note", "good", "GOOD", "so", "also"]
    terms = ["so", "not good", "no", "good", "so so", "good not", "absent", "not", "no note"]
    return [
        Case([" ".join(rng.choice(words, length)) for length in lengths], rng.permutation(terms).tolist())
        for lengths in [(1, 2, 30), (60,), (12, 25, 40, 7)]
    ] + [Case(["so so so so", "good"], ["so so", "so good"])]


terms = Exercise(
    "count_terms",
    review="07_feature_engineering: Text: count the words",
    visible=[
        Case(["Good not bad", "bad not good not good"], ["good", "not bad", "not good"]),
        Case(["no no no", "nothing to note", "no"], ["no no", "no", "to note", "yes"]),
    ],
    hidden=hidden_texts,
)


def terms_of(text):
    return [*text.split(), *map(" ".join, pairwise(text.split()))]


@terms.mistake('You count runs of letters, so "no" is found inside "nothing". Split the text into words.')
def counts_substrings(texts, vocabulary):
    return [[text.lower().count(term) for term in vocabulary] for text in texts]


@terms.mistake("You record whether a term occurs. The table should say how many times.")
def presence_only(texts, vocabulary):
    return [[int(term in terms_of(text.lower())) for term in vocabulary] for text in texts]


@terms.mistake('You miss words written with a capital: "Good" should count as "good".')
def keeps_capitals(texts, vocabulary):
    return [[terms_of(text).count(term) for term in vocabulary] for text in texts]


@terms.mistake("Single words are right, but no bigram is ever found. Each is one string, with a space in it.")
def no_bigrams(texts, vocabulary):
    return [[text.lower().split().count(term) for term in vocabulary] for text in texts]


@terms.mistake("A string's `count` skips matches that overlap, even in a space. Count in a list of terms.")
def counts_between_spaces(texts, vocabulary):
    return [[f" {text.lower()} ".count(f" {term} ") for term in vocabulary] for text in texts]


@terms.mistake("You pair the words off two by two, and miss every other bigram. Pairs overlap.")
def pairs_off(texts, vocabulary):
    words = [text.lower().split() for text in texts]
    found = [w + [f"{first} {second}" for first, second in zip(w[::2], w[1::2])] for w in words]
    return [[row.count(term) for term in vocabulary] for row in found]


@terms.alternative
def by_counter(texts, vocabulary):
    counters = [Counter(terms_of(text.casefold())) for text in texts]
    return np.array([[counter[term] for term in vocabulary] for counter in counters], dtype=float)


@terms.alternative
def by_pattern(texts, vocabulary):
    return [[len(re.findall(f"(?= {term} )", f" {text} ", re.I)) for term in vocabulary] for text in texts]


# 4. A filter that does not repeat itself


def hidden_tables(rng):
    def case(count, limit):
        X = rng.normal(size=(40, 4)) @ rng.normal(size=(4, 10)) + rng.normal(0, 0.4, (40, 10))
        return Case(X * rng.uniform(0.1, 20, 10) + 5, X @ rng.normal(size=10), count, limit)

    return [
        case(count, limit) for count, limit in [(1, 0.5), (3, 0.6), (4, 0.8), (10, 0.5), (10, 0.7), (5, 1.0)]
    ]


def small_table(seed):
    rng = np.random.default_rng(seed)
    return rng.integers(0, 10, (6, 5)), rng.integers(0, 10, 6)


near_copies = np.array([[1, 1, 0], [2, 2, 1], [3, 3, 0], [4, 5, 1]])
distinct = Exercise(
    "select_distinct",
    review="07_feature_engineering: Choosing among features",
    visible=[
        Case(near_copies, np.array([1, 3, 3, 6]), 2, 0.9),
        Case(near_copies * [-1, 1, 1], np.array([1, 3, 3, 6]), 3, 0.9),
        Case(near_copies, np.array([6, 4, 4, 1]), 1, 0.9),
        Case(*small_table(73), 4, 0.5),
    ],
    hidden=hidden_tables,
    allowed=["correlations"],
)


def sift(X, y, count, limit, strength=np.abs, likeness=np.abs, rivals=None):
    """The filter with any one part replaced. `rivals(kept, stronger)` are the columns to compare with."""
    table = np.corrcoef(X.T, y)
    order, kept = np.argsort(-strength(table[-1, :-1])).tolist(), []
    for place, j in enumerate(order):
        if all(likeness(table[j, i]) <= limit for i in (rivals(kept, order[:place]) if rivals else kept)):
            kept.append(j)
    return kept[:count]


@distinct.mistake("You rank by the signed correlation with y. A strong negative one is just as useful.")
def signed_ranking(X, y, count, limit):
    return sift(X, y, count, limit, strength=np.positive)


@distinct.mistake("You start from the weakest column. `np.argsort` puts the smallest value first.")
def weakest_first(X, y, count, limit):
    return sift(X, y, count, limit, strength=lambda values: -np.abs(values))


@distinct.mistake("You keep a column that mirrors a kept one. A correlation near −1 is a repeat too.")
def signed_likeness(X, y, count, limit):
    return sift(X, y, count, limit, likeness=np.positive)


@distinct.mistake("You compare a candidate only with the column kept last. It must differ from all of them.")
def last_kept_only(X, y, count, limit):
    return sift(X, y, count, limit, rivals=lambda kept, stronger: kept[-1:])


@distinct.mistake("A column that you skipped still blocks later ones. Compare only with those that you kept.")
def skipped_columns_block(X, y, count, limit):
    return sift(X, y, count, limit, rivals=lambda kept, stronger: stronger)


@distinct.mistake("These are the right columns, but sorted. Return them in the order in which you kept them.")
def in_column_order(X, y, count, limit):
    return sorted(sift(X, y, count, limit))


@distinct.alternative
def strike_out_lookalikes(X, y, count, limit):
    columns, kept = dict(enumerate(X.T.tolist())), []
    while columns and len(kept) < count:
        kept.append(max(columns, key=lambda j: abs(statistics.correlation(columns[j], y.tolist()))))
        best = columns.pop(kept[-1])
        columns = {j: x for j, x in columns.items() if abs(statistics.correlation(x, best)) <= limit}
    return tuple(kept)


@distinct.alternative
def from_one_table(X, y, count, limit):
    return np.array(sift(X, y, count, limit))


# 5. Two penalties by hand

by_hand = Question("penalties_by_hand", review="08_regularization: One weight, by hand")


@by_hand.mistake("You used the lesson's final formulas, which hold for its J only. Differentiate this J.")
def lesson_formulas():
    return -1, -2, 3


@by_hand.mistake("Your L1 weight moved away from zero. What is the slope of |θ| where θ is negative?")
def l1_sign_lost():
    return -2, -3.25, 12


@by_hand.mistake("Your L1 answers are right. For L2, the derivative of λθ² has a factor that you left out.")
def l2_without_two():
    return -2.4, -2.75, 12


@by_hand.mistake("Check where J itself is lowest: for which θ is θ + 3 zero?")
def wrong_side():
    return 2, 2.75, 12


# 6. Ridge regression, exactly


def hidden_ridges(rng):
    def case(rows, columns, lam):
        X = rng.normal(0.4, 1, (rows, columns))  # well conditioned, so that gradient descent is fair too
        return Case(X, X @ rng.normal(0, 2, columns) + rng.normal(10, 1, rows), lam)

    x = rng.normal(size=8)
    return [
        *(case(*shape) for shape in [(20, 3, 0.1), (9, 1, 2.0), (15, 2, 0.0), (4, 4, 0.7), (3, 6, 0.25)]),
        Case(np.column_stack([x, x]), rng.normal(3, 1, 8), 0.3),
        Case(rng.integers(-3, 4, (7, 2)), rng.integers(0, 20, 7), 0.15),
    ]


ridge = Exercise(
    "fit_ridge",
    review="08_regularization: Minimising with many weights",
    visible=[
        Case(np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 3.0, 5.0]), 1 / 3),
        Case(np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 3.0, 5.0]), 0.0),
        Case(np.array([[1, 0], [2, 1], [0, 3], [-1, 1], [3, 2]]), np.array([12, 15, 9, 7, 16]), 0.25),
        Case(np.array([[1.0, 0.0, 2.0], [-1.0, 1.5, 0.5]]), np.array([4.0, -2.0]), 0.5),
    ],
    hidden=hidden_ridges,
    rtol=1e-4,  # with atol, admits an iterative search; the known mistakes are off by 1e-2 or more
    atol=1e-4,
    allowed=["add_bias"],
)


def solved(X, y, amount, spared=(0,)):
    """The normal equations with `amount` added along the diagonal, except at the places `spared`."""
    A, diagonal = with_ones(X), np.full(X.shape[1] + 1, float(amount))
    diagonal[list(spared)] = 0
    return np.linalg.solve(A.T @ A + np.diag(diagonal), A.T @ y)


@ridge.mistake("Your bias shrinks as λ grows: leave θ₀ out of the penalty.")
def bias_penalised(X, y, lam):
    return solved(X, y, 2 * len(X) * lam, spared=[])


@ridge.mistake("You spare the last weight and penalise the bias. The bias comes first, at index 0.")
def last_index_spared(X, y, lam):
    return solved(X, y, 2 * len(X) * lam, spared=[-1])


@ridge.mistake("You spare θ₁ and penalise the bias. The bias is at index 0.")
def second_index_spared(X, y, lam):
    return solved(X, y, 2 * len(X) * lam, spared=[1])


@ridge.mistake("Your penalty is N times too weak. The squared errors are averaged, so λ needs a factor N.")
def lam_without_n(X, y, lam):
    return solved(X, y, 2 * lam)


@ridge.mistake("Your penalty is half as strong as it should be. The derivative of λθ² has a factor 2.")
def lam_without_two(X, y, lam):
    return solved(X, y, len(X) * lam)


@ridge.mistake(
    "You add plain λ, which suits a sum of squared errors. Ours is scaled by 1/2N, so λ must be too."
)
def plain_lam(X, y, lam):
    return solved(X, y, lam)


@ridge.mistake("Two things: you penalise the bias, and your λ lacks the factor that comes from the 1/2N.")
def textbook_formula(X, y, lam):
    return solved(X, y, lam, spared=[])


@ridge.mistake("You fit no bias, so θ is one entry short. X comes without its column of ones.")
def no_bias(X, y, lam):
    return np.linalg.solve(X.T @ X + 2 * len(X) * lam * np.eye(X.shape[1]), X.T @ y)


@ridge.mistake("Your weights are right, but the mean of y is the bias only if the features have mean 0.")
def bias_of_centred_data(X, y, lam):
    return [y.mean(), *solved(X, y, 2 * len(X) * lam)[1:]]


@ridge.alternative
def centred_with_extra_rows(X, y, lam):
    d = X.shape[1]
    stacked = np.vstack([X - X.mean(axis=0), math.sqrt(2 * len(X) * lam) * np.eye(d)])
    weights = np.linalg.lstsq(stacked, np.append(y - y.mean(), np.zeros(d)))[0]
    return [y.mean() - X.mean(axis=0) @ weights, *weights]


@ridge.alternative
def by_general_minimiser(X, y, lam):
    def objective(theta):
        return np.mean((with_ones(X) @ theta - y) ** 2) / 2 + lam * theta[1:] @ theta[1:]

    return minimize(objective, np.zeros(X.shape[1] + 1)).x


@ridge.alternative
def by_descent(X, y, lam):
    A, theta = with_ones(X), np.zeros(X.shape[1] + 1)
    for _ in range(5000):
        theta -= 0.03 * (A.T @ (A @ theta - y) / len(y) + 2 * lam * np.append(0, theta[1:]))
    return theta


# 7. Soft-thresholding

shrink = Exercise(
    "soft_threshold",
    review="08_regularization: One weight, by hand",
    visible=[
        Case(np.array([3.0, -3.0, 0.5, -0.5]), 1.0),
        Case(np.array([0.25, -0.25, 0.0, 0.75]), 0.25),
        Case(np.array([1.5, -2.0]), 0.0),
        Case(np.array([4, -1, 0, -6]), 1.5),
    ],
    hidden=lambda rng: [
        *(Case(rng.normal(0, 2, size), t) for size, t in [(12, 0.8), (1, 0.01), (5, 0.0), (6, 50.0)]),
        Case(rng.permutation(np.arange(-5, 6)), 2.25),
        Case(rng.permutation(np.arange(-3.0, 4.0)), 2),
    ],
)


@shrink.mistake("Negative entries come out positive. Shrink the size, then give the sign back.")
def sign_lost(z, t):
    return np.maximum(np.abs(z) - t, 0)


@shrink.mistake("Every negative entry becomes 0. One below −t should move up by t and stay negative.")
def positive_side_only(z, t):
    return np.maximum(z - t, 0)


@shrink.mistake("Negative entries move away from 0. Towards 0 is upwards for them.")
def always_subtracts(z, t):
    return np.where(np.abs(z) > t, z - t, 0)


@shrink.mistake("You zero the small entries but leave the large ones alone. Those must move by t too.")
def hard_threshold(z, t):
    return np.where(np.abs(z) > t, z, 0)


@shrink.mistake("You zero the entries smaller than t but leave the others alone. Those must move by t too.")
def hard_threshold_keeping_t(z, t):
    return np.where(np.abs(z) < t, 0, z)


@shrink.mistake("Small entries cross 0 and come out on the other side. They should stop at 0.")
def overshoots(z, t):
    return z - t * np.sign(z)


@shrink.mistake("Only integer z fails: an array made like z holds integers, and cuts off the fractions.")
def truncates(z, t):
    moved = np.zeros_like(z)
    moved[z > t], moved[z < -t] = z[z > t] - t, z[z < -t] + t
    return moved


@shrink.alternative
def by_clipping(z, t):
    return z - np.clip(z, -t, t)


@shrink.alternative
def by_cases(z, t):
    return [x - t if x > t else x + t if x < -t else 0 for x in z]


# 8. Both penalties at once


def hidden_nets(rng):
    def case(rows, columns, *settings):
        X = rng.normal(size=(rows, columns))
        return Case(X, (X @ rng.normal(size=columns) + rng.normal(1, 1, rows) > 0).astype(int), *settings)

    return [
        case(30, 5, 0.05, 0.1, 0.5, 40),
        case(12, 1, 0.0, 0.3, 0.2, 7),
        case(25, 3, 0.08, 0.0, 1.5, 15),
        case(6, 8, 0.02, 0.05, 0.3, 3),
    ]


four_rows = np.array([[2.0, 0.0], [1.0, 1.0], [0.0, -0.5], [-1.0, 0.0]]), np.array([1, 1, 1, 0])
net = Exercise(
    "fit_elastic_net",
    review="08_regularization: Minimising with many weights",
    visible=[
        Case(*four_rows, 0.2, 0.1, 0.5, 1),
        Case(*four_rows, 0.0, 0.4, 0.5, 2),
        Case(four_rows[0], 1 - four_rows[1], 0.1, 0.2, 0.8, 10),
    ],
    hidden=hidden_nets,
    allowed=["logistic_gradient", "soft_threshold", "add_bias"],
)


def descend(X, y, step, steps, threshold, pull, l1_from=1, l2_from=1, decay_after=False):
    """`pull`·θ joins the gradient. Each penalty acts on the entries from the index given."""
    A, theta = with_ones(X), np.zeros(X.shape[1] + 1)
    decay = step * pull * (np.arange(len(theta)) >= l2_from)
    for _ in range(steps):
        move = step * A.T @ (1 / (1 + np.exp(-A @ theta)) - y) / len(y)
        theta = (1 - decay) * (theta - move) if decay_after else (1 - decay) * theta - move
        theta[l1_from:] -= np.clip(theta[l1_from:], -threshold, threshold)
    return theta


@net.mistake("You threshold the bias along with the weights. Neither penalty may touch θ₀.")
def bias_thresholded(X, y, lam1, lam2, step, steps):
    return descend(X, y, step, steps, step * lam1, 2 * lam2, l1_from=0)


@net.mistake("Your L2 term decays the bias along with the weights. Neither penalty may touch θ₀.")
def bias_decayed(X, y, lam1, lam2, step, steps):
    return descend(X, y, step, steps, step * lam1, 2 * lam2, l2_from=0)


@net.mistake("Both of your penalties act on the whole of θ. They should spare the bias.")
def bias_in_both(X, y, lam1, lam2, step, steps):
    return descend(X, y, step, steps, step * lam1, 2 * lam2, l1_from=0, l2_from=0)


@net.mistake("You threshold by λ₁ itself. Like every other pull in a step, it is scaled by the step size.")
def threshold_without_step(X, y, lam1, lam2, step, steps):
    return descend(X, y, step, steps, lam1, 2 * lam2)


@net.mistake("Your L2 penalty is half as strong as it should be. Differentiate λ₂θ² again.")
def decay_without_two(X, y, lam1, lam2, step, steps):
    return descend(X, y, step, steps, step * lam1, lam2)


@net.mistake("You apply L2 after θ has moved. Both parts of the gradient belong to the θ before the step.")
def decays_after_the_step(X, y, lam1, lam2, step, steps):
    return descend(X, y, step, steps, step * lam1, 2 * lam2, decay_after=True)


@net.alternative
def as_weight_decay(X, y, lam1, lam2, step, steps):
    return descend(X, y, step, steps, step * lam1, 2 * lam2)


@net.alternative
def bias_kept_apart(X, y, lam1, lam2, step, steps):
    bias, weights = 0.0, [0.0] * X.shape[1]
    for _ in range(steps):
        misses = [1 / (1 + math.exp(-bias - x @ weights)) - label for x, label in zip(X, y)]
        bias -= step * statistics.fmean(misses)
        moved = [w - step * (np.mean(column * misses) + 2 * lam2 * w) for w, column in zip(weights, X.T)]
        weights = [math.copysign(max(abs(w) - step * lam1, 0), w) for w in moved]
    return bias, *weights


# 9. Overfitting or not?

advice = Question(
    "advise_the_teams", review="08_regularization: Back to the houses", choices=["raise", "lower", "keep"]
)


@advice.mistake("You found the two poor fits but turned λ the wrong way. A larger λ makes a model stiffer.")
def directions_swapped():
    return "keep", "raise", "lower"


@advice.mistake("A small gap rules out overfitting, but not underfitting. Compare B with its baseline.")
def small_gap_is_fine():
    return "keep", "keep", "raise"


@advice.mistake("A's errors are large numbers, but they are close to the noise, which no model can beat.")
def large_errors_underfit():
    return "lower", "lower", "raise"


# 10. A surprising discovery

fault = Question(
    "what_went_wrong",
    review="08_regularization: Two rules of use",
    choices=["overfitting", "leakage", "bias", "scale", "copies"],
)


@fault.mistake("Six weights cannot overfit 2,930 sales, and at a large λ the model is stiffer still.")
def blames_overfitting():
    return "overfitting"


@fault.mistake("All six features are known before a sale, and a leaking one would predict well by itself.")
def blames_leakage():
    return "leakage"


@fault.mistake("`lasso_path` spares the bias. Compare the sizes of the numbers in the six columns.")
def blames_the_bias():
    return "bias"


@fault.mistake("A copy of a good feature would predict well by itself, and the lot's area does not.")
def blames_copies():
    return "copies"
