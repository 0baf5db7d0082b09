"""Points, cases, known mistakes and other right answers for `update_limit`."""

import math

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import corners, either, with_ones


def hidden_limits(rng):
    def case(rows, features):
        w, X = rng.normal(0, 3, features + 1), rng.normal(size=(rows, features))
        return Case(w, X, np.sign(with_ones(X) @ w).astype(int))

    return [case(12, 1), case(20, 2), case(3, 3), case(1, 4)]


limit = Exercise(
    "update_limit",
    points=(3, 6),
    review="09_logic_gates: Two kinds of iris",
    visible=[
        Case(np.array([1.0, 1.0, 1.0]), corners, either),
        Case(np.array([-4.0, 3.0]), np.array([[0.0], [1.0], [3.0]]), np.array([-1, -1, 1])),
        Case(np.array([1.0, 2.0, -2.0]), np.array([[2.0, 2.0], [0.0, 3.0]]), np.array([1, -1])),
    ],
    hidden=hidden_limits,
    allowed=["add_bias"],
)


def radius(rows):
    return np.sqrt((rows**2).sum(axis=1)).max()


def closest(w, X, y):
    return (y * (with_ones(X) @ w)).min()


@limit.mistake("Your margin grows when w is multiplied by 10, though the line stays put. Scale w to norm 1.")
def unscaled(w, X, y):
    return (radius(with_ones(X)) / closest(w, X, y)) ** 2


@limit.mistake("Your R is too small: an example's norm includes its leading 1.")
def radius_without_one(w, X, y):
    return (radius(X) * np.linalg.norm(w) / closest(w, X, y)) ** 2


@limit.mistake("Your norm of w leaves out the bias. In this theorem it is a weight like the others.")
def length_without_bias(w, X, y):
    return (radius(with_ones(X)) * np.linalg.norm(w[1:]) / closest(w, X, y)) ** 2


@limit.mistake("This is R/γ. The limit is its square.")
def not_squared(w, X, y):
    return radius(with_ones(X)) * np.linalg.norm(w) / closest(w, X, y)


@limit.mistake("Your R is the norm of the whole table. Each example has its own, and R is the greatest.")
def one_norm_for_all(w, X, y):
    return (np.linalg.norm(with_ones(X)) * np.linalg.norm(w) / closest(w, X, y)) ** 2


@limit.mistake(
    "Your γ comes from the example farthest from the line, not the nearest. Do you keep the largest "
    "product? Or do shapes (N, 1) and (N,) meet, and pair each label with every signal?"
)
def widest_margin(w, X, y):
    margins = y * (w[0] + X @ w[1:]) / np.linalg.norm(w)
    return (1 + (X**2).sum(axis=1).max()) / margins.max() ** 2


@limit.mistake("Your R is the longest example's sum of squares. Its norm is the root of that.")
def squared_radius(w, X, y):
    return (radius(with_ones(X)) ** 2 * np.linalg.norm(w) / closest(w, X, y)) ** 2


@limit.mistake("You scale w by the sum of its entries' sizes. Its norm is the root of their sum of squares.")
def sum_of_sizes(w, X, y):
    return (radius(with_ones(X)) * np.abs(w).sum() / closest(w, X, y)) ** 2


@limit.mistake(
    "Your γ is the lowest signal, whatever its label. Multiply each signal by its label first, which makes "
    "them all positive."
)
def margin_without_labels(w, X, y):
    return (radius(with_ones(X)) * np.linalg.norm(w) / closest(w, X, 1)) ** 2


@limit.mistake(
    "Your R is 1 plus the norm of the features. The leading 1 is one more entry of the example, so it "
    "belongs under the root too."
)
def one_added_to_the_length(w, X, y):
    return ((1 + radius(X)) * np.linalg.norm(w) / closest(w, X, y)) ** 2


@limit.mistake(
    "Your R is the norm of a row made of each column's largest entry. It should be that of the longest real "
    "example."
)
def largest_of_each_column(w, X, y):
    return (np.linalg.norm(with_ones(X).max(axis=0)) * np.linalg.norm(w) / closest(w, X, y)) ** 2


@limit.alternative
def limit_without_roots(w, X, y):
    return (1 + (X**2).sum(1).max()) * (w @ w) / np.abs(w[0] + X @ w[1:]).min() ** 2


@limit.alternative
def limit_by_loops(w, X, y):
    unit = w / math.hypot(*w)
    margin = min(label * np.dot(unit, [1, *x]) for x, label in zip(X, y))
    return max(math.hypot(1, *x) / margin for x in X) ** 2
