"""Feed-forward networks as plain functions: the forward pass and backpropagation.

A network is a list `weights` of L matrices; layer l's is (D_l, D_{l−1}+1), with the bias in column 0.
`activation` names the hidden layers' f, and `output` the last layer's, which by default is the same.
`loss` is "squared", the mean over rows of ½‖output − y‖², or "cross_entropy".
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .activations import ACTIVATIONS
from .evaluation import cross_entropy
from .inputs import Array, ArrayLike, as_matrix, as_shaped, check_choice, check_count

Weights = Sequence[ArrayLike]


class Signals(NamedTuple):
    a: list[Array]  # a[l] is layer l's incoming signal, (N, D_l)
    z: list[Array]  # z[l] is its output; layer 0 is X in both lists


class Backpropagation(NamedTuple):
    loss: float
    gradients: list[Array]  # shaped like the weights
    delta: dict[int, Array]  # delta[l] = ∂J/∂a[l], (N, D_l), for l = 1…L


def initial_weights(sizes: Sequence[int], seed: int = 0) -> list[Array]:
    """Random weights for layers of D₀, …, D_L units; smaller after a wide layer, to keep signals moderate."""
    for size in sizes:
        check_count(size, "The size of a layer")
    rng = np.random.default_rng(seed)
    return [rng.normal(0, 1 / np.sqrt(inputs + 1), (units, inputs + 1)) for inputs, units in pairwise(sizes)]


def forward_signals(weights: Weights, X: ArrayLike, activation: str = "sigmoid",
                    output: str | None = None) -> Signals:  # fmt: skip
    """The forward pass on X (N, d), keeping every layer's a and z."""
    output = output or activation
    check_choice(activation, "activation", ACTIVATIONS)
    check_choice(output, "output", ACTIVATIONS)
    X = as_matrix(X)
    a, z = [X], [X]
    for layer, W in enumerate(weights, start=1):
        W, d = np.asarray(W, dtype=float), z[-1].shape[1]
        if W.shape[1:] != (d + 1,):
            raise ValueError(f"Layer {layer} has a bias and {d} inputs: W is (units, {d + 1}), not {W.shape}")
        a.append(z[-1] @ W[:, 1:].T + W[:, 0])
        z.append(ACTIVATIONS[output if layer == len(weights) else activation].f(a[-1]))
    return Signals(a, z)


def forward(weights: Weights, X: ArrayLike, activation: str = "sigmoid", output: str | None = None) -> Array:
    """The network's output for each row of X: (N, D_L)."""
    return forward_signals(weights, X, activation, output).z[-1]


def backpropagate(weights: Weights, X: ArrayLike, Y: ArrayLike, activation: str = "sigmoid",
                  output: str | None = None, loss: str = "squared") -> Backpropagation:  # fmt: skip
    """A forward pass, then the chain rule from the last layer to the first. Each δ includes J's 1/N."""
    check_choice(loss, "loss", ["squared", "cross_entropy"])
    a, z = forward_signals(weights, X, activation, output)
    L, N, output = len(weights), len(z[0]), output or activation
    Y = as_shaped(Y, "Y", z[L].shape, "one column per output unit")
    error = z[L] - Y
    if loss == "squared":
        J, delta = float(np.sum(error**2)) / (2 * N), {L: ACTIVATIONS[output].backward(z[L], error / N)}
    else:  # the log's derivative cancels the activation's
        check_choice(output, "With the cross-entropy, output", ["sigmoid", "softmax"])
        if Y.min() < 0 or Y.max() > 1:
            raise ValueError("The cross-entropy needs targets from 0 to 1. For labels ±1, use (Y + 1) / 2.")
        J, delta = cross_entropy(a[L], Y, output), {L: error / N}
    for l in range(L - 1, 0, -1):
        W_above = np.asarray(weights[l])[:, 1:]  # no δ flows back through a bias
        delta[l] = ACTIVATIONS[activation].backward(z[l], delta[l + 1] @ W_above)
    gradients = [np.column_stack([delta[l].sum(axis=0), delta[l].T @ z[l - 1]]) for l in range(1, L + 1)]
    return Backpropagation(J, gradients, delta)


def network_loss(weights: Weights, X: ArrayLike, Y: ArrayLike, activation: str = "sigmoid",
                 output: str | None = None, loss: str = "squared") -> float:  # fmt: skip
    """J for the targets Y (N, D_L)."""
    return backpropagate(weights, X, Y, activation, output, loss).loss


def backward(weights: Weights, X: ArrayLike, Y: ArrayLike, activation: str = "sigmoid",
             output: str | None = None, loss: str = "squared") -> list[Array]:  # fmt: skip
    """∂J/∂W for every layer, shaped and ordered like `weights`."""
    return backpropagate(weights, X, Y, activation, output, loss).gradients


def flatten(weights: Weights) -> Array:
    """All the weights as one vector θ."""
    return np.concatenate([np.asarray(W).ravel() for W in weights])


def unflatten(theta: Array, like: Weights) -> list[Array]:
    """θ cut back into matrices shaped as those in `like`. They are views: changing θ changes them."""
    pieces = np.split(theta, np.cumsum([np.size(W) for W in like])[:-1])
    return [piece.reshape(np.shape(W)) for piece, W in zip(pieces, like)]
