"""Two searches that go past the lessons: Newton's method for L1's corners, and for very many parameters."""

import numpy as np
import scipy

from .descent import Descent, descend, no_higher
from .inputs import Array, Function
from .regularization import l1_slope, lasso_minimum


def newton_l1(J: Function, gradient: Function, hessian: Function, theta: Array, lam: Array, max_steps: int,
              tol: float) -> Descent:  # fmt: skip
    """Newton's method on J + Σλⱼ|θⱼ|: each step jumps to the minimum of the parabola plus the penalty."""

    def update(theta: Array, _slope: Array) -> Array:
        H, flat = hessian(theta), theta.ravel()
        goal = lasso_minimum(H, H @ flat - gradient(theta).ravel(), lam.ravel(), flat).reshape(theta.shape)
        return no_higher(lambda theta: J(theta) + (lam * abs(theta)).sum(), theta, goal)

    return descend(update, lambda theta: l1_slope(theta, gradient(theta), lam), theta, max_steps, tol, True)


def quasi_newton(J: Function, gradient: Function, theta: Array, lam: Array, max_steps: int,
                 tol: float) -> Descent:  # fmt: skip
    """J + Σλⱼ|θⱼ| by SciPy's L-BFGS, a Newton's method that guesses H from the last few gradients.

    It cannot handle corners, so it is given θ as u − v with u, v ≥ 0, which makes |θ| the smooth u + v.
    """

    def value_and_gradient(parts: Array) -> tuple[float, Array]:
        u, v = parts.reshape(2, *theta.shape)
        g = gradient(u - v)
        return J(u - v) + (lam * (u + v)).sum(), np.append(lam + g, lam - g)

    start, bounds = np.append(theta, -theta).clip(min=0), scipy.optimize.Bounds(0) if lam.any() else None
    settings = {"method": "L-BFGS-B", "jac": True, "options": {"gtol": tol, "ftol": 0, "maxiter": max_steps}}
    end = scipy.optimize.minimize(value_and_gradient, start, bounds=bounds, **settings)
    u, v = end.x.reshape(2, *theta.shape)
    return Descent(np.array([theta, u - v]), "out of steps" if end.status == 1 else "converged")
