"""Logistic regression against scikit-learn, finite differences and awkward data."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model, metrics

from course_lib import ConvergenceWarning, LogisticRegression
from course_lib.activations import sigmoid, softmax
from course_lib.calculus import check_gradient, numerical_gradient
from course_lib.datasets import FASHION_CLASSES, load_fashion
from course_lib.features import one_hot, polynomial_features
from course_lib.linear import linear
from course_lib.logistic import (
    logistic_gradient,
    logistic_hessian,
    logistic_loss,
    softmax_gradient,
    softmax_hessian,
    softmax_loss,
)

pytestmark = pytest.mark.filterwarnings("error::course_lib.ConvergenceWarning", "error::RuntimeWarning")


def overlapping_classes(K, N=120, d=4, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(N, d)) * rng.uniform(0.5, 2, d) + 0.3
    return X, (X @ rng.normal(size=(d, K)) / d**0.5 + rng.gumbel(size=(N, K))).argmax(axis=1)


def assert_matches(model, peer, X, y):
    model.fit(X, y), peer.fit(X, y)
    assert_allclose(np.atleast_2d(model.coef_), peer.coef_, atol=1e-6, rtol=0)
    assert_allclose(model.intercept_, peer.intercept_, atol=1e-6, rtol=0)
    assert_allclose(model.predict_proba(X), peer.predict_proba(X), atol=1e-6, rtol=0)
    assert ((model.coef_ == 0) == (peer.coef_ == 0)).all()


# The last shapes have many rows, few rows a parameter, and too many parameters for Newton's method.
@pytest.mark.parametrize(
    ("K", "N", "d", "lam"),
    [(K, 120, 4, lam) for K in (2, 3, 4) for lam in (0, 1e-3, 1)]
    + [(3, 25_000, 3, 0), (2, 200, 25, 0), (3, 100, 350, 0.01), (2, 800, 110, 0), (4, 300, 30, 1e-3)],
)
def test_l2_agrees_with_scikit_learn(K, N, d, lam):
    peer = linear_model.LogisticRegression(
        C=1 / (2 * N * lam) if lam else np.inf, solver="newton-cg", tol=1e-11
    )
    assert_matches(LogisticRegression(lam), peer, *overlapping_classes(K, N, d))


@pytest.mark.parametrize(
    ("K", "d", "lam"), [(2, 4, 0.001), (2, 8, 0.05), (3, 4, 0.001), (3, 8, 0.03), (3, 140, 0.05)]
)
def test_l1_agrees_with_scikit_learn(K, d, lam):
    peer = linear_model.LogisticRegression(C=1 / (120 * lam), l1_ratio=1, solver="saga", tol=1e-11)
    peer.set_params(max_iter=100_000, random_state=0)
    assert_matches(LogisticRegression(lam, "l1"), peer, *overlapping_classes(K, d=d))


@pytest.mark.parametrize("lam", [1e-6, 1e-3])
def test_l1_is_optimal_on_degree_nine_features(lam):
    X, y = overlapping_classes(2, d=2)
    X = polynomial_features(X / 3, 9)
    model = LogisticRegression(lam, "l1").fit(X, y)
    slopes, used = logistic_gradient(model.theta_, X, y)[1:], model.coef_ != 0
    assert_allclose(slopes[used], -lam * np.sign(model.coef_[used]), rtol=1e-2)
    assert (abs(slopes[~used]) <= lam).all()


@pytest.mark.parametrize("N", [120, 2100])
def test_binary_loss_and_derivatives(N):
    X, y = overlapping_classes(2, N)
    theta = np.linspace(-1, 1, 5)
    assert logistic_loss(theta, X, y) == pytest.approx(metrics.log_loss(y, sigmoid(linear(theta, X))))
    assert (
        check_gradient(lambda t: logistic_loss(t, X, y), lambda t: logistic_gradient(t, X, y), theta) < 1e-8
    )
    row = numerical_gradient(lambda t: logistic_gradient(t, X, y)[1], theta)
    assert_allclose(logistic_hessian(theta, X)[1], row, atol=1e-8)


def test_softmax_loss_and_gradient():
    X, y = overlapping_classes(3)
    Y, theta = one_hot(y), np.random.default_rng(0).normal(size=(3, 5))
    assert softmax_loss(theta, X, Y) == pytest.approx(metrics.log_loss(y, softmax(linear(theta, X))))
    assert check_gradient(lambda t: softmax_loss(t, X, Y), lambda t: softmax_gradient(t, X, Y), theta) < 1e-8
    row = numerical_gradient(lambda t: softmax_gradient(t, X, Y)[1, 2], theta)
    assert_allclose(softmax_hessian(theta, X)[7], row.ravel(), atol=1e-8)


def test_huge_signals_stay_finite():
    assert sigmoid([-1000, 0, 1000]).tolist() == [0, 0.5, 1]
    assert softmax([[1000, 0, 1000]]).tolist() == [[0.5, 0, 0.5]]
    assert logistic_loss([0, 1000], [[1]], [0]) == 1000
    assert softmax_loss([[0, 1000], [0, 0]], [[1]], [[0, 1]]) == 1000


@pytest.mark.parametrize("K", [2, 3])
@pytest.mark.parametrize("N", [12, 24_000])
def test_separable_classes_are_separated_by_finite_weights(K, N):
    X = np.linspace(0, K, N, endpoint=False)[:, None]
    y = X[:, 0].astype(int)
    model = LogisticRegression().fit(X, y)
    assert np.isfinite(model.theta_).all()
    assert (model.predict(X) == y).all()


@pytest.mark.parametrize("tol", [1e-4, 1e-10])
def test_the_plane_chosen_for_separable_pixels_predicts_as_well_as_scikit_learns(tol):
    images, labels = load_fashion()
    shoes = np.isin(labels, [FASHION_CLASSES.index("sandal"), FASHION_CLASSES.index("sneaker")])
    X, y = images[shoes].reshape(-1, 784) / 255, labels[shoes]
    model = LogisticRegression(tol=tol).fit(X[:600], y[:600])
    peer = linear_model.LogisticRegression(C=np.inf).fit(X[:600], y[:600])
    assert (model.predict(X[:600]) == y[:600]).all()
    assert (model.predict(X[600:]) == y[600:]).mean() > peer.score(X[600:], y[600:]) - 0.02


@pytest.mark.parametrize("model", [LogisticRegression(), LogisticRegression(0.01, "l1")], ids=repr)
@pytest.mark.parametrize("K", [2, 3])
def test_offsets_spare_columns_and_row_order_change_no_probability(model, K):
    X, y = overlapping_classes(K)
    expected = model.fit(X, y).predict_proba(X)
    for changed in (X + 1e8, np.hstack([X, X]), np.column_stack([X, np.full(len(X), 0.1)])):
        assert_allclose(model.fit(changed, y).predict_proba(changed), expected, atol=1e-6)
    assert_allclose(model.fit(X[::-1], y[::-1]).predict_proba(X), expected, atol=1e-8)


@pytest.mark.parametrize("d", [4, 1000])
def test_running_out_of_steps_is_reported(d):
    with pytest.warns(ConvergenceWarning, match="did not converge in 1 steps"):
        LogisticRegression(0.01, max_steps=1).fit(*overlapping_classes(2, d=d))
