"""Points, cases, known mistakes and other right answers for `numerical_gradient`."""

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import nudged, rises


def cubic_and_product(x):
    """f(x) = x[0]**3 + x[0] * x[1]"""
    return x[0] ** 3 + x[0] * x[1]


def root_of_squares(x):
    """f(x) = 5 * np.sqrt(1 + x @ x)"""
    return 5 * np.sqrt(1 + x @ x)


def coupled_waves(x):
    return np.sin(x @ np.arange(1, len(x) + 1) / 3) + np.exp(x / 4).sum()


gradient = Exercise(
    "numerical_gradient",
    points=(4, 8),
    review="01_math_refresher: The gradient",
    visible=[
        Case(cubic_and_product, np.array([2.0, 5.0])),
        Case(cubic_and_product, np.array([2.0, 5.0]), 0.5).when("h is given"),
        Case(root_of_squares, np.array([1, -2, 3])).when("x holds integers"),
        Case(root_of_squares, np.array([4, 1]), 0.25).when("x holds integers and h is given"),
        Case(cubic_and_product, np.array([3.0, 3.0])).when("entries of x are equal"),
    ],
    hidden=lambda rng: [
        Case(coupled_waves, rng.normal(size=5)),
        Case(coupled_waves, rng.normal(size=1)),
        Case(coupled_waves, rng.normal(size=3), 0.3).when("h is given"),
        Case(coupled_waves, rng.integers(-4, 5, 4)).when("x holds integers"),
        Case(coupled_waves, np.array([0, 3, -1]), 0.1).when("x holds integers and h is given"),
        Case(root_of_squares, rng.normal(0, 3, 6), 0.01).when("h is given"),
        Case(coupled_waves, rng.normal(size=2)[[0, 1, 0]]).when("entries of x are equal"),
    ],
    atol=1e-7,  # dividing by 2h magnifies the rounding in f, about 1e-14, to about 1e-9
)


@gradient.mistake(
    "With an integer x, your nudged entry is cut to a whole number. A copy of x holds integers too."
)
def nudges_integer_copy(f, x, h=1e-5):
    return rises(f, x, h) / (2 * h)


@gradient.mistake(
    "With an integer x, your slopes lose their fractions. An array made like x cannot hold them."
)
def integer_result(f, x, h=1e-5):
    return (rises(f, x.astype(float), h) / (2 * h)).astype(x.dtype)


@gradient.mistake(
    "With an integer x, your nudged copies and your slopes both lose their fractions. An array made like x "
    "cannot hold them."
)
def integers_throughout(f, x, h=1e-5):
    return (rises(f, x, h) / (2 * h)).astype(x.dtype)


@gradient.mistake(
    "With an integer x, your slopes are all 0. An array made like x holds integers too, so an h stored in "
    "it becomes 0."
)
def integer_nudge(f, x, h=1e-5):
    nudges = [nudged(np.zeros_like(x), i, h) for i in range(len(x))]
    return [(f(x + nudge) - f(x - nudge)) / (2 * h) for nudge in nudges]


@gradient.mistake("This is the one-sided difference. The central one steps to both sides of x.")
def one_sided(f, x, h=1e-5):
    return [(f(x + nudge) - f(x)) / h for nudge in h * np.eye(len(x))]


@gradient.mistake("You nudge every entry of x at once. Each partial derivative moves one and holds the rest.")
def nudges_all_entries(f, x, h=1e-5):
    return (f(x + h) - f(x - h)) / (2 * h)


@gradient.mistake("Your slopes are twice too large. How far apart are the two points?")
def divides_by_h(f, x, h=1e-5):
    return rises(f, x.astype(float), h) / h


@gradient.mistake(
    "Your slopes are h² times the right ones, as if h were above the fraction's line. Python reads `/ 2 * "
    "h` that way."
)
def multiplies_by_h(f, x, h=1e-5):
    return rises(f, x.astype(float), h) / 2 * h


@gradient.mistake(
    "Your slopes are those of a tiny nudge, whatever h is passed in. Use the given h, however large."
)
def ignores_h(f, x, h=1e-5):
    return rises(f, x.astype(float), 1e-5) / 2e-5


@gradient.mistake(
    "All your slopes are 0. Do you store each one in the result? Are your two points really different? `b = "
    "a` makes no copy."
)
def two_names(f, x, h=1e-5):
    result = np.zeros(len(x))
    for i in range(len(x)):
        above = below = x.astype(float)
        above[i] += h
        below[i] -= h
        result[i] = (f(above) - f(below)) / (2 * h)
    return result


@gradient.mistake(
    "Your first entry is right, but the later ones move the earlier entries of x too. Each must nudge just "
    "its own."
)
def nudges_pile_up(f, x, h=1e-5):
    return [(f(x + nudge) - f(x - nudge)) / (2 * h) for nudge in h * np.tri(len(x))]


@gradient.mistake("Your slopes have the wrong signs. A rise is the value ahead minus the value behind.")
def downhill(f, x, h=1e-05):
    return -rises(f, x.astype(float), h) / (2 * h)


@gradient.mistake(
    "You hand f a single number. It needs the whole vector, even when only one entry is nudged."
)
def one_entry_alone(f, x, h=1e-5):
    return [(f(entry + h) - f(entry - h)) / (2 * h) for entry in x]


@gradient.alternative
def nudge_and_restore(f, x, h=1e-5):
    point, result = np.array(x, dtype=float), []
    for i in range(len(point)):
        point[i] += h
        above = f(point)
        point[i] -= 2 * h
        result.append((above - f(point)) / h / 2)
        point[i] += h
    return result


@gradient.alternative
def all_points_first(f, x, h=1e-5):
    above, below = (np.apply_along_axis(f, 1, x + np.diag(np.full(len(x), step))) for step in (h, -h))
    return 0.5 * (above - below) / h
