"""Points, cases, known mistakes and other right answers for `fit_elastic_net`."""

import math
import statistics

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import with_ones


def hidden_nets(rng):
    def case(rows, columns, *settings):
        X = rng.normal(size=(rows, columns))
        return Case(X, (X @ rng.normal(size=columns) + rng.normal(1, 1, rows) > 0).astype(int), *settings)

    return [
        case(30, 5, 0.05, 0.1, 0.5, 40),
        case(12, 1, 0.0, 0.3, 0.2, 7).when("lam1 is 0"),
        case(25, 3, 0.08, 0.0, 1.5, 15).when("lam2 is 0"),
        case(6, 8, 0.02, 0.05, 0.3, 3),
    ]


four_rows = np.array([[2.0, 0.0], [1.0, 1.0], [0.0, -0.5], [-1.0, 0.0]]), np.array([1, 1, 1, 0])
net = Exercise(
    "fit_elastic_net",
    points=(4, 6),
    review="08_regularization: Minimising with many weights",
    visible=[
        Case(*four_rows, 0.2, 0.1, 0.5, 1),
        Case(*four_rows, 0.0, 0.4, 0.5, 2).when("there is more than one step"),
        Case(four_rows[0], 1 - four_rows[1], 0.1, 0.2, 0.8, 10).when("there is more than one step"),
        Case(np.array([[2.0], [-1.0], [0.5]]), np.array([1, 0, 1]), 0.1, 0.3, 0.4, 3).when(
            "there is more than one step"
        ),
    ],
    hidden=hidden_nets,
    allowed=["logistic_gradient", "soft_threshold", "add_bias"],
)


def descend(X, y, step, steps, threshold, pull, l1_from=1, l2_from=1, decay_after=False):
    """`pull`·θ joins the gradient. Each penalty acts on the entries from the index given."""
    A, theta = with_ones(X), np.zeros(X.shape[1] + 1)
    decay = step * pull * (np.arange(len(theta)) >= l2_from)
    for _ in range(steps):
        move = step * A.T @ (1 / (1 + np.exp(-A @ theta)) - y) / len(y)
        theta = (1 - decay) * (theta - move) if decay_after else (1 - decay) * theta - move
        theta[l1_from:] -= np.clip(theta[l1_from:], -threshold, threshold)
    return theta


@net.mistake("You threshold the bias along with the weights. Neither penalty may touch θ₀.")
def bias_thresholded(X, y, lam1, lam2, step, steps):
    return descend(X, y, step, steps, step * lam1, 2 * lam2, l1_from=0)


@net.mistake("Your L2 term shrinks the bias along with the weights. Neither penalty may touch θ₀.")
def bias_decayed(X, y, lam1, lam2, step, steps):
    return descend(X, y, step, steps, step * lam1, 2 * lam2, l2_from=0)


@net.mistake("Both of your penalties act on the whole of θ. They should spare the bias.")
def bias_in_both(X, y, lam1, lam2, step, steps):
    return descend(X, y, step, steps, step * lam1, 2 * lam2, l1_from=0, l2_from=0)


@net.mistake("You threshold by λ₁ itself. The threshold must be scaled by the step size, as the gradient is.")
def threshold_without_step(X, y, lam1, lam2, step, steps):
    return descend(X, y, step, steps, lam1, 2 * lam2)


@net.mistake("Your L2 penalty is half as strong as it should be. Differentiate λ₂θ² again.")
def decay_without_two(X, y, lam1, lam2, step, steps):
    return descend(X, y, step, steps, step * lam1, lam2)


@net.mistake("You apply L2 after θ has moved. Both parts of the gradient belong to the θ before the step.")
def decays_after_the_step(X, y, lam1, lam2, step, steps):
    return descend(X, y, step, steps, step * lam1, 2 * lam2, decay_after=True)


@net.mistake("λ₂ has no effect on your result. The gradient step is on J plus the L2 penalty.")
def no_l2(X, y, lam1, lam2, step, steps):
    return descend(X, y, step, steps, step * lam1, 0)


@net.mistake(
    "λ₁ has no effect on your result. Each round ends with the weights replaced by their thresholded values."
)
def no_l1(X, y, lam1, lam2, step, steps):
    return descend(X, y, step, steps, 0, 2 * lam2)


@net.mistake(
    "Your L2 term is not scaled by the step size. It is part of the gradient, and the step multiplies all "
    "of that."
)
def decay_without_step(X, y, lam1, lam2, step, steps):
    return descend(X, y, step, steps, step * lam1, 2 * lam2 / step)


@net.mistake("You threshold only once, at the end. That move belongs to every round.")
def thresholds_once(X, y, lam1, lam2, step, steps):
    theta = descend(X, y, step, steps, 0, 2 * lam2)
    return theta - np.append(0, np.clip(theta[1:], -step * lam1, step * lam1))


@net.alternative
def as_weight_decay(X, y, lam1, lam2, step, steps):
    return descend(X, y, step, steps, step * lam1, 2 * lam2)


@net.alternative
def bias_kept_apart(X, y, lam1, lam2, step, steps):
    bias, weights = 0.0, [0.0] * X.shape[1]
    for _ in range(steps):
        misses = [1 / (1 + math.exp(-bias - x @ weights)) - label for x, label in zip(X, y)]
        bias -= step * statistics.fmean(misses)
        moved = [w - step * (np.mean(column * misses) + 2 * lam2 * w) for w, column in zip(weights, X.T)]
        weights = [math.copysign(max(abs(w) - step * lam1, 0), w) for w in moved]
    return bias, *weights
