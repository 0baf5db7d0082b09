"""Points, cases, known mistakes and other right answers for `rescale`."""

import numpy as np

from course_tools.authoring import Case, Exercise

NEGATIVE = "a column is all negative"


def hidden_scales(rng):
    cases = [
        Case(rng.normal(5, 3, (rows, features)), rng.normal(5, 9, (test_rows, features)))
        for rows, features, test_rows in [(8, 3, 5), (2, 1, 6), (4, 4, 4), (10, 2, 1)]
    ]
    return [*cases, Case(rng.uniform(-9, -1, (4, 2)), rng.normal(size=(2, 2))).when(NEGATIVE)]


scale = Exercise(
    "rescale",
    points=(3, 7),
    review="02_knn: Distance depends on units",
    visible=[
        Case(np.array([[10.0, 2.0], [30.0, 4.0], [15.0, 3.0]]), np.array([[40.0, 2.5]])),
        Case(np.array([[-2.0], [6.0], [0.0]]), np.array([[-4.0], [2.0], [5.0]])),
        Case(np.array([[1.0, 8.0, 0.0], [5.0, 3.0, 2.0]]), np.array([[2.0, 4.0, 1.0], [7.0, 3.0, 0.5]])),
        Case(np.array([[-30.0], [-10.0], [-15.0]]), np.array([[-20.0]])).when(NEGATIVE),
    ],
    hidden=hidden_scales,
)


@scale.mistake(
    "You scale the test set by its own lows and highs. It needs the training set's, so that the same value "
    "is scaled alike in both."
)
def own_ranges(train, test):
    return [(table - table.min(axis=0)) / np.ptp(table, axis=0) for table in (train, test)]


@scale.mistake("You use one low and one high for the whole table. Each feature needs its own.")
def one_range(train, test):
    return [(table - train.min()) / np.ptp(train) for table in (train, test)]


@scale.mistake("You divide by each column's highest value. That is its range only if its lowest is 0.")
def divides_by_high(train, test):
    return [(table - train.min(axis=0)) / train.max(axis=0) for table in (train, test)]


@scale.mistake("Your lows and highs include the test set, which the model must not see in advance.")
def pooled_ranges(train, test):
    both = np.vstack([train, test])
    return [(table - both.min(axis=0)) / np.ptp(both, axis=0) for table in (train, test)]


@scale.mistake(
    "Your test set comes back unscaled. It needs the lows and highs that `train` had before it was rescaled."
)
def measures_after_scaling(train, test):
    train = (train - train.min(axis=0)) / np.ptp(train, axis=0)
    return train, (test - train.min(axis=0)) / np.ptp(train, axis=0)


@scale.mistake("You keep the test values between 0 and 1. One beyond the training range should land outside.")
def clipped(train, test):
    return [np.clip((table - train.min(axis=0)) / np.ptp(train, axis=0), 0, 1) for table in (train, test)]


@scale.mistake(
    "Your training columns have a range of 1, but do not start at 0. Measure each value from its column's "
    "low."
)
def not_shifted(train, test):
    return [table / np.ptp(train, axis=0) for table in (train, test)]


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
