"""Points, cases, known mistakes and other right answers for `hill_gradient`."""

import math

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import rises

hill = Exercise(
    "hill_gradient",
    points=(3, 5),
    review="01_math_refresher: The chain rule",
    visible=[
        Case(np.array([2.0, 1.0]), np.array([1.0, 3.0]), 3.0),
        Case(np.array([0.5, -1.0, 2.0]), np.array([0.0, -1.0, 2.5]), 0.8),
        Case(np.array([2, -1]), np.array([1.5, 0.5]), 2.0).when("x holds integers"),
        Case(np.array([1e-5, 0.0]), np.array([0.0, 2e-5]), 4e-5).when("the hill is very narrow"),
        Case(np.array([1.0, 1.0, -0.5]), np.array([0.0, 2.0, 0.0]), 2.0).when("entries of x are equal"),
    ],
    hidden=lambda rng: [
        *(
            Case(scale * rng.normal(size=n), scale * rng.normal(size=n), scale * float(rng.uniform(2.2, 4)))
            for n, scale in [(1, 1), (2, 1), (3, 1), (6, 1), (3, 1e-5)]
        ),
        Case(np.full(3, rng.normal()), rng.normal(size=3), 3.0).when("entries of x are equal"),
    ],
)


def hill_height(x, c, s):
    return np.exp(-((x - c) ** 2).sum() / s**2)


@hill.mistake(
    "Your vector points away from the top, downhill: every sign is reversed. Follow the minus sign through "
    "the chain rule."
)
def points_downhill(x, c, s):
    return hill_height(x, c, s) * 2 * (x - c) / s**2


@hill.mistake("This is the derivative of the inside alone. The chain rule multiplies it by the outer one.")
def inside_only(x, c, s):
    return -2 * (x - c) / s**2


@hill.mistake("You take a separate exponential for each entry. There is one, of the whole sum.")
def exponential_per_entry(x, c, s):
    return np.exp(-((x - c) ** 2) / s**2) * -2 * (x - c) / s**2


@hill.mistake("Your slopes are half what they should be. What is the derivative of a square?")
def two_lost(x, c, s):
    return -hill_height(x, c, s) * (x - c) / s**2


@hill.mistake(
    "Your slopes are s² times the right ones. The constant in front of the sum belongs to the inside's "
    "derivative too."
)
def width_lost(x, c, s):
    return hill_height(x, c, s) * -2 * (x - c)


@hill.mistake("You estimate the slopes by differences, which fail on a narrow hill. Use the chain rule.")
def by_differences(x, c, s):
    return rises(lambda point: hill_height(point, c, s), x, 1e-5) / 2e-5


@hill.mistake("Your exponent holds the distance from x to c. The formula has its square.")
def distance_not_squared(x, c, s):
    return np.exp(-np.linalg.norm(x - c) / s**2) * -2 * (x - c) / s**2


@hill.mistake(
    "Only your last entry uses the whole sum in its exponent. f(x) is one number, the same for every entry."
)
def partial_sums(x, c, s):
    return np.exp(-np.cumsum((x - c) ** 2) / s**2) * -2 * (x - c) / s**2


@hill.alternative
def hill_by_entries(x, c, s):
    height = math.exp(-((math.dist(x, c) / s) ** 2))
    return [2 * (top - here) * height / (s * s) for here, top in zip(x, c)]


@hill.alternative
def hill_as_a_product(x, c, s):
    u = (c - x) / s
    return 2 / s * u * np.exp(-u * u).prod()
