"""Ridge and lasso: the squared error plus λ·r(θ). The bias θ₀ is never penalised."""

import numpy as np

from .base import warn
from .evaluation import Regressor
from .features import ROUNDING, on_raw_features, standardise
from .inputs import Array, ArrayLike, as_matrix, as_numbers, as_targets, check_positive
from .linear import LinearModel, least_squares, squared_gradient, squared_hessian


def norm(v: ArrayLike, q: float) -> Array:
    """(Σ|vⱼ|^q)^(1/q) along the last axis. q = 0 counts non-zero entries; q = np.inf takes the largest."""
    return np.linalg.norm(as_numbers(v, "v"), q, axis=-1)


def soft_threshold(z: ArrayLike, t: ArrayLike) -> Array:
    """Move z toward 0 by t, stopping at 0."""
    z, t = np.asarray(z, dtype=float), np.asarray(t, dtype=float)
    return z - np.minimum(np.maximum(z, -t), t)


def ridge_path(X: ArrayLike, y: ArrayLike, lams: ArrayLike) -> Array:
    """Ridge's θ for each λ: (len(lams), d+1)."""
    return np.array([least_squares(X, y, lam) for lam in as_targets(lams, name="lams")])


def lasso_path(X: ArrayLike, y: ArrayLike, lams: ArrayLike) -> Array:
    """The lasso's θ for each λ: (len(lams), d+1). A dropped feature's θⱼ is exactly 0."""
    lams = as_targets(lams, name="lams")
    check_positive(float(lams.min()), "lam", or_zero=True)
    Z, mean, scale = standardise(as_matrix(X))
    y, theta = as_targets(y, len(Z)), np.zeros(len(scale) + 1)
    H, b = squared_hessian(Z), -squared_gradient(theta, Z, y - y.mean())  # J = ½θᵀHθ − b·θ + a constant
    raw = np.append(0, 1 / scale)  # the penalty is on the raw weights, θⱼ / scaleⱼ, and spares the bias
    path = np.zeros((len(lams), len(theta)))
    for i in np.argsort(-lams):  # each answer is a good start for the next smaller λ
        if lams[i] == 0:
            path[i] = least_squares(X, y)
        else:
            theta = lasso_minimum(H, b, lams[i] * raw, theta)
            path[i] = on_raw_features(np.append(y.mean(), theta[1:]), mean, scale)
    return path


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
        """Search with `lasso_path`, and keep θ in `theta_`. A dropped feature's θⱼ is exactly 0."""
        check_positive(self.lam, "lam", or_zero=True)
        self.theta_ = lasso_path(self._note_columns(X), y, [self.lam])[0]
        return self


# The rest goes a step past lesson 8: how to find the minimum when the penalty has corners.
def l1_slope(theta: Array, g: Array, lam: Array) -> Array:
    """The slope of J + Σλⱼ|θⱼ|, from g = ∇J. In the corner θⱼ = 0, the penalty cancels up to λⱼ of gⱼ."""
    return np.where(theta == 0, soft_threshold(g, lam), g + lam * np.sign(theta))


def lasso_minimum(H: Array, b: Array, lam: Array, theta: Array) -> Array:
    """The minimum of the parabola ½θᵀHθ − b·θ plus Σλⱼ|θⱼ|, searched for from θ."""
    # A faint pull toward the start keeps the equations solvable even if a column is repeated.
    H, b, theta = H + 1e-13 * np.eye(len(H)), b + 1e-13 * theta, theta.copy()
    # Lesson 8's gradient steps with soft-thresholding reach the same θ, but crawl along a narrow valley.
    # So each round lets the θⱼ with the steepest slopes leave 0, and then fits the non-zero ones together.
    for _ in range(1000):
        slope = abs(l1_slope(theta, H @ theta - b, lam))
        if slope.max() <= ROUNDING * (abs(H) @ abs(theta) + abs(b)).max():
            return theta
        for j in np.flatnonzero((theta == 0) & (slope > slope.max() / 2)):
            theta[j] = soft_threshold(b[j] - H[j] @ theta, lam[j]) / H[j, j]  # the rule for one feature
        # While no sign changes, |θⱼ| is a straight line, and the minimum solves linear equations.
        while (used := np.flatnonzero(theta)).size:
            now = theta[used]
            goal = np.linalg.solve(H[used][:, used], b[used] - lam[used] * np.sign(now))
            crossing = (now * goal < 0) & (lam[used] > 0)
            if not crossing.any():
                theta[used] = goal
                break
            # A sign would change: go only as far as the first θⱼ to reach 0, drop it, and solve again.
            share_of_way = now[crossing] / (now - goal)[crossing]
            theta[used] = now + share_of_way.min() * (goal - now)
            theta[used[crossing][share_of_way.argmin()]] = 0
    warn("The lasso did not converge. Raise lam, or drop columns that are nearly equal.")
    return theta
