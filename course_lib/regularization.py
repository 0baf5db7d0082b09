"""Ridge and lasso: the squared error plus λ·r(θ). The bias θ₀ is never penalised."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .base import warn
from .features import centre
from .inputs import Array, as_matrix, as_numbers, as_targets, check_positive
from .linear import LinearModel, least_squares
from .solvers import minimize_quadratic, soft_threshold

__all__ = ["Lasso", "Ridge", "lasso_path", "norm", "ridge_path", "soft_threshold"]


def norm(v: ArrayLike, q: float) -> Array:
    """(Σ|vⱼ|^q)^(1/q) along the last axis. q = 0 counts non-zero entries; q = np.inf takes the largest."""
    size: Array = np.linalg.norm(as_numbers(v, "v"), q, axis=-1)
    return size


def ridge_path(X: ArrayLike, y: ArrayLike, lams: ArrayLike) -> Array:
    """Ridge's θ for each λ: (len(lams), d+1)."""
    return np.array([least_squares(X, y, lam) for lam in as_targets(lams, name="lams")])


def lasso_path(X: ArrayLike, y: ArrayLike, lams: ArrayLike) -> Array:
    """The lasso's θ for each λ: (len(lams), d+1). A dropped feature's θⱼ is exactly 0."""
    lams = as_targets(lams, name="lams")
    check_positive(float(lams.min()), "lam", or_zero=True)
    dX, x_mean = centre(as_matrix(X))
    dy, y_mean = centre(as_targets(y, len(dX)))
    # On centred data the squared error is ½θᵀAθ − b·θ plus a constant.
    A, b = dX.T @ dX / len(dX), dX.T @ dy / len(dX)
    scale = np.sqrt(np.where(A.diagonal() > 0, A.diagonal(), 1.0))
    A, b = A / np.outer(scale, scale), b / scale
    path, scaled = np.zeros((len(lams), len(b) + 1)), np.zeros(len(b))
    for i in np.argsort(-lams):  # each answer is a good start for the next smaller λ
        if lams[i] == 0:
            path[i] = least_squares(X, y)
        else:
            scaled, converged = minimize_quadratic(A, b, lams[i] / scale, scaled, max_sweeps=1000)
            if not converged:
                warn(f"The lasso did not converge at lam={lams[i]:g}. Raise lam or drop near-equal columns.")
            path[i, 1:] = scaled / scale
            path[i, 0] = y_mean - x_mean @ path[i, 1:]
    return path


class Ridge(LinearModel):
    """Minimises the mean of ½(θ·x − y)², plus λΣθⱼ²."""

    def __init__(self, lam: float) -> None:
        self.lam = lam

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.theta_ = least_squares(X, y, self.lam)
        return self


class Lasso(LinearModel):
    """Minimises the mean of ½(θ·x − y)², plus λΣ|θⱼ|."""

    def __init__(self, lam: float) -> None:
        self.lam = lam

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_positive(self.lam, "lam", or_zero=True)
        self.theta_ = lasso_path(X, y, [self.lam])[0]
        return self
