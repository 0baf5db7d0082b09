"""Points, cases, known mistakes and other right answers for `for_zero_one`."""

import itertools

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import GATES


def fires_alike(result, expected, w):
    """Many weights are right, so the two units are compared on their whole truth table."""
    new = np.asarray(result, dtype=float)
    if new.shape == (3,) and len(w) > 4:  # with four weights, it may be just one short
        return "two_inputs_only"
    if new.shape != w.shape:
        return f"Your result has shape {new.shape}; it should have the shape of w, {w.shape}."
    for row in itertools.product([0, 1], repeat=len(w) - 1):
        fires = new[0] + new[1:] @ row > 0
        if fires != (w[0] + w[1:] @ np.where(row, 1, -1) > 0):
            wrong = (
                f"On the inputs {row} your unit {'fires' if fires else 'is silent'}, unlike the given one."
            )
            return f"{wrong} {part_at_fault(new, w, fires)}"
    return None


def part_at_fault(new, w, fires):
    if not np.isfinite(new).all():
        return "Your weights hold NaN or infinity."
    scale = np.abs(new[1:]).sum() / np.abs(w[1:]).sum()
    if scale > 0 and np.allclose(new[1:], scale * w[1:]):
        return f"Your inputs' weights can work, but the bias is too {'high' if fires else 'low'} for them."
    return "Every input is recoded in the same way, so their weights should keep their signs and proportions."


def hidden_gates(rng):
    whole = [rng.integers(-3, 4, d + 1) for d in (2, 3, 4, 5)]  # some signals are exactly 0
    return [Case(w) for w in whole + [rng.normal(size=d + 1) for d in (1, 3, 5, 7, 8)]]


convention = Exercise(
    "for_zero_one",
    points=(3, 6),
    review=GATES,
    visible=[
        Case(np.array([1.5, 1.0, 1.0])),
        Case(np.array([-1.5, 1.0, 1.0])),
        Case(np.array([0.0, -1.0])),
        Case(np.array([-1, 3, -1, 1])),
        Case(np.array([0.5, 2.0, -3.0, 1.0])),
        Case(np.array([0.3, -0.7, 0.2, 0.9, -0.4, 0.6])),
    ],
    hidden=hidden_gates,
    judge=fires_alike,
)


@convention.mistake(
    "You changed the bias, but the inputs' weights do not match it. From false to true, an input now rises "
    "by 1, where it rose by 2."
)
def only_the_bias(w):
    return [w[0] - w[1:].sum(), *w[1:]]


@convention.mistake(
    "The bias must change too: a false input used to subtract its weight, and now adds nothing."
)
def only_the_weights(w):
    return [w[0], *(2 * w[1:])]


@convention.mistake(
    "You converted the other way, from 0/1 to ±1. Write the old input in terms of the new one."
)
def other_way_round(w):
    return [w[0] + w[1:].sum() / 2, *(w[1:] / 2)]


@convention.mistake(
    "Your weights are right, but your new bias has lost the old one, as if w[0] were 0. It is still part of "
    "the signal."
)
def sums_the_bias(w):
    return [w[0] - w.sum(), *(2 * w[1:])]


@convention.mistake(
    "These are the given weights. A false input used to subtract its weight and now adds nothing, so they "
    "must change."
)
def unchanged(w):
    return w.copy()


@convention.mistake(
    "Your result is one entry short: the bias is added to each weight. `+` with an array adds; it does not "
    "join."
)
def added_not_joined(w):
    return w[0] - w[1:].sum() + 2 * w[1:]


@convention.mistake(
    "You return three numbers, as for two inputs, even when the unit has more. It can have any number of "
    "inputs, each with a weight."
)
def two_inputs_only(w):
    return [w[0] - w[1] - w[2], 2 * w[1], 2 * w[2]]


@convention.alternative
def halved(w):
    return np.r_[(w[0] - np.sum(w[1:])) / 2, w[1:]]


@convention.alternative
def one_input_at_a_time(w):
    new = w.tolist()
    for j in range(1, len(new)):
        new[0] -= new[j]
        new[j] *= 2
    return new
