"""Points, cases, known mistakes and other right answers for `loss_and_gradient`."""

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import UNEVEN, example_theta, example_X, example_y, five_X, five_y, random_table, with_ones


def cancelling_misses(theta, x):
    """J is too large to show a nudge. With quarters in theta and a whole x, a formula is exact."""
    return Case(theta, np.array([[x], [x]]), np.array([1e9, -1e9])).when(UNEVEN)


def hidden_objectives(rng):
    sizes = [(1, 2), (7, 1), (4, 3), (3, 3), (25, 5)]
    cases = [Case(rng.normal(size=d + 1), *random_table(rng, rows, d)) for rows, d in sizes]
    return [
        *cases,
        Case(rng.integers(-3, 4, 3), rng.integers(-5, 6, (7, 2)), rng.integers(-9, 9, 7)).when(
            "the inputs are integers"
        ),
        cancelling_misses(rng.integers(1, 9, 2) / 4, float(rng.integers(2, 9))),
    ]


objective = Exercise(
    "loss_and_gradient",
    points=(3, 5),
    review="03_linear_regression: Several features",
    visible=[
        Case(example_theta, example_X, example_y).when("the inputs are integers"),
        Case(np.array([0.5, -1.0, 2.0]), five_X, five_y),
        Case(np.array([1, -1, 2]), five_X / 4, five_y / 3).when("only theta holds integers"),
        Case(np.array([1.0, 0.5, -1.0]), five_X[:3], five_y[:3]),
        cancelling_misses(np.array([0.25, 1.5]), 3.0),
    ],
    hidden=hidden_objectives,
    allowed=["add_bias"],
)


def from_sums(theta, X, y, loss_divisor, gradient_divisor):
    errors = with_ones(X) @ theta - y
    return errors @ errors / loss_divisor, with_ones(X).T @ errors / gradient_divisor


@objective.mistake("Your gradient is right, but your J is twice too large: the ½ is lost.")
def half_lost(theta, X, y):
    return from_sums(theta, X, y, len(y), len(y))


@objective.mistake("Both results are twice too large. J has a ½, which cancels the 2 in its derivative.")
def half_lost_in_both(theta, X, y):
    return from_sums(theta, X, y, len(y), len(y) / 2)


@objective.mistake("Your J is right, but your gradient is N times too large. It is a mean over the rows too.")
def gradient_summed(theta, X, y):
    return from_sums(theta, X, y, 2 * len(y), 1)


@objective.mistake("Both results are N times too large: they are sums over the rows, and should be means.")
def both_summed(theta, X, y):
    return from_sums(theta, X, y, 2, 1)


@objective.mistake("You divide by the number of features. Both means are over the N rows.")
def divides_by_features(theta, X, y):
    return from_sums(theta, X, y, 2 * X.shape[1], X.shape[1])


@objective.mistake("Your gradient points downhill. Check which way round you subtract in the residuals.")
def sign_flipped(theta, X, y):
    return from_sums(theta, X, y, 2 * len(y), -len(y))


@objective.mistake(
    "In your gradient's matrix product, the table is the wrong way round. Each entry should sum over the N "
    "rows, down one column."
)
def not_transposed(theta, X, y):
    errors = with_ones(X) @ theta - y
    return np.mean(errors**2) / 2, with_ones(X) @ errors / len(y)


@objective.mistake("Your residuals are an (N, N) table: a column of shape (N, 1) met an array of shape (N,).")
def column_minus_row(theta, X, y):
    errors = with_ones(X) @ theta[:, None] - y
    return np.mean(errors**2) / 2, with_ones(X).T @ errors / len(y)


@objective.mistake(
    "With an integer theta, your gradient loses its fractions. An array made like theta cannot hold them."
)
def integer_gradient(theta, X, y):
    loss, gradient = from_sums(theta, X, y, 2 * len(y), len(y))
    return loss, gradient.astype(theta.dtype)


@objective.mistake("Your predictions leave out the bias, which is the first entry of theta.")
def predicts_without_bias(theta, X, y):
    errors = X @ theta[1:] - y
    return np.mean(errors**2) / 2, np.append(errors.sum(), errors @ X) / len(y)


@objective.mistake(
    "Your gradient is right, but your J squares the mean residual, in which misses have cancelled. Square "
    "each one first."
)
def square_of_the_mean(theta, X, y):
    errors = with_ones(X) @ theta - y
    return errors.mean() ** 2 / 2, errors @ with_ones(X) / len(y)


@objective.mistake("Your gradient is right, but your J is N times too large. It is a mean over the rows too.")
def loss_summed(theta, X, y):
    return from_sums(theta, X, y, 2, len(y))


@objective.alternative
def objective_by_loops(theta, X, y):
    loss, gradient = 0, [0] * len(theta)
    for x, target in zip(X.tolist(), y):
        error = theta[0] + sum(weight * value for weight, value in zip(theta[1:], x)) - target
        loss += error * error / (2 * len(y))
        gradient = [so_far + error * value / len(y) for so_far, value in zip(gradient, [1, *x])]
    return [loss, gradient]


@objective.alternative
def bias_kept_apart(theta, X, y):
    misses = y - theta[0] - X @ theta[1:]
    return 0.5 * np.mean(misses**2), -np.append(misses.mean(), (misses[:, None] * X).mean(axis=0))
