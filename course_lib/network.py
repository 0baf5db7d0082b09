"""Feed-forward networks as plain functions: the forward pass and backpropagation.

A network is a list `weights` of L matrices; layer l's is (D_l, D_{l−1}+1), with the bias in column 0.
`activation` names the hidden layers' f, and `output` the last layer's, which by default is the same.
`loss` is "squared", the mean over rows of ½‖output − y‖², or "cross_entropy".
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .activations import ACTIVATIONS
from .classification import cross_entropy
from .inputs import Array, as_matrix, as_numbers, check_choice, check_count


class Signals(NamedTuple):
    """a[l] is layer l's incoming signal and z[l] its output, each (N, D_l). Layer 0 is X in both lists."""

    a: list[Array]
    z: list[Array]


class Backpropagation(NamedTuple):
    """J; `gradients`, shaped like the weights; and delta[l] = ∂J/∂a[l], (N, D_l), for l = 1…L."""

    loss: float
    gradients: list[Array]
    delta: dict[int, Array]


def initial_weights(sizes: Sequence[int], seed: int = 0) -> list[Array]:
    """Random weights for layers of D₀, D₁, …, D_L units.

    A variance of 1 over the number of a unit's weights keeps wide layers from giving huge signals.
    """
    for size in sizes:
        check_count(size, "The size of a layer")
    rng = np.random.default_rng(seed)
    return [rng.normal(0, 1 / np.sqrt(inputs + 1), (units, inputs + 1)) for inputs, units in pairwise(sizes)]


def forward_signals(
    weights: Sequence[ArrayLike], X: ArrayLike, activation: str = "sigmoid", output: str | None = None
) -> Signals:
    """The forward pass on X (N, d), keeping every layer's signals."""
    output = output or activation
    check_choice(activation, "activation", ACTIVATIONS)
    check_choice(output, "output", ACTIVATIONS)
    X = as_matrix(X)
    a, z = [X], [X]
    for layer, W in enumerate(weights, start=1):
        W, inputs = np.asarray(W, dtype=float), z[-1].shape[1]
        if W.shape[1:] != (inputs + 1,):
            raise ValueError(
                f"Layer {layer} is given {inputs} columns, which need weights of shape (units, {inputs + 1}) "
                f"with the bias first, but its weights have shape {W.shape}."
            )
        a.append(z[-1] @ W[:, 1:].T + W[:, 0])
        z.append(ACTIVATIONS[output if layer == len(weights) else activation].f(a[-1]))
    return Signals(a, z)


def forward(
    weights: Sequence[ArrayLike], X: ArrayLike, activation: str = "sigmoid", output: str | None = None
) -> Array:
    """The network's output for each row of X: (N, D_L)."""
    return forward_signals(weights, X, activation, output).z[-1]


def _loss_and_delta(a: Array, z: Array, Y: ArrayLike, output: str, loss: str) -> tuple[float, Array]:
    """J and the last layer's δ."""
    check_choice(loss, "loss", ["squared", "cross_entropy"])
    Y = as_numbers(Y, "Y")
    if Y.shape != z.shape:
        raise ValueError(f"Y must have shape {z.shape}, one column per output unit, but has shape {Y.shape}.")
    error, N = z - Y, len(Y)
    if loss == "squared":
        return float(np.vdot(error, error)) / (2 * N), ACTIVATIONS[output].backward(z, error / N)
    check_choice(output, "With the cross-entropy, output", ["sigmoid", "softmax"])
    return cross_entropy(a, Y, output), error / N  # the log's derivative cancels the activation's


def network_loss(
    weights: Sequence[ArrayLike],
    X: ArrayLike,
    Y: ArrayLike,
    activation: str = "sigmoid",
    output: str | None = None,
    loss: str = "squared",
) -> float:
    """J for the targets Y (N, D_L)."""
    a, z = forward_signals(weights, X, activation, output)
    return _loss_and_delta(a[-1], z[-1], Y, output or activation, loss)[0]


def backpropagate(
    weights: Sequence[ArrayLike],
    X: ArrayLike,
    Y: ArrayLike,
    activation: str = "sigmoid",
    output: str | None = None,
    loss: str = "squared",
) -> Backpropagation:
    """A forward pass, then the chain rule from the last layer to the first. Each δ includes J's 1/N."""
    a, z = forward_signals(weights, X, activation, output)
    L, delta = len(weights), {}
    J, delta[L] = _loss_and_delta(a[L], z[L], Y, output or activation, loss)
    for layer in range(L - 1, 0, -1):
        W_above = np.asarray(weights[layer])[:, 1:]  # no δ flows back through a bias
        delta[layer] = ACTIVATIONS[activation].backward(z[layer], delta[layer + 1].dot(W_above))
    gradients = [
        np.column_stack([delta[layer].sum(axis=0), delta[layer].T.dot(z[layer - 1])])
        for layer in range(1, L + 1)
    ]
    return Backpropagation(J, gradients, delta)


def backward(
    weights: Sequence[ArrayLike],
    X: ArrayLike,
    Y: ArrayLike,
    activation: str = "sigmoid",
    output: str | None = None,
    loss: str = "squared",
) -> list[Array]:
    """∂J/∂W for every layer, shaped and ordered like `weights`."""
    return backpropagate(weights, X, Y, activation, output, loss).gradients


def flatten(weights: Sequence[ArrayLike]) -> Array:
    """All the weights as one vector θ."""
    return np.concatenate([np.asarray(W).ravel() for W in weights])


def unflatten(theta: Array, like: Sequence[ArrayLike]) -> list[Array]:
    """θ cut back into matrices shaped as those in `like`. They are views: changing θ changes them."""
    pieces = np.split(theta, np.cumsum([np.size(W) for W in like])[:-1])
    return [piece.reshape(np.shape(W)) for piece, W in zip(pieces, like)]
