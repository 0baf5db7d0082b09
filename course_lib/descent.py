"""Ways to walk downhill. Each returns a `Descent`, which holds the whole path for plotting.

`theta` is the starting point, a number or an array. A search stops when ‖∇J‖ ≤ `tol` or after `max_steps`.
It warns if it did not converge, unless `quiet` is true.
"""

from typing import Any, NamedTuple

import numpy as np

from .base import warn
from .features import ROUNDING
from .inputs import Array, ArrayLike, Function, as_matrix, as_numbers, as_shaped, check_count, check_positive
from .training import minibatches

BLOW_UP = 1e12  # a gradient that has grown by this factor is not coming back


class Descent(NamedTuple):
    """`path` runs from the start to `theta`. `status` is "converged", "diverged" or "out of steps"."""

    path: Array
    status: str

    @property
    def theta(self) -> Any:
        return self.path[-1]

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    def __repr__(self) -> str:
        return f"Descent({self.status} after {self.steps} steps, theta={np.round(self.theta, 4)})"


def descend(update: Function, gradient: Function, theta: ArrayLike, max_steps: int, tol: float,
            quiet: bool) -> Descent:  # fmt: skip
    """Repeat θ ← update(θ, ∇J(θ))."""
    check_count(max_steps, "max_steps", least=0)
    path = [as_numbers(theta, "theta")]
    g = as_shaped(gradient(path[0]), "The gradient at the start", path[0].shape, "as theta has")
    size = first_size = np.linalg.norm(g)
    with np.errstate(over="ignore", invalid="ignore"):  # reported below, as divergence
        while tol < size <= BLOW_UP * first_size and len(path) <= max_steps:
            path.append(update(path[-1], g))
            g = np.asarray(gradient(path[-1]), dtype=float)
            size = np.linalg.norm(g)
    if size <= tol:
        return Descent(np.array(path), "converged")
    if size <= BLOW_UP * first_size:
        status, advice = "out of steps", "Allow more steps, change the step size or standardise the features."
    else:
        status, advice = "diverged", "Take a smaller step or standardise the features."
    if not quiet:
        warn(f"The search ended after {len(path) - 1} steps with ‖∇J‖ = {size:.2g}: {status}. {advice}")
    return Descent(np.array(path), status)


def gradient_descent(gradient: Function, theta: ArrayLike, step: float, max_steps: int = 1000,
                     tol: float = 1e-6, quiet: bool = False) -> Descent:  # fmt: skip
    """θ ← θ − η∇J(θ), with a fixed step size η."""
    check_positive(step, "step")
    return descend(lambda theta, g: theta - step * g, gradient, theta, max_steps, tol, quiet)


def line_search_descent(J: Function, gradient: Function, theta: ArrayLike, step: float = 1.0,
                        max_steps: int = 1000, tol: float = 1e-6,
                        quiet: bool = False) -> Descent:  # fmt: skip
    """Each step halves η, from `step`, until J falls by at least half of what the slope promises."""
    check_positive(step, "step")

    def update(theta: Array, g: Array) -> Array:
        eta, here = step, J(theta)
        while eta > 0 and not J(theta - eta * g) <= here - eta * np.sum(g * g) / 2:
            eta /= 2
        return theta - eta * g

    return descend(update, gradient, theta, max_steps, tol, quiet)


def no_higher(J: Function, theta: Array, goal: Array) -> Array:
    """Pull `goal` halfway back to θ, again and again, until J is no higher there, give or take rounding."""
    here = J(theta)
    for _ in range(30):
        if J(goal) <= here + ROUNDING * (1 + abs(here)):
            return goal
        goal = (theta + goal) / 2
    return theta


def newton(gradient: Function, hessian: Function, theta: ArrayLike, max_steps: int = 100, tol: float = 1e-6,
           quiet: bool = False, J: Function | None = None) -> Descent:  # fmt: skip
    """θ ← θ − H⁻¹∇J(θ): jump to the flat point of the parabola that fits J at θ. It may be a maximum.

    If it is given J itself, it shortens any jump that would end higher than it began.
    """

    def update(theta: Array, g: Array) -> Array:
        # lstsq, unlike solve, copes with the singular H that a repeated column gives.
        goal = theta - np.linalg.lstsq(np.atleast_2d(hessian(theta)), g.ravel())[0].reshape(theta.shape)
        return no_higher(J, theta, goal) if J else goal

    return descend(update, gradient, theta, max_steps, tol, quiet)


def stochastic_descent(gradient: Function, theta: ArrayLike, X: ArrayLike, y: ArrayLike,
                       step: float, epochs: int = 10, batch_size: int = 1, seed: int = 0,
                       quiet: bool = False) -> Descent:  # fmt: skip
    """θ ← θ − η·gradient(θ, X[batch], y[batch]), over shuffled batches; an epoch visits every row once.

    The path keeps jittering round the minimum, so "out of steps" is the normal end and gets no warning.
    """
    check_positive(step, "step")
    check_count(epochs, "epochs")
    X, rng = as_matrix(X), np.random.default_rng(seed)
    y = as_shaped(y, "y", (len(X),), "one value per example")
    path = [as_numbers(theta, "theta")]
    limit = BLOW_UP * (1 + np.linalg.norm(gradient(path[0], X, y)))
    for _ in range(epochs):
        for batch in minibatches(len(X), batch_size, rng):
            g = gradient(path[-1], X[batch], y[batch])
            if not np.linalg.norm(g) <= limit:
                if not quiet:
                    warn(f"The search diverged after {len(path) - 1} steps. Take a smaller step.")
                return Descent(np.array(path), "diverged")
            path.append(path[-1] - step * g)
    return Descent(np.array(path), "out of steps")
