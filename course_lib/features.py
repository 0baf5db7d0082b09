"""Features: new columns made from old ones."""

from copy import deepcopy
from itertools import combinations_with_replacement
from typing import Any, Self

import numpy as np

from .base import Model
from .inputs import Array, ArrayLike, as_labels, as_matrix, as_numbers, check_count, check_positive

ROUNDING = 1e-14  # numbers that differ by less than this share of their size differ only by rounding


def blocks(rows: Array, size: int) -> list[Array]:
    """`rows` cut into blocks of `size`. The last may be short."""
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def add_bias(X: ArrayLike) -> Array:
    """X (N, d) with a first column of ones, x₀ = 1: (N, d+1)."""
    X = as_matrix(X)
    return np.concatenate([np.ones((len(X), 1)), X], axis=1)


def standardise(X: Array, plus: float = 0.0) -> tuple[Array, Array, Array]:
    """Z = (X − mean) / scale, the mean, and the scale √(variance + plus), column by column."""
    Z = X - X[0]  # small differences gather less rounding than the values themselves
    Z, mean, variance = Z - Z.mean(axis=0), X[0] + Z.mean(axis=0), Z.var(axis=0)
    varies = np.sqrt(variance) > ROUNDING * abs(mean)  # scaling would make mere rounding look like a feature
    scale = np.where(varies, np.sqrt(variance + plus), 1.0)
    return Z / scale * varies, mean, scale  # a column that does not vary becomes exactly 0


def on_raw_features(theta: Array, mean: Array, scale: Array) -> Array:
    """Rewrite parameters (…, d+1) that expect (x − mean) / scale to give the same signal on x itself."""
    slopes = theta[..., 1:] / scale
    return np.concatenate([theta[..., :1] - (slopes * mean).sum(axis=-1, keepdims=True), slopes], axis=-1)


def _as_columns(x: ArrayLike, name: str = "X", columns: int | None = None) -> Array:
    x = as_numbers(x, name)
    return as_matrix(x[:, None] if x.ndim == 1 else x, name, columns)


def polynomial_terms(d: int, p: int) -> list[tuple[int, ...]]:
    """Which of d columns each term of degree 1…p multiplies: (0, 0, 1) is column 0 squared times column 1."""
    check_count(p, "The degree p")
    return [term for degree in range(1, p + 1) for term in combinations_with_replacement(range(d), degree)]


def polynomial_features(X: ArrayLike, p: int) -> Array:
    """Every product of 1…p columns of X, lowest degree first. X is (N, d), or (N,) for one variable.

    With p = 2, (a, b) becomes (a, b, a², ab, b²). There is no column of ones: models add their own bias.
    """
    X = _as_columns(X)
    return np.array([X[:, term].prod(axis=1) for term in polynomial_terms(X.shape[1], p)]).T


def gaussian_features(X: ArrayLike, centres: ArrayLike, width: float) -> Array:
    """One bump exp(−‖x − c‖² / 2·width²) for each centre c: (N, len(centres)). 1-D means one variable."""
    check_positive(width, "width")
    X = _as_columns(X)
    centres = _as_columns(centres, "centres", columns=X.shape[1])
    return np.column_stack([np.exp(-((X - c) ** 2).sum(axis=1) / (2 * width**2)) for c in centres])


def one_hot(labels: ArrayLike, categories: ArrayLike | None = None) -> Array:
    """A 0/1 column for each category (by default the distinct labels, sorted): (N, K).

    Pass the training set's categories when encoding a test set. A label not among them gets a row of zeros.
    """
    labels = as_labels(labels, name="labels")
    categories = np.unique(labels) if categories is None else as_labels(categories, name="categories")
    return (labels[:, None] == categories).astype(float)


class Standardizer(Model):
    """Gives each training column mean 0 and standard deviation 1. A constant column is only centred."""

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        """Learn `mean_` and `scale_`, each (d,), from the training set. y is ignored."""
        _, self.mean_, self.scale_ = standardise(as_matrix(self._note_columns(X)))
        return self

    def transform(self, X: ArrayLike) -> Array:
        centred = as_matrix(self._match_columns(X), columns=len(self.mean_)) - self.mean_
        centred[abs(centred) <= ROUNDING * abs(self.mean_)] = 0  # or the next step would see it as a feature
        return centred / self.scale_

    def fit_transform(self, X: ArrayLike, y: ArrayLike | None = None) -> Array:
        return self.fit(X, y).transform(X)


class PolynomialFeatures(Model):
    """`polynomial_features` as a step of a Pipeline."""

    def __init__(self, p: int) -> None:
        self.p = p

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        """Note the number of columns, in `variables_`. There is nothing else to learn."""
        self.variables_ = _as_columns(self._note_columns(X)).shape[1]
        return self

    def transform(self, X: ArrayLike) -> Array:
        return polynomial_features(_as_columns(self._match_columns(X), columns=self.variables_), self.p)


class Pipeline(Model):
    """Feature steps, then a model, used as one model: `Pipeline(Standardizer(), KNNClassifier(5))`.

    A step is a plain function of X or an object with `fit(X, y)` and `transform(X)`. It is fitted in place,
    only on the rows given to `fit`, so in cross-validation nothing leaks from the validation fold.
    """

    def __init__(self, *steps: Any) -> None:
        if not steps or not hasattr(steps[-1], "predict"):
            raise ValueError("A Pipeline ends with a model, as in Pipeline(Standardizer(), Ridge(0.1)).")
        for step in steps:
            if isinstance(step, type):
                raise ValueError(f"A step needs its brackets: {step.__name__}(), not {step.__name__}.")
        *self.steps, self.model = steps

    def __repr__(self) -> str:
        names = [getattr(step, "__name__", repr(step)) for step in [*self.steps, self.model]]
        return f"Pipeline({', '.join(names)})"

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit each step on the output of the one before, and the model on the last."""
        self._note_columns(X)
        for step in self.steps:
            X = step(X) if callable(step) else step.fit(X, y).transform(X)
        self.model.fit(X, y)
        return self

    def transform(self, X: ArrayLike) -> Array:
        """The features that the model sees."""
        features = self._match_columns(X)
        for step in self.steps:
            features = step(features) if callable(step) else step.transform(features)
        return np.asarray(features)

    def predict(self, X: ArrayLike) -> Array:
        return self.model.predict(self.transform(X))

    def predict_proba(self, X: ArrayLike) -> Array:
        return self.model.predict_proba(self.transform(X))

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        return self.model.score(self.transform(X), y)

    # To scikit-learn's tools, a Pipeline has the kind, the classes and the settings of its model.
    @property
    def classes_(self) -> Array:
        return self.model.classes_

    def __sklearn_tags__(self) -> Any:
        return self.model.__sklearn_tags__()

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return self.model.get_params()

    def set_params(self, **settings: Any) -> Self:
        self.model.set_params(**settings)
        return self

    def __sklearn_clone__(self) -> Self:
        return deepcopy(self)
