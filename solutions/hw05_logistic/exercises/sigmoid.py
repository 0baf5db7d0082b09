"""Points, cases, known mistakes and other right answers for `sigmoid`."""

import math

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import squash

curve = Exercise(
    "sigmoid",
    points=(2, 4),
    review="06_logistic_regression: The sigmoid",
    visible=[
        Case(np.array([-2.0, 0.0, 2.0])),
        Case(np.array([-1000.0, -40.0, 40.0, 1000.0])).when("the signals are huge"),
        Case(np.array([[1, -3, 0], [5, 2, -1]])).when("z is a table of integers"),
    ],
    hidden=lambda rng: [
        Case(rng.normal(0, 4, 12)),
        Case(rng.normal(0, 2, (3, 4))).when("z is a table"),
        Case(rng.integers(-6, 7, 8)).when("z holds integers"),
        Case(np.concatenate([rng.uniform(750, 1000, 3), rng.uniform(-1000, -750, 3)])).when(
            "the signals are huge"
        ),
    ],
    rtol=0,
    atol=1e-6,  # absolute error only, so a formula that rounds a tiny probability to 0 passes
    forbidden=["scipy"],
)


@curve.mistake("Your curve falls where it should rise. It gives σ(−z) in place of σ(z).")
def mirrored(z):
    return 1 / (1 + np.exp(z))


@curve.mistake("A large z gives infinity over infinity, which is nan. Use a form with only one power of e.")
def infinity_over_infinity(z):
    return np.exp(z) / (1 + np.exp(z))


@curve.mistake(
    "You get 1 + e⁻ᶻ, which is never below 1. That whole sum is the denominator. Are its brackets missing?"
)
def no_brackets(z):
    return 1 / 1 + np.exp(-z)


@curve.mistake("With an integer z, your result loses its fractions. An array made like z cannot hold them.")
def integer_result(z):
    return squash(z).astype(z.dtype)


@curve.mistake(
    "Something that takes one number, such as `math.exp`, is given a whole array. NumPy's functions take "
    "arrays."
)
def one_number_only(z):
    return 1 / (1 + math.exp(-z))


@curve.alternative
def plain_formula(z):
    return squash(z)


@curve.alternative
def by_tanh(z):
    return ((1 + np.tanh(z / 2)) / 2).tolist()


@curve.alternative
def clipped_first(z):
    return np.vectorize(lambda a: 1 / (1 + math.exp(-a)))(np.clip(z, -30, 30))
