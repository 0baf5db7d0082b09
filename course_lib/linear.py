"""Linear regression: ŷ = θ₀ + θ₁x₁ + … + θ_d x_d, with θ chosen to minimise the squared error."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .base import Model
from .features import add_bias, centre
from .inputs import Array, as_matrix, as_numbers, as_targets, check_positive

MAX_CONDITION = 1e4  # the normal equations are trusted while they lose at most 4 of the 16 digits


def linear(theta: ArrayLike, X: ArrayLike) -> Array:
    """θ·x for each row of X (N, d), with x₀ = 1. θ (d+1,) gives (N,); K rows of θ give (N, K)."""
    theta, X = as_numbers(theta, "theta"), as_matrix(X)
    if theta.shape[-1:] != (X.shape[1] + 1,):
        raise ValueError(
            f"X has {X.shape[1]} columns, which need {X.shape[1] + 1} parameters, bias first, but the "
            f"parameters have shape {theta.shape}. X takes no column of ones, and a fitted model needs the "
            "same columns as it was fitted on."
        )
    return np.asarray(theta[..., 0] + X @ theta[..., 1:].T)


def residuals(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Array:
    """ŷ − y, (N,)."""
    y_hat = linear(as_targets(theta, name="theta"), X)
    return np.asarray(y_hat - as_targets(y, len(y_hat)))


def squared_loss(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> float:
    """J(θ), the mean of ½(θ·x − y)²."""
    return float(np.mean(residuals(theta, X, y) ** 2) / 2)


def squared_gradient(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Array:
    """∇J(θ), the mean of (θ·x − y)x: (d+1,)."""
    errors = residuals(theta, X, y)
    return np.asarray(add_bias(X).T @ errors / len(errors))


def squared_hessian(X: ArrayLike) -> Array:
    """The second derivatives of J, the mean of xxᵀ: (d+1, d+1), the same for every θ."""
    X = add_bias(X)
    return np.asarray(X.T @ X / len(X))


def fit_line(x: ArrayLike, y: ArrayLike) -> tuple[float, float]:
    """The slope a and intercept b of the least-squares line y = ax + b. A constant x gives slope 0."""
    dx, x_mean = centre(as_targets(x, name="x"))
    dy, y_mean = centre(as_targets(y, len(dx)))
    a = (dx @ dy) / (dx @ dx) if dx.any() else 0.0
    return float(a), float(y_mean - a * x_mean)


def least_squares(X: ArrayLike, y: ArrayLike, lam: float = 0.0) -> Array:
    """The θ (d+1,) that minimises J(θ) + λΣθⱼ², j ≥ 1. Repeated columns share their weight equally."""
    check_positive(lam, "lam", or_zero=True)
    # The best fit passes through the means, so centring takes the bias out of the problem.
    X, x_mean = centre(as_matrix(X))
    y, y_mean = centre(as_targets(y, len(X)))
    ridge = 2 * len(X) * lam * np.eye(X.shape[1])
    A = X.T @ X + ridge
    # Columns of equal length keep a feature in small units from being mistaken for rounding noise.
    length = np.sqrt(np.where(A.diagonal() > 0, A.diagonal(), 1.0))
    A /= np.outer(length, length)
    eigenvalues = np.linalg.eigvalsh(A)
    if eigenvalues[-1] < MAX_CONDITION * eigenvalues[0]:
        slopes = np.linalg.solve(A, X.T @ y / length) / length  # the normal equations
    else:
        # Nearly dependent columns: XᵀX has lost twice as many digits as X, so go back to X.
        # The penalty is the squared error of d extra rows that ask for θⱼ = 0.
        rows, targets = np.vstack([X, np.sqrt(ridge)]), np.concatenate([y, np.zeros(len(ridge))])
        slopes = np.linalg.lstsq(rows / length, targets)[0] / length
    return np.concatenate([[y_mean - x_mean @ slopes], slopes])


class LinearModel(Model):
    """A model with parameters `theta_`, bias first, which `intercept_` and `coef_` show in two parts."""

    theta_: Array

    @property
    def intercept_(self) -> Array:
        """θ₀: a number, or (K,) for K > 2 classes."""
        bias: Array = self.theta_.T[0]
        return bias

    @property
    def coef_(self) -> Array:
        """θ₁…θ_d: (d,), or (K, d) for K > 2 classes."""
        return self.theta_[..., 1:]

    def predict(self, X: ArrayLike) -> Array:
        """θ·x for each row of X."""
        return linear(self.theta_, X)


class LinearRegression(LinearModel):
    """Minimises the mean of ½(θ·x − y)²."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.theta_ = least_squares(X, y)
        return self
