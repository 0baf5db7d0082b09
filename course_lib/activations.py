"""Activation functions z = f(a), each with its derivative."""

from collections import namedtuple

import numpy as np

from .inputs import Array, ArrayLike


def step(a: ArrayLike) -> Array:
    """1 where a > 0, else 0."""
    return np.greater(a, 0).astype(int)


def sign(a: ArrayLike) -> Array:
    """+1 where a > 0, else −1. Unlike np.sign, it gives −1 at 0: a unit either fires or does not."""
    return 2 * step(a) - 1


def sigmoid(a: ArrayLike) -> Array:
    """σ(a) = 1 / (1 + e⁻ᵃ)."""
    with np.errstate(over="ignore"):  # e⁻ᵃ may overflow to ∞, and 1/∞ = 0 is the right answer
        return 1 / (1 + np.exp(-np.asarray(a, dtype=float)))


def tanh(a: ArrayLike) -> Array:
    """A sigmoid stretched to run from −1 to 1."""
    return np.tanh(np.asarray(a, dtype=float))


def relu(a: ArrayLike) -> Array:
    return np.maximum(a, 0.0)


def identity(a: ArrayLike) -> Array:
    return np.asarray(a)


def softmax(a: ArrayLike) -> Array:
    """Turn each row of K signals into K probabilities, in proportion to eᵃ."""
    a = np.asarray(a, dtype=float)
    powers = np.exp(a - a.max(axis=-1, keepdims=True))  # the shift cancels, and nothing overflows
    return powers / powers.sum(axis=-1, keepdims=True)


# f(a) is the output z. backward(z, dz) turns ∂J/∂z into δ = ∂J/∂a; note that it takes z, not a.
Activation = namedtuple("Activation", ["f", "backward"])
ACTIVATIONS = {
    "step": Activation(step, lambda z, dz: 0 * dz),  # flat on both sides, so gradients cannot train it
    "sign": Activation(sign, lambda z, dz: 0 * dz),
    "sigmoid": Activation(sigmoid, lambda z, dz: dz * z * (1 - z)),
    "tanh": Activation(tanh, lambda z, dz: dz * (1 - z**2)),
    "relu": Activation(relu, lambda z, dz: dz * (z > 0)),
    "identity": Activation(identity, lambda z, dz: dz),
    # Each softmax output depends on all the signals: ∂z_c/∂a_e is z_c(1 − z_e) if c = e, else −z_c·z_e.
    "softmax": Activation(softmax, lambda z, dz: z * (dz - (dz * z).sum(axis=-1, keepdims=True))),
}
