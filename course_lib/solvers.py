"""The numerical machinery behind the lasso and logistic regression. The lessons do not depend on reading it.

Each solver minimises a smooth convex function plus Σ l1ⱼ|θⱼ|, and expects features of similar scale.
"""

from collections.abc import Callable

import numpy as np
import scipy
from numpy.typing import ArrayLike

from .inputs import Array

# θ → the smooth part's gradient, value and Hessian. The last two are functions, run only if needed.
Objective = Callable[[Array], tuple[Array, Callable[[], float], Callable[[], Array]]]
Solution = tuple[Array, bool]  # θ, and whether the search converged
DAMPING = 1e-13  # added to a diagonal, so that repeated columns still give a solvable system
ROUNDING = 1e-14  # changes smaller than this, relative to the value, are noise
TINY_MOVE = 1e-6  # a last step this short is safe to take unchecked


def soft_threshold(z: ArrayLike, t: ArrayLike) -> Array:
    """Move z toward 0 by t, stopping at 0."""
    z, t = np.asarray(z, dtype=float), np.asarray(t, dtype=float)
    moved: Array = z - np.minimum(np.maximum(z, -t), t)
    return moved


def _steepness(theta: Array, g: Array, l1: Array) -> Array:
    """How fast the objective, penalty included, can fall along each θⱼ. At a minimum none is above 0."""
    return np.asarray(np.abs(g + l1 * np.sign(theta)) - l1 * (theta == 0))


def _solve_damped(A: Array, b: Array) -> Array:
    damped = A.copy()
    damped.flat[:: len(A) + 1] += DAMPING
    return np.linalg.solve(damped, b)


def minimize_quadratic(A: Array, b: Array, l1: Array, theta: Array, max_sweeps: int) -> Solution:
    """Minimise ½θᵀAθ − b·θ + Σ l1ⱼ|θⱼ|, starting from θ.

    Soft-thresholding one θⱼ at a time finds which are non-zero, but crawls when columns are correlated.
    So each such sweep is followed by solving for the non-zero ones together.
    """
    theta = theta.copy()
    for _ in range(max_sweeps):
        noise = ROUNDING * (np.abs(A).dot(np.abs(theta)) + np.abs(b)).max()
        unsettled = _steepness(theta, A.dot(theta) - b, l1) > noise
        if not np.count_nonzero(unsettled):
            return theta, True
        for j in (unsettled & (theta == 0)).nonzero()[0]:
            theta[j] = soft_threshold(b[j] - A[j].dot(theta), l1[j]) / (A[j, j] + DAMPING)
        _solve_nonzero(A, b, l1, theta)
    return theta, False


def _solve_nonzero(A: Array, b: Array, l1: Array, theta: Array) -> None:
    """While no sign changes, |θⱼ| is linear and one solve finds the minimum. Updates θ in place."""
    while (free := theta.nonzero()[0]).size:
        rows, values, penalty = A.take(free, axis=0), theta[free], l1[free]
        move = _solve_damped(rows.take(free, axis=1), b[free] - rows.dot(theta) - penalty * np.sign(values))
        crossing = ((values * (values + move) < 0) & (penalty > 0)).nonzero()[0]
        if not crossing.size:
            theta[free] = values + move
            return
        fractions = -values[crossing] / move[crossing]  # go as far as the first zero, and leave that θⱼ there
        theta[free] += fractions.min() * move
        theta[free[crossing[fractions.argmin()]]] = 0.0


def minimize_newton(objective: Objective, theta: Array, l1: Array, tol: float, max_steps: int) -> Solution:
    """Newton's method, halving any step that would go uphill."""
    g, value, hessian = objective(theta)
    slope, kinked = np.inf, l1.any()
    for _ in range(max_steps):
        previous, slope = slope, (_steepness(theta, g, l1) if kinked else np.abs(g)).max()
        if previous == np.inf or slope > previous / 20:  # H is costly: keep it while it gives fast progress
            H = hessian()
        if kinked:  # a rough answer will do, since the next step starts from it
            move = minimize_quadratic(H, H.dot(theta) - g, l1, theta, max_sweeps=5)[0] - theta
        else:
            move = _solve_damped(H, -g)
        if slope <= tol and np.abs(move).max() < TINY_MOVE:
            return theta + move, True
        old_value = value
        while True:
            g, value, hessian = objective(theta + move)
            allowed = ROUNDING - (l1.dot(np.abs(theta + move) - np.abs(theta)) if kinked else 0)
            # A convex function has risen by at most g·move, which usually spares computing its value.
            if not (g.dot(move) > allowed and value() - old_value() > allowed):
                break
            move /= 2
        theta = theta + move
        if slope <= tol:  # tested after the step, which is cheap and adds correct digits
            return theta, True
    return theta, False


def minimize_lbfgs(objective: Objective, theta: Array, l1: Array, tol: float, max_steps: int) -> Solution:
    """SciPy's L-BFGS, which needs no Hessian."""

    def smooth(theta: Array) -> tuple[float, Array]:
        g, value, _ = objective(theta)
        return value(), g

    def split(parts: Array) -> tuple[float, Array]:
        # Written as θ = u − v with u, v ≥ 0, the kinked |θ| becomes the smooth u + v.
        u, v = np.split(parts, 2)
        value, g = smooth(u - v)
        return value + l1 @ (u + v), np.concatenate([l1 + g, l1 - g])

    settings = {"method": "L-BFGS-B", "jac": True, "options": {"gtol": tol, "ftol": 0, "maxiter": max_steps}}
    if not l1.any():
        result = scipy.optimize.minimize(smooth, theta, **settings)
        return result.x, result.status != 1
    parts = np.maximum(np.concatenate([theta, -theta]), 0)
    result = scipy.optimize.minimize(split, parts, bounds=scipy.optimize.Bounds(0), **settings)
    return np.subtract(*np.split(result.x, 2)), result.status != 1
