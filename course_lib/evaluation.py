"""How good is a model? Splits of the data, measures of error, and baselines to beat."""

from copy import deepcopy

import numpy as np

from .activations import sigmoid, softmax
from .base import Model
from .inputs import Array, ArrayLike, Function, as_classes, as_labels, as_numbers, as_targets, check_count


def holdout(X: Array, y: ArrayLike, test_fraction: float = 0.25, seed: int = 0) -> tuple[Array, ...]:
    """Shuffle the rows and set some aside. Returns X_train, X_test, y_train, y_test."""
    X, y = np.asarray(X), as_labels(y, len(X))
    test_size = round(test_fraction * len(X))
    if not 0 < test_size < len(X):
        raise ValueError(f"test_fraction={test_fraction} of {len(X)} rows leaves one of the two sets empty.")
    test, train = np.split(np.random.default_rng(seed).permutation(len(X)), [test_size])
    return X[train], X[test], y[train], y[test]


def kfold(N: int, k: int = 5, seed: int = 0) -> list[tuple[Array, Array]]:
    """k pairs (train, validation) of row numbers. Each of the N rows is in exactly one validation set."""
    check_count(N, "The number of rows N")
    check_count(k, f"For {N} rows, the number of folds k", least=2, most=N)
    folds = np.array_split(np.random.default_rng(seed).permutation(N), k)
    return [(np.delete(np.arange(N), fold), np.sort(fold)) for fold in folds]


def cross_validate(model: Model, X: Array, y: Array, metric: Function, k: int = 5, seed: int = 0) -> Array:
    """`metric(y, ŷ)` on each of k folds, (k,), from a copy of the model fitted on the other folds."""
    X, y, scores = np.asarray(X), as_labels(y, len(X)), []
    for train, validation in kfold(len(X), k, seed):
        trained = deepcopy(model)
        trained.fit(X[train], y[train])
        scores.append(metric(y[validation], trained.predict(X[validation])))
    return np.array(scores)


def rms_error(y: ArrayLike, y_hat: ArrayLike) -> float:
    """E_RMS, the root of the mean squared error, in the units of y."""
    y = as_targets(y)
    return float(np.sqrt(np.mean((as_targets(y_hat, len(y), "y_hat") - y) ** 2)))


def encode_classes(y: ArrayLike, rows: int) -> tuple[Array, Array]:
    """The sorted classes, and the 0/1 targets Y: (N, 1) for two classes, one-hot (N, K) for more."""
    classes, index = as_classes(y, rows)
    if len(classes) < 2:
        raise ValueError(f"y holds only the class {classes[0]}. A classifier needs examples of two or more.")
    return classes, index[:, None].astype(float) if len(classes) == 2 else np.eye(len(classes))[index]


def cross_entropy(signals: Array, Y: Array, output: str) -> float:
    """The mean over rows of −log P(Y). It works from the signals (N, K), as P itself may round to 0."""
    if output == "sigmoid":  # −y log σ(a) − (1 − y) log(1 − σ(a)) = log(1 + eᵃ) − ya
        losses = np.logaddexp(0, signals) - Y * signals
    else:  # −log(eᵃ / Σeᵃ) = log Σeᵃ − a, for the true class
        shifted = signals - signals.max(axis=1, keepdims=True)
        losses = Y * (np.log(np.exp(shifted).sum(axis=1, keepdims=True)) - shifted)
    return float(losses.sum() / len(Y))


def _comparable(y: ArrayLike, y_hat: ArrayLike) -> tuple[Array, Array]:
    y = as_labels(y)
    y_hat = as_labels(y_hat, len(y), "y_hat")
    if isinstance(y[0], str) != isinstance(y_hat[0], str):
        raise ValueError("One of y and y_hat holds strings and the other numbers. Label both the same way.")
    return y, y_hat


def accuracy(y: ArrayLike, y_hat: ArrayLike) -> float:
    """The share of predictions that are right."""
    y, y_hat = _comparable(y, y_hat)
    return float(np.mean(y_hat == y))


def error_rate(y: ArrayLike, y_hat: ArrayLike) -> float:
    return 1 - accuracy(y, y_hat)


def confusion_matrix(y: ArrayLike, y_hat: ArrayLike) -> Array:
    """Entry [i, j] counts the examples of class i predicted as class j: (K, K), classes in sorted order."""
    y, y_hat = _comparable(y, y_hat)
    classes = np.union1d(y, y_hat)
    return np.array([[np.sum((y == i) & (y_hat == j)) for j in classes] for i in classes])


class Classifier(Model):
    """A model that predicts labels."""

    kind = "classifier"

    def predict(self, X: ArrayLike) -> Array:
        """The most probable class of each row of X. A tie goes to the smallest label."""
        return self.classes_[self.predict_proba(X).argmax(axis=1)]

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        return accuracy(y, self.predict(X))


class SignalClassifier(Classifier):
    """A model whose `signals(X)`, (N, 1) for two classes and else (N, K), stand for probabilities."""

    def predict_proba(self, X: ArrayLike) -> Array:
        """Each class's probability, (N, K), in the order of `classes_`. Note that 1 − σ(a) = σ(−a)."""
        a = self.signals(X)
        return sigmoid(np.hstack([-a, a])) if a.shape[1] == 1 else softmax(a)


class Regressor(Model):
    """A model that predicts numbers."""

    kind = "regressor"

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """R², as in scikit-learn: 1 for perfect predictions, and 0 for doing as well as the mean of y."""
        y, y_hat = as_numbers(y, "y"), self.predict(X)
        if y.shape != y_hat.shape or not np.ptp(y, axis=0).all():
            raise ValueError(f"R² needs a y that varies, shaped like the predictions: {y_hat.shape}.")
        return float(np.mean(1 - np.mean((y_hat - y) ** 2, axis=0) / y.var(axis=0)))


class MeanRegressor(Regressor):
    """The baseline for regression: ignores X and predicts the mean of the training y."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> "MeanRegressor":
        """Keep the mean of y in `mean_`."""
        self.mean_ = float(as_targets(y, np.shape(X)[0]).mean())
        return self

    def predict(self, X: ArrayLike) -> Array:
        return np.full(np.shape(X)[0], self.mean_)


class MajorityClassifier(Classifier):
    """The baseline for classification: ignores X and predicts the commonest training label."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> "MajorityClassifier":
        """Count the labels in y, and keep the commonest in `label_`."""
        self.classes_, index = as_classes(y, np.shape(X)[0])
        self.label_ = self.classes_[np.bincount(index).argmax()]
        return self

    def predict(self, X: ArrayLike) -> Array:
        return np.full(np.shape(X)[0], self.label_)
