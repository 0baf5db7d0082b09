"""k-nearest neighbours: predict from the k training examples closest to a query."""

from typing import Self

import numpy as np
import scipy
from numpy.typing import ArrayLike

from .base import Model
from .features import add_bias, centre
from .inputs import Array, as_classes, as_matrix, as_targets, check_count

TREE_MAX_FEATURES = 8  # with more features a k-d tree has to visit most rows anyway
QUERIES_AT_ONCE, ROWS_AT_ONCE = 250, 4000  # a table that stays in the cache; powers of 2 would slow it
MAX_PASSES = 50  # for a larger k, one sort is quicker than k searches


def pairwise_distances(A: ArrayLike, B: ArrayLike) -> Array:
    """The Euclidean distance from each row of A (n, d) to each row of B (m, d), as an (n, m) array."""
    A = as_matrix(A, "A")
    return np.asarray(scipy.spatial.distance.cdist(A, as_matrix(B, "B", columns=A.shape[1])))


def nearest(X: ArrayLike, queries: ArrayLike, k: int) -> Array:
    """The row numbers in X (N, d) of each query's k nearest examples, nearest first: (len(queries), k).

    This is `pairwise_distances(queries, X).argsort(axis=1)[:, :k]` without the full table of distances.
    Among examples at the same distance the choice is arbitrary, but the same on every run.
    """
    X = _as_examples(X, k)
    queries = as_matrix(queries, "queries", columns=X.shape[1])
    if X.shape[1] <= TREE_MAX_FEATURES:
        # These settings build the tree quickly, which matters as it serves only this call.
        tree = scipy.spatial.KDTree(X, leafsize=32, compact_nodes=False, balanced_tree=False)
        return np.reshape(tree.query(queries, k)[1], (len(queries), k))
    # ‖q − x‖² = ‖q‖² − 2 q·x + ‖x‖², and ‖q‖² is the same for every x, so ½‖x‖² − q·x ranks the rows.
    X, mean = centre(X)  # far from the origin, that difference would lose its digits
    examples = np.column_stack([np.einsum("ij,ij->i", X, X) / 2, X])
    batches = (queries[i : i + QUERIES_AT_ONCE] for i in range(0, len(queries), QUERIES_AT_ONCE))
    return np.concatenate([_scan(examples, add_bias(mean - batch), k) for batch in batches])


def _scan(examples: Array, queries: Array, k: int) -> Array:
    """A tournament: the k nearest of each block of examples go through to a final."""
    rows, scores = [], []
    for start in range(0, len(examples), ROWS_AT_ONCE):
        columns, values = _smallest(queries @ examples[start : start + ROWS_AT_ONCE].T, k)
        rows.append(start + columns)
        scores.append(values)
    if len(rows) == 1:
        return rows[0]
    return np.take_along_axis(np.hstack(rows), _smallest(np.hstack(scores), k)[0], axis=1)


def _smallest(table: Array, k: int) -> tuple[Array, Array]:
    """The columns and values of each row's k smallest entries, smallest first. Overwrites the table."""
    if k > min(MAX_PASSES, table.shape[1]):
        columns = table.argsort(axis=1)[:, :k].copy()  # a view would keep the whole sorted table in memory
        return columns, np.take_along_axis(table, columns, axis=1)
    every_row = np.arange(len(table))
    columns, values = np.empty((len(table), k), dtype=int), np.empty((len(table), k))
    for j in range(k):  # find the smallest, cross it out, repeat
        columns[:, j] = best = table.argmin(axis=1)
        values[:, j], table[every_row, best] = table[every_row, best], np.inf
    return columns, values


def _as_examples(X: ArrayLike, k: int) -> Array:
    X = as_matrix(X)
    check_count(k, "k")
    if k > (N := len(X)):
        raise ValueError(f"k={k} neighbours were asked for, but X has only {N} rows. Choose k ≤ {N}.")
    return X


class KNNClassifier(Model):
    """The k nearest examples vote. A tied vote goes to the smallest label."""

    def __init__(self, k: int = 5) -> None:
        self.k = k

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Remember the examples X (N, d) and their labels y (N,)."""
        X = _as_examples(X, self.k)
        self.classes_, self.class_of_row_ = as_classes(y, len(X))
        self.X_ = X.copy()
        return self

    def predict_proba(self, X: ArrayLike) -> Array:
        """Each class's share of the vote, (N, K), in the order of `classes_`."""
        votes = self.class_of_row_[nearest(self.X_, X, self.k)]
        return np.column_stack([(votes == c).sum(axis=1) / self.k for c in range(len(self.classes_))])

    def predict(self, X: ArrayLike) -> Array:
        """The winning label for each row of X."""
        return np.asarray(self.classes_[self.predict_proba(X).argmax(axis=1)])


class KNNRegressor(Model):
    """Predicts the mean y of the k nearest examples."""

    def __init__(self, k: int = 5) -> None:
        self.k = k

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Remember the examples X (N, d) and their values y (N,)."""
        X = _as_examples(X, self.k)
        self.X_, self.y_ = X.copy(), as_targets(y, len(X)).copy()
        return self

    def predict(self, X: ArrayLike) -> Array:
        """The neighbours' mean for each row of X."""
        return np.asarray(self.y_[nearest(self.X_, X, self.k)].mean(axis=1))
