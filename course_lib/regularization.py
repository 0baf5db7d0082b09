"""Ridge and lasso: the squared error plus λ·r(θ). The bias θ₀ is never penalised."""

import numpy as np
import scipy

from .evaluation import Regressor
from .features import on_raw_features, standardise
from .inputs import Array, ArrayLike, as_matrix, as_numbers, as_targets, check_positive
from .linear import LinearModel, least_squares, squared_gradient, squared_hessian


def norm(v: ArrayLike, q: float) -> Array:
    """(Σ|vⱼ|^q)^(1/q) along the last axis. q = 0 counts non-zero entries; q = np.inf takes the largest."""
    return np.linalg.norm(as_numbers(v, "v"), q, axis=-1)


def soft_threshold(z: ArrayLike, t: ArrayLike) -> Array:
    """Move z toward 0 by t, stopping at 0."""
    z, t = np.asarray(z, dtype=float), np.asarray(t, dtype=float)
    return z - np.clip(z, -t, t)


def ridge_path(X: ArrayLike, y: ArrayLike, lams: ArrayLike) -> Array:
    """Ridge's θ for each λ: (len(lams), d+1)."""
    return np.array([least_squares(X, y, lam) for lam in as_targets(lams, name="lams")])


def lasso(X: ArrayLike, y: ArrayLike, lam: float) -> Array:
    """The θ (d+1,) that minimises J(θ) + λΣ|θⱼ|, j ≥ 1. A dropped feature's θⱼ is exactly 0."""
    check_positive(lam, "lam", or_zero=True)
    if lam == 0:
        return least_squares(X, y)
    Z, mean, scale = standardise(as_matrix(X))
    y, zero = as_targets(y, len(Z)), np.zeros(len(scale) + 1)
    raw = np.append(0, 1 / scale)  # the penalty is on the raw weights, θⱼ / scaleⱼ, and spares the bias
    theta = l1_minimum(zero, squared_gradient(zero, Z, y - y.mean()), squared_hessian(Z), lam * raw)
    return on_raw_features(np.append(y.mean(), theta[1:]), mean, scale)


def lasso_path(X: ArrayLike, y: ArrayLike, lams: ArrayLike) -> Array:
    """The lasso's θ for each λ: (len(lams), d+1)."""
    return np.array([lasso(X, y, lam) for lam in as_targets(lams, name="lams")])


class Ridge(LinearModel, Regressor):
    """Minimises the mean of ½(θ·x − y)², plus λΣθⱼ²."""

    def __init__(self, lam: float) -> None:
        self.lam = lam

    def fit(self, X: ArrayLike, y: ArrayLike) -> "Ridge":
        """Solve the penalised normal equations with `least_squares`, and keep θ in `theta_`."""
        self.theta_ = least_squares(self._note_columns(X), y, self.lam)
        return self


class Lasso(LinearModel, Regressor):
    """Minimises the mean of ½(θ·x − y)², plus λΣ|θⱼ|."""

    def __init__(self, lam: float) -> None:
        self.lam = lam

    def fit(self, X: ArrayLike, y: ArrayLike) -> "Lasso":
        """Find θ with `lasso`, and keep it in `theta_`. A dropped feature's θⱼ is exactly 0."""
        self.theta_ = lasso(self._note_columns(X), y, self.lam)
        return self


# This goes past lesson 8: how to find the minimum when the penalty has corners.
def l1_minimum(theta: Array, g: Array, H: Array, lam: Array) -> Array:
    """The minimum of Σλⱼ|θⱼ| plus the parabola that has the gradient g and the Hessian H at `theta`."""
    # Lesson 8's soft-thresholding steps reach the same θ, but crawl along a narrow valley. So we call nnls,
    # least squares for unknowns ≥ 0. It gets θ as u − v with u, v ≥ 0, which makes |θ| the smooth u + v.
    curvatures, axes = np.linalg.eigh(H)
    A = (axes * np.sqrt(curvatures.clip(min=1e-14))).T  # AᵀA = H, whose least curvature may round below 0
    c = A @ theta - np.linalg.solve(A.T, g)  # now the parabola is ½‖Aθ − c‖² plus a constant
    M = 1e5 * np.linalg.norm(c) or 1.0  # with s = Σλⱼ(uⱼ + vⱼ), a huge M makes ½(s/M + M)² ≈ s + a constant
    ridge = 1e-8 * np.eye(2 * len(A))  # a trace of it, or u and v could grow together where λⱼ = 0
    rows = np.block([[A, -A], [lam / M, lam / M], [ridge]])
    u, v = scipy.optimize.nnls(rows, np.concatenate([c, [-M], np.zeros(len(ridge))]))[0].reshape(2, -1)
    return u - v
