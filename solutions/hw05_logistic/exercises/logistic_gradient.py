"""Points, cases, known mistakes and other right answers for `logistic_gradient`."""

import math

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import UNEVEN, labels, mean_gradient, random_problem, residuals, squash, table, with_ones

slope = Exercise(
    "logistic_gradient",
    points=(4, 8),
    review="06_logistic_regression: The gradient",
    visible=[
        Case(np.zeros(3), table, labels),
        Case(np.array([0.5, -1.0, 0.25]), table, labels),
        Case(np.array([-1.0, 0.5]), np.array([[3.0], [-2.0]]), np.array([0, 1])),
        Case(np.array([1, -1]), np.array([[2], [0], [3]]), np.array([1, 0, 0])).when(
            "the inputs are integers"
        ),
        Case(np.array([0.5, 1e-8]), np.array([[2e8], [-1e8], [3e8]]), np.array([0, 1, 1])).when(UNEVEN),
    ],
    hidden=lambda rng: [
        *(
            Case(*random_problem(rng, *shape))
            for shape in [(9, 1), (4, 3), (3, 3), (1, 2), (30, 5), (8, 2, 6)]
        ),
        Case(rng.integers(-1, 2, 3), rng.integers(-3, 4, (5, 2)), np.array([0, 1, 1, 0, 1])).when(
            "the inputs are integers"
        ),
        Case(rng.normal(size=2) * [1, 1e-8], rng.normal(size=(3, 1)) * 1e8, np.array([1, 0, 0])).when(UNEVEN),
    ],
    allowed=["add_bias", "sigmoid"],
)


@slope.mistake("Every sign is reversed: this points downhill. The residual is prediction minus label.")
def downhill(theta, X, y):
    return -mean_gradient(theta, X, y)


@slope.mistake("Your gradient is N times too large. J is a mean over the examples, and so is its gradient.")
def summed(theta, X, y):
    return mean_gradient(theta, X, y) * len(y)


@slope.mistake("You divide by the number of parameters. The mean is over the examples, which are the rows.")
def divides_by_columns(theta, X, y):
    return mean_gradient(theta, X, y) * len(y) / len(theta)


@slope.mistake("The bias's entry is missing. It has a partial derivative too, and its feature is always 1.")
def no_bias_entry(theta, X, y):
    return mean_gradient(theta, X, y)[1:]


@slope.mistake("θ has one more entry than X has columns. X comes without the bias's column of ones.")
def no_column_of_ones(theta, X, y):
    return X.T @ (squash(X @ theta) - y) / len(y)


@slope.mistake("You treat the last parameter as the bias. It is the first.")
def bias_last(theta, X, y):
    return np.roll(mean_gradient(np.roll(theta, 1), X, y), -1)


@slope.mistake(
    "This is linear regression's gradient. Turn each signal into a probability before subtracting y."
)
def no_sigmoid(theta, X, y):
    return (with_ones(X) @ theta - y) @ with_ones(X) / len(y)


@slope.mistake(
    "You multiply by the sigmoid's slope. In the gradient of the negative log-likelihood, that factor "
    "cancels."
)
def extra_slope(theta, X, y):
    p = squash(with_ones(X) @ theta)
    return ((p - y) * p * (1 - p)) @ with_ones(X) / len(y)


@slope.mistake(
    "A column (N, 1) minus a row (N,) broadcasts to (N, N). Keep the probabilities and y both flat."
)
def column_minus_row(theta, X, y):
    return with_ones(X).T @ (squash(with_ones(X) @ theta[:, None]) - y) / len(y)


@slope.mistake(
    "In your gradient's matrix product, the table is the wrong way round. Each entry should sum over the N "
    "rows, down one column."
)
def not_transposed(theta, X, y):
    return with_ones(X) @ residuals(theta, X, y) / len(y)


@slope.mistake("Your signals leave out the bias θ₀.")
def signals_without_bias(theta, X, y):
    return mean_gradient(np.append(0, theta[1:]), X, y)


@slope.mistake("Your residuals use predictions of 0 or 1. The gradient needs the probabilities themselves.")
def hard_predictions(theta, X, y):
    return ((with_ones(X) @ theta > 0) - y) @ with_ones(X) / len(y)


@slope.alternative
def gradient_by_loops(theta, X, y):
    gradient = [0.0] * len(theta)
    for x, label in zip(X.tolist(), y):
        row = [1, *x]
        p = 1 / (1 + math.exp(-sum(t * value for t, value in zip(theta, row))))
        gradient = [g + (p - label) * value / len(y) for g, value in zip(gradient, row)]
    return gradient


@slope.alternative
def with_signed_labels(theta, X, y):
    t = 2 * y - 1
    pull = -t * squash(-t * (theta[0] + X @ theta[1:]))
    return np.r_[pull.mean(), (pull[:, None] * X).mean(axis=0)]
