"""Points, cases, known mistakes and other right answers for `fold_errors`."""

import math

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import rms, with_the_rest


def hidden_rounds(rng):
    def case(rows, features, k):
        X = rng.normal(size=(rows, features))
        y = 5 + X @ rng.normal(size=features) + rng.normal(size=rows)
        return Case(X, y, with_the_rest(rows, np.array_split(rng.permutation(rows), k)))

    return [case(11, 1, 2), case(23, 3, 5), case(7, 2, 7)]


both = Exercise(
    "fold_errors",
    points=(4, 8),
    review="05_model_selection: Cross-validation",
    visible=[
        Case(
            np.array([[0.0], [1.0], [2.0], [3.0]]),
            np.array([0.0, 1.0, 5.0, 3.0]),
            with_the_rest(4, np.array([[2, 3], [0, 1]])),
        ),
        Case(
            np.array([[0.0, 1], [1, 3], [2, 2], [3, 7], [4, 0], [5, 5], [6, 2]]),
            np.array([11.0, 14, 12, 19, 13, 20, 15]),
            with_the_rest(7, [np.array([1, 4, 5]), np.array([0, 6]), np.array([2, 3])]),
        ),
    ],
    hidden=hidden_rounds,
    allowed=["LinearRegression", "rms_error"],
)


def residuals_of_fit(X, y, rows):
    """Every row's residual under the least-squares fit to `rows`."""
    design = np.column_stack([np.ones(len(X)), X])
    return design @ np.linalg.lstsq(design[rows], y[rows])[0] - y


def scores(X, y, folds, measure=rms, fitted_on=lambda train, validation: train):
    return np.transpose(
        [[measure(residuals_of_fit(X, y, fitted_on(*fold))[rows]) for rows in fold] for fold in folds]
    )


@both.mistake(
    "Your model is fitted to all the rows, so it has seen the validation answers. Each round fits its "
    "training rows only."
)
def fits_all_rows(X, y, folds):
    return scores(X, y, folds, fitted_on=np.union1d)


@both.mistake("You fit a second model to the validation rows. They are only for scoring the first one.")
def refits_on_validation(X, y, folds):
    return [[rms(residuals_of_fit(X, y, fold[part])[fold[part]]) for fold in folds] for part in (0, 1)]


@both.mistake("These are mean squared errors. An RMS error is the root of one.")
def no_root(X, y, folds):
    return scores(X, y, folds) ** 2


@both.mistake(
    "You return one pair for each round. Return two sequences: all training errors, then the others."
)
def pair_per_round(X, y, folds):
    return scores(X, y, folds).T


@both.mistake("Your two sequences are the wrong way round: the training errors come first.")
def validation_errors_first(X, y, folds):
    return scores(X, y, folds)[::-1]


@both.mistake("You return the means. Keep every round's error, so that their spread can be seen.")
def means_only(X, y, folds):
    return scores(X, y, folds).mean(axis=1)


@both.mistake(
    "Your squared misses are divided by the number of all the rows. Each mean is over the rows that it "
    "scores."
)
def divides_by_all_rows(X, y, folds):
    return scores(X, y, folds, measure=lambda misses: np.sqrt(misses @ misses / len(y)))


@both.mistake("These are the mean sizes of the misses. RMS is the root of their mean square.")
def mean_sizes(X, y, folds):
    return scores(X, y, folds, measure=lambda misses: np.abs(misses).mean())


@both.mistake("Your fits have no bias, so they are forced through the origin.")
def no_bias(X, y, folds):
    misses = [X @ np.linalg.lstsq(X[train], y[train])[0] - y for train, _ in folds]
    return [[rms(each[fold[part]]) for each, fold in zip(misses, folds)] for part in (0, 1)]


@both.alternative
def errors_by_lstsq(X, y, folds):
    return scores(X, y, folds)


@both.alternative
def errors_by_normal_equations(X, y, folds):
    design, errors = np.insert(X, 0, 1, axis=1), ([], [])
    for fold in folds:
        A = design[fold[0]]
        theta = np.linalg.solve(A.T @ A, A.T @ y[fold[0]])
        for found, rows in zip(errors, fold):
            found.append(math.dist(design[rows] @ theta, y[rows]) / math.sqrt(len(rows)))
    return errors
