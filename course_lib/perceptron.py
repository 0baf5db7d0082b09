"""Training a single unit, one example at a time, in the order given. w is (d+1,), bias first."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from . import activations
from .base import warn
from .classification import decode_classes, encode_classes
from .features import add_bias
from .inputs import Array, as_targets, check_count, check_labels, check_positive
from .linear import LinearModel, linear

LOOK_AHEAD = 32  # how many rows one matrix product searches for the next mistake
Update = tuple[int, int, Array]  # the epoch, the row, and w after learning from that row


class Updates(NamedTuple):
    """Update t, made in epoch `epochs[t]` (from 0) on row `rows[t]`, took w from `path[t]` to `path[t+1]`."""

    path: Array
    rows: Array
    epochs: Array

    @property
    def w(self) -> Array:
        """The final weights."""
        return np.asarray(self.path[-1])


def _prepare(
    X: ArrayLike, y: ArrayLike, labels: tuple[int, int], epochs: int, step: float, w: ArrayLike | None
) -> tuple[Array, Array, Array]:
    check_count(epochs, "epochs", least=0)
    check_positive(step, "step")
    X = add_bias(X)
    y = as_targets(y, len(X))
    check_labels(y, labels)
    w = np.zeros(X.shape[1]) if w is None else as_targets(w, name="w")
    if len(w) != X.shape[1]:
        raise ValueError(f"w needs {X.shape[1]} weights, the bias and one per feature, not {len(w)}.")
    return X, y, w


def _record(start: Array, updates: Iterable[Update]) -> Updates:
    epochs, rows, path = zip((0, 0, start), *updates)
    return Updates(np.array(path), np.array(rows)[1:], np.array(epochs)[1:])


def _correct_mistakes(X: Array, y: Array, w: Array, epochs: int, step: float) -> Iterator[Update]:
    corrections = step * y[:, None] * X  # row i is a mistake when corrections[i]·w ≤ 0
    N, zero = len(X), np.array(0.0)  # NumPy would otherwise convert the 0 at every comparison
    for epoch in range(epochs):
        i, clean = 0, True
        while i < N:
            # w changes only at a mistake, so the rows up to the next one can be checked together.
            wrong = corrections[i : i + LOOK_AHEAD].dot(w) <= zero
            first = wrong.tobytes().find(True)  # the position of the first mistake, or −1
            if first >= 0:
                w, clean = w + corrections[i + first], False
                yield epoch, i + first, w
                i += first + 1
            else:
                i += LOOK_AHEAD
        if clean:
            return


def perceptron_rule(
    X: ArrayLike, y: ArrayLike, epochs: int, step: float = 1.0, w: ArrayLike | None = None
) -> Updates:
    """Rosenblatt's rule for labels ±1: whenever y(w·x) ≤ 0, w ← w + ηyx. w starts at 0 unless given."""
    X, y, w = _prepare(X, y, (-1, 1), epochs, step, w)
    return _record(w, _correct_mistakes(X, y, w, epochs, step))


def _follow_errors(
    error: Callable[[float, float], Array], X: Array, y: Array, w: Array, epochs: int, step: float
) -> Iterator[Update]:
    for epoch in range(epochs):
        for i, x in enumerate(X):
            if amount := error(w @ x, y[i]):
                w = w + step * amount * x
                yield epoch, i, w


def perceptron_rule01(
    X: ArrayLike, y: ArrayLike, epochs: int, step: float = 1.0, w: ArrayLike | None = None
) -> Updates:
    """Rosenblatt's rule for labels 0/1: w ← w + η(y − ŷ)x, where ŷ is 1 if w·x > 0 and else 0.

    It differs from the ±1 rule only on the line itself, where it leaves an example of class 0 alone.
    """
    X, y, w = _prepare(X, y, (0, 1), epochs, step, w)
    return _record(w, _follow_errors(lambda a, y: y - activations.step(a), X, y, w, epochs, step))


def sigmoid_rule(
    X: ArrayLike, y: ArrayLike, epochs: int, step: float = 1.0, w: ArrayLike | None = None
) -> Updates:
    """Descent on ½(y − z)² for a unit z = σ(w·x) and labels 0/1: w ← w + η(y − z)z(1 − z)x."""

    def error(a: float, y: float) -> Array:
        z = activations.sigmoid(a)
        return np.asarray((y - z) * z * (1 - z))

    X, y, w = _prepare(X, y, (0, 1), epochs, step, w)
    return _record(w, _follow_errors(error, X, y, w, epochs, step))


class Perceptron(LinearModel):
    """`perceptron_rule` on any labels, until an epoch has no mistake. Its weights w are in `theta_`.

    With K > 2 classes, K independent units each learn one class against the rest, and the strongest wins.
    """

    def __init__(self, epochs: int = 1000) -> None:
        self.epochs = epochs

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_count(self.epochs, "epochs")
        X = add_bias(X)
        self.classes_, Y = encode_classes(y, len(X))
        signs, start = 2 * Y - 1, np.zeros(X.shape[1])
        # A queue of length 1 keeps only the last update. There is one, as w = 0 gets the first row wrong.
        W = np.array([deque(_correct_mistakes(X, s, start, self.epochs, 1.0), 1)[0][2] for s in signs.T])
        self.theta_ = W if len(W) > 1 else W[0]
        self.converged_ = bool((signs * (X @ W.T) > 0).all())
        if not self.converged_:
            warn(
                f"The perceptron still makes mistakes after {self.epochs} epochs. Either no line separates "
                "the classes, or it needs standardised features or more epochs."
            )
        return self

    def predict(self, X: ArrayLike) -> Array:
        """The label for each row of X."""
        return decode_classes(self.classes_, linear(np.atleast_2d(self.theta_), X))
