"""Points, cases, known mistakes and other right answers for `geometric_mean`."""

import math
import statistics

import numpy as np

from course_tools.authoring import Case, Exercise

growth = Exercise(
    "geometric_mean",
    points=(3, 5),
    review="01_math_refresher: Exponentials and logarithms",
    visible=[
        Case(np.array([2.0, 8.0])),
        Case(np.array([0.5, 3.0, 18.0])),
        Case(np.full(400, 0.1)).when("the product is too small to hold"),
        Case(np.array([1e150, 1e200, 1e250])).when("the product is too large to hold"),
        Case(np.array([2.0, 16.0, 2.0])).when("some numbers repeat"),
    ],
    hidden=lambda rng: [
        Case(rng.uniform(0.5, 9, 1)),
        Case(rng.uniform(0.5, 9, 7)),
        Case(rng.uniform(0.01, 0.1, 400)).when("the product is too small to hold"),
        Case(rng.uniform(100, 900, 200)).when("the product is too large to hold"),
        Case(rng.uniform(0.5, 9, 3)[[0, 1, 0, 2, 0]]).when("some numbers repeat"),
    ],
    forbidden=["scipy", "statistics.geometric_mean"],
)


@growth.mistake(
    "You get 0 or inf when the product is too small or too large to hold. Logarithms avoid ever forming it."
)
def product_first(v):
    return np.prod(v) ** (1 / len(v))


@growth.mistake("This is the logarithm of the geometric mean. Undo the logarithm at the end.")
def stays_in_logarithms(v):
    return np.log(v).mean()


@growth.mistake("This is the product itself. Its n-th root is still to be taken.")
def no_root(v):
    return np.exp(np.log(v).sum())


@growth.mistake(
    "This is the ordinary mean of the numbers. The geometric mean comes from their product, or from the "
    "mean of their logarithms."
)
def logarithm_of_mean(v):
    return np.exp(np.log(v.mean()))


@growth.mistake("You take a square root, which suits only two numbers. Which root do n numbers need?")
def always_the_square_root(v):
    return np.prod(np.sqrt(v))


@growth.mistake("Your logarithm and the power that undoes it have different bases. They must match.")
def mixed_bases(v):
    return np.exp(np.log10(v).mean())


@growth.alternative
def roots_before_product(v):
    return math.prod(entry ** (1 / len(v)) for entry in v)


@growth.alternative
def in_base_ten(v):
    return 10 ** statistics.fmean(map(math.log10, v))
