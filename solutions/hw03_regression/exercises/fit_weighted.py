"""Points, cases, known mistakes and other right answers for `fit_weighted`."""

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import five_X, five_y, random_table, solved, three_x, three_y, with_ones


def hidden_weights(rng):
    some_zero = rng.uniform(0.2, 5, 14) * (np.arange(14) % 3 > 0)
    return [
        Case(*random_table(rng, 8, 1), rng.uniform(0.1, 5, 8)),
        Case(*random_table(rng, 30, 4), rng.uniform(0.01, 1, 30)),
        Case(*random_table(rng, 14, 2), some_zero).when("a weight is 0"),
        Case(rng.integers(-5, 9, (10, 2)), rng.integers(0, 30, 10), rng.integers(1, 7, 10)).when(
            "the inputs are integers"
        ),
        Case(five_X[:3], rng.normal(size=3), rng.uniform(1, 3, 3)),
    ]


weighted = Exercise(
    "fit_weighted",
    points=(4, 8),
    review="03_linear_regression: Several features",
    visible=[
        Case(three_x, three_y, np.array([1, 4, 1])),
        Case(three_x, three_y, np.array([1, 1, 0])).when("a weight is 0"),
        Case(five_X, five_y, np.array([0.5, 2.0, 1.0, 3.0, 0.25])),
        Case(np.array([[1], [2], [4], [7]]), np.array([3, 1, 6, 5]), np.array([2, 3, 0, 5])).when(
            "a weight is 0"
        ),
    ],
    hidden=hidden_weights,
    rtol=1e-4,  # admits an iterative solver; the mistakes are off in the first or second digit
    atol=1e-4,
    allowed=["add_bias"],
)


def rows_scaled(A, y, factors):
    return solved(factors[:, None] * A, factors * y)


@weighted.mistake("This is the ordinary least-squares fit: the weights have no effect on it.")
def ignores_weights(X, y, weights):
    return solved(with_ones(X), y)


@weighted.mistake(
    "This is the fit for the squares of the weights. Whatever multiplies a residual gets squared along with "
    "it."
)
def weights_squared(X, y, weights):
    return rows_scaled(with_ones(X), y, weights)


@weighted.mistake(
    "This is the fit for the roots of the weights. Each squared residual should count w times, not √w times."
)
def weights_rooted(X, y, weights):
    return rows_scaled(with_ones(X), y, weights**0.25)


@weighted.mistake("Your theta has no bias, so it is one entry short. X comes without a column of ones.")
def weighted_without_bias(X, y, weights):
    return rows_scaled(X, y, np.sqrt(weights))


@weighted.mistake("Your bias is the last entry of theta. It belongs first, and so does its column.")
def weighted_bias_last(X, y, weights):
    return rows_scaled(np.column_stack([X, np.ones(len(X))]), y, np.sqrt(weights))


@weighted.mistake(
    "Your features and y are scaled, but the bias's column of ones is not. It is part of each row too."
)
def ones_not_scaled(X, y, weights):
    return solved(with_ones(np.sqrt(weights)[:, None] * X), np.sqrt(weights) * y)


@weighted.mistake("You scale the rows of X but not y. A residual is made from both.")
def targets_not_scaled(X, y, weights):
    return solved(np.sqrt(weights)[:, None] * with_ones(X), y)


@weighted.mistake("The weights are on only the left side of your equations. The side with y needs them too.")
def right_side_unweighted(X, y, weights):
    A = with_ones(X)
    return np.linalg.solve(A.T @ np.diag(weights) @ A, A.T @ y)


@weighted.mistake(
    "Your weights are lined up with the matrix's columns, as broadcasting does with shape (N,). They belong "
    "to its rows."
)
def scales_columns(X, y, weights):
    return solved(with_ones(X) * np.sqrt(weights), y * np.sqrt(weights))


@weighted.mistake("You centre on the plain means. The weighted fit passes through the weighted means.")
def plain_means(X, y, weights):
    slopes = rows_scaled(X - X.mean(axis=0), y - y.mean(), np.sqrt(weights))
    return [y.mean() - X.mean(axis=0) @ slopes, *slopes]


@weighted.mistake(
    "Your weights lose their fractions, so 0.5 counts as 0. A weight need not be a whole number of copies."
)
def whole_copies(X, y, weights):
    return rows_scaled(with_ones(X), y, np.sqrt(np.floor(weights)))


@weighted.alternative
def weighted_normal_equations(X, y, weights):
    A, W = with_ones(X), np.diag(weights)
    return np.linalg.inv(A.T @ W @ A) @ A.T @ W @ y


@weighted.alternative
def weighted_by_loops(X, y, weights):
    left = sum(w * np.outer([1, *x], [1, *x]) for x, w in zip(X, weights))
    right = sum(w * target * np.array([1, *x]) for x, target, w in zip(X, y, weights))
    return tuple(np.linalg.solve(left, right))


@weighted.alternative
def about_the_weighted_means(X, y, weights):
    x_mean, y_mean = np.average(X, axis=0, weights=weights), np.average(y, weights=weights)
    slopes = rows_scaled(X - x_mean, y - y_mean, np.sqrt(weights / weights.sum()))
    return [y_mean - x_mean @ slopes, *slopes]
