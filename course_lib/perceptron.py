"""Training a single unit, one example at a time, in the order given. w is (d+1,), bias first."""

from typing import NamedTuple

import numpy as np

from .activations import sigmoid
from .base import warn
from .evaluation import Classifier, encode_classes
from .features import add_bias
from .inputs import Array, ArrayLike, Function, as_binary, as_matrix, as_shaped, check_count, check_positive
from .linear import LinearModel, linear

Start = ArrayLike | None  # the first w, or None for zeros


class Updates(NamedTuple):
    """Update t, made in epoch `epochs[t]` (from 0) on row `rows[t]`, took w from `path[t]` to `path[t+1]`."""

    path: Array
    rows: Array
    epochs: Array

    @property
    def w(self) -> Array:
        return self.path[-1]


def _learn(error: Function, labels: tuple[int, int], X: ArrayLike, y: ArrayLike, epochs: int, step: float,
           w: Start) -> Updates:  # fmt: skip
    """For each example, w ← w + η·error(w·x, y)·x. Stops early after an epoch with no error."""
    check_count(epochs, "epochs", least=0)
    check_positive(step, "step")
    X = add_bias(X)
    w = np.zeros(X.shape[1]) if w is None else as_shaped(w, "w", X[0].shape, "with the bias first")
    targets, path, rows, when = as_binary(y, labels, (len(X),)).tolist(), [w], [], []
    for epoch in range(epochs):
        for i, x in enumerate(X):
            amount = error(w.dot(x), targets[i])
            if amount != 0:
                w = w + step * amount * x
                path.append(w)
                rows.append(i)
                when.append(epoch)
        if not when or when[-1] < epoch:  # this epoch made no update
            break
    return Updates(np.array(path), np.array(rows, dtype=int), np.array(when, dtype=int))


def perceptron_rule(X: ArrayLike, y: ArrayLike, epochs: int, step: float = 1, w: Start = None) -> Updates:
    """Rosenblatt's rule for labels ±1: whenever y(w·x) ≤ 0, w ← w + ηyx. w starts at 0 unless given."""
    return _learn(lambda a, y: y if y * a <= 0 else 0, (-1, 1), X, y, epochs, step, w)


def perceptron_rule01(X: ArrayLike, y: ArrayLike, epochs: int, step: float = 1, w: Start = None) -> Updates:
    """Rosenblatt's rule for labels 0/1: w ← w + η(y − ŷ)x, where ŷ is 1 if w·x > 0 and else 0.

    It differs from the ±1 rule only on the line itself, where it leaves an example of class 0 alone.
    """
    return _learn(lambda a, y: y - (a > 0), (0, 1), X, y, epochs, step, w)


def sigmoid_rule(X: ArrayLike, y: ArrayLike, epochs: int, step: float = 1, w: Start = None) -> Updates:
    """Descent on ½(y − z)² for a unit z = σ(w·x) and labels 0/1: w ← w + η(y − z)z(1 − z)x."""
    return _learn(lambda a, y: (y - (z := sigmoid(a))) * z * (1 - z), (0, 1), X, y, epochs, step, w)


class Perceptron(Classifier, LinearModel):
    """One unit, with weights `theta_`. K > 2 classes get a unit each, and the strongest signal wins."""

    def __init__(self, epochs: int = 1000) -> None:
        self.epochs = epochs

    def fit(self, X: ArrayLike, y: ArrayLike) -> "Perceptron":
        """Run `perceptron_rule`, each class against the rest, until every example is on its right side."""
        check_count(self.epochs, "epochs")
        X = as_matrix(self._note_columns(X))
        self.classes_, Y = encode_classes(y, len(X))
        signs, W = 2 * Y - 1, np.zeros((Y.shape[1], X.shape[1] + 1))  # W has a row for each unit
        for _ in range(self.epochs):  # one at a time, as the path of all epochs might not fit in memory
            W = np.array([perceptron_rule(X, side, epochs=1, w=w).w for side, w in zip(signs.T, W)])
            self.converged_ = bool((signs * linear(W, X) > 0).all())
            if self.converged_:
                break
        else:
            warn(f"The perceptron still makes mistakes after {self.epochs} epochs. Either no line separates "
                 "the classes, or it needs standardised features or more epochs.")  # fmt: skip
        self.theta_ = W if len(W) > 1 else W[0]
        return self

    def predict(self, X: ArrayLike) -> Array:
        a = self.signals(X)
        return self.classes_[a.argmax(axis=1) if a.shape[1] > 1 else (a[:, 0] > 0).astype(int)]
