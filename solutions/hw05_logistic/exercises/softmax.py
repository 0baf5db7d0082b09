"""Points, cases, known mistakes and other right answers for `softmax`."""

import math

import numpy as np

from course_tools.authoring import Case, Exercise

shares = Exercise(
    "softmax",
    points=(3, 5),
    review="06_logistic_regression: More than two classes",
    visible=[
        Case(np.array([[0.0, 0.0, 0.0], [2.0, 1.0, -1.0]])),
        Case(np.array([[1.0, 3.0], [0.5, -2.0]])),
        Case(np.array([[1000.0, 999.0]])).when("the signals are huge"),
        Case(np.array([[900.0, 902.0], [-900.0, -901.0], [-1000.0, 1000.0]])).when(
            "some rows are huge and others tiny"
        ),
    ],
    hidden=lambda rng: [
        *(Case(rng.normal(0, 2, shape)) for shape in [(5, 3), (4, 4), (1, 6)]),
        Case(rng.normal(size=(3, 4)) + np.array([[950], [0], [-950]])).when(
            "some rows are huge and others tiny"
        ),
        Case(rng.permuted(np.tile([-990.0, -980, 985, 986], (2, 1)), axis=1)).when("the signals are huge"),
    ],
    forbidden=["scipy"],
)


def normalised(powers, axis=1):
    return powers / powers.sum(axis=axis, keepdims=True)


@shares.mistake(
    "Large signals overflow, and infinity over infinity is nan. Shift each row down before taking powers."
)
def no_shift(A):
    return normalised(np.exp(A))


@shares.mistake(
    "You shift by the whole table's largest signal, so a low row becomes 0 over 0. Go row by row."
)
def one_shift(A):
    return normalised(np.exp(A - A.max()))


@shares.mistake("Your columns add up to 1, but each example is a row. Each row needs its own total.")
def down_the_columns(A):
    return normalised(np.exp(A - A.max(axis=0)), axis=0)


@shares.mistake("You sum down the columns, but each example is a row. Large signals also need a shift.")
def down_the_columns_unshifted(A):
    return normalised(np.exp(A), axis=0)


@shares.mistake("You shift each row, but then sum down the columns. The total must be each row's own.")
def sum_down_the_columns(A):
    return normalised(np.exp(A - A.max(axis=1, keepdims=True)), axis=0)


ONE_TOTAL = "Your whole table adds up to 1. Each row should, with a total of its own."


@shares.mistake(ONE_TOTAL)
def over_everything(A):
    return normalised(np.exp(A - A.max()), axis=None)


@shares.mistake(ONE_TOTAL)
def one_total(A):
    return normalised(np.exp(A - A.max(axis=1, keepdims=True)), axis=None)


@shares.mistake(
    "Your rows' totals or largest entries are matched with the columns. Broadcasting does that with shape "
    "(N,), but not with (N, 1)."
)
def no_keepdims(A):
    powers = np.exp(A - A.max(axis=1))
    return powers / powers.sum(axis=1)


@shares.mistake(
    "Your powers are of the shifted signals, but their total is of the unshifted ones. Both need the same "
    "shift."
)
def total_not_shifted(A):
    return np.exp(A - A.max(axis=1, keepdims=True)) / np.exp(A).sum(axis=1, keepdims=True)


@shares.mistake(
    "You divide the signals themselves by their total. Softmax first makes them positive, as powers of e."
)
def no_powers(A):
    return normalised(A)


@shares.mistake(
    "Each row starts right, but its total changes as its entries are divided. All of a row's powers share "
    "one total."
)
def total_changes(A):
    powers = np.exp(A - A.max(axis=1, keepdims=True))
    for column in range(A.shape[1]):
        powers[:, column] /= powers.sum(axis=1)
    return powers


@shares.alternative
def row_by_row(A):
    rows = [[math.exp(a - max(row)) for a in row] for row in A.tolist()]
    return [[power / sum(row) for power in row] for row in rows]


@shares.alternative
def through_logarithms(A):
    return np.exp(A - np.logaddexp.reduce(A, axis=1)[:, None])
