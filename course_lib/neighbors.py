"""k-nearest neighbours: predict from the k training examples closest to a query."""

from typing import Self

import numpy as np
import scipy
from numpy.typing import ArrayLike

from .base import Model
from .features import add_bias, centre
from .inputs import Array, as_classes, as_matrix, as_targets, check_count

TREE_MAX_FEATURES = 8  # with more features a k-d tree has to visit most rows anyway
BLOCK_SIZE = 2**22  # how many distances to hold in memory at once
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
    X = as_matrix(X)
    queries = as_matrix(queries, "queries", columns=X.shape[1])
    _check_k(k, len(X))
    if X.shape[1] <= TREE_MAX_FEATURES:
        # These settings build the tree quickly, which matters as it serves only this call.
        tree = scipy.spatial.KDTree(X, leafsize=32, compact_nodes=False, balanced_tree=False)
        _, rows = tree.query(queries, k)
        return np.reshape(rows, (len(queries), k))
    return _nearest_by_scanning(X, queries, k)


def _nearest_by_scanning(X: Array, queries: Array, k: int) -> Array:
    # ‖q − x‖² = ‖q‖² − 2 q·x + ‖x‖², and ‖q‖² is the same for every x, so ½‖x‖² − q·x ranks the rows.
    X, mean = centre(X)  # far from the origin, that difference would lose its digits
    examples = np.column_stack([np.einsum("ij,ij->i", X, X) / 2, X])
    queries = add_bias(mean - queries)
    block = max(1, BLOCK_SIZE // len(X))
    starts = range(0, len(queries), block)
    return np.vstack([_smallest(queries[start : start + block] @ examples.T, k) for start in starts])


def _smallest(table: Array, k: int) -> Array:
    """The columns of each row's k smallest entries, smallest first. Overwrites the table."""
    if k > MAX_PASSES:
        return table.argsort(axis=1)[:, :k].copy()  # a view would keep the whole sorted table in memory
    columns = np.empty((len(table), k), dtype=int)
    for j in range(k):  # find the smallest, cross it out, repeat
        columns[:, j] = table.argmin(axis=1)
        table[np.arange(len(table)), columns[:, j]] = np.inf
    return columns


def _check_k(k: int, rows: int) -> None:
    check_count(k, "k")
    if k > rows:
        raise ValueError(f"k={k} neighbours were asked for, but X has only {rows} rows. Choose k ≤ {rows}.")


class KNNClassifier(Model):
    """The k nearest examples vote. A tied vote goes to the smallest label."""

    def __init__(self, k: int = 5) -> None:
        self.k = k

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Remember the examples X (N, d) and their labels y (N,)."""
        X = as_matrix(X)
        _check_k(self.k, len(X))
        self.classes_, self.class_of_row_ = as_classes(y, len(X))
        self.X_ = X.copy()
        return self

    def predict_proba(self, X: ArrayLike) -> Array:
        """Each class's share of the vote, (N, K), in the order of `classes_`."""
        votes = self.class_of_row_[nearest(self.X_, X, self.k)]
        return np.column_stack([(votes == c).mean(axis=1) for c in range(len(self.classes_))])

    def predict(self, X: ArrayLike) -> Array:
        """The winning label for each row of X."""
        return np.asarray(self.classes_[self.predict_proba(X).argmax(axis=1)])


class KNNRegressor(Model):
    """Predicts the mean y of the k nearest examples."""

    def __init__(self, k: int = 5) -> None:
        self.k = k

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Remember the examples X (N, d) and their values y (N,)."""
        X = as_matrix(X)
        _check_k(self.k, len(X))
        self.X_, self.y_ = X.copy(), as_targets(y, len(X)).copy()
        return self

    def predict(self, X: ArrayLike) -> Array:
        """The neighbours' mean for each row of X."""
        return np.asarray(self.y_[nearest(self.X_, X, self.k)].mean(axis=1))
