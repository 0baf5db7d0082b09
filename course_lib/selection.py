"""Feature selection: keep the few columns that matter."""

import numpy as np

from .base import Model
from .evaluation import accuracy, cross_validate
from .features import standardise
from .inputs import Array, ArrayLike, Function, as_matrix, as_targets, check_count


def correlations(X: ArrayLike, y: ArrayLike) -> Array:
    """Each column's correlation with the numbers y, (d,). A constant column gets 0."""
    Z = standardise(as_matrix(X))[0]
    return Z.T @ standardise(as_targets(y, len(Z)))[0] / len(Z)


def filter_select(X: ArrayLike, y: ArrayLike, count: int) -> list[int]:
    """The `count` columns most correlated with y, strongest first. Each is judged alone."""
    strength = np.abs(correlations(X, y))
    check_count(count, "count, the number of columns to keep,", most=len(strength))
    return np.argsort(-strength, kind="stable")[:count].tolist()


def forward_select(model: Model, X: ArrayLike, y: ArrayLike, count: int, error: Function, k: int = 5,
                   seed: int = 0) -> tuple[list[int], list[float]]:  # fmt: skip
    """`count` times, add the column that gives the lowest cross-validated `error` (rms_error, error_rate).

    Returns the columns in the order chosen, and the error after each.
    """
    X, y = as_matrix(X), np.asarray(y)
    check_count(count, "count, the number of columns to keep,", most=X.shape[1])
    if error is accuracy:
        raise ValueError("The lowest error wins, so accuracy would pick the worst column. Use error_rate.")
    chosen, errors = [], []  # type: ignore[var-annotated]
    for _ in range(count):
        unused = [j for j in range(X.shape[1]) if j not in chosen]
        tried = [cross_validate(model, X.take([*chosen, j], 1), y, error, k, seed).mean() for j in unused]
        chosen.append(unused[np.argmin(tried)])
        errors.append(float(min(tried)))
    return chosen, errors


class CorrelationFilter(Model):
    """`filter_select` as a step of a Pipeline, so that the choice never sees a validation fold."""

    def __init__(self, count: int) -> None:
        self.count = count

    def fit(self, X: ArrayLike, y: ArrayLike) -> "CorrelationFilter":
        """Keep in `columns_` the numbers of the `count` columns most correlated with y."""
        self.columns_, self.variables_ = filter_select(self._note_columns(X), y, self.count), np.shape(X)[1]
        return self

    def transform(self, X: ArrayLike) -> Array:
        return as_matrix(self._match_columns(X), columns=self.variables_)[:, self.columns_]
