"""Points, cases, known mistakes and other right answers for `logistic_loss`."""

import math

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import labels, random_problem, squash, table, with_ones

loss = Exercise(
    "logistic_loss",
    points=(3, 7),
    review="06_logistic_regression: Which θ is best? Likelihood",
    visible=[
        Case(np.array([0.0, 1.0]), np.array([[0.0], [2.0]]), np.array([1, 0])),
        Case(np.array([0.5, -1.0, 0.25]), table, labels),
        Case(np.array([0.0, 50.0]), np.array([[1.0], [2.0], [0.9]]), np.array([0, 1, 0])).when(
            "the signals are huge"
        ),
        Case(np.array([0.0, 900.0]), np.array([[1.0], [-1.0], [-0.95]]), np.array([0, 1, 1])).when(
            "the signals are huge"
        ),
    ],
    hidden=lambda rng: [
        *(Case(*random_problem(rng, *shape)) for shape in [(9, 1), (4, 3), (20, 5), (12, 2, 30)]),
        Case(
            rng.uniform([-20, 800], [20, 950]), np.array([[1.0], [-1], [1], [-1]]), np.array([0, 0, 1, 1])
        ).when("the signals are huge"),
    ],
    allowed=["add_bias", "sigmoid"],
)


def textbook_losses(theta, X, y, clip=0.0, pad=0.0):
    p = np.clip(squash(with_ones(X) @ theta), clip, 1 - clip)
    return -(y * np.log(p + pad) + (1 - y) * np.log(1 - p + pad))


def safe_losses(theta, X, y):
    a = with_ones(X) @ theta
    return np.logaddexp(0, a) - y * a


CAPPED = (
    "Keeping the probability away from 0 avoids log(0), but caps the loss. Work from the signals instead."
)


@loss.mistake("A confident probability rounds to 0 or 1, and you take log(0). Work from the signals instead.")
def log_of_zero(theta, X, y):
    return textbook_losses(theta, X, y).mean()


@loss.mistake("You take log(0) when the true label's probability rounds to 0. Work from the signals instead.")
def log_of_true_label(theta, X, y):
    p = squash(with_ones(X) @ theta)
    return -np.log(np.where(y == 1, p, 1 - p)).mean()


@loss.mistake(CAPPED)
def clipped_at_1e_15(theta, X, y):
    return textbook_losses(theta, X, y, clip=1e-15).mean()


@loss.mistake(CAPPED)
def clipped_at_1e_12(theta, X, y):
    return textbook_losses(theta, X, y, clip=1e-12).mean()


@loss.mistake(CAPPED)
def padded_by_1e_15(theta, X, y):
    return textbook_losses(theta, X, y, pad=1e-15).mean()


@loss.mistake(
    "Your loss is right until a signal is huge. Then a power of e overflows or rounds to 0, and the loss is "
    "infinite. The statement names a way round."
)
def power_overflows(theta, X, y):
    return np.log(1 + np.exp((1 - 2 * y) * (with_ones(X) @ theta))).mean()


@loss.mistake("Your loss is negative. That is the log-likelihood, and J has the opposite sign.")
def wrong_sign(theta, X, y):
    return -safe_losses(theta, X, y).mean()


@loss.mistake("Your loss is negative: J is minus the log-likelihood. You also take log(0) for large signals.")
def wrong_sign_and_log_of_zero(theta, X, y):
    return -textbook_losses(theta, X, y).mean()


@loss.mistake("Your result is N times too large. J is the mean of the losses, not their sum.")
def total_loss(theta, X, y):
    return safe_losses(theta, X, y).sum()


@loss.mistake(
    "You charge each example the loss of the opposite label. A large positive signal should cost little "
    "when the label is 1."
)
def labels_reversed(theta, X, y):
    return safe_losses(theta, X, 1 - y).mean()


@loss.mistake(
    "Your losses are log(e + …), where they should be log(1 + …). Both arguments of `np.logaddexp` are "
    "exponents: e to which power is 1?"
)
def one_as_exponent(theta, X, y):
    return np.logaddexp(1, (1 - 2 * y) * (with_ones(X) @ theta)).mean()


@loss.mistake("θ has one more entry than X has columns. X comes without the bias's column of ones.")
def signals_without_ones(theta, X, y):
    return np.logaddexp(0, (1 - 2 * y) * (X @ theta)).mean()


@loss.mistake("Your formula is for labels −1 and +1. With a label of 0 it ignores the signal.")
def labels_as_signs(theta, X, y):
    return np.logaddexp(0, -y * (with_ones(X) @ theta)).mean()


@loss.mistake(
    "You add the two classes' mean losses. J is one mean over all the examples, whatever their class."
)
def class_means_added(theta, X, y):
    return sum(safe_losses(theta, X, y)[y == label].mean() for label in (0, 1))


@loss.mistake("Only the examples with label 1 cost you anything. One with label 0 has a loss too.")
def positives_only(theta, X, y):
    return (y * safe_losses(theta, X, y)).mean()


@loss.alternative
def one_formula_for_both_labels(theta, X, y):
    return safe_losses(theta, X, y).mean()


@loss.alternative
def loss_by_loop(theta, X, y):
    total = 0
    for x, label in zip(X, y):
        against = (theta[0] + x @ theta[1:]) * (-1 if label else 1)
        total += max(against, 0) + math.log1p(math.exp(-abs(against)))
    return total / len(y)
