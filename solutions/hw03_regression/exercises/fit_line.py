"""Points, cases, known mistakes and other right answers for `fit_line`."""

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import solved, three_x, three_y, with_ones


def hidden_lines(rng):
    years = rng.integers(1900, 2010, 12)
    return [
        Case(rng.normal(size=2), rng.normal(size=2)),
        Case(rng.normal(3, 2, 30), rng.normal(-5, 4, 30)),
        Case(years, 900 - years // 3 + rng.integers(-9, 9, 12)).when("the inputs are integers"),
        Case(np.array([4.0, 4.0, -1.0, 4.0]), rng.normal(size=4)).when("several x are equal"),
        Case(rng.normal(size=5), np.full(5, 2.5)).when("all y are equal"),
    ]


line = Exercise(
    "fit_line",
    points=(3, 5),
    review="03_linear_regression: The best line, from calculus",
    visible=[
        Case(three_x.ravel(), three_y).when("the inputs are integers"),
        Case(np.array([1.0, 3.0]), np.array([5.0, 2.0])),
        Case(np.array([2104, 1600, 2400, 1416, 3000]), np.array([400, 330, 369, 232, 540])).when(
            "the inputs are integers"
        ),
        Case(np.array([2.0, 2.0, 5.0, 2.0, -1.0]), np.array([1.0, 4.0, 4.0, 1.0, -3.0])).when(
            "several x are equal"
        ),
    ],
    hidden=hidden_lines,
    forbidden=["scipy", "numpy.polyfit", "numpy.polynomial", "statistics.linear_regression"],
)


def through_means(a, x, y):
    return a, y.mean() - a * x.mean()


def fitted(x, y):
    return np.linalg.lstsq(np.vander(x, 2), y)[0]


@line.mistake("Slope and intercept are swapped. Unlike theta, this pair has the slope first.")
def swapped(x, y):
    return tuple(solved(with_ones(x), y))


@line.mistake(
    "Your line is forced through the origin. The best line has an intercept, and passes through the point "
    "of means."
)
def through_origin(x, y):
    return (x @ y) / (x @ x), 0.0


@line.mistake("Your slope uses x and y as they are. Measure both from their means first.")
def not_centred(x, y):
    return through_means((x @ y) / (x @ x), x, y)


@line.mistake(
    "Your slope is N/(N − 1) times too large. Its top and bottom need the same divisor: `np.cov` uses N − "
    "1, but `np.var` N."
)
def mixed_divisors(x, y):
    return through_means(np.cov(x, y)[0, 1] / np.var(x), x, y)


@line.mistake(
    "Your slope is right, but the line misses the point of means. Check the signs in your intercept."
)
def intercept_sign(x, y):
    a = fitted(x, y)[0]
    return a, y.mean() + a * x.mean()


@line.mistake(
    "Your slope is the one for predicting x from y. To predict y, its denominator measures the spread of x."
)
def x_from_y(x, y):
    return tuple(fitted(y, x))


@line.mistake(
    "Your slope is right, but your intercept is 0, as it is for centred data. The line passes through the "
    "means of the original x and y."
)
def intercept_of_centred(x, y):
    return fitted(x, y)[0], 0.0


@line.mistake(
    "Your slope is right, but your intercept is the mean of y. That is the line's height at the mean of x, "
    "not at 0."
)
def mean_as_intercept(x, y):
    return fitted(x, y)[0], y.mean()


@line.alternative
def line_from_sums(x, y):
    n, xs, ys = len(x), x.tolist(), y.tolist()
    a = (n * sum(u * v for u, v in zip(xs, ys)) - sum(xs) * sum(ys)) / (
        n * sum(u * u for u in xs) - sum(xs) ** 2
    )
    return [a, (sum(ys) - a * sum(xs)) / n]


@line.alternative
def line_by_covariance(x, y):
    a = np.cov(x, y)[0, 1] / np.var(x, ddof=1)
    return np.array([a, np.mean(y - a * x)])
