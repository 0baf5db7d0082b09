"""Points, cases, known mistakes and other right answers for `soft_threshold`."""

import numpy as np

from course_tools.authoring import Case, Exercise

shrink = Exercise(
    "soft_threshold",
    points=(2, 4),
    review="08_regularization: One weight, by hand",
    visible=[
        Case(np.array([3.0, -3.0, 0.5, -0.5]), 1.0),
        Case(np.array([0.25, -0.25, 0.0, 0.75]), 0.25).when("an entry is exactly t or −t"),
        Case(np.array([1.5, -2.0]), 0.0).when("t is 0"),
        Case(np.array([4, -1, 0, -6]), 1.5).when("z holds integers"),
        Case(np.array([1.5, -1.75, 2.0]), 1.0).when("an entry lies between t and 2t in size"),
    ],
    hidden=lambda rng: [
        *(Case(rng.normal(0, 2, size), t) for size, t in [(12, 0.8), (1, 0.01), (5, 0.0), (6, 50.0)]),
        Case(rng.permutation(np.arange(-5, 6)), 2.25).when("z holds integers"),
        Case(rng.permutation(np.arange(-3.0, 4.0)), 2).when("an entry is exactly t or −t"),
    ],
)


@shrink.mistake("Negative entries come out positive. Shrink the size, then give the sign back.")
def sign_lost(z, t):
    return np.maximum(np.abs(z) - t, 0)


@shrink.mistake("Every negative entry becomes 0. One below −t should move up by t and stay negative.")
def positive_side_only(z, t):
    return np.maximum(z - t, 0)


@shrink.mistake("Negative entries move away from 0. Towards 0 is upwards for them.")
def always_subtracts(z, t):
    return np.where(np.abs(z) > t, z - t, 0)


NOT_MOVED = "You zero the small entries but leave the large ones alone. Those must move by t too."


@shrink.mistake(NOT_MOVED)
def hard_threshold(z, t):
    return np.where(np.abs(z) > t, z, 0)


@shrink.mistake(NOT_MOVED)
def hard_threshold_keeping_t(z, t):
    return np.where(np.abs(z) < t, 0, z)


@shrink.mistake("Small entries cross 0 and come out on the other side. They should stop at 0.")
def overshoots(z, t):
    return z - t * np.sign(z)


@shrink.mistake("With an integer z, your result loses its fractions. An array made like z cannot hold them.")
def truncates(z, t):
    moved = np.zeros_like(z)
    moved[z > t], moved[z < -t] = z[z > t] - t, z[z < -t] + t
    return moved


@shrink.mistake("You return the amount by which each entry should move. Return where it ends up.")
def part_removed(z, t):
    return np.clip(z, -t, t)


@shrink.mistake(
    "Each entry above t gives two results: the moved value, and then a 0. Exactly one of the three cases "
    "should apply to an entry."
)
def cases_overlap(z, t):
    return [moved for x in z for moved in ([x - t, 0] if x > t else [min(x + t, 0)])]


@shrink.alternative
def by_clipping(z, t):
    return z - np.clip(z, -t, t)


@shrink.alternative
def by_cases(z, t):
    return [x - t if x > t else x + t if x < -t else 0 for x in z]
