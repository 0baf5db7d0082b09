"""Points, cases, known mistakes and other right answers for `fence`."""

import math

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import LESSON, first_wrong_answer, shape_problem, with_ones


def encloses(result, expected, corners):
    """Many weights are right, so the network is tried just inside and outside every side, and far off."""
    centre, following = corners.mean(axis=0), np.roll(corners, -1, axis=0)
    rim = np.vstack([corners + share * (following - corners) for share in (0.5, 0.05, 0.95)])
    stretches = np.array([0.5, 0.99, 1.01, 1.5, 20])
    X = np.vstack([centre + stretch * (rim - centre) for stretch in stretches])
    inside = np.repeat(stretches < 1, len(rim))
    if problem := shape_problem(result, 2, [len(corners)]):
        return problem
    if problem := first_wrong_answer(result, X, inside):
        fault = part_at_fault(*map(np.asarray, result), corners)
        return fault if fault == "left_open" else f"{problem} {fault}"


def part_at_fault(W1, W2, corners):
    """The first of these to be wrong: the lines, the signs of their votes, the output's threshold."""
    signals = with_ones(corners) @ W1.T
    touches = np.isclose(signals, 0, atol=1e-6)
    along = touches & np.roll(touches, -1, axis=0)  # one row a side, one column a unit
    lines = W1.any(axis=1)  # a row of zeros touches every corner, but is no line
    if not lines.all() and np.flatnonzero(~along[:, lines].any(axis=1)).tolist() == [len(corners) - 1]:
        return "left_open"
    if (astray := along.sum(axis=0) != 1).any():
        return f"W1[{astray.argmax()}] is not along a side: it should give 0 at two neighbouring corners."
    if (bare := ~along.any(axis=1)).any():
        return f"No hidden unit lies along the side that starts at corner {bare.argmax()}."
    inward, votes = signals.mean(axis=0) > 0, W2[0, 1:]
    if (against := np.where(inward, votes, -votes) <= 0).any():
        unit = against.argmax()
        side, sign = ("inner", "positive") if inward[unit] else ("outer", "negative")
        return f"W1[{unit}] fires on the {side} side of its line, but its weight in W2 is not {sign}."
    if W2[0, 0] + votes @ inward <= 0:
        return "Your sides are right, but the output's bias is too low for it to fire even inside them all."
    return "Your sides are right, but the output can fire outside one of them. It must need all of them."


def hidden_polygons(rng):
    def polygon(m):
        angles = 2 * np.pi * (np.arange(m) + rng.uniform(0, 0.6, m)) / m  # points on an ellipse are convex
        return rng.uniform(1, 4, 2) * np.column_stack([np.cos(angles), np.sin(angles)]) + rng.normal(0, 5, 2)

    return [Case(polygon(m)) for m in (3, 4, 5, 9)]


fencing = Exercise(
    "fence",
    points=(4, 7),
    review=LESSON + "Two lines and a little logic",
    visible=[
        Case(np.array([[1.0, 1.0], [5.0, 1.0], [1.0, 4.0]])),
        Case(np.array([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]])),
        Case(np.array([[2.0, -3.0], [6.0, -2.0], [7.0, 1.0], [4.0, 3.0], [1.0, 0.0]])),
    ],
    hidden=hidden_polygons,
    judge=encloses,
)


def sides(corners):
    return np.cross(with_ones(corners), with_ones(np.roll(corners, -1, axis=0)))


def needing(hidden, threshold):
    return [hidden, [[-threshold] + [1] * len(hidden)]]


@fencing.mistake("One side is missing: the one from the last corner back to the first.")
def left_open(corners):
    return needing(sides(corners)[:-1], len(corners) - 1.5)


@fencing.mistake(
    "Inside the fence your output's signal is exactly 0, which does not fire. Leave a little room."
)
def threshold_of_m(corners):
    return needing(sides(corners), len(corners))


FIXED_THRESHOLD = (
    "Your output's threshold is the same for any number of sides. With m sides it must wait for all m."
)


@fencing.mistake(FIXED_THRESHOLD)
def and_of_two(corners):
    return needing(sides(corners), 1.5)


@fencing.mistake(
    "Your hidden units fire on the outer side of their lines. Check the signs, and that each side runs from "
    "a corner to the next."
)
def facing_out(corners):
    return needing(-sides(corners), len(corners) - 0.5)


@fencing.mistake(FIXED_THRESHOLD)
def and_of_three(corners):
    return needing(sides(corners), 2.5)


@fencing.mistake(
    "The weights of x₁ and x₂ have changed places. The statement's inequality names x₂ first, but in a row "
    "of W1 its weight comes last."
)
def swapped_inputs(corners):
    return needing(sides(corners)[:, [0, 2, 1]], len(corners) - 0.5)


@fencing.alternative
def no_side_objects(corners):
    return -sides(corners), np.array([[0.5] + [-1] * len(corners)])


@fencing.alternative
def by_normals(corners):
    rows = []
    for i, corner in enumerate(corners):
        across, up = (corner - corners[i - 1]) / math.dist(corner, corners[i - 1])
        rows.append([up * corner[0] - across * corner[1], -up, across])
    return needing(rows, len(rows) - 1)
