"""Points, cases, known mistakes and other right answers for `row_shares`."""

import numpy as np

from course_tools.authoring import Case, Exercise

shares = Exercise(
    "row_shares",
    points=(3, 5),
    review="01_math_refresher: Broadcasting",
    visible=[
        Case(np.array([[1, 3], [30, 10]])).when("the inputs are integers"),
        Case(np.array([[2.0, 0.0, 6.0], [1.0, 1.5, 2.5]])),
        Case(np.array([[4, 1, 5]])).when("the inputs are integers"),
        Case(np.array([[2.0, 2.0, 4.0], [1.0, 5.0, 2.0], [2.0, 2.0, 4.0], [3.0, 0.0, 1.0]])).when(
            "rows repeat"
        ),
    ],
    hidden=lambda rng: [
        Case(rng.integers(1, 50, (4, 4))).when("the inputs are integers"),
        Case(rng.uniform(0.1, 9, (5, 3))),
        Case(rng.integers(1, 50, (3, 1))).when("the inputs are integers"),
        Case(rng.uniform(0.1, 9, (1, 6))),
        Case(rng.uniform(0.1, 9, (2, 2))[[0, 1, 0]][:, [0, 0, 1]]).when("rows repeat"),
    ],
)


@shares.mistake("Your columns add up to 1, not your rows. Each entry needs the total of its own row.")
def column_totals(counts):
    return counts / counts.sum(axis=0)


@shares.mistake(
    "Your row totals are matched with the columns: column j is divided by row j's total. Broadcasting does "
    "that with a flat vector."
)
def flat_totals(counts):
    return counts / counts.sum(axis=1)


@shares.mistake("You divide by the total of the whole table. Each row has a total of its own.")
def grand_total(counts):
    return counts / counts.sum()


@shares.mistake(
    "With integer counts, your shares lose their fractions. An array of integers cannot hold them."
)
def integer_copy(counts):
    result = counts.copy()
    for i, row in enumerate(counts):
        result[i] = row / row.sum()
    return result


@shares.mistake(
    "You write the shares into the caller's array, as `/=` does, which fails if that holds integers. Make a "
    "new array."
)
def divides_in_place(counts):
    counts /= counts.sum(axis=1)[:, None]
    return counts


@shares.mistake(
    "Your shares are right, but in one flat vector. The result needs the rows and columns of `counts`."
)
def flattened(counts):
    return (counts / counts.sum(axis=1)[:, None]).ravel()


@shares.mistake("Each row starts right, but its total changes as you overwrite it. Take the total first.")
def total_keeps_changing(counts):
    result = np.array(counts, dtype=float)
    for row in result:
        for j in range(len(row)):
            row[j] /= row.sum()
    return result


@shares.alternative
def shares_by_loops(counts):
    return [[entry / sum(row) for entry in row] for row in counts.tolist()]


@shares.alternative
def shares_by_transposing(counts):
    return (counts.T / counts.T.sum(axis=0)).T
