"""From signals to classes: one signal and the sigmoid for two classes, K and the softmax for K > 2."""

import numpy as np

from .activations import sigmoid, softmax
from .evaluation import Classifier
from .inputs import Array, ArrayLike, as_classes


def encode_classes(y: ArrayLike, rows: int) -> tuple[Array, Array]:
    """The sorted classes, and the 0/1 targets Y: (N, 1) for two classes, one-hot (N, K) for more."""
    classes, index = as_classes(y, rows)
    if len(classes) < 2:
        raise ValueError(f"y holds only the class {classes[0]}. A classifier needs examples of two or more.")
    Y = (index[:, None] == np.arange(len(classes))).astype(float)
    return classes, Y[:, 1:] if len(classes) == 2 else Y


def cross_entropy(signals: Array, Y: Array, output: str) -> float:
    """The mean over rows of −log P(Y). It works from the signals (N, K), as P itself may round to 0."""
    if output == "sigmoid":  # −y log σ(a) − (1 − y) log(1 − σ(a)) = log(1 + eᵃ) − ya
        losses = np.logaddexp(0, signals) - Y * signals
    else:  # −log(eᵃ / Σeᵃ) = log Σeᵃ − a, for the true class
        shifted = signals - signals.max(axis=1, keepdims=True)
        losses = Y * (np.log(np.exp(shifted).sum(axis=1, keepdims=True)) - shifted)
    return float(losses.sum() / len(Y))


class SignalClassifier(Classifier):
    """A model whose `signals(X)`, (N, 1) for two classes and else (N, K), stand for probabilities."""

    def predict_proba(self, X: ArrayLike) -> Array:
        """Each class's probability, (N, K), in the order of `classes_`. Note that 1 − σ(a) = σ(−a)."""
        a = self.signals(X)
        return sigmoid(np.hstack([-a, a])) if a.shape[1] == 1 else softmax(a)
