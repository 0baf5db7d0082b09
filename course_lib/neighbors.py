"""k-nearest neighbours: predict from the k training examples closest to a query."""

import numpy as np
import scipy

from .evaluation import Classifier, Regressor
from .features import ROUNDING, blocks
from .inputs import Array, ArrayLike, as_classes, as_matrix, as_targets, check_count

QUERIES_AT_ONCE = 32  # the distances for all queries together might not fit in memory


def pairwise_distances(A: ArrayLike, B: ArrayLike) -> Array:
    """The Euclidean distance from each row of A (n, d) to each row of B (m, d), as an (n, m) array."""
    A = as_matrix(A, "A")
    # √Σ(a − b)² for every pair. SciPy adds up as it goes, where NumPy would hold all n·m·d differences.
    return scipy.spatial.distance.cdist(A, as_matrix(B, "B", columns=A.shape[1]))


def _shortlist(X: Array, x_squared: Array, queries: Array, k: int) -> Array:
    """The numbers of the rows of X that could be among some query's k nearest. `x_squared` is each ‖x‖²."""
    # ‖x − q‖² = ‖x‖² − 2x·q + ‖q‖², and one matrix product gives every x·q, far faster than the distances.
    rough = -2 * queries @ X.T
    rough += x_squared  # ‖q‖² is left out: it is the same for every row
    # A row is too far if k others are nearer. In a long table, a sample of rows is enough to show that.
    sample = rough[:, :: 1 + len(X) // (4000 * k)]
    kth_nearest = np.partition(sample, k - 1)[:, [k - 1]]
    # The large terms cancel and leave rounding, so a row is out only if it loses by more than that.
    rounding = ROUNDING * X.shape[1] * (x_squared.max() + np.vecdot(queries, queries).max())
    too_far = rough > kth_nearest + rounding
    return np.flatnonzero(~too_far.all(axis=0))


def nearest(X: ArrayLike, queries: ArrayLike, k: int) -> Array:
    """The row numbers in X (N, d) of each query's k nearest examples: (len(queries), k).

    The nearest comes first. Of two examples at the same distance, the earlier row counts as nearer.
    """
    X = as_matrix(X)
    check_count(k, "k, the number of neighbours,", most=len(X))
    queries = as_matrix(queries, "queries", columns=X.shape[1])
    x_squared, neighbours = np.vecdot(X, X), np.zeros((len(queries), k), dtype=int)
    size = QUERIES_AT_ONCE + 50_000 // len(X)  # a short X leaves room for more
    for block, found in zip(blocks(queries, size), blocks(neighbours, size)):
        # Measure exactly only the rows that matter. In a short table, each row matters to some query.
        rows = _shortlist(X, x_squared, block, k) if len(X) > k * size else np.arange(len(X))
        distances = pairwise_distances(block, X[rows])
        for j in range(k):  # take each query's nearest example, cross it out, and repeat
            closest = distances.argmin(axis=1)
            found[:, j] = rows[closest]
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
