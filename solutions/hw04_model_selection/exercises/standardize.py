"""Points, cases, known mistakes and other right answers for `standardize`."""

import statistics

import numpy as np

from course_tools.authoring import Case, Exercise

# These cases lie just inside the statement's bounds on the spread: 2e-13 and 1.03e-7.
ROUNDED = "a training column is constant, but rounding makes its spread not quite 0"
TINY = "a column varies, but its values are tiny"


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
        case(6, 3, 4, constant=-2.0).when("a training column is constant"),
        case(7, 2, 3, constant=1500.7).when(ROUNDED),
        case(1, 2, 3).when("there is one training row"),
        Case(rng.integers(0, 50, (6, 2)), rng.integers(0, 90, (3, 2))).when("the inputs are integers"),
        Case(rng.permutation(6)[:, None] * 6e-8, rng.normal(size=(2, 1)) * 1e-7).when(TINY),
    ]


scaling = Exercise(
    "standardize",
    points=(3, 7),
    review="05_model_selection: Cross-validation",
    visible=[
        Case(np.array([[1.0, 5.0], [5.0, 5.0]]), np.array([[7.0, 8.0], [4.0, 4.0]])).when(
            "a training column is constant"
        ),
        Case(np.array([[1.0, 10.0], [2.0, 40.0], [6.0, 10.0]]), np.array([[0.0, 25.0], [9.0, 70.0]])),
        Case(
            np.array([[0.1, 2.0, 1950.1], [0.1, 4.0, 1950.1], [0.1, 9.0, 1950.1]]),
            np.array([[0.6, 5.0, 1960.1], [0.1, 1.0, 1950.1]]),
        ).when(ROUNDED),
        Case(np.array([[1], [2], [7]]), np.array([[3], [10], [0], [4]])).when("the inputs are integers"),
        Case(np.array([[1e-7], [2e-7], [3.5e-7]]), np.array([[5e-7]])).when(TINY),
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


@scaling.mistake(
    "You write into the caller's arrays, as `-=` and `/=` do, which fails on integers. Make new arrays "
    "instead."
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
    "You divide a constant column by its spread when rounding makes that tiny, but not exactly 0. Ask "
    "whether the values themselves are all equal."
)
def spread_exactly_zero(train, test):
    return scaled_unless_zero(train, train), scaled_unless_zero(test, train)


@scaling.mistake(
    "Dividing a constant column by a tiny number blows up its test values. Do not divide it at all."
)
def tiny_divisor(train, test):
    return [(table - train.mean(axis=0)) / (train.std(axis=0) + 1e-8) for table in (train, test)]


@scaling.mistake(
    "With integer tables, your results lose their fractions. An array made like such a table cannot hold "
    "them."
)
def truncates(train, test):
    return [new.astype(old.dtype) for old, new in zip((train, test), scaled([train, test], train))]


@scaling.mistake("You leave a constant column as it is. It is not divided, but it is still centred.")
def constant_not_centred(train, test):
    varies = np.ptp(train, axis=0) > 0
    centre, spread = np.where(varies, train.mean(axis=0), 0), np.where(varies, train.std(axis=0), 1)
    return (train - centre) / spread, (test - centre) / spread


@scaling.mistake("You centre the test set on its own mean. That too must come from the training set.")
def own_mean(train, test):
    return scaled([train, test - test.mean(axis=0) + train.mean(axis=0)], train)


@scaling.mistake(
    "A column of tiny values is only centred, although they differ. Only one whose values are all equal "
    "goes undivided."
)
def small_spread_ignored(train, test):
    spread = np.where(train.std(axis=0) < 1e-6, 1, train.std(axis=0))
    return [(table - train.mean(axis=0)) / spread for table in (train, test)]


@scaling.mistake(
    "A constant column of large values gets divided: rounding makes its spread larger than you allow for. "
    "Ask whether the values themselves are all equal."
)
def limit_below_the_rounding(train, test):
    spread = np.where(train.std(axis=0) < 1e-15, 1, train.std(axis=0))
    return [(table - train.mean(axis=0)) / spread for table in (train, test)]


@scaling.mistake(
    "A constant training column becomes 0 in your test set too. Test values that differ from it should keep "
    "their difference."
)
def constant_zeroed(train, test):
    return [table * (np.ptp(train, axis=0) > 0) for table in scaled([train, test], train)]


@scaling.mistake("You divide by the variance. The standard deviation is its root.")
def divides_by_variance(train, test):
    spread = np.where(np.ptp(train, axis=0) == 0, 1, train.var(axis=0))
    return [(table - train.mean(axis=0)) / spread for table in (train, test)]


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
