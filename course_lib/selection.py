"""Feature selection: keep the few columns that matter."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .base import Model, Predictor
from .evaluation import Metric, cross_validate
from .features import Standardizer
from .inputs import Array, as_matrix, as_targets, check_count


def _check_how_many(count: int, d: int) -> None:
    check_count(count, "count")
    if count > d:
        raise ValueError(f"count={count} features were asked for, but X has only {d} columns.")


def correlations(X: ArrayLike, y: ArrayLike) -> Array:
    """Each column's correlation with the numbers y, (d,). A constant column gets 0."""
    X = Standardizer().fit_transform(X)
    y = Standardizer().fit_transform(as_targets(y, len(X))[:, None])[:, 0]
    return np.asarray(X.T @ y / len(X))


def filter_select(X: ArrayLike, y: ArrayLike, count: int) -> list[int]:
    """The `count` columns most correlated with y, strongest first. Each is judged alone."""
    strength = np.abs(correlations(X, y))
    _check_how_many(count, len(strength))
    return [int(j) for j in np.argsort(-strength, kind="stable")[:count]]


def forward_select(
    model: Predictor, X: ArrayLike, y: ArrayLike, count: int, error: Metric, k: int = 5, seed: int = 0
) -> tuple[list[int], list[float]]:
    """`count` times, add the column that gives the lowest cross-validated `error` (rms_error, error_rate).

    Returns the columns in the order chosen, and the error after each.
    """
    X = as_matrix(X)
    _check_how_many(count, X.shape[1])
    chosen: list[int] = []
    errors = []
    for _ in range(count):
        lowest, best = min(
            (cross_validate(model, X[:, [*chosen, j]], y, error, k, seed).mean(), j)
            for j in range(X.shape[1])
            if j not in chosen
        )
        chosen.append(best)
        errors.append(float(lowest))
    return chosen, errors


class CorrelationFilter(Model):
    """`filter_select` as a step of a Pipeline, so that the choice never sees a validation fold."""

    def __init__(self, count: int) -> None:
        self.count = count

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.columns_, self.variables_ = filter_select(X, y, self.count), np.shape(X)[1]
        return self

    def transform(self, X: ArrayLike) -> Array:
        return as_matrix(X, columns=self.variables_)[:, self.columns_]
