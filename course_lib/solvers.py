"""The numerical machinery behind the lasso and logistic regression. The lessons do not depend on reading it.

Each solver minimises a smooth convex function plus Σ l1ⱼ|θⱼ|, and expects features of similar scale.
"""

from collections.abc import Callable

import numpy as np
import scipy
from numpy.typing import ArrayLike

from .inputs import Array

Objective = Callable[[Array], tuple[float, Array]]  # θ → the smooth part's value and gradient
DAMPING = 1e-13  # added to a diagonal, so that repeated columns still give a solvable system
ROUNDING = 1e-14  # changes smaller than this, relative to the value, are noise


def soft_threshold(z: ArrayLike, t: ArrayLike) -> Array:
    """Move z toward 0 by t, stopping at 0."""
    z, t = np.asarray(z, dtype=float), np.asarray(t, dtype=float)
    moved: Array = z - np.minimum(np.maximum(z, -t), t)
    return moved


def _steepest_slope(theta: Array, g: Array, l1: Array) -> Array:
    """The slope along each θⱼ, penalty included. At a minimum all are 0."""
    if not l1.any():
        return g
    return np.where(theta == 0, soft_threshold(g, l1), g + l1 * np.sign(theta))


def _solve_damped(A: Array, b: Array) -> Array:
    return np.linalg.solve(A + DAMPING * np.eye(len(A)), b)


def minimize_quadratic(A: Array, b: Array, l1: Array, theta: Array, max_sweeps: int) -> tuple[Array, bool]:
    """Minimise ½θᵀAθ − b·θ + Σ l1ⱼ|θⱼ|, starting from θ. Returns θ and whether it converged.

    Soft-thresholding one θⱼ at a time finds which are non-zero, but crawls when columns are correlated.
    So each such sweep is followed by solving for the non-zero ones together.
    """
    theta = theta.copy()
    for _ in range(max_sweeps):
        noise = ROUNDING * (np.abs(A) @ np.abs(theta) + np.abs(b)).max()
        unsettled = np.abs(_steepest_slope(theta, A @ theta - b, l1)) > noise
        if not unsettled.any():
            return theta, True
        for j in np.flatnonzero(unsettled & (theta == 0)):
            theta[j] = soft_threshold(b[j] - A[j] @ theta, l1[j]) / (A[j, j] + DAMPING)
        _solve_nonzero(A, b, l1, theta)
    return theta, False


def _solve_nonzero(A: Array, b: Array, l1: Array, theta: Array) -> None:
    """While no sign changes, |θⱼ| is linear and one solve finds the minimum. Updates θ in place."""
    while (free := np.flatnonzero(theta)).size:
        rows, values = A[free], theta[free]
        move = _solve_damped(rows[:, free], b[free] - rows @ theta - l1[free] * np.sign(values))
        crossing = np.flatnonzero((values * (values + move) < 0) & (l1[free] > 0))
        if not crossing.size:
            theta[free] += move
            return
        fractions = -values[crossing] / move[crossing]  # go as far as the first zero, and leave that θⱼ there
        theta[free] += fractions.min() * move
        theta[free[crossing[fractions.argmin()]]] = 0.0


def minimize_newton(
    objective: Objective,
    hessian: Callable[[Array], Array],
    theta: Array,
    l1: Array,
    tol: float,
    max_steps: int,
) -> tuple[Array, bool]:
    """Newton's method, halving any step that would go uphill. Returns θ and whether it converged."""
    value, g = objective(theta)
    slope = np.inf
    for _ in range(max_steps):
        previous, slope = slope, np.abs(_steepest_slope(theta, g, l1)).max()
        if previous == np.inf or slope > previous / 20:  # H is costly: keep it while it gives fast progress
            H = hessian(theta)
        if l1.any():  # a rough answer will do, since the next step starts from it
            move = minimize_quadratic(H, H @ theta - g, l1, theta, max_sweeps=5)[0] - theta
        else:
            move = -_solve_damped(H, g)
        ceiling = value + l1 @ np.abs(theta) + ROUNDING
        value, g = objective(theta + move)
        while value + l1 @ np.abs(theta + move) > ceiling:
            move /= 2
            value, g = objective(theta + move)
        theta = theta + move
        if slope <= tol:  # tested after the step, which is cheap and adds correct digits
            return theta, True
    return theta, False


def minimize_lbfgs(
    objective: Objective, theta: Array, l1: Array, tol: float, max_steps: int
) -> tuple[Array, bool]:
    """SciPy's L-BFGS, which needs no Hessian. Returns θ and whether it converged."""

    def split_objective(parts: Array) -> tuple[float, Array]:
        # Written as θ = u − v with u, v ≥ 0, the kinked |θ| becomes the smooth u + v.
        u, v = np.split(parts, 2)
        value, g = objective(u - v)
        return value + l1 @ (u + v), np.concatenate([l1 + g, l1 - g])

    settings = {"method": "L-BFGS-B", "jac": True, "options": {"gtol": tol, "ftol": 0, "maxiter": max_steps}}
    if not l1.any():
        result = scipy.optimize.minimize(objective, theta, **settings)
        return result.x, result.status != 1
    parts = np.maximum(np.concatenate([theta, -theta]), 0)
    result = scipy.optimize.minimize(split_objective, parts, bounds=scipy.optimize.Bounds(0), **settings)
    return np.subtract(*np.split(result.x, 2)), result.status != 1
