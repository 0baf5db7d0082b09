"""Points, cases, known mistakes and other right answers for `lift`."""

import numpy as np

from course_tools.authoring import Case, Exercise


def parts_the_classes(result, expected, X, a, b):
    """`expected` is 1 for class 1 and −1 for class 0."""
    x3, theta = (np.asarray(part, dtype=float) for part in result)
    if x3.shape != (len(X),) or theta.shape != (4,):
        return f"You return shapes {x3.shape} and {theta.shape}; they should be ({len(X)},) and (4,)."
    table = np.column_stack([np.ones(len(X)), X, x3])
    side = np.sign(table @ theta)
    if (side == expected).all():
        return None
    if (side == -expected).all():
        return "sides_swapped"
    if (side * expected >= 0).all() and side.any():
        return "points_on_the_plane"
    if np.isfinite(x3).all() and np.linalg.matrix_rank(table) < 4:
        return "linear_feature"
    if (side == np.sign(X).prod(axis=1)).all():
        return "crossing_at_origin"
    if (side == np.sign(X.prod(axis=1) - a * b)).all():
        return "product_shifted"
    return f"The point {X[(side != expected).argmax()]} is not on its class's side of your plane."


def board(X, a, b):
    return Case(X, a, b, expected=np.where((X[:, 0] > a) == (X[:, 1] > b), 1, -1))


def hidden_boards(rng):
    crossings = [(2.5, -1.0), (-3.0, -0.5), (0.0, 4.0)]
    return [board(rng.normal((a, b), spread, (60, 2)), a, b) for a, b in crossings for spread in (0.2, 3)]


corners = np.array([[3.0, 4.0], [0.5, 1.0], [0.5, 3.0], [2.0, 1.5], [1.1, 2.1], [0.9, 5.0], [-2.0, 1.9]])
chessboard = Exercise(
    "lift",
    points=(3, 5),
    review="07_feature_engineering: Lifting the rings",
    visible=[
        board(corners[:4], 1, 2),
        board(corners, 1, 2),
        board(corners[::-1] - [4, 1], -3, 1),
        board(corners - [0, 5], 1, -3),
        board(corners - [4, 5], -3, -3),
    ],
    hidden=hidden_boards,
    judge=parts_the_classes,
)


@chessboard.mistake("Your new feature is linear in x1 and x2, so the points still lie in one flat sheet.")
def linear_feature(X, a, b):
    return (X[:, 0] - a) + (X[:, 1] - b), [0, 0, 0, 1]


@chessboard.mistake("That works if the lines cross at (0, 0). They cross at (a, b).")
def crossing_at_origin(X, a, b):
    return X[:, 0] * X[:, 1], [0, 0, 0, 1]


@chessboard.mistake("Your plane parts the classes, but class 1 is on its negative side.")
def sides_swapped(X, a, b):
    return (X[:, 0] - a) * (b - X[:, 1]), [0, 0, 0, 1]


@chessboard.mistake("Some signals are exactly 0. Your plane must pass between the classes, not through one.")
def points_on_the_plane(X, a, b):
    return (X[:, 0] > a) == (X[:, 1] > b), [0, 0, 0, 1]


@chessboard.mistake(
    "Your signal has the sign of x1·x2 − ab. That is 0 on a curve through (a, b), not along the two lines."
)
def product_shifted(X, a, b):
    return X[:, 0] * X[:, 1] - a * b, [0, 0, 0, 1]


@chessboard.alternative
def product_about_the_crossing(X, a, b):
    return (X - [a, b]).prod(axis=1), (0, 0, 0, 1)


@chessboard.alternative
def different_sides(X, a, b):
    return [(first > a) != (second > b) for first, second in X], [0.5, 0, 0, -1]
