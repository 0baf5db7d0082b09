"""Cases, known mistakes and other right answers for hw04_model_selection. This file is never released."""

import math
import statistics
from itertools import pairwise

import numpy as np

from course_lib import LinearRegression, Pipeline, PolynomialFeatures, Standardizer
from course_lib.evaluation import rms_error
from course_tools.authoring import Case, Exercise, Question


def rms(misses):
    return np.sqrt(np.mean(misses**2))


def with_the_rest(n, validation_sets):
    return [(np.setdiff1d(np.arange(n), rows), rows) for rows in validation_sets]


# 1. Three rounds by hand

rounds = Question("rounds_by_hand", review="05_model_selection: Cross-validation")


@rounds.mistake("You fitted one line to all three examples. Each round fits afresh, without its own example.")
def one_fit_for_all():
    return 4.21, 0.43


@rounds.mistake("Your prediction is right, but a miss below cancels a miss above. A score is never negative.")
def signed_misses():
    return 7, 1.17


@rounds.mistake(
    "You took one root over all three misses. Score each round on its own, then average the scores."
)
def one_root_at_the_end():
    return 7, 2.02


@rounds.mistake(
    "Your prediction is right, but you averaged squared misses. Each round's score ends with a root."
)
def squared_misses():
    return 7, 4.08


# 2. Deal the folds


def fault_in_pairs(result, n, k):
    """What is wrong with `result` as k rounds over n rows, leaving aside how even the folds are."""
    if any(isinstance(rows, tuple) and np.ndim(rows) == 2 for pair in result for rows in pair):
        return "Your row numbers are wrapped in a tuple, as `np.where(mask)` gives them. Take its item [0]."
    if len(result) != k or any(len(pair) != 2 or np.ndim(pair[0]) != 1 for pair in result):
        return f"Your result should be a list of {k} pairs, each holding two sequences of row numbers."
    if any(np.size(rows) and np.asarray(rows).dtype.kind not in "iuf" for pair in result for rows in pair):
        return "Return row numbers, not masks of True and False or the names of groups."
    trains, validations = ([sorted(pair[part]) for pair in result] for part in (0, 1))
    validated, everything = sorted(row for rows in validations for row in rows), list(range(n))
    if any(set(train) & set(validation) for train, validation in zip(trains, validations)):
        return "trains_on_validation_rows"
    if validated != everything:
        if sorted(row for rows in trains for row in rows) == everything:
            return "validation_first"
        if not set(validated) <= set(everything):
            return f"Row numbers run from 0 to {n - 1}. Some of yours do not."
        if len(set(validated)) < len(validated):
            return "overlapping_validation_sets"
        if k > 2 and len(validated) == n - n % k:  # two random samples often miss each other by chance
            return "drops_spare_rows"
        return "Some rows are in no validation set."
    if any(sorted(train + validation) != everything for train, validation in zip(trains, validations)):
        return "Each training set should hold every row outside its validation set, once."


def is_even_split(result, expected, n, k):
    if fault := fault_in_pairs(result, n, k):
        return fault
    sizes = [len(validation) for _, validation in result]
    if max(sizes) - min(sizes) > 1:
        return "spare_rows_in_one_fold" if min(sizes) == n // k else "last_fold_runs_short"


dealing = Exercise(
    "kfold_indices",
    review="05_model_selection: Cross-validation",
    visible=[Case(7, 3), Case(6, 3), Case(11, 4), Case(4, 4), Case(5, 2)],
    hidden=lambda rng: [
        Case(2, 2),
        Case(9, 9),
        Case(20, 5),
        Case(13, 12),
        *(Case(k * int(rng.integers(3, 12)) + spare, k) for k, spare in [(2, 1), (5, 3), (7, 1), (10, 9)]),
    ],
    judge=is_even_split,
)
OVERLAP = "A round trains on some of its own validation rows. The two sets must have no row in common."
SWAPPED = "Your pairs are the wrong way round: the training rows come first, then the validation rows."


@dealing.mistake("When k does not divide n, the last n % k rows are never validated. They need folds too.")
def drops_spare_rows(n, k):
    return with_the_rest(n, np.arange(n // k * k).reshape(k, -1))


@dealing.mistake("One fold gets all the spare rows, so it can be too big by 2 or more. Share them out.")
def spare_rows_in_one_fold(n, k):
    return with_the_rest(n, np.split(np.arange(n), n // k * np.arange(1, k)))


@dealing.mistake("You round every fold's size up, so the last runs short. Only n % k folds get an extra row.")
def last_fold_runs_short(n, k):
    return with_the_rest(n, np.split(np.arange(n), math.ceil(n / k) * np.arange(1, k)))


@dealing.mistake(OVERLAP)
def trains_on_validation_rows(n, k):
    return [(np.arange(n), rows) for rows in np.array_split(np.arange(n), k)]


@dealing.mistake(SWAPPED)
def validation_first(n, k):
    return [pair[::-1] for pair in with_the_rest(n, np.array_split(np.arange(n), k))]


@dealing.mistake(
    "Some rows are validated in more than one round. If you shuffle, do so once, before dealing."
)
def overlapping_validation_sets(n, k):
    rng = np.random.default_rng(0)
    return with_the_rest(n, [np.array_split(rng.permutation(n), k)[fold] for fold in range(k)])


@dealing.alternative
def blocks_of_lists(n, k):
    edges = [fold * n // k for fold in range(k + 1)]
    return [([*range(a), *range(b, n)], list(range(a, b))) for a, b in pairwise(edges)]


@dealing.alternative
def shuffled_hands(n, k):
    hands = np.array_split(np.random.default_rng(5).permutation(n), k)
    return tuple([np.concatenate(hands[:i] + hands[i + 1 :]), hands[i]] for i in range(k))


# 3. Standardise without leaking


def hidden_tables(rng):
    def case(rows, features, test_rows, constant=None):
        train = rng.normal(4, 3, (rows, features)) * np.logspace(-2, 2, features)
        if constant is not None:
            train[:, -1] = constant
        return Case(train, rng.normal(6, 5, (test_rows, features)))

    return [
        case(8, 3, 5),
        case(4, 4, 4),
        case(12, 1, 1),
        case(6, 3, 4, constant=-2.0),
        case(7, 2, 3, constant=0.7),
        case(1, 2, 3),
        Case(rng.integers(0, 50, (6, 2)), rng.integers(0, 90, (3, 2))),
    ]


scaling = Exercise(
    "standardize",
    review="05_model_selection: Cross-validation",
    visible=[
        Case(np.array([[1.0, 5.0], [5.0, 5.0]]), np.array([[7.0, 8.0], [4.0, 4.0]])),
        Case(np.array([[1.0, 10.0], [2.0, 40.0], [6.0, 10.0]]), np.array([[0.0, 25.0], [9.0, 70.0]])),
        Case(np.array([[0.1, 2.0], [0.1, 4.0], [0.1, 9.0]]), np.array([[0.6, 5.0], [0.1, 1.0]])),
        Case(np.array([[1], [2], [7]]), np.array([[3], [10]])),
    ],
    hidden=hidden_tables,
)


def scaled(tables, by, ddof=0):
    spread = np.where(np.ptp(by, axis=0) == 0, 1, by.std(axis=0, ddof=ddof))
    return [(table - by.mean(axis=0)) / spread for table in tables]


def scaled_unless_zero(table, by):
    return (table - by.mean(axis=0)) / np.where(by.std(axis=0) == 0, 1, by.std(axis=0))


OWN_STATISTICS = "You scale the test set by its own mean and spread. Both must come from the training set."


@scaling.mistake(OWN_STATISTICS)
def own_statistics(train, test):
    return scaled([train], train) + scaled([test], test)


@scaling.mistake(OWN_STATISTICS)
def own_statistics_unless_zero(train, test):
    return scaled_unless_zero(train, train), scaled_unless_zero(test, test)


@scaling.mistake(OWN_STATISTICS)
def own_statistics_unguarded(train, test):
    return [(table - table.mean(axis=0)) / table.std(axis=0) for table in (train, test)]


@scaling.mistake(OWN_STATISTICS)
def own_statistics_where_training_varies(train, test):
    spread = np.where(np.ptp(train, axis=0) == 0, 1, test.std(axis=0))
    return *scaled([train], train), (test - test.mean(axis=0)) / spread


@scaling.mistake(
    "`-=` and `/=` overwrite the caller's arrays, and fail on integers. Make new arrays instead."
)
def scales_in_place(train, test):
    mean, spread = train.mean(axis=0), np.where(np.ptp(train, axis=0) == 0, 1, train.std(axis=0))
    for table in (train, test):
        table -= mean
        table /= spread
    return train, test


@scaling.mistake("Your mean and spread include the test rows, which leaks them into the training set.")
def pooled_statistics(train, test):
    return scaled([train, test], np.vstack([train, test]))


@scaling.mistake("Your standard deviation divides by N − 1. Ours divides by N.")
def sample_deviation(train, test):
    return scaled([train, test], train, ddof=1)


@scaling.mistake("You use one mean and one spread for the whole table. Each column needs its own.")
def no_axis(train, test):
    return [(table - train.mean()) / train.std() for table in (train, test)]


@scaling.mistake(
    "You divide a constant training column by its spread, which is 0. It should only be centred."
)
def divides_by_zero(train, test):
    return [(table - train.mean(axis=0)) / train.std(axis=0) for table in (train, test)]


@scaling.mistake(
    "Only the column of 0.1s goes wrong. Rounding makes its spread about 1e-17, so a test for exactly 0 "
    "misses it. Ask whether the values themselves are all equal."
)
def spread_exactly_zero(train, test):
    return scaled_unless_zero(train, train), scaled_unless_zero(test, train)


@scaling.mistake(
    "Dividing a constant column by a tiny number blows up its test values. Do not divide it at all."
)
def tiny_divisor(train, test):
    return [(table - train.mean(axis=0)) / (train.std(axis=0) + 1e-8) for table in (train, test)]


@scaling.mistake(
    "Only integer tables go wrong: a copy of one holds integers too, and cuts off your decimals."
)
def truncates(train, test):
    return [new.astype(old.dtype) for old, new in zip((train, test), scaled([train, test], train))]


@scaling.alternative
def column_by_column(train, test):
    rules = [(statistics.fmean(column), statistics.pstdev(column) or 1) for column in train.T.tolist()]
    return [[[(x - m) / s for x, (m, s) in zip(row, rules)] for row in table] for table in (train, test)]


@scaling.alternative
def small_spread_counts_as_none(train, test):
    mean = train.mean(axis=0)
    spread = np.sqrt(((train - mean) ** 2).mean(axis=0))
    spread[spread < 1e-12] = 1
    return (train - mean) / spread, (test - mean) / spread


# 4. A line with hinges

ramps = Exercise(
    "ramp_features",
    review="05_model_selection: Basis functions",
    visible=[
        Case(np.array([0.0, 2.0, 5.0, 6.0]), np.array([1.0, 4.0])),
        Case(np.array([-3.0, 1.0, 4.0]), np.array([2.0, -1.0])),
        Case(np.array([1, 4, 2]), np.array([1.5])),
        Case(np.array([3.0, 7.0]), np.array([])),
    ],
    hidden=lambda rng: [
        *(Case(rng.normal(size=n), rng.normal(0, 0.5, m)) for n, m in [(9, 3), (5, 5), (1, 2), (4, 0)]),
        Case(rng.integers(-9, 10, 12), rng.uniform(-4, 4, 2)),
    ],
)


@ramps.mistake("You have the ramps, but the first column, x itself, is missing.")
def ramps_only(x, knots):
    return np.maximum(0, x[:, None] - knots)


@ramps.mistake("Your table is transposed: it needs one row for each example, one column for each feature.")
def features_as_rows(x, knots):
    return np.array([x, *(np.maximum(0, x - knot) for knot in knots)])


@ramps.mistake("Your ramps jump at the knot. Past it they should hold the distance from the knot, not x.")
def jumps_at_the_knot(x, knots):
    return np.column_stack([x, np.where(x[:, None] > knots, x[:, None], 0)])


@ramps.mistake("Only an integer x goes wrong: your table takes its type from x, and cuts off the decimals.")
def integer_table(x, knots):
    return np.column_stack([x, np.maximum(0, x[:, None] - knots)]).astype(x.dtype)


@ramps.alternative
def ramps_by_lists(x, knots):
    return [[value] + [value - knot if value > knot else 0 for knot in knots] for value in x]


@ramps.alternative
def ramps_from_distances(x, knots):
    past = np.subtract.outer(x, knots)
    return np.hstack([x[:, None], (past + np.abs(past)) / 2])


# 5. Both errors, round by round


def hidden_rounds(rng):
    def case(rows, features, k):
        X = rng.normal(size=(rows, features))
        y = 5 + X @ rng.normal(size=features) + rng.normal(size=rows)
        return Case(X, y, with_the_rest(rows, np.array_split(rng.permutation(rows), k)))

    return [case(11, 1, 2), case(23, 3, 5), case(7, 2, 7)]


both = Exercise(
    "fold_errors",
    review="05_model_selection: Cross-validation",
    visible=[
        Case(
            np.array([[0.0], [1.0], [2.0], [3.0]]),
            np.array([0.0, 1.0, 5.0, 3.0]),
            with_the_rest(4, np.array([[2, 3], [0, 1]])),
        ),
        Case(
            np.array([[0.0, 1], [1, 3], [2, 2], [3, 7], [4, 0], [5, 5], [6, 2]]),
            np.array([11.0, 14, 12, 19, 13, 20, 15]),
            with_the_rest(7, [np.array([1, 4, 5]), np.array([0, 6]), np.array([2, 3])]),
        ),
    ],
    hidden=hidden_rounds,
    allowed=["LinearRegression", "rms_error"],
)


def residuals_of_fit(X, y, rows):
    """Every row's residual under the least-squares fit to `rows`."""
    design = np.column_stack([np.ones(len(X)), X])
    return design @ np.linalg.lstsq(design[rows], y[rows])[0] - y


def scores(X, y, folds, measure=rms, fitted_on=lambda train, validation: train):
    return np.transpose(
        [[measure(residuals_of_fit(X, y, fitted_on(*fold))[rows]) for rows in fold] for fold in folds]
    )


@both.mistake(
    "Your model is fitted to all the rows, so it has seen the validation answers. Fit in each round."
)
def fits_all_rows(X, y, folds):
    return scores(X, y, folds, fitted_on=np.union1d)


@both.mistake("You fit a second model to the validation rows. They are only for scoring the first one.")
def refits_on_validation(X, y, folds):
    return [[rms(residuals_of_fit(X, y, fold[part])[fold[part]]) for fold in folds] for part in (0, 1)]


@both.mistake("These are mean squared errors. The R in RMS is still to do.")
def no_root(X, y, folds):
    return scores(X, y, folds) ** 2


@both.mistake(
    "You return one pair for each round. Return two sequences: all training errors, then the others."
)
def pair_per_round(X, y, folds):
    return scores(X, y, folds).T


@both.mistake("Your two sequences are the wrong way round: the training errors come first.")
def validation_errors_first(X, y, folds):
    return scores(X, y, folds)[::-1]


@both.mistake("You return the means. Keep every round's error, so that their spread can be seen.")
def means_only(X, y, folds):
    return scores(X, y, folds).mean(axis=1)


@both.alternative
def errors_by_lstsq(X, y, folds):
    return scores(X, y, folds)


@both.alternative
def errors_by_normal_equations(X, y, folds):
    design, errors = np.insert(X, 0, 1, axis=1), ([], [])
    for fold in folds:
        A = design[fold[0]]
        theta = np.linalg.solve(A.T @ A, A.T @ y[fold[0]])
        for found, rows in zip(errors, fold):
            found.append(math.dist(design[rows] @ theta, y[rows]) / math.sqrt(len(rows)))
    return errors


# 6. Choose, refit, report


def hidden_selections(rng):
    def case(rows, degrees, curve):
        x = rng.permutation(np.linspace(-2, 2, rows))
        y = curve(x) + rng.normal(0, 0.6, rows)
        return Case(x, y, *np.split(rng.permutation(rows), [rows // 2, 3 * rows // 4]), degrees)

    candidates = [[1, 2, 3, 4, 5], [5, 3, 1], [2, 4], [3]]
    return [
        case(int(rng.integers(20, 30)), degrees, curve)
        for degrees in candidates
        for curve in (np.sin, np.exp, np.square)
    ]


selection = Exercise(
    "select_degree",
    review="05_model_selection: The whole procedure, on real houses",
    visible=[
        Case(
            np.array([-2.0, 0.0, 2.0, -1.0, 1.0, 3.0]),
            np.array([4.0, 0.0, 4.0, 1.0, 1.0, 7.0]),
            *np.split(np.arange(6), [3, 5]),
            [1, 2],
        ),
        # The training rows favour degree 4, the validation rows degree 2 and the test rows degree 1.
        Case(
            np.array([-2.0, -1.0, 0.0, 1.0, 2.0, -1.5, 0.5, 1.5, -0.5, 2.5]),
            np.array([1.0, 1.5, 0.0, 1.0, 5.0, 0.5, 1.0, 3.5, 1.5, 3.5]),
            *np.split(np.arange(10), [5, 8]),
            [4, 3, 2, 1],
        ),
    ],
    hidden=hidden_selections,
    rtol=1e-5,  # the normal equations lose some digits at degree 5
    allowed=[
        "polynomial_features",
        "LinearRegression",
        "rms_error",
        "Pipeline",
        "Standardizer",
        "PolynomialFeatures",
    ],
)


def polynomial_error(x, y, p, fitted_on, scored_on):
    return rms(np.polyval(np.polyfit(x[fitted_on], y[fitted_on], p), x[scored_on]) - y[scored_on])


def procedure(x, y, degrees, choose, report):
    """`choose` and `report` each name the rows to fit on and the rows to score on."""
    best = min(degrees, key=lambda p: polynomial_error(x, y, p, *choose))
    return best, polynomial_error(x, y, best, *report)


@selection.mistake("You choose the degree by its test error. That is peeking: choose on the validation rows.")
def tunes_on_test(x, y, train, validation, test, degrees):
    return procedure(x, y, degrees, (train, test), (np.r_[train, validation], test))


@selection.mistake(
    "You report the lowest test error among the degrees. The test rows must not make the choice."
)
def lowest_test_error(x, y, train, validation, test, degrees):
    return procedure(x, y, degrees, (train, test), (train, test))


@selection.mistake("You choose by the training error, which always favours the highest degree.")
def tunes_on_training(x, y, train, validation, test, degrees):
    return procedure(x, y, degrees, (train, train), (np.r_[train, validation], test))


@selection.mistake(
    "The degree is right, but your final model learns from the training rows only. See step 2."
)
def no_refit(x, y, train, validation, test, degrees):
    return procedure(x, y, degrees, (train, validation), (train, test))


@selection.mistake(
    "The degree is right, but you refit on all the rows, so the model has seen the test answers."
)
def refits_on_everything(x, y, train, validation, test, degrees):
    return procedure(x, y, degrees, (train, validation), (np.arange(len(x)), test))


@selection.mistake("You report the winner's validation error, which flatters it. Report on the test rows.")
def reports_validation_error(x, y, train, validation, test, degrees):
    return procedure(x, y, degrees, (train, validation), (train, validation))


@selection.mistake("The error is right, but you return the winner's position in `degrees`, not the degree.")
def position_of_degree(x, y, train, validation, test, degrees):
    best, error = procedure(x, y, degrees, (train, validation), (np.r_[train, validation], test))
    return degrees.index(best), error


@selection.mistake("The degree is right, but you refit the last degree that your loop tried, not the winner.")
def refits_last_degree(x, y, train, validation, test, degrees):
    best, _ = procedure(x, y, degrees, (train, validation), (train, validation))
    return best, polynomial_error(x, y, degrees[-1], np.r_[train, validation], test)


@selection.mistake("You take the winner's position plus 1 for its degree. `degrees` need not be 1, 2, 3, ….")
def position_plus_one(x, y, train, validation, test, degrees):
    best = 1 + int(np.argmin([polynomial_error(x, y, p, train, validation) for p in degrees]))
    return best, polynomial_error(x, y, best, np.r_[train, validation], test)


@selection.mistake("`+` adds two arrays entry by entry. To refit, join the row numbers end to end.")
def adds_row_numbers(x, y, train, validation, test, degrees):
    return procedure(x, y, degrees, (train, validation), (train + validation, test))


@selection.alternative
def selection_by_polyfit(x, y, train, validation, test, degrees):
    return procedure(x, y, degrees, (train, validation), (np.r_[train, validation], test))


@selection.alternative
def selection_by_pipelines(x, y, train, validation, test, degrees):
    X, known = x[:, None], [*train, *validation]
    models = [Pipeline(Standardizer(), PolynomialFeatures(p), LinearRegression()) for p in degrees]
    best = np.argmin(
        [rms_error(y[validation], m.fit(X[train], y[train]).predict(X[validation])) for m in models]
    )
    return np.array(
        [degrees[best], rms_error(y[test], models[best].fit(X[known], y[known]).predict(X[test]))]
    )


# 7. Three faulty models

faults = Question(
    "three_faults",
    review="05_model_selection: Overfitting, measured",
    choices=["underfitting", "overfitting", "leakage", "peeking"],
)


@faults.mistake(
    "Overfitting alone would show in B's validation error, as it does in A's. B fooled validation."
)
def second_overfits():
    return "overfitting", "overfitting", "underfitting"


@faults.mistake("No test score was used to choose B. Look at what goes into its third feature.")
def second_peeks():
    return "overfitting", "peeking", "underfitting"


@faults.mistake(
    "A model that underfits is poor even on its training rows. One that overfits shines only there."
)
def over_and_under_swapped():
    return "underfitting", "leakage", "overfitting"


@faults.mistake(
    "Leakage makes validation look too good. A's validation error gave fair warning, and B's did not."
)
def first_leaks():
    return "leakage", "overfitting", "underfitting"


# 8. Keep the neighbours together


def keeps_groups_whole(result, expected, groups, k):
    fault = fault_in_pairs(result, len(groups), k)
    if fault in ("trains_on_validation_rows", "validation_first"):
        return {"trains_on_validation_rows": "groups_in_training", "validation_first": "groups_swapped"}[
            fault
        ]
    names = set(groups.tolist())
    validated = sorted(row for _, validation in result for row in validation)
    if fault and validated in (sorted(names), list(range(len(names)))):
        return "numbers_of_groups"
    if fault:
        return "Each row should be in exactly one validation set." if "_" in fault else fault
    counts = [len({groups[int(row)] for row in validation}) for _, validation in result]
    if sum(counts) > len(names):
        return "splits_groups"
    if max(counts) - min(counts) > 1:
        return "folds_by_label"


def hidden_groups(rng):
    def case(names, rows, k):
        return Case(rng.permutation(np.concatenate([names, rng.choice(names, rows)])), k)

    return [
        case([3, 6, 9, 12, 30, -3, 7], 25, 3),
        case(["north", "east", "south", "west"], 14, 4),
        case(list("abcdefghijk"), 40, 4),
        case([0, 1, 2, 3, 4], 9, 2),
    ]


grouping = Exercise(
    "group_folds",
    review="05_model_selection: Cross-validation",
    visible=[
        Case(np.array(["b", "a", "b", "c", "a", "b"]), 2),
        Case(np.array([30, 30, 6, 9, 6, 30, 4, 12, 9]), 3),
        Case(np.array([1, 1, 1, 1, 2, 0, 0]), 3),
    ],
    hidden=hidden_groups,
    judge=keeps_groups_whole,
)


def hands_of_groups(groups, k):
    return [np.flatnonzero(np.isin(groups, np.unique(groups)[fold::k])) for fold in range(k)]


@grouping.mistake("Some group has rows on both sides of a split. Deal out the groups, not the rows.")
def splits_groups(groups, k):
    return with_the_rest(len(groups), np.array_split(np.argsort(groups), k))


@grouping.mistake(
    "You return one number for each group. Turn each fold's groups into all of their row numbers."
)
def numbers_of_groups(groups, k):
    count = len(np.unique(groups))
    return with_the_rest(count, np.array_split(np.arange(count), k))


@grouping.mistake(
    "Some folds get too many groups. Deal the different groups out in turn, whatever their labels."
)
def folds_by_label(groups, k):
    numbers = groups if groups.dtype.kind == "i" else np.array([ord(name[0]) for name in groups])
    return with_the_rest(len(groups), [np.flatnonzero(numbers % k == fold) for fold in range(k)])


@grouping.mistake(OVERLAP)
def groups_in_training(groups, k):
    return [(np.arange(len(groups)), rows) for rows in hands_of_groups(groups, k)]


@grouping.mistake(SWAPPED)
def groups_swapped(groups, k):
    return [pair[::-1] for pair in with_the_rest(len(groups), hands_of_groups(groups, k))]


@grouping.alternative
def groups_in_turn(groups, k):
    return with_the_rest(len(groups), hands_of_groups(groups, k))


@grouping.alternative
def groups_as_they_come(groups, k):
    fold_of, pairs = {}, [([], []) for _ in range(k)]
    for row, group in enumerate(groups.tolist()):
        home = fold_of.setdefault(group, len(fold_of) % k)
        for fold, (train, validation) in enumerate(pairs):
            (validation if fold == home else train).append(row)
    return pairs
