"""Linear regression: ŷ = θ₀ + θ₁x₁ + … + θ_d x_d, with θ chosen to minimise the squared error."""

import numpy as np

from .base import Model
from .evaluation import Regressor
from .features import add_bias, on_raw_features, standardise
from .inputs import Array, ArrayLike, as_matrix, as_numbers, as_targets, check_positive


def linear(theta: ArrayLike, X: ArrayLike) -> Array:
    """θ·x for each row of X (N, d), with x₀ = 1. θ (d+1,) gives (N,); K rows of θ give (N, K)."""
    theta, X = as_numbers(theta, "theta"), as_matrix(X)
    if theta.shape[-1:] != (X.shape[1] + 1,):
        need = f"X's {X.shape[1]} columns need {X.shape[1] + 1} parameters, bias first, not {theta.shape}."
        raise ValueError(f"{need} X takes no column of ones, and a model needs the columns it was fitted on.")
    return theta[..., 0] + X @ theta[..., 1:].T


def residuals(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Array:
    """ŷ − y, (N,)."""
    y_hat = linear(as_targets(theta, name="theta"), X)
    return y_hat - as_targets(y, len(y_hat))


def squared_loss(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> float:
    """J(θ), the mean of ½(θ·x − y)²."""
    return float(np.mean(residuals(theta, X, y) ** 2) / 2)


def squared_gradient(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Array:
    """∇J(θ), the mean of (θ·x − y)x: (d+1,)."""
    return residuals(theta, X, y) @ add_bias(X) / np.shape(X)[0]


def squared_hessian(X: ArrayLike) -> Array:
    """The second derivatives of J, the mean of xxᵀ: (d+1, d+1), the same for every θ."""
    X = add_bias(X)
    return X.T @ X / len(X)


def fit_line(x: ArrayLike, y: ArrayLike) -> tuple[float, float]:
    """The slope a and intercept b of the least-squares line y = ax + b. A constant x gives slope 0."""
    z, x_mean, scale = standardise(as_targets(x, name="x"))
    y = as_targets(y, len(z))
    a = np.mean(z * (y - y.mean())) / scale  # Σ(x − x̄)(y − ȳ) / Σ(x − x̄)²
    return float(a), float(y.mean() - a * x_mean)


def least_squares(X: ArrayLike, y: ArrayLike, lam: float = 0.0) -> Array:
    """The θ (d+1,) that minimises J(θ) + λΣθⱼ², j ≥ 1. Repeated columns share their weight equally."""
    check_positive(lam, "lam", or_zero=True)
    # The best fit passes through the means, so centring takes the bias out of the problem.
    # Scaling keeps a feature in tiny units from being mistaken for rounding.
    Z, mean, scale = standardise(as_matrix(X), plus=2 * lam)
    y = as_targets(y, len(Z))
    # The penalty is the squared error of d extra rows, each asking for one θⱼ to be 0.
    rows = np.vstack([Z, np.diag(np.sqrt(2 * len(Z) * lam) / scale)])
    targets = np.append(y - y.mean(), np.zeros(len(scale)))
    # lstsq solves the normal equations XᵀXθ = Xᵀy without forming XᵀX, which would lose twice the digits.
    # It treats a column that the others give to 12 digits as a repeat of them.
    slopes = np.linalg.lstsq(rows, targets, rcond=1e-12)[0]
    return on_raw_features(np.append(y.mean(), slopes), mean, scale)


class LinearModel(Model):
    """A model with parameters `theta_`, bias first, which `intercept_` and `coef_` show in two parts."""

    @property
    def intercept_(self) -> Array:
        """θ₀: a number, or (K,) for K > 2 classes."""
        return self.theta_.T[0]

    @property
    def coef_(self) -> Array:
        """θ₁…θ_d: (d,), or (K, d) for K > 2 classes."""
        return self.theta_[..., 1:]

    def signals(self, X: ArrayLike) -> Array:
        """θ·x for each row of X: (N, 1), or (N, K) for K > 2 classes."""
        return linear(np.atleast_2d(self.theta_), self._match_columns(X))

    def predict(self, X: ArrayLike) -> Array:
        return linear(self.theta_, self._match_columns(X))


class LinearRegression(LinearModel, Regressor):
    """Minimises the mean of ½(θ·x − y)²."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> "LinearRegression":
        """Solve the normal equations with `least_squares`, and keep θ in `theta_`."""
        self.theta_ = least_squares(self._note_columns(X), y)
        return self
