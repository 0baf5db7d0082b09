"""Points, cases, known mistakes and other right answers for `predict_signs`."""

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import with_ones

signs = Exercise(
    "predict_signs",
    points=(2, 4),
    review="09_logic_gates: From a nerve cell to a unit",
    visible=[
        Case(np.array([-2.0, 1.0, 3.0]), np.array([[0.0, 1.0], [1.0, 0.0], [2.0, 0.0]])).when(
            "a signal is exactly 0"
        ),
        Case(np.array([3.0, -1.0]), np.array([[-4.0], [2.5], [3.0], [7.0]])).when("a signal is exactly 0"),
        Case(np.array([2.0, 1.0]), np.array([[-3.0], [-2.0], [-1.0], [0.0], [1.0], [4.0]])).when(
            "a signal is exactly 0"
        ),
        Case(np.array([0.5, -1.0]), np.array([[2.0], [-1.0]])),
        Case(np.array([1.0, 2.0, -1.0, 0.5]), np.array([[0.0, 2, 0], [0, 5, 2], [-2, 0, 8], [1, 0, -10]])),
    ],
    hidden=lambda rng: [
        Case(rng.normal(size=4), rng.normal(size=(30, 3))),
        Case(rng.normal(size=2), rng.normal(size=(1, 1))),
        Case(rng.permutation([-1, 1, 2]), rng.integers(-2, 3, (60, 2))).when("a signal is exactly 0"),
    ],
    allowed=["add_bias"],
)


@signs.mistake("A signal of exactly 0 gives you 0, as `np.sign` does. A unit that does not fire says −1.")
def numpy_sign(w, X):
    return np.sign(with_ones(X) @ w)


@signs.mistake("Your unit fires on a signal of exactly 0. It should need more than that.")
def fires_at_zero(w, X):
    return np.where(with_ones(X) @ w >= 0, 1, -1)


@signs.mistake("You answer 0 or False where the unit does not fire. This convention uses −1.")
def zero_one_outputs(w, X):
    return with_ones(X) @ w > 0


@signs.mistake("Your signals leave out the bias.")
def signs_without_bias(w, X):
    return np.where(X @ w[1:] > 0, 1, -1)


@signs.mistake(
    "Your unit fires above the bias, as if that were the threshold. The threshold is minus the bias."
)
def bias_as_threshold(w, X):
    return np.where(X @ w[1:] > w[0], 1, -1)


@signs.mistake("You take the last weight as the bias. It is the first.")
def last_weight_as_bias(w, X):
    return np.where(X @ w[:-1] + w[-1] > 0, 1, -1)


@signs.mistake("These are the signals. The unit's output is +1 or −1, by whether its signal is above 0.")
def raw_signals(w, X):
    return with_ones(X) @ w


@signs.mistake("Your signals hold the bias once for each feature. It counts once for each example.")
def bias_for_each_feature(w, X):
    return np.where((X * w[1:] + w[0]).sum(axis=1) > 0, 1, -1)


@signs.alternative
def signs_by_loop(w, X):
    return [1 if w[0] + sum(a * b for a, b in zip(w[1:], x)) > 0 else -1 for x in X]


@signs.alternative
def signs_by_threshold(w, X):
    return 2.0 * (X.dot(w[1:]) > -w[0]) - 1
