"""Points, cases, known mistakes and other right answers for `fit_balanced`."""

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import UNEVEN, labels, mean_gradient, random_problem, residuals, table, with_ones


def tiny_feature(positive, negative):
    """A nudge of the weight does not show in J. With one row in each class, the bias stays exactly 0."""
    return Case(np.array([[positive], [negative]]) * 1e-12, np.array([1, 0]), 1e12, 1).when(UNEVEN)


def hidden_fits(rng):
    sizes = [(10, 1, 0.8, 1), (7, 3, 0.4, 5), (25, 2, 1.5, 3), (14, 4, 0.2, 40)]
    cases = [Case(*random_problem(rng, rows, d)[1:], step, steps) for rows, d, step, steps in sizes]
    return [*cases, tiny_feature(rng.uniform(1, 4), rng.uniform(-4, -1))]


balanced = Exercise(
    "fit_balanced",
    points=(5, 9),
    review="06_logistic_regression: The gradient",
    visible=[
        Case(np.array([[2.0], [0.0], [-1.0], [-2.0]]), np.array([1, 0, 0, 0]), 1.0, 1),
        Case(np.array([[2.0], [0.0], [-1.0], [-2.0]]), np.array([1, 0, 0, 0]), 0.5, 2).when(
            "there is more than one step"
        ),
        Case(table, labels, 0.3, 10).when("there is more than one step"),
        tiny_feature(3, -1),
    ],
    hidden=hidden_fits,
    allowed=["add_bias", "sigmoid", "logistic_gradient"],
)


def class_sizes(y):
    """For each example, the size of its own class."""
    return np.bincount(y)[y]


def weighted_descent(X, y, step, steps, weights):
    theta = np.zeros(X.shape[1] + 1)
    for _ in range(steps):
        theta -= step * (weights * residuals(theta, X, y)) @ with_ones(X)
    return theta


@balanced.mistake("This is descent on the ordinary J. Each class's losses need their own mean.")
def unbalanced(X, y, step, steps):
    return weighted_descent(X, y, step, steps, 1 / len(y))


@balanced.mistake("Your steps are twice as long as they should be. Each class's mean counts for one half.")
def halves_lost(X, y, step, steps):
    return weighted_descent(X, y, step, steps, 1 / class_sizes(y))


@balanced.mistake(
    "Your steps are N times too short. Each class's mean counts for one half, with no further division."
)
def divides_twice(X, y, step, steps):
    return weighted_descent(X, y, step, steps, 0.5 / class_sizes(y) / len(y))


@balanced.mistake(
    "You divide by each class's size twice. A mean over the class's rows has done so once already."
)
def means_of_means(X, y, step, steps):
    return weighted_descent(X, y, step, steps, 0.5 / class_sizes(y) ** 2)


@balanced.mistake("You divide each class by the other's size, so the common class gets even more say.")
def sizes_swapped(X, y, step, steps):
    return weighted_descent(X, y, step, steps, 0.5 / (len(y) - class_sizes(y)))


@balanced.mistake(
    "You walk uphill. Descent subtracts the gradient, whose residuals are prediction minus label."
)
def uphill(X, y, step, steps):
    return weighted_descent(X, y, -step, steps, 0.5 / class_sizes(y))


@balanced.mistake(
    "Your first step is right, but you keep repeating it. The gradient changes whenever θ does."
)
def stale_gradient(X, y, step, steps):
    return steps * weighted_descent(X, y, step, 1, 0.5 / class_sizes(y))


IN_TURN = "You move θ for one class before you take the other's gradient. Both belong to the same θ."


def class_by_class(X, y, step, turns):
    theta = np.zeros(X.shape[1] + 1)
    for label in turns:
        theta -= step * mean_gradient(theta, X[y == label], y[y == label]) / 2
    return theta


@balanced.mistake(IN_TURN)
def moves_between_classes(X, y, step, steps):
    return class_by_class(X, y, step, [1, 0] * steps)


@balanced.mistake(IN_TURN)
def negatives_move_first(X, y, step, steps):
    return class_by_class(X, y, step, [0, 1] * steps)


@balanced.mistake(
    "Your positive class is made of copies of rows 0 and 1. As an index, 0s and 1s are row numbers; only "
    "True and False make a mask."
)
def labels_as_row_numbers(X, y, step, steps):
    theta = np.zeros(X.shape[1] + 1)
    for _ in range(steps):
        theta -= step * sum(mean_gradient(theta, X[rows], y[rows]) for rows in (y, y == 0)) / 2
    return theta


@balanced.alternative
def by_row_weights(X, y, step, steps):
    return weighted_descent(X, y, step, steps, 0.5 / class_sizes(y))


@balanced.alternative
def by_repeating_rows(X, y, step, steps):
    copies = len(y) - class_sizes(y)
    X, y, theta = np.repeat(X, copies, axis=0), np.repeat(y, copies), [0.0] * (X.shape[1] + 1)
    for _ in range(steps):
        theta = [t - step * g for t, g in zip(theta, mean_gradient(theta, X, y))]
    return theta
