"""Points, cases, known mistakes and other right answers for `ramp_features`."""

import numpy as np

from course_tools.authoring import Case, Exercise

ramps = Exercise(
    "ramp_features",
    points=(3, 5),
    review="05_model_selection: Basis functions",
    visible=[
        Case(np.array([0.0, 2.0, 5.0, 6.0]), np.array([1.0, 4.0])),
        Case(np.array([-3.0, 1.0, 4.0]), np.array([2.0, -1.0])).when("the knots are out of order"),
        Case(np.array([1, 4, 2]), np.array([1.5])).when("x holds integers"),
        Case(np.array([3.0, 7.0]), np.array([])).when("there are no knots"),
        Case(np.array([2.0, 5.0, 2.0]), np.array([1.0, 3.0, 1.0])).when(
            "values and knots repeat, out of order"
        ),
    ],
    hidden=lambda rng: [
        *(Case(rng.normal(size=n), rng.normal(0, 0.5, m)) for n, m in [(9, 3), (5, 5), (1, 2), (4, 0)]),
        Case(rng.integers(-9, 10, 12), rng.uniform(-4, 4, 2)).when("x holds integers"),
        Case(rng.uniform(1, 3, 2)[[0, 1, 0]], np.array([0.5, -1.0, 0.5])).when(
            "values and knots repeat, out of order"
        ),
    ],
)


@ramps.mistake("You have the ramps, but the first column, x itself, is missing.")
def ramps_only(x, knots):
    return np.maximum(0, x[:, None] - knots)


@ramps.mistake("Your table is transposed: it needs one row for each example, one column for each feature.")
def features_as_rows(x, knots):
    return np.array([x, *(np.maximum(0, x - knot) for knot in knots)])


@ramps.mistake("Your ramps jump at the knot. Past it they should hold the distance from the knot, not x.")
def jumps_at_the_knot(x, knots):
    return np.column_stack([x, np.where(x[:, None] > knots, x[:, None], 0)])


@ramps.mistake("With an integer x, your ramps lose their fractions. A table made like x cannot hold them.")
def integer_table(x, knots):
    return np.column_stack([x, np.maximum(0, x[:, None] - knots)]).astype(x.dtype)


@ramps.mistake("Your ramps are in the order of their knots' sizes. Keep the order given.")
def knots_sorted(x, knots):
    return np.column_stack([x, np.maximum(0, x[:, None] - np.sort(knots))])


@ramps.mistake(
    "Your ramps go negative before their knots, so they are straight lines. Up to its knot a ramp is 0."
)
def no_floor(x, knots):
    return np.column_stack([x, x[:, None] - knots])


@ramps.mistake("Each later ramp is made from the one before it. Every ramp should start from the original x.")
def ramps_of_ramps(x, knots):
    return np.column_stack([x] + [x := np.maximum(0, x - knot) for knot in knots])


@ramps.mistake(
    "Your ramps all bend at 0, and each knot only shifts its ramp up or down. A ramp should be 0 up to its "
    "knot, and bend there."
)
def bends_at_zero(x, knots):
    return np.column_stack([x, np.maximum(0, x[:, None]) - knots])


@ramps.alternative
def ramps_by_lists(x, knots):
    return [[value] + [value - knot if value > knot else 0 for knot in knots] for value in x]


@ramps.alternative
def ramps_from_distances(x, knots):
    past = np.subtract.outer(x, knots)
    return np.hstack([x[:, None], (past + np.abs(past)) / 2])
