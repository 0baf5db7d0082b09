"""Points, cases, known mistakes and other right answers for `contour_line`."""

import math

import numpy as np

from course_tools.authoring import Case, Exercise

contour = Exercise(
    "contour_line",
    points=(3, 5),
    review="06_logistic_regression: The decision surface",
    visible=[
        Case(np.array([-4.0, 1.0, 2.0]), np.array([0.0, 2.0]), 0.5),
        Case(np.array([-4.0, 1.0, 2.0]), np.array([0.0, 2.0]), 0.9).when("the probability is not 0.5"),
        Case(np.array([1.0, 3.0, -0.5]), np.array([-1.0, 0.0, 4.0]), 0.2).when("the probability is not 0.5"),
    ],
    hidden=lambda rng: [
        Case(rng.uniform(0.5, 3, 3) * signs, rng.normal(size=m), probability)
        for signs, m, probability in [([1, -1, 1], 4, 0.5), ([-1, 1, -1], 1, 0.03), ([1, 1, 1], 3, 0.75)]
    ],
)


def where_signal_is(a, theta, x1):
    return (a - theta[0] - theta[1] * x1) / theta[2]


@contour.mistake("You always give the line for one half. Another probability needs a signal other than 0.")
def always_the_boundary(theta, x1, probability):
    return where_signal_is(0, theta, x1)


@contour.mistake(
    "You set the signal equal to the probability. The sigmoid lies between the two: undo it first."
)
def probability_as_signal(theta, x1, probability):
    return where_signal_is(probability, theta, x1)


@contour.mistake("This is the line for 1 minus the probability. Your odds are upside down.")
def odds_upside_down(theta, x1, probability):
    return where_signal_is(np.log(1 / probability - 1), theta, x1)


@contour.mistake("You set the signal equal to the odds. The signal is their logarithm.")
def odds_as_signal(theta, x1, probability):
    return where_signal_is(probability / (1 - probability), theta, x1)


@contour.mistake("You take the logarithm to base 10. The one that undoes e is the natural one, `np.log`.")
def odds_to_base_ten(theta, x1, probability):
    return where_signal_is(np.log10(probability / (1 - probability)), theta, x1)


@contour.mistake("You take the log of the probability. That does not undo the sigmoid: solve for its signal.")
def log_of_probability(theta, x1, probability):
    return (np.log(probability) - theta[0] - theta[1] * x1) / theta[2]


@contour.mistake("This is θ₂x₂, the second feature's part of the signal. Solve for x₂ itself.")
def not_divided(theta, x1, probability):
    return theta[2] * where_signal_is(np.log(probability / (1 - probability)), theta, x1)


@contour.alternative
def slope_and_intercept(theta, x1, probability):
    bias, first, second = theta
    return [-first / second * x - (bias + math.log(1 / probability - 1)) / second for x in x1]


@contour.alternative
def by_inverse_tanh(theta, x1, probability):
    return where_signal_is(2 * np.arctanh(2 * probability - 1), theta, x1)
