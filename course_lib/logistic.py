"""Logistic regression: P(y = 1 | x) = σ(θ·x) for two classes, and the softmax of K such signals for more."""

import numpy as np
import scipy
from threadpoolctl import threadpool_limits

from .activations import sigmoid, softmax
from .base import warn
from .descent import Descent, backtrack, descend, newton
from .evaluation import SignalClassifier, cross_entropy, encode_classes
from .features import add_bias, on_raw_features, standardise
from .inputs import Array, ArrayLike, Function, as_binary, as_matrix, as_shaped, check_choice, check_positive
from .linear import LinearModel, linear
from .regularization import l1_minimum, soft_threshold


def logistic_loss(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> float:
    """J(θ), the mean negative log-likelihood of labels y in {0, 1}. θ is (d+1,)."""
    a = linear(theta, X)
    return cross_entropy(a, as_binary(y, (0, 1), a.shape), "sigmoid")


def logistic_gradient(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Array:
    """∇J(θ), the mean of (σ(θ·x) − y)x: (d+1,)."""
    p = sigmoid(linear(theta, X))
    errors = p - as_binary(y, (0, 1), p.shape)
    return np.append(errors.sum(), errors @ np.asarray(X, dtype=float)) / len(p)  # x₀ = 1, then the rest


def logistic_hessian(theta: ArrayLike, X: ArrayLike) -> Array:
    """The second derivatives of J, the mean of p(1 − p)xxᵀ with p = σ(θ·x): (d+1, d+1)."""
    p, X = sigmoid(linear(theta, X)), add_bias(X)
    return (p * (1 - p) * X.T) @ X / len(X)


def softmax_loss(theta: ArrayLike, X: ArrayLike, Y: ArrayLike) -> float:
    """J(θ) for K classes. θ is (K, d+1), one row per class, and Y is one-hot, (N, K)."""
    a = linear(as_matrix(theta, "theta"), X)
    return cross_entropy(a, as_shaped(Y, "Y", a.shape, "as one_hot(y) has"), "softmax")


def softmax_gradient(theta: ArrayLike, X: ArrayLike, Y: ArrayLike) -> Array:
    """∇J(θ), whose row c is the mean of (P(c | x) − y_c)x: (K, d+1)."""
    p = softmax(linear(as_matrix(theta, "theta"), X))
    errors = p - as_shaped(Y, "Y", p.shape, "as one_hot(y) has")
    return np.column_stack([errors.sum(axis=0), errors.T @ np.asarray(X, dtype=float)]) / len(p)


def softmax_hessian(theta: ArrayLike, X: ArrayLike) -> Array:
    """K × K blocks. Block (c, e) is the mean of p_c(1 − p_e)xxᵀ if c = e, and of −p_c·p_e·xxᵀ if not."""
    p, X = softmax(linear(theta, X)).T, add_bias(X)
    classes = range(len(p))
    return np.block([[(p[c] * ((c == e) - p[e]) * X.T) @ X for e in classes] for c in classes]) / len(X)


class LogisticRegression(SignalClassifier, LinearModel):
    """Minimises the mean negative log-likelihood, plus λΣθⱼ² (penalty="l2") or λΣ|θⱼ| (penalty="l1").

    `theta_` is (d+1,) for two classes, where σ(θ·x) is the probability of `classes_[1]`, else (K, d+1).
    If λ = 0 and a plane separates the classes, no θ is best: the fit stops at a long one that does so.
    """

    def __init__(self, lam: float = 0.0, penalty: str = "l2", tol: float = 1e-10, max_steps: int = 2000):
        self.lam, self.penalty, self.tol, self.max_steps = lam, penalty, tol, max_steps

    def fit(self, X: ArrayLike, y: ArrayLike) -> "LogisticRegression":
        """Standardise X, run Newton's method from θ = 0 until the slope is below `tol`, and keep `theta_`."""
        check_positive(self.lam, "lam", or_zero=True)
        check_choice(self.penalty, "penalty", ["l2", "l1"])
        check_positive(self.tol, "tol")
        l1, l2 = (self.lam, 0.0) if self.penalty == "l1" else (0.0, self.lam)
        # Search on scaled features, where the bowl is rounder. Along θⱼ it curves by about var(xⱼ)/4 + 2λ,
        # so dividing xⱼ by √(var(xⱼ) + 8λ) makes it curve equally in all of them.
        Z, mean, scale = standardise(as_matrix(self._note_columns(X)), plus=8 * l2)
        self.classes_, Y = encode_classes(y, len(Z))
        raw = np.append(0, 1 / scale)  # the penalty is on the raw weights, θⱼ / scaleⱼ, and spares the bias
        search = self._search(Z, Y, l1 * raw, l2 * raw**2)
        if search.status != "converged":
            warn(f"Logistic regression did not converge in {self.max_steps} steps. Raise lam or max_steps.")
        self.theta_ = on_raw_features(search.theta, mean, scale)
        if len(self.classes_) > 2:  # the softmax ignores a shift common to all biases, so make them sum to 0
            self.theta_[:, 0] -= self.theta_[:, 0].mean()
        return self

    def _search(self, X: Array, Y: Array, l1: Array, l2: Array) -> Descent:
        """Minimise the loss + Σ l2ⱼθⱼ² + Σ l1ⱼ|θⱼ|, starting from θ = 0."""
        two = len(self.classes_) == 2
        loss = logistic_loss if two else softmax_loss
        gradient = logistic_gradient if two else softmax_gradient
        hessian = logistic_hessian if two else softmax_hessian
        y = Y[:, 0] if two else Y
        start = np.zeros(X.shape[1] + 1) if two else np.zeros((len(self.classes_), X.shape[1] + 1))
        l1, l2 = np.broadcast_to(l1, start.shape), np.broadcast_to(l2, start.shape)  # one for each entry of θ

        def J(theta: Array) -> float:
            return loss(theta, X, y) + (l2 * theta**2).sum()

        def g(theta: Array) -> Array:
            return gradient(theta, X, y) + 2 * l2 * theta

        def H(theta: Array) -> Array:
            return hessian(theta, X) + np.diag(2 * l2.ravel())

        if start.size > 100:  # the Hessian has the square of that many entries
            return quasi_newton(J, g, l1, self.max_steps, self.tol)
        if l1.any():
            return newton_l1(J, g, H, start, l1, self.max_steps, self.tol)
        return newton(g, H, start, self.max_steps, self.tol, quiet=True, J=J)


# The rest goes past the lessons: searches for an L1 penalty's corners, and for very many parameters.
def newton_l1(J: Function, gradient: Function, hessian: Function, theta: Array, lam: Array, max_steps: int,
              tol: float) -> Descent:  # fmt: skip
    """Newton's method on J + Σλⱼ|θⱼ|: each step jumps to the minimum of the parabola plus the penalty."""

    def update(theta: Array, _slope: Array) -> Array:
        goal = l1_minimum(theta.ravel(), gradient(theta).ravel(), hessian(theta), lam.ravel())
        return backtrack(lambda t: J(t) + (lam * abs(t)).sum(), theta, goal.reshape(theta.shape) - theta)

    # A corner has no slope, so the search ends when a soft-thresholding step would leave θ where it is.
    return descend(update, lambda t: t - soft_threshold(t - gradient(t), lam), theta, max_steps, tol, True)


def quasi_newton(J: Function, gradient: Function, lam: Array, max_steps: int, tol: float) -> Descent:
    """J + Σλⱼ|θⱼ| from θ = 0, by SciPy's L-BFGS: Newton's method with H guessed from recent gradients."""

    def value_and_gradient(parts: Array) -> tuple[float, Array]:  # θ is u − v, as in l1_minimum
        u, v = parts.reshape(2, *lam.shape)
        g = gradient(u - v)
        return J(u - v) + (lam * (u + v)).sum(), np.append(lam + g, lam - g)

    bounds = scipy.optimize.Bounds(0) if lam.any() else None  # u, v ≥ 0
    settings = {"method": "L-BFGS-B", "jac": True, "options": {"gtol": tol, "ftol": 0, "maxiter": max_steps}}
    with threadpool_limits(1):  # NumPy and SciPy each have threads, which would fight over the cores
        end = scipy.optimize.minimize(value_and_gradient, np.zeros(2 * lam.size), bounds=bounds, **settings)
    u, v = end.x.reshape(2, *lam.shape)
    return Descent(np.array([u - v]), "out of steps" if end.status == 1 else "converged")
