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
    status = "converged" if size <= tol else "out of steps" if size <= BLOW_UP * first_size else "diverged"
    if status != "converged" and not quiet:
        advice = "Allow more steps, change the step size" if size <= first_size else "Take a smaller step"
        warn(f"The search ended after {len(path) - 1} steps with ‖∇J‖ = {size:.2g}: {status}. "
             f"{advice} or standardise the features.")  # fmt: skip
    return Descent(np.array(path), status)


def gradient_descent(gradient: Function, theta: ArrayLike, step: float, max_steps: int = 1000,
                     tol: float = 1e-6, quiet: bool = False) -> Descent:  # fmt: skip
    """θ ← θ − η∇J(θ), with a fixed step size η."""
    check_positive(step, "step")
    return descend(lambda theta, g: theta - step * g, gradient, theta, max_steps, tol, quiet)


def backtrack(J: Function, theta: Array, move: Array, fall: float = -ROUNDING) -> Array:
    """θ + share·move, for the first share of 1, ½, ¼, … at which J falls by at least share·fall."""
    here = J(theta)  # by default, J must just not rise by more than rounding
    for share in 0.5 ** np.arange(200):
        if J(theta + share * move) <= here - share * fall:
            return theta + share * move
    return theta


def line_search_descent(J: Function, gradient: Function, theta: ArrayLike, step: float = 1.0,
                        max_steps: int = 1000, tol: float = 1e-6,
                        quiet: bool = False) -> Descent:  # fmt: skip
    """Each step halves η, from `step`, until J falls by at least half of what the slope promises."""
    check_positive(step, "step")

    def update(theta: Array, g: Array) -> Array:
        return backtrack(J, theta, -step * g, fall=step * np.sum(g * g) / 2)

    return descend(update, gradient, theta, max_steps, tol, quiet)


def newton(gradient: Function, hessian: Function, theta: ArrayLike, max_steps: int = 100, tol: float = 1e-6,
           quiet: bool = False, J: Function | None = None) -> Descent:  # fmt: skip
    """θ ← θ − H⁻¹∇J(θ): jump to the flat point of the parabola that fits J at θ. It may be a maximum.

    If it is given J itself, it shortens any jump that would end higher than it began.
    """

    def update(theta: Array, g: Array) -> Array:
        # lstsq, unlike solve, copes with the singular H that a repeated column gives.
        jump = -np.linalg.lstsq(np.atleast_2d(hessian(theta)), g.ravel())[0].reshape(theta.shape)
        return backtrack(J, theta, jump) if J else theta + jump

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
    g = as_shaped(gradient(path[0], X, y), "The gradient at the start", path[0].shape, "as theta has")
    limit = BLOW_UP * (1 + np.linalg.norm(g))
    for _ in range(epochs):
        for batch in minibatches(len(X), batch_size, rng):
            g = np.asarray(gradient(path[-1], X[batch], y[batch]))
            if not np.linalg.norm(g) <= limit:  # unlike >, this also catches NaN
                if not quiet:
                    warn(f"The search diverged after {len(path) - 1} steps. Take a smaller step.")
                return Descent(np.array(path), "diverged")
            path.append(path[-1] - step * g)
    return Descent(np.array(path), "out of steps")
