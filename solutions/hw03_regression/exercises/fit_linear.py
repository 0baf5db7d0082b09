"""Points, cases, known mistakes and other right answers for `fit_linear`."""

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import five_X, five_y, random_table, solved, with_ones


def predicts_as_the_best(result, expected, X, y):
    """Many theta can tie for best, but they all make the same predictions."""
    theta = np.asarray(result, dtype=float)
    if theta.shape != (X.shape[1] + 1,):
        return f"Your result has shape {theta.shape}; it should have shape ({X.shape[1] + 1},), bias first."
    yours, best = (candidate[0] + X @ candidate[1:] for candidate in (theta, expected))
    # Loose enough for an iterative solver, or a tiny number added to the diagonal.
    if np.allclose(yours, best, rtol=1e-4, atol=1e-4):
        return None
    if not np.isfinite(theta).all():
        tied = np.linalg.matrix_rank(with_ones(X)) < len(theta)
        why = " Many theta tie here, so a formula that needs just one may divide by 0." if tied else ""
        return f"Your theta holds NaN or infinity.{why}"
    return what_is_left(yours - best, X)


def what_is_left(excess, X):
    """What an excess over the best predictions says about theta."""
    if len(X) == 1:
        return f"One row can be fitted exactly, but your prediction for it is off by {excess[0]:.3g}."
    if np.allclose(excess, excess.mean(), atol=1e-4):
        return f"Here your weights fit, but not your bias: every prediction is off by {excess.mean():.3g}."
    column = np.abs((excess - excess.mean()) @ X).argmax()
    bias = "average 0, but" if abs(excess.mean()) < 1e-4 else f"average {excess.mean():.3g}, not 0, and"
    return (
        f"Your residuals {bias} still have a trend along column {column} of X. "
        "The best fit leaves none: the bias and all the weights must be found together."
    )


def hidden_tables(rng):
    parts = rng.integers(0, 6, (10, 2))
    # Two halves that add up to the ones: singular in exact binary arithmetic, so on every machine.
    halves = np.repeat(np.eye(2), 4, axis=0)
    triangle = 3 * np.eye(3, 2) + rng.random((3, 2))  # as many rows as parameters, and never nearly in line
    return [
        Case(*random_table(rng, 9, 1)),
        Case(*random_table(rng, 30, 4)),
        Case(triangle, rng.normal(5, 4, 3)),
        Case(np.column_stack([parts, parts.sum(axis=1)]), rng.integers(0, 50, 10)).when(
            "a column can be made from the others"
        ),
        Case(halves, rng.normal(5, 2, 8)).when("a column can be made from the others"),
        Case(np.array([[1, 0, 2], [0, 2, 1]]), rng.normal(5, 2, 2)).when(
            "there are fewer rows than parameters"
        ),
    ]


plane = Exercise(
    "fit_linear",
    points=(3, 5),
    review="03_linear_regression: Why not invert the matrix?",
    visible=[
        Case(np.array([[0, 0], [1, 0], [0, 1], [1, 1]]), np.array([1, 3, 4, 8])),
        Case(np.array([[0, 0], [0, 0], [2, 4], [2, 4]]), np.array([0, 2, 10, 12])).when(
            "a column can be made from the others"
        ),
        Case(five_X, five_y),
        Case(np.array([[0.0], [1.0], [3.0]]), np.array([2.0, 2.0, 4.0])),
        Case(np.array([[1.0, 2.0]]), np.array([6.0])).when("there are fewer rows than parameters"),
    ],
    hidden=hidden_tables,
    judge=predicts_as_the_best,
    allowed=["add_bias"],
)


@plane.mistake(
    "Your method needs an invertible matrix, and XᵀX is singular when columns repeat or rows are few. Use "
    "one that copes with that."
)
def singular_inverse(X, y):
    A = with_ones(X)
    return np.linalg.inv(A.T @ A) @ A.T @ y


@plane.mistake("Your theta has no bias, so it is one entry short. X comes without a column of ones.")
def no_bias(X, y):
    return solved(X, y)


@plane.mistake("Your bias is the last entry of theta. It belongs first, and so does its column.")
def bias_last(X, y):
    return solved(np.column_stack([X, np.ones(len(X))]), y)


@plane.mistake("You return all four things that `lstsq` gives. Only the first of them is theta.")
def whole_report(X, y):
    return np.linalg.lstsq(with_ones(X), y)


@plane.mistake(
    "You fit the weights without a bias, and add one afterwards. A bias changes which weights are best, so "
    "find them together."
)
def bias_afterwards(X, y):
    slopes = solved(X, y)
    return [np.mean(y - X @ slopes), *slopes]


@plane.mistake("Your weights are right, but the mean of y is the bias only if the features have mean 0.")
def mean_as_bias(X, y):
    return [y.mean(), *solved(X - X.mean(axis=0), y - y.mean())]


@plane.mistake(
    "Each of your weights is the slope for its feature alone. Features overlap in what they explain, so fit "
    "them together."
)
def one_feature_at_a_time(X, y):
    centred = X - X.mean(axis=0)
    slopes = y @ centred / (centred**2).sum(axis=0)
    return [y.mean() - X.mean(axis=0) @ slopes, *slopes]


@plane.mistake(
    "Your theta is all zeros when XᵀX has no inverse. A best fit still exists then: many theta tie for it, "
    "and any of them will do."
)
def gives_up_when_singular(X, y):
    A = with_ones(X)
    return solved(A, y) if np.linalg.matrix_rank(A) == A.shape[1] else np.zeros(A.shape[1])


@plane.alternative
def by_pseudo_inverse(X, y):
    A = with_ones(X)
    return (np.linalg.pinv(A.T @ A) @ A.T @ y).tolist()


@plane.alternative
def by_centring(X, y):
    slopes = solved(X - X.mean(axis=0), y - y.mean())
    return [y.mean() - X.mean(axis=0) @ slopes, *slopes]


@plane.alternative
def by_padding_the_diagonal(X, y):
    A = with_ones(X)
    return np.linalg.solve(A.T @ A + 1e-8 * np.eye(A.shape[1]), A.T @ y)
