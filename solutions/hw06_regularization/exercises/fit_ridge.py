"""Points, cases, known mistakes and other right answers for `fit_ridge`."""

import math

import numpy as np
from scipy.optimize import minimize

from course_tools.authoring import Case, Exercise

from .shared import with_ones


def hidden_ridges(rng):
    def case(rows, columns, lam):
        X = rng.normal(0.4, 1, (rows, columns))  # well conditioned, so that gradient descent is fair too
        return Case(X, X @ rng.normal(0, 2, columns) + rng.normal(10, 1, rows), lam)

    x = rng.normal(size=8)
    return [
        *(case(*shape) for shape in [(20, 3, 0.1), (9, 1, 2.0), (15, 2, 0.0), (4, 4, 0.7), (3, 6, 0.25)]),
        Case(np.column_stack([x, x]), rng.normal(3, 1, 8), 0.3).when("two columns are equal"),
        Case(rng.integers(-3, 4, (7, 2)), rng.integers(0, 20, 7), 0.15).when("the inputs are integers"),
    ]


ridge = Exercise(
    "fit_ridge",
    points=(4, 8),
    review="08_regularization: Minimising with many weights",
    visible=[
        Case(np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 3.0, 5.0]), 1 / 3).when("lam is not 0"),
        Case(np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 3.0, 5.0]), 0.0),
        Case(np.array([[1, 0], [2, 1], [0, 3], [-1, 1], [3, 2]]), np.array([12, 15, 9, 7, 16]), 0.25).when(
            "lam is not 0"
        ),
        Case(np.array([[1.0, 0, 2], [-1, 1.5, 0.5], [2, 1, -1]]), np.array([4.0, -2, 1]), 0.5).when(
            "lam is not 0"
        ),
    ],
    hidden=hidden_ridges,
    rtol=1e-4,  # with atol, admits an iterative search; the known mistakes are off by 1e-2 or more
    atol=1e-4,
    allowed=["add_bias"],
)


def solved(X, y, amount, spared=(0,)):
    """The normal equations with `amount` added along the diagonal, except at the places `spared`."""
    A, diagonal = with_ones(X), np.full(X.shape[1] + 1, float(amount))
    diagonal[list(spared)] = 0
    return np.linalg.solve(A.T @ A + np.diag(diagonal), A.T @ y)


@ridge.mistake("Your penalty shrinks the bias too. Leave θ₀ out of it.")
def bias_penalised(X, y, lam):
    return solved(X, y, 2 * len(X) * lam, spared=[])


@ridge.mistake("You spare the last weight and penalise the bias. The bias comes first, at index 0.")
def last_index_spared(X, y, lam):
    return solved(X, y, 2 * len(X) * lam, spared=[-1])


@ridge.mistake("You spare θ₁ and penalise the bias. The bias is at index 0.")
def second_index_spared(X, y, lam):
    return solved(X, y, 2 * len(X) * lam, spared=[1])


@ridge.mistake(
    "Your penalty is N times too weak beside the squared errors. Those are averaged, and the penalty is not."
)
def lam_without_n(X, y, lam):
    return solved(X, y, 2 * lam)


@ridge.mistake("Your penalty is half as strong as it should be. The derivative of λθ² has a factor 2.")
def lam_without_two(X, y, lam):
    return solved(X, y, len(X) * lam)


@ridge.mistake(
    "Your penalty is 2N times too weak, as if the squared errors were simply added up. Ours are divided by "
    "2N."
)
def plain_lam(X, y, lam):
    return solved(X, y, lam)


@ridge.mistake(
    "Two things: you penalise the bias, and your penalty is too weak. Our squared errors are divided by 2N, "
    "and the penalty is not."
)
def textbook_formula(X, y, lam):
    return solved(X, y, lam, spared=[])


@ridge.mistake("You fit no bias, so θ is one entry short. X comes without its column of ones.")
def no_bias(X, y, lam):
    return np.linalg.solve(X.T @ X + 2 * len(X) * lam * np.eye(X.shape[1]), X.T @ y)


@ridge.mistake("Your weights are right, but the mean of y is the bias only if the features have mean 0.")
def bias_of_centred_data(X, y, lam):
    return [y.mean(), *solved(X, y, 2 * len(X) * lam)[1:]]


COUPLED = (
    "Your penalty is added to entries off the matrix's diagonal too. Each weight's penalty involves only "
    "that weight."
)


@ridge.mistake(COUPLED)
def penalty_everywhere(X, y, lam):
    rows = with_ones(X)
    return np.linalg.solve(rows.T @ rows + 2 * len(X) * lam, rows.T @ y)


@ridge.mistake(
    "You take the mean of y as the bias and fit the weights to what is left. That works only if the "
    "features have mean 0."
)
def features_not_centred(X, y, lam):
    return [y.mean(), *no_bias(X, y - y.mean(), lam)]


@ridge.mistake(COUPLED)
def weights_coupled(X, y, lam):
    rows = with_ones(X)
    penalty = np.full((rows.shape[1],) * 2, 2 * len(X) * lam)
    penalty[0, 0] = 0
    return np.linalg.solve(rows.T @ rows + penalty, rows.T @ y)


@ridge.mistake(COUPLED)
def whole_block_penalised(X, y, lam):
    rows = with_ones(X)
    matrix = rows.T @ rows
    matrix[1:, 1:] += 2 * len(X) * lam
    return np.linalg.lstsq(matrix, rows.T @ y)[0]


@ridge.alternative
def centred_with_extra_rows(X, y, lam):
    d = X.shape[1]
    stacked = np.vstack([X - X.mean(axis=0), math.sqrt(2 * len(X) * lam) * np.eye(d)])
    weights = np.linalg.lstsq(stacked, np.append(y - y.mean(), np.zeros(d)))[0]
    return [y.mean() - X.mean(axis=0) @ weights, *weights]


@ridge.alternative
def by_general_minimiser(X, y, lam):
    def objective(theta):
        return np.mean((with_ones(X) @ theta - y) ** 2) / 2 + lam * theta[1:] @ theta[1:]

    return minimize(objective, np.zeros(X.shape[1] + 1)).x


@ridge.alternative
def by_descent(X, y, lam):
    A, theta = with_ones(X), np.zeros(X.shape[1] + 1)
    for _ in range(5000):
        theta -= 0.03 * (A.T @ (A @ theta - y) / len(y) + 2 * lam * np.append(0, theta[1:]))
    return theta
