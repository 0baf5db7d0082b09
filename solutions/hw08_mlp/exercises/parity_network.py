"""Points, cases, known mistakes and other right answers for `parity_network`."""

import itertools

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import LESSON, first_wrong_answer, shape_problem


def computes_parity(result, expected, d):
    """Many weights are right, so the network is tried on its whole truth table."""
    X = np.array(list(itertools.product([0, 1], repeat=d)))
    return shape_problem(result, d, range(1, d + 1)) or first_wrong_answer(result, X, X.sum(axis=1) % 2)


parity = Exercise(
    "parity_network",
    points=(3, 7),
    review=LESSON + "A smaller XOR, by hand",
    visible=[Case(2), Case(1).when("d is 1"), Case(3), Case(4)],
    hidden=lambda rng: [Case(d) for d in (1, 5, 6, int(rng.integers(7, 11)))],
    judge=computes_parity,
)


def counters(thresholds, votes):
    return [[[-t] + [1] * len(thresholds) for t in thresholds], [[-0.5, *votes]]]


@parity.mistake("Each hidden unit fires one count late: a sum that only equals the threshold gives 0.")
def thresholds_on_the_counts(d):
    return counters(np.arange(1, d + 1), (-1) ** np.arange(d))


@parity.mistake(
    "Your hidden units always fire: their biases are their thresholds. A bias is minus the threshold."
)
def thresholds_as_biases(d):
    return counters(-0.5 - np.arange(d), (-1) ** np.arange(d))


@parity.mistake(
    "Your output weights alternate, but start with the wrong sign. A single 1 must switch the output on."
)
def starts_with_minus(d):
    return counters(0.5 + np.arange(d), -((-1) ** np.arange(d)))


@parity.mistake("Once your output is off it stays off. A third 1 must switch it on again.")
def never_on_again(d):
    return counters(0.5 + np.arange(d), [1] + [-1] * (d - 1))


@parity.mistake(
    "Each of your hidden units sees just one input, so none can tell how many are on. To count them, a "
    "unit needs them all."
)
def one_input_each(d):
    return [np.column_stack([-0.5 - np.arange(d), np.eye(d)]), [[-0.5, *(-1) ** np.arange(d)]]]


@parity.alternative
def whole_thresholds(d):
    return counters(range(d), [3 if t % 2 == 0 else -3 for t in range(d)])


@parity.alternative
def counting_down(d):
    at_most = np.column_stack([np.arange(d) + 0.5, -np.ones((d, d))])
    return at_most, np.array([[d % 2 - 0.5, *(-((-1.0) ** np.arange(d)))]])
