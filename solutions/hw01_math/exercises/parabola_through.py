"""Points, cases, known mistakes and other right answers for `parabola_through`."""

import numpy as np

from course_tools.authoring import Case, Exercise


def hidden_points(rng):
    # The x values stay at least 0.5 apart, so that every method agrees to many digits.
    spaced = [rng.permutation(start + np.cumsum(rng.uniform(0.5, 3, 3))) for start in (-6, -2, 1)]
    return [
        *(Case(x, rng.normal(0, 5, 3)) for x in spaced),
        Case(np.array([2, 0, -3]), rng.integers(-9, 10, 3)).when("the inputs are integers"),
    ]


parabola = Exercise(
    "parabola_through",
    points=(3, 5),
    review="01_math_refresher: Linear systems",
    visible=[
        Case(np.array([1.0, 2.0, 3.0]), np.array([4.0, 7.0, 14.0])),
        Case(np.array([2, -1, 0]), np.array([0, 3, 1])).when("the inputs are integers"),
    ],
    hidden=hidden_points,
    forbidden=["scipy.interpolate", "scipy.optimize", "numpy.polyfit", "numpy.polynomial"],
)


@parabola.mistake("Your coefficients are in reverse order. The constant comes first.")
def highest_first(x, y):
    return np.linalg.solve(np.column_stack([x**2, x, np.ones(3)]), y)


@parabola.mistake("Your matrix is transposed. Each row should be the equation of one point.")
def points_in_columns(x, y):
    return np.linalg.solve(np.array([np.ones(3), x, x**2]), y)


@parabola.mistake("You multiply y by the matrix. The unknown is the vector that the matrix turns *into* y.")
def multiplies(x, y):
    return np.column_stack([np.ones(3), x, x**2]) @ y


@parabola.mistake("An operator for whole numbers meets floats here, probably `^`. A power in Python is `**`.")
def caret_for_power(x, y):
    return np.linalg.solve(np.column_stack([np.ones(3), x, x ^ 2]), y)


@parabola.mistake(
    "The pieces of your matrix differ in length. Each column needs three entries, the ones too."
)
def single_one(x, y):
    return np.linalg.solve(np.column_stack([1, x, x**2]), y)


@parabola.alternative
def by_divided_differences(x, y):
    first, second = (y[1] - y[0]) / (x[1] - x[0]), (y[2] - y[1]) / (x[2] - x[1])
    bend = (second - first) / (x[2] - x[0])
    return y[0] - first * x[0] + bend * x[0] * x[1], first - bend * (x[0] + x[1]), bend


@parabola.alternative
def by_inverse(x, y):
    return (np.linalg.inv(np.vander(x)) @ y)[::-1]
