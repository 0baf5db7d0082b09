"""Logistic regression: P(y = 1 | x) = σ(θ·x) for two classes, and the softmax of K such signals for more."""

from collections.abc import Callable
from itertools import combinations
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .activations import ACTIVATIONS, sigmoid, softmax
from .base import warn
from .classification import Classifier, cross_entropy, encode_classes, output_for
from .features import add_bias, centre, on_raw_features
from .inputs import Array, as_matrix, as_targets, check_choice, check_count, check_labels, check_positive
from .linear import LinearModel, linear
from .solvers import Solution, minimize_lbfgs, minimize_newton

MANY_ROWS = 20_000  # above this, start from a fit to a sample
# With more parameters than this, Newton's method costs more than the steps it saves.
NEWTON_LIMIT, NEWTON_LIMIT_L1 = 1000, 400
WIDE = 20  # with more parameters than this, the choice among separating planes matters
ROWS_AT_ONCE = 1000  # a block this size stays in the processor's cache


def _binary_signals(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    a = linear(as_targets(theta, name="theta"), X)
    y = as_targets(y, len(a))
    check_labels(y, (0, 1))
    return a, y


def logistic_loss(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> float:
    """J(θ), the mean negative log-likelihood of labels y in {0, 1}. θ is (d+1,)."""
    return cross_entropy(*_binary_signals(theta, X, y), "sigmoid")


def logistic_gradient(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Array:
    """∇J(θ), the mean of (σ(θ·x) − y)x: (d+1,)."""
    a, y = _binary_signals(theta, X, y)
    return np.asarray(add_bias(X).T @ (sigmoid(a) - y) / len(y))


def logistic_hessian(theta: ArrayLike, X: ArrayLike) -> Array:
    """The second derivatives of J, the mean of p(1 − p)xxᵀ with p = σ(θ·x): (d+1, d+1)."""
    return _hessian(sigmoid(linear(theta, X))[:, None], add_bias(X))


def _softmax_signals(theta: ArrayLike, X: ArrayLike, Y: ArrayLike) -> tuple[Array, Array]:
    a = linear(as_matrix(theta, "theta"), X)
    if np.shape(Y) != a.shape:
        raise ValueError(f"Y must be one-hot, of shape {a.shape}, not {np.shape(Y)}. Use one_hot(y).")
    return a, as_matrix(Y, "Y")


def softmax_loss(theta: ArrayLike, X: ArrayLike, Y: ArrayLike) -> float:
    """J(θ) for K classes. θ is (K, d+1), one row per class, and Y is one-hot, (N, K)."""
    return cross_entropy(*_softmax_signals(theta, X, Y), "softmax")


def softmax_gradient(theta: ArrayLike, X: ArrayLike, Y: ArrayLike) -> Array:
    """∇J(θ), whose row c is the mean of (P(c | x) − y_c)x: (K, d+1)."""
    a, Y = _softmax_signals(theta, X, Y)
    return np.asarray((softmax(a) - Y).T @ add_bias(X) / len(Y))


def _hessian(P: Array, X: Array) -> Array:
    """From probabilities P (N, K) and X with its ones. Block (c, e) is the mean of p_c([c = e] − p_e)xxᵀ."""
    (N, K), size = P.shape, X.shape[1]

    def mean_outer(weights: Array) -> Array:
        total, roots = np.zeros((size, size)), np.sqrt(weights / N)[:, None]
        for i in range(0, N, ROWS_AT_ONCE):
            block = X[i : i + ROWS_AT_ONCE] * roots[i : i + ROWS_AT_ONCE]
            total += block.T.dot(block)
        return total

    if K == 1:
        return mean_outer(P[:, 0] * (1 - P[:, 0]))
    H = np.zeros((K, size, K, size))
    for c, e in combinations(range(K), 2):  # 1 − p_c is the sum of the other p_e, so pairs give every block
        block = mean_outer(P[:, c] * P[:, e])
        H[c, :, e] = H[e, :, c] = -block
        H[c, :, c] += block
        H[e, :, e] += block
    return H.reshape(K * size, K * size)


def _minimize(X: Array, Y: Array, l1: Array, l2: Array, tol: float, max_steps: int) -> Solution:
    """The θ, its K rows joined, that minimises J(θ) + Σ l1ⱼ|θⱼ| + Σ l2ⱼθⱼ², and whether it was reached.

    Here X includes its column of ones.
    """
    (N, K), output = Y.shape, output_for(Y)
    theta = np.zeros(K * X.shape[1])
    if N > MANY_ROWS:
        # A tenth of the rows gives a cheap first guess. The small penalty keeps it moderate if they happen
        # to be separable.
        theta = _minimize(X[::10].copy(), Y[::10], l1, l2 + 1 / N, 1e-3, max_steps)[0]
    l1, l2 = np.concatenate([l1] * K), np.concatenate([l2] * K)
    probabilities, curvature = ACTIVATIONS[output].f, 2 * l2

    def objective(theta: Array) -> tuple[Array, Callable[[], float], Callable[[], Array]]:
        a = theta.reshape(K, -1).dot(X.T).T
        P = probabilities(a)
        return (
            (P - Y).T.dot(X).ravel() / N + curvature * theta,
            lambda: cross_entropy(a, Y, output) + l2.dot(theta**2),
            lambda: _hessian(P, X) + np.diag(curvature),
        )

    if len(theta) > (NEWTON_LIMIT_L1 if l1.any() else NEWTON_LIMIT):
        return minimize_lbfgs(objective, theta, l1, tol, max_steps)
    if len(theta) > max(WIDE, N / 10) and not (l1.any() or l2.any()):
        # So many features often separate the classes, in many ways. Newton's method would pick a plane that
        # leans on rare features and predicts badly; following the gradient picks a better one.
        theta = minimize_lbfgs(objective, theta, l1, tol, min(max_steps, 500))[0]
        if ((probabilities(X @ theta.reshape(K, -1).T) > 0.5) == Y).all():
            return theta, True
    return minimize_newton(objective, theta, l1, tol, max_steps)


class LogisticRegression(Classifier, LinearModel):
    """Minimises the mean negative log-likelihood, plus λΣθⱼ² (penalty="l2") or λΣ|θⱼ| (penalty="l1").

    `theta_` is (d+1,) for two classes, where σ(θ·x) is the probability of `classes_[1]`, else (K, d+1).
    The fit stops when no slope of the objective exceeds `tol`. If λ = 0 and a plane separates the classes,
    a longer θ is always better; the fit then stops at a long, finite θ that separates them.
    """

    def __init__(
        self, lam: float = 0.0, penalty: str = "l2", tol: float = 1e-10, max_steps: int = 2000
    ) -> None:
        self.lam, self.penalty, self.tol, self.max_steps = lam, penalty, tol, max_steps

    def __repr__(self) -> str:
        return f"LogisticRegression(lam={self.lam}, penalty={self.penalty!r})"

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_positive(self.lam, "lam", or_zero=True)
        check_choice(self.penalty, "penalty", ["l2", "l1"])
        check_positive(self.tol, "tol")
        check_count(self.max_steps, "max_steps")
        X, mean = centre(as_matrix(X))
        self.classes_, Y = encode_classes(y, len(X))
        l1, l2 = (self.lam, 0.0) if self.penalty == "l1" else (0.0, self.lam)
        # Solve in units where J curves about equally along every θⱼ. Rescaling the penalty to match
        # keeps the answer the same.
        curvature = np.einsum("ij,ij->j", X, X) / len(X) + 8 * l2
        scale = np.sqrt(np.where(curvature > 0, curvature, 1.0))
        X /= scale
        penalised = np.concatenate([[0.0], 1 / scale])
        theta, done = _minimize(add_bias(X), Y, l1 * penalised, l2 * penalised**2, self.tol, self.max_steps)
        if not done:
            warn(f"Logistic regression did not converge in {self.max_steps} steps. Raise lam or max_steps.")
        theta = on_raw_features(theta.reshape(Y.shape[1], -1), mean, scale)
        if len(theta) > 1:  # the softmax ignores a shift common to all classes; choose the one that sums to 0
            unpenalised = slice(None) if self.lam == 0 else slice(1)
            theta[:, unpenalised] -= theta[:, unpenalised].mean(axis=0)
        self.theta_ = theta if len(theta) > 1 else theta[0]
        return self

    def signals(self, X: ArrayLike) -> Array:
        return linear(np.atleast_2d(self.theta_), X)
