"""Derivatives from differences, and a check for gradients worked out by hand."""

import numpy as np

from .inputs import Array, ArrayLike, Function, as_numbers, as_shaped


def derivative(f: Function, x: float, h: float = 1e-5) -> float:
    """f′(x), as the slope of the secant from x − h to x + h."""
    return (f(x + h) - f(x - h)) / (2 * h)


def second_derivative(f: Function, x: float, h: float = 1e-4) -> float:
    """f″(x), as the change in slope across x."""
    return (f(x + h) - 2 * f(x) + f(x - h)) / h**2


def numerical_gradient(f: Function, x: ArrayLike, h: float = 1e-5) -> Array:
    """∇f(x), shaped like x: nudge one entry at a time."""
    x = as_numbers(x, "x")
    nudges = (h * (np.arange(x.size) == i).reshape(x.shape) for i in range(x.size))  # h at i, 0 elsewhere
    return np.reshape([(f(x + nudge) - f(x - nudge)) / (2 * h) for nudge in nudges], x.shape)


def check_gradient(f: Function, gradient: Function, x: ArrayLike, h: float = 1e-5) -> float:
    """The relative gap, from 0 to 1, between `gradient(x)` and the numerical gradient of f.

    Below 1e-6 the formula is right; above 1e-3 it is wrong. Choose an x that is not a minimum or a kink.
    """
    x = as_numbers(x, "x")
    claimed = as_shaped(gradient(x), "gradient(x)", x.shape, "shaped like x")
    measured = numerical_gradient(f, x, h)
    size = np.linalg.norm(claimed) + np.linalg.norm(measured)
    return float(np.linalg.norm(claimed - measured) / size) if size else 0.0
