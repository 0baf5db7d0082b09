"""Points, cases, known mistakes and other right answers for `pocket`."""

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import corners, either, with_ones


def hidden_paths(rng):
    def case(steps, rows, features):
        path = rng.normal(size=(steps, features + 1))
        path = np.vstack([np.zeros(features + 1), path, 2 * path])  # every count occurs twice
        return Case(path, rng.normal(size=(rows, features)), rng.choice([-1, 1], rows))

    whole = [
        Case(rng.integers(-2, 3, (12, 3)), rng.integers(-1, 2, (15, 2)), rng.choice([-1, 1], 15))
        for _ in range(4)
    ]
    alone = Case(rng.normal(size=(1, 2)), rng.normal(size=(3, 1)), np.array([1, -1, 1]))
    drawn = [case(10, 30, 2), case(4, 9, 3), case(15, 40, 1), alone.when("the path has one row"), *whole]
    # The first row's only fault is a −1 example on its line. The second has none.
    at = int(rng.integers(1, 50))
    touching = Case(np.array([[-at, 1], [-at - 1, 1]]), np.array([[at], [at + 2]]), np.array([-1, 1]))
    return [*drawn, touching]


spots, spot_labels = np.array([[-2.0], [1.0], [2.0], [3.0]]), np.array([-1, 1, -1, 1])
best = Exercise(
    "pocket",
    points=(3, 7),
    review="09_logic_gates: A layer of units",
    visible=[
        Case(np.array([[0.0, 0.0], [1.0, 1.0], [-5.0, 2.0], [3.0, -2.0]]), spots, spot_labels),
        Case(np.array([[-2.0, 1.0], [9.0, -1.0], [-5.0, 2.0]]), spots, spot_labels),
        Case(np.array([[0.5, 1.0, -1.0], [-0.5, 1.0, 1.0], [0.5, 1.0, 1.0]]), corners, either),
        Case(np.array([[1.0, -1.0], [-1.0, 2.0], [0.5, 0.0]]), spots[:3], spot_labels[:3]),
        # The best row may get every example wrong.
        Case(np.zeros((1, 3)), corners, either).when("the path has one row"),
        Case(np.array([[3.0, -2.0], [0.0, 0.0], [1.0, 1.0], [9.0, -1.0]]), spots, spot_labels),
    ],
    hidden=hidden_paths,
    allowed=["add_bias"],
)


def products(path, X, y):
    return y * (path @ with_ones(X).T)


@best.mistake("An example exactly on the line is a mistake too. Otherwise w = 0 would look perfect.")
def line_is_right(path, X, y):
    return path[(products(path, X, y) < 0).sum(axis=1).argmin()]


@best.mistake(
    "A −1 example on the line passes in your count, as it does when predictions are compared with labels. "
    "It is a mistake."
)
def by_predictions(path, X, y):
    return path[(np.where(path @ with_ones(X).T > 0, 1, -1) != y).sum(axis=1).argmin()]


@best.mistake("Of equally good rows you return the last. The statement asks for the earliest.")
def latest_of_ties(path, X, y):
    return path[::-1][(products(path[::-1], X, y) <= 0).sum(axis=1).argmin()]


@best.mistake("You return the best row's number. Return the weights in that row.")
def row_number(path, X, y):
    return (products(path, X, y) <= 0).sum(axis=1).argmin()


@best.mistake("You return the row with the most mistakes. The best has the fewest.")
def most_mistakes(path, X, y):
    return path[(products(path, X, y) <= 0).sum(axis=1).argmax()]


@best.mistake(
    "You always return the first row. Each row needs its own count of mistakes, and the fewest wins."
)
def first_row(path, X, y):
    return path[0]


@best.mistake("You always return the last row. An earlier one may make fewer mistakes.")
def last_row(path, X, y):
    return path[-1]


@best.alternative
def pocket_by_min(path, X, y):
    return min(path.tolist(), key=lambda w: sum(label * np.dot(w, [1, *x]) <= 0 for x, label in zip(X, y)))


@best.alternative
def most_right(path, X, y):
    kept, record = None, -1
    for w in path:
        right = np.mean(np.sign(X @ w[1:] + w[0]) == y)
        if right > record:
            kept, record = w.copy(), right
    return kept
