"""Multilayer perceptrons: `network` and `training` behind `fit` and `predict`."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import KW_ONLY, dataclass
from inspect import getfullargspec
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .base import Model
from .classification import Classifier, encode_classes, output_for
from .features import Standardizer, on_raw_features
from .inputs import Array, as_matrix, as_numbers, as_targets, check_choice
from .network import backpropagate, forward, initial_weights
from .training import BatchObjective, train

TRAINING_SETTINGS = getfullargspec(train).kwonlyargs  # epochs, step and the rest, which `train` takes by name


@dataclass(repr=False, eq=False)
class Network(Model):
    """The settings of a trained network. `hidden` lists the hidden layers' sizes; see also `training.train`.

    With `standardize`, training sees standardised data, and the scaling is then folded into the weights:
    `weights_` always works on the data as you gave them. `losses_` holds each epoch's mean training loss.
    """

    hidden: Sequence[int] = (100,)
    _: KW_ONLY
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

    def __repr__(self) -> str:
        defaults = vars(type(self)())
        changed = [name for name in defaults if not np.array_equal(vars(self)[name], defaults[name])]
        shown = ", ".join(f"{name}={vars(self)[name]!r}" for name in changed)
        return f"{type(self).__name__}({shown})"

    def at_epoch(self, epoch: int) -> Self:
        """The model as it was after `epoch` epochs; 0 is before training."""
        if not 0 <= epoch < len(self.snapshots_):
            raise ValueError(
                f"No weights for epoch {epoch}: fit with snapshots=True, and ask for 0…{len(self.losses_)}."
            )
        earlier = copy(self)
        earlier.weights_ = self.snapshots_[epoch]
        return earlier

    def _last_signals(self, X: ArrayLike) -> Array:
        X = as_matrix(X, columns=self.weights_[0].shape[1] - 1)
        return forward(self.weights_, X, self.activation, "identity")

    def _initial_layers(self, inputs: int, outputs: int) -> list[Array]:
        check_choice(self.activation, "activation", ["relu", "tanh", "sigmoid", "identity"])
        return initial_weights([inputs, *np.atleast_1d(self.hidden), outputs], self.seed)

    def _scaling(self, values: Array) -> tuple[Array, Array]:
        """The mean to subtract from each column, and the scale to divide it by."""
        if not self.standardize:
            return np.zeros(values.shape[1]), np.ones(values.shape[1])
        scaler = Standardizer().fit(values)
        return scaler.mean_, scaler.scale_

    def _train(
        self,
        objective: BatchObjective,
        weights: list[Array],
        N: int,
        unscale: Callable[[list[Array]], list[Array]],
    ) -> None:
        settings = {name: getattr(self, name) for name in TRAINING_SETTINGS}
        weights, self.losses_, snapshots = train(objective, weights, N, **settings)
        self.weights_ = unscale(weights)
        self.snapshots_ = [unscale(snapshot) for snapshot in snapshots]

    def _fit_layers(self, X: Array, Y: Array, output: str) -> None:
        regression = output == "identity"
        loss = "squared" if regression else "cross_entropy"
        x_mean, x_scale = self._scaling(X)
        y_mean, y_scale = self._scaling(Y) if regression else (np.zeros(1), np.ones(1))
        X, Y = (X - x_mean) / x_scale, (Y - y_mean) / y_scale

        def objective(weights: list[Array], rows: Array) -> tuple[float, list[Array]]:
            return backpropagate(weights, X[rows], Y[rows], self.activation, output, loss)[:2]

        def unscale(weights: list[Array]) -> list[Array]:
            weights = [on_raw_features(weights[0], x_mean, x_scale), *weights[1:]]
            weights[-1] = weights[-1] * y_scale[:, None]
            weights[-1][:, 0] += y_mean
            return weights

        self._train(objective, self._initial_layers(X.shape[1], Y.shape[1]), len(X), unscale)


class MLPClassifier(Network, Classifier):
    """Minimises the cross-entropy of one sigmoid output (two classes) or a softmax output (more)."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X = as_matrix(X)
        self.classes_, Y = encode_classes(y, len(X))
        self._fit_layers(X, Y, output_for(Y))
        return self

    def signals(self, X: ArrayLike) -> Array:
        return self._last_signals(X)


class MLPRegressor(Network):
    """Minimises the squared error of an identity output. y is (N,), or (N, D_L) for several outputs."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = as_matrix(X), as_numbers(y, "y")
        columns = [as_targets(column, len(X)) for column in np.atleast_2d(y.T)]
        self._fit_layers(X, np.column_stack(columns), "identity")
        self.target_shape_ = y.shape[1:]
        return self

    def predict(self, X: ArrayLike) -> Array:
        """ŷ for each row of X, shaped like the y given to `fit`."""
        return self._last_signals(X).reshape(-1, *self.target_shape_)
