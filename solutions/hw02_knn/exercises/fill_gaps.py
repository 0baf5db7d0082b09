"""Points, cases, known mistakes and other right answers for `fill_gaps`."""

import math
import statistics

import numpy as np

from course_tools.authoring import Case, Exercise


def hidden_gaps(rng):
    def case(rows, features, test_rows):
        table = rng.exponential(10, (rows + test_rows, features))
        table[1:][rng.random(table[1:].shape) < 0.3] = np.nan
        return Case(table[:rows], table[rows:])

    return [
        case(9, 3, 5),
        case(20, 1, 8),
        case(5, 5, 5),
        Case(rng.normal(size=(4, 2)), np.full((1, 2), np.nan)).when("only the test set has gaps"),
        Case(np.sort(rng.normal(size=3))[[0, 1, 0, 2, 0], None], np.full((2, 1), np.nan)).when(
            "values repeat"
        ),
    ]


gaps = Exercise(
    "fill_gaps",
    points=(4, 8),
    review="02_knn: Real data has gaps",
    visible=[
        Case(np.array([[1.0, 10.0], [2.0, np.nan], [9.0, 30.0]]), np.array([[np.nan, 5.0]])),
        Case(np.array([[4.0], [np.nan], [5.0], [90.0]]), np.array([[20.0], [np.nan], [30.0]])),
        Case(np.array([[1.0, 2.0], [3.0, 8.0]]), np.array([[7.0, 0.0], [-1.0, 6.0]])).when("there is no gap"),
        Case(
            np.array([[2.0, np.nan], [2.0, 1.0], [np.nan, 6.0], [2.0, 6.0], [7.0, 0.0], [9.0, 6.0]]),
            np.full((1, 2), np.nan),
        ).when("values repeat"),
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


@gaps.mistake("You use one median for the whole table. Each column needs its own.")
def one_median(train, test):
    return filled(train, np.nanmedian(train)), filled(test, np.nanmedian(train))


@gaps.mistake(
    "Where a training column has a gap, its gaps stay nan. Take the median of the known values only: one "
    "nan spoils it."
)
def median_of_nan(train, test):
    return filled(train, np.median(train, axis=0)), filled(test, np.median(train, axis=0))


@gaps.mistake("The values are right, but you wrote them into the caller's arrays. Fill copies instead.")
def fills_in_place(train, test):
    for column, median in enumerate(np.nanmedian(train, axis=0)):
        for table in (train, test):
            table[np.isnan(table[:, column]), column] = median
    return train, test


@gaps.mistake("No gap was filled. Print which gaps you find, and your tables just before you return them.")
def compares_with_nan(train, test):
    medians = np.nanmedian(train, axis=0)
    return np.where(train == np.nan, medians, train), np.where(test == np.nan, medians, test)


@gaps.mistake("Of an even number of values you take the upper middle one. The median lies between the two.")
def upper_middle(train, test):
    middles = np.nanquantile(train, 0.5, axis=0, method="higher")
    return tuple(np.where(np.isnan(table), middles, table) for table in (train, test))


@gaps.mistake("Your medians count each gap as a 0. A gap is unknown, so it must not count at all.")
def gaps_as_zeros(train, test):
    return [filled(table, np.median(np.nan_to_num(train), axis=0)) for table in (train, test)]


@gaps.mistake(
    "Your medians leave out every row that has a gap. Such a row's known values still count in their columns."
)
def complete_rows_only(train, test):
    complete = train[~np.isnan(train).any(axis=1)]
    return [filled(table, np.median(complete, axis=0)) for table in (train, test)]


@gaps.mistake("Your medians include the test set, which the model must not see in advance.")
def pooled_medians(train, test):
    return [filled(table, np.nanmedian(np.vstack([train, test]), axis=0)) for table in (train, test)]


@gaps.mistake("You fill every gap with 0. Each needs its training column's median.")
def filled_with_zeros(train, test):
    return filled(train, 0), filled(test, 0)


WHOLE_ROWS = (
    "In a row with a gap, your median replaces the known values too. A gap has a row and a column, and "
    "only that entry should change."
)


@gaps.mistake(WHOLE_ROWS)
def whole_rows_filled(train, test):
    tables = train.copy(), test.copy()
    for column, median in enumerate(np.nanmedian(train, axis=0)):
        for table in tables:
            table[np.isnan(table[:, column])] = median
    return tables


@gaps.mistake(WHOLE_ROWS)
def whole_rows_filled_again(train, test):
    """The gaps are found in the originals, so a row with several ends with the last one's median."""
    tables = train.copy(), test.copy()
    for column, median in enumerate(np.nanmedian(train, axis=0)):
        for table, original in zip(tables, (train, test)):
            table[np.isnan(original[:, column])] = median
    return tables


@gaps.mistake(
    "A gap in the test set stays nan when its training column has none. Any column may need its median later."
)
def only_columns_with_gaps(train, test):
    medians = np.where(np.isnan(train).any(axis=0), np.nanmedian(train, axis=0), np.nan)
    return filled(train, medians), filled(test, medians)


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
