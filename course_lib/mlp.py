"""Multilayer perceptrons: `network` and `training` behind `fit` and `predict`."""

from copy import copy
from dataclasses import KW_ONLY, dataclass
from typing import Self

import numpy as np

from .base import Model
from .evaluation import Regressor, SignalClassifier, encode_classes
from .features import on_raw_features, standardise
from .inputs import Array, ArrayLike, as_matrix, as_numbers, as_targets, check_choice
from .network import Backpropagation, backpropagate, forward, initial_weights
from .training import train


@dataclass(repr=False, eq=False)  # writes the constructor, from the settings listed below
class Network(Model):
    """What all trained networks share. `hidden` lists the hidden layers' sizes; see also `training.train`.

    With `standardize`, training sees standardised data, and the scaling is then folded into the weights:
    `weights_` always works on the data as you gave them. `losses_` holds each epoch's mean training loss.
    """

    hidden: ArrayLike = (100,)
    _: KW_ONLY  # the rest must be given by name
    activation: str = "relu"
    epochs: int = 200
    step: float = 0.003
    batch_size: int = 32
    optimizer: str = "adam"
    momentum: float = 0.9
    lam: float = 0.0
    decay: bool = False
    standardize: bool = True
    seed: int = 0
    snapshots: bool = False
    progress: bool = False

    def at_epoch(self, epoch: int) -> Self:
        """The model as it was after `epoch` epochs; 0 is before training."""
        if not 0 <= epoch < len(self.snapshots_):
            raise ValueError(f"Fit with snapshots=True, and ask for an epoch from 0 to {len(self.losses_)}.")
        earlier = copy(self)
        earlier.weights_ = self.snapshots_[epoch]
        return earlier

    def signals(self, X: ArrayLike) -> Array:
        """The last layer's incoming signals, (N, D_L)."""
        X = as_matrix(self._match_columns(X), columns=self.weights_[0].shape[1] - 1)
        return forward(self.weights_, X, self.activation, "identity")

    def backpropagate(self, weights: list[Array], X: Array, Y: Array) -> Backpropagation:
        """`network.backpropagate`, with the output and the loss that suit this model."""
        if self.kind == "regressor":
            return backpropagate(weights, X, Y, self.activation, "identity", "squared")
        output = "sigmoid" if Y.shape[1] == 1 else "softmax"
        return backpropagate(weights, X, Y, self.activation, output, "cross_entropy")

    def _scaled(self, X: Array) -> tuple[Array, Array, Array]:
        """What training sees of X, and the mean and scale that made it."""
        return standardise(X) if self.standardize else (X, np.zeros(1), np.ones(1))

    def _train(self, X: Array, Y: Array, inputs: int, below: tuple[Array, ...] = ()) -> None:
        """Train new layers that take `inputs` numbers, together with any given layers `below` them."""
        check_choice(self.activation, "activation", ["relu", "tanh", "sigmoid", "identity"])
        start = [*below, *initial_weights([inputs, *np.atleast_1d(self.hidden), Y.shape[1]], self.seed)]
        Z, mean, scale = self._scaled(X if X.ndim == 2 else X.ravel())  # images: one scale for all pixels
        Z = Z.reshape(X.shape)
        weights, self.losses_, snapshots = train(
            lambda weights, rows: self.backpropagate(weights, Z[rows], Y[rows])[:2],  # J and its gradients
            start, len(Z), epochs=self.epochs, step=self.step, batch_size=self.batch_size, seed=self.seed,
            optimizer=self.optimizer, momentum=self.momentum, lam=self.lam, decay=self.decay,
            snapshots=self.snapshots, progress=self.progress)  # fmt: skip
        self.weights_ = [on_raw_features(weights[0], mean, scale), *weights[1:]]
        self.snapshots_ = [[on_raw_features(first, mean, scale), *rest] for first, *rest in snapshots]


class MLPClassifier(Network, SignalClassifier):
    """Minimises the cross-entropy of one sigmoid output (two classes) or a softmax output (more)."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train `weights_` from a random start, by backpropagation on mini-batches of X and its labels y."""
        X = as_matrix(self._note_columns(X))
        self.classes_, Y = encode_classes(y, len(X))
        self._train(X, Y, inputs=X.shape[1])
        return self


class MLPRegressor(Network, Regressor):
    """Minimises the squared error of an identity output. y is (N,), or (N, D_L) for several outputs."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train `weights_` from a random start, by backpropagation on mini-batches of X and its numbers y."""
        X, y = as_matrix(self._note_columns(X)), as_numbers(y, "y")
        Y = np.column_stack([as_targets(column, len(X)) for column in np.atleast_2d(y.T)])  # (N, D_L)
        Y, mean, scale = self._scaled(Y)
        self._train(X, Y, inputs=X.shape[1])
        for weights in [self.weights_, *self.snapshots_]:  # make the last layer answer in the units of y
            weights[-1] = weights[-1] * scale[:, None]
            weights[-1][:, 0] += mean
        self.target_shape_ = y.shape[1:]
        return self

    def predict(self, X: ArrayLike) -> Array:
        return self.signals(X).reshape(-1, *self.target_shape_)
