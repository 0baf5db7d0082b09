"""Points, cases, known mistakes and other right answers for `mean_misses`."""

import numpy as np

from course_tools.authoring import Case, Exercise

three_houses, three_prices = np.array([[1.0, 2.0], [3.0, 1.0], [2.0, 2.0]]), np.array([4.0, 8.0, 3.0])
misses = Exercise(
    "mean_misses",
    points=(4, 6),
    review="01_math_refresher: Three silent mistakes",
    visible=[
        Case(np.array([[2.0, 1.0], [1.0, 0.0]]), three_houses, three_prices),
        Case(np.array([[3.0], [-1.0]]), three_houses, three_prices).when("there is only one rule"),
        Case(np.array([[1.0, 4.0], [-2.0, 0.5]]), np.array([[5.0, 1.0], [0.0, 2.0]]), np.array([6.0, -1.0])),
        Case(
            np.array([[1.0, 0, 2, -1], [2, 1, 0, 1], [0, 3, 1, 1]]),
            np.arange(15.0).reshape(5, 3) % 4,
            np.arange(5.0),
        ),
    ],
    hidden=lambda rng: [
        Case(rng.normal(size=(d, r)), rng.normal(size=(N, d)), rng.normal(size=N))
        for N, d, r in [(9, 3, 4), (4, 4, 4), (7, 2, 1), (1, 3, 2), (6, 1, 3)]
    ],
)


@misses.mistake(
    "Your prices are lined up with the rules, not the houses. Broadcasting does that with a flat vector: "
    "with one rule, (N, 1) − (N,) is a whole table."
)
def flat_prices(W, X, y):
    return np.abs(X @ W - y).mean(axis=0)


@misses.mistake("You get one number for each house. Average over the houses, to leave one for each rule.")
def mean_over_rules(W, X, y):
    return np.abs(X @ W - y[:, None]).mean(axis=1)


@misses.mistake("You take each row of W as a rule. Each rule is a column.")
def rules_in_rows(W, X, y):
    return np.abs(X @ W.T - y[:, None]).mean(axis=0)


@misses.mistake("Misses that are too high cancel those that are too low. Drop the signs before you average.")
def signed_misses(W, X, y):
    return (X @ W - y[:, None]).mean(axis=0)


@misses.mistake("You drop the sign after averaging, when high and low misses have already cancelled.")
def sign_dropped_late(W, X, y):
    return np.abs((X @ W - y[:, None]).mean(axis=0))


@misses.mistake("You get one mean for all the rules together. Each rule needs its own, over the houses.")
def one_mean_for_all(W, X, y):
    return np.abs(X @ W - y[:, None]).mean()


@misses.mistake("Your totals are divided by d, the number of features. The mean is over the N houses.")
def divides_by_columns(W, X, y):
    return np.abs(X @ W - y[:, None]).sum(axis=0) / X.shape[1]


@misses.mistake("You add the misses up. Each rule's score is their mean.")
def total_misses(W, X, y):
    return np.abs(X @ W - y[:, None]).sum(axis=0)


@misses.mistake("You square the misses. This score takes their sizes as they are.")
def squared_misses(W, X, y):
    return ((X @ W - y[:, None]) ** 2).mean(axis=0)


@misses.mistake(
    "You drop the signs before you subtract, so high and low misses still cancel. A miss is the size of "
    "the difference."
)
def signs_dropped_early(W, X, y):
    return (np.abs(X @ W) - np.abs(y[:, None])).mean(axis=0)


@misses.alternative
def one_rule_at_a_time(W, X, y):
    return [sum(abs(np.dot(w, x) - paid) for x, paid in zip(X, y)) / len(y) for w in W.T]


@misses.alternative
def one_row_per_rule(W, X, y):
    return np.linalg.norm(y - W.T @ X.T, 1, axis=1) / len(X)
