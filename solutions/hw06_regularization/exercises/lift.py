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
    if not np.isfinite([*x3, *theta]).all():
        return "Your feature or your plane holds NaN or infinity."
    # On a few points, quite different faults give the same signs.
    if len(X) > 20 and (name := fault_in_lift(table, theta, expected, a * b)):
        return name
    at = (side != expected).argmax()
    wanted = "above 0, for class 1" if expected[at] > 0 else "below 0, for class 0"
    return f"The point {X[at]} gets the signal {table[at] @ theta:.3g}. It should be {wanted}."


def fault_in_lift(table, theta, expected, ab):
    X, side = table[:, 1:3], np.sign(table @ theta)
    around_origin = len(np.unique(X > 0, axis=0)) == 4
    one_class_on_plane = any((side == np.where(expected == label, 0, expected)).all() for label in (-1, 1))
    signs = {
        "sides_swapped": (side == -expected).all(),
        "points_on_the_plane": one_class_on_plane,
        "feature_unused": theta[3] == 0,
        "linear_feature": np.linalg.matrix_rank(table) < 4,
        "crossing_at_origin": around_origin and (side == np.sign(X).prod(axis=1)).all(),
        "product_shifted": around_origin and (side == np.sign(X.prod(axis=1) - ab)).all(),
        "wrong_plane": (np.sign(table @ np.linalg.lstsq(table, expected)[0]) == expected).all(),
    }
    return next((name for name, holds in signs.items() if holds), None)


def board(X, a, b):
    return Case(X, a, b, expected=np.where((X[:, 0] > a) == (X[:, 1] > b), 1, -1))


def hidden_boards(rng):
    crossings = [(2.5, -1.0), (-3.0, -0.5), (0.0, 4.0)]
    return [board(rng.normal((a, b), spread, (60, 2)), a, b) for a, b in crossings for spread in (0.2, 3)]


corners = np.array([[3.0, 4.0], [0.5, 1.0], [0.5, 3.0], [2.0, 1.5], [1.1, 2.1], [0.9, 5.0], [-2.0, 1.9]])
steps = [-4.5, -1.5, -0.5, 0.5, 1.5, 4.5]
grid = np.array([[across + 1, up + 2] for across in steps for up in steps])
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
        board(grid, 1, 2),
    ],
    hidden=hidden_boards,
    judge=parts_the_classes,
)


@chessboard.mistake("Your new feature is linear in x1 and x2, so the points still lie in one flat sheet.")
def linear_feature(X, a, b):
    return (X[:, 0] - a) + (X[:, 1] - b), [0, 0, 0, 1]


@chessboard.mistake(
    "Your signal changes sign along the axes, which cross at (0, 0). The lines cross at (a, b)."
)
def crossing_at_origin(X, a, b):
    return X[:, 0] * X[:, 1], [0, 0, 0, 1]


@chessboard.mistake("Your plane parts the classes, but class 1 is on its negative side.")
def sides_swapped(X, a, b):
    return (X[:, 0] - a) * (b - X[:, 1]), [0, 0, 0, 1]


@chessboard.mistake(
    "One whole class has the signal 0. Your plane must pass between the classes, not through one."
)
def points_on_the_plane(X, a, b):
    return (X[:, 0] > a) == (X[:, 1] > b), [0, 0, 0, 1]


@chessboard.mistake(
    "Your signal has the sign of x1·x2 − ab. That is 0 on a curve through (a, b), not along the two lines."
)
def product_shifted(X, a, b):
    return X[:, 0] * X[:, 1] - a * b, [0, 0, 0, 1]


@chessboard.mistake(
    "Your plane gives the new feature the weight 0, so it is still a straight line in x1 and x2. θ₃ is the "
    "feature's weight."
)
def feature_unused(X, a, b):
    return (X[:, 0] - a) * (X[:, 1] - b), [1, 0, 0, 0]


@chessboard.mistake(
    "Your feature can part the classes, but not with this theta. Write out your signal: it should change "
    "sign at x1 = a and at x2 = b."
)
def wrong_plane(X, a, b):
    return X[:, 0] * X[:, 1], [a * b, -a, -b, 1]


@chessboard.alternative
def product_about_the_crossing(X, a, b):
    return (X - [a, b]).prod(axis=1), (0, 0, 0, 1)


@chessboard.alternative
def different_sides(X, a, b):
    return [(first > a) != (second > b) for first, second in X], [0.5, 0, 0, -1]
