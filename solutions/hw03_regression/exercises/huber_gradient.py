"""Points, cases, known mistakes and other right answers for `huber_gradient`."""

import math

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import UNEVEN, example_theta, example_X, example_y, five_X, five_y, random_table, with_ones


def far_outlier(theta):
    """One row makes the loss too large to show a nudge."""
    return Case(theta, np.array([[1.0], [2.0], [4.0]]), np.array([1.0, 2.5, -1e12]), 2.0).when(UNEVEN)


def hidden_hubers(rng):
    sizes = [(1, 2, 0.5), (12, 1, 3.0), (4, 3, 2.5), (30, 4, 6.0), (6, 2, 1000.0)]
    cases = [Case(rng.normal(2, 2, d + 1), *random_table(rng, rows, d), t) for rows, d, t in sizes]
    return [
        *cases,
        Case(np.array([0, 1]), np.arange(9)[:, None], rng.permutation(9), 1.5).when(
            "the inputs are integers"
        ),
        far_outlier(rng.integers(1, 9, 2) / 4),
    ]


huber = Exercise(
    "huber_gradient",
    points=(4, 8),
    review="04_gradient_methods: Check the gradient",
    visible=[
        Case(example_theta, example_X, example_y, 2),
        Case(np.array([0, 1]), np.array([[1], [2], [3], [4]]), np.array([9, 1, 3, -2]), 2.5),
        Case(np.array([0.5, -1.0, 2.0]), five_X, five_y, 1.5),
        Case(np.array([1, -1, 2]), five_X / 4, five_y / 3, 1.5).when("only theta holds integers"),
        far_outlier(np.array([0.125, 1.5])),
    ],
    hidden=hidden_hubers,
    allowed=["add_bias", "residuals"],
)


def mean_pull(theta, X, y, pull):
    """The mean of pull(residual) times feature."""
    return with_ones(X).T @ pull(with_ones(X) @ theta - y) / len(y)


@huber.mistake("A large negative residual pulls the wrong way in your gradient. |r| has slope −1 for r < 0.")
def sign_lost(theta, X, y, t):
    return mean_pull(theta, X, y, lambda r: np.where(np.abs(r) <= t, r, t))


@huber.mistake("Beyond the threshold your slope is ±1. Look at what multiplies |r| in the loss.")
def threshold_lost(theta, X, y, t):
    return mean_pull(theta, X, y, lambda r: np.where(np.abs(r) <= t, r, np.sign(r)))


@huber.mistake("You limit only the positive residuals. The threshold applies to a residual's size.")
def one_sided(theta, X, y, t):
    return mean_pull(theta, X, y, lambda r: np.minimum(r, t))


@huber.mistake(
    "Rows beyond the threshold add nothing to your gradient. Their loss still grows with the miss, so its "
    "slope is not 0."
)
def outliers_dropped(theta, X, y, t):
    return mean_pull(theta, X, y, lambda r: np.where(np.abs(r) <= t, r, 0))


@huber.mistake("Your gradient is N times too large. The objective is a mean over the rows.")
def huber_summed(theta, X, y, t):
    return len(y) * mean_pull(theta, X, y, lambda r: np.clip(r, -t, t))


@huber.mistake("Your gradient points downhill. The residual is the prediction minus the target.")
def huber_flipped(theta, X, y, t):
    return -mean_pull(theta, X, y, lambda r: np.clip(r, -t, t))


@huber.mistake("Beyond the threshold you use the loss itself. The gradient needs its slope.")
def loss_for_slope(theta, X, y, t):
    r = theta[0] + X @ theta[1:] - y
    pulls = np.where(abs(r) <= t, r, t * (abs(r) - t / 2))
    return np.append(pulls.sum(), pulls @ X) / len(y)


@huber.mistake(
    "You limit the finished gradient to ±t. The threshold applies to each row's residual, before the rows "
    "are combined."
)
def clips_the_gradient(theta, X, y, t):
    return np.clip(mean_pull(theta, X, y, lambda r: r), -t, t)


@huber.mistake(
    "This is the gradient of the squared loss: t has no effect. Beyond it, a residual's pull stops growing."
)
def never_limited(theta, X, y, t):
    return mean_pull(theta, X, y, lambda r: r)


@huber.mistake(
    "Rows beyond the threshold add the same amount to every entry. The chain rule multiplies their slope by "
    "each feature too."
)
def outliers_without_features(theta, X, y, t):
    r = with_ones(X) @ theta - y
    return outliers_dropped(theta, X, y, t) + t * np.mean(np.sign(r) * (abs(r) > t))


@huber.alternative
def huber_by_loops(theta, X, y, t):
    total = np.zeros(len(theta))
    for x, target in zip(with_ones(X), y):
        r = theta @ x - target
        total += x * (r if abs(r) < t else math.copysign(t, r))
    return (total / len(y)).tolist()


@huber.alternative
def huber_by_reweighting(theta, X, y, t):
    r = theta[0] + X @ theta[1:] - y
    return (r * t / np.maximum(abs(r), t)) @ with_ones(X) / len(y)
