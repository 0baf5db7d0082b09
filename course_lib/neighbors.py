"""k-nearest neighbours: predict from the k training examples closest to a query."""

import numpy as np
import scipy

from .evaluation import Classifier, Regressor
from .features import blocks
from .inputs import Array, ArrayLike, as_classes, as_matrix, as_targets, check_count


def pairwise_distances(A: ArrayLike, B: ArrayLike) -> Array:
    """The Euclidean distance from each row of A (n, d) to each row of B (m, d), as an (n, m) array."""
    A = as_matrix(A, "A")
    parts = blocks(as_matrix(B, "B", columns=A.shape[1]), 1 + 50_000 // A.shape[1])  # each fits in the cache
    # √Σ(a − b)² for every pair. SciPy adds up as it goes, where NumPy would hold all n·m·d differences.
    return np.hstack([scipy.spatial.distance.cdist(A, part) for part in parts])


def nearest(X: ArrayLike, queries: ArrayLike, k: int) -> Array:
    """The row numbers in X (N, d) of each query's k nearest examples: (len(queries), k).

    The nearest comes first. Of two examples at the same distance, the earlier row counts as nearer.
    """
    X = as_matrix(X)
    check_count(k, "k, the number of neighbours,", most=len(X))
    queries = as_matrix(queries, "queries", columns=X.shape[1])
    neighbours = np.zeros((len(queries), k), dtype=int)
    for block in blocks(np.arange(len(queries)), 32 + 50_000 // len(X)):  # all at once might fill the memory
        distances = pairwise_distances(queries[block], X)
        for j in range(k):  # take each query's nearest example, cross it out, and repeat
            neighbours[block, j] = closest = distances.argmin(axis=1)
            distances[np.arange(len(block)), closest] = np.inf
    return neighbours


class KNNClassifier(Classifier):
    """The k nearest examples vote. A tied vote goes to the smallest label."""

    def __init__(self, k: int = 5) -> None:
        self.k = k

    def fit(self, X: ArrayLike, y: ArrayLike) -> "KNNClassifier":
        """Store a copy of the examples and their classes. The work is left to `predict`."""
        self.X_ = as_matrix(self._note_columns(X)).copy()
        check_count(self.k, "k, the number of neighbours,", most=len(self.X_))
        self.classes_, self.class_of_row_ = as_classes(y, len(self.X_))
        return self

    def predict_proba(self, X: ArrayLike) -> Array:
        """Each class's share of the vote, (N, K), in the order of `classes_`."""
        votes = self.class_of_row_[nearest(self.X_, self._match_columns(X), self.k)]
        return np.column_stack([(votes == c).mean(axis=1) for c in range(len(self.classes_))])


class KNNRegressor(Regressor):
    """Predicts the mean y of the k nearest examples."""

    def __init__(self, k: int = 5) -> None:
        self.k = k

    def fit(self, X: ArrayLike, y: ArrayLike) -> "KNNRegressor":
        """Store a copy of the examples and their targets. The work is left to `predict`."""
        self.X_ = as_matrix(self._note_columns(X)).copy()
        check_count(self.k, "k, the number of neighbours,", most=len(self.X_))
        self.y_ = as_targets(y, len(self.X_)).copy()
        return self

    def predict(self, X: ArrayLike) -> Array:
        return self.y_[nearest(self.X_, self._match_columns(X), self.k)].mean(axis=1)
