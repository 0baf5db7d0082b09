"""Least squares, ridge and the lasso, against scikit-learn and exact arithmetic."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model

from course_lib import Lasso, LinearRegression, Ridge
from course_lib.calculus import check_gradient, numerical_gradient
from course_lib.datasets import five_houses
from course_lib.features import add_bias, polynomial_features
from course_lib.linear import fit_line, residuals, squared_gradient, squared_hessian, squared_loss
from course_lib.regularization import lasso_path, norm, ridge_path, soft_threshold

MODELS = [LinearRegression(), Ridge(0.05), Lasso(0.05)]


def problem(seed, N=40, d=6):
    rng = np.random.default_rng(seed)
    X = (rng.normal(size=(N, d)) + rng.normal(size=(N, 1))) * rng.uniform(0.1, 5, d) + rng.normal(size=d)
    return X, X @ (rng.normal(size=d) * (rng.random(d) < 0.5)) + rng.normal(size=N)


def exact_least_squares(X, y):
    """Gauss–Jordan elimination on the normal equations, in fractions."""
    table = np.vectorize(Fraction, otypes=[object])(np.column_stack([add_bias(X), y]))
    system = table[:, :-1].T @ table
    for i in range(len(system)):
        pivot = system[i] / system[i, i]
        system = system - np.outer(system[:, i], pivot)
        system[i] = pivot
    return system[:, -1].astype(float)


def assert_same_fit(model, peer):
    assert_allclose(model.theta_, [peer.intercept_, *peer.coef_], atol=1e-6, rtol=0)


@pytest.mark.parametrize("seed", range(5))
def test_least_squares_agrees_with_scikit_learn(seed):
    X, y = problem(seed)
    assert_same_fit(LinearRegression().fit(X, y), linear_model.LinearRegression().fit(X, y))


@pytest.mark.parametrize("lam", [1e-3, 0.1, 10])
@pytest.mark.parametrize("shape", [(40, 6), (15, 25)])
@pytest.mark.parametrize("seed", range(3))
def test_ridge_and_lasso_agree_with_scikit_learn(seed, shape, lam):
    X, y = problem(seed, *shape)
    assert_same_fit(Ridge(lam).fit(X, y), linear_model.Ridge(2 * len(X) * lam).fit(X, y))
    lasso, peer = Lasso(lam).fit(X, y), linear_model.Lasso(lam, tol=1e-13, max_iter=10**6).fit(X, y)
    assert_same_fit(lasso, peer)
    assert ((lasso.coef_ == 0) == (peer.coef_ == 0)).all()


@pytest.mark.parametrize(
    ("low", "high", "p", "rtol"), [(0, 20, 5, 1e-8), (-9, -3, 10, 1e-5), (1e5, 3e6, 2, 1e-10)]
)
def test_badly_conditioned_polynomials_match_exact_arithmetic(low, high, p, rtol):
    X = polynomial_features(np.linspace(low, high, 40), p)
    y = np.random.default_rng(0).normal(size=40)
    assert_allclose(LinearRegression().fit(X, y).theta_, exact_least_squares(X, y), rtol=rtol)


def test_the_five_houses_give_the_lecture_values():
    X, y = five_houses()[["area", "bedrooms"]], five_houses()["price"]
    assert_allclose(fit_line(X[:, 0], y), (0.165119, 26.7899), rtol=1e-5)
    assert_allclose(LinearRegression().fit(X, y).theta_, (-70.4346, 0.0638434, 103.436), rtol=1e-5)


def test_a_constant_x_gives_a_flat_line():
    assert fit_line([0.1, 0.1, 0.1], [1, 2, 6]) == pytest.approx((0, 3))


def test_derivatives_match_finite_differences():
    X, y = problem(0)
    theta = np.arange(7.0)
    assert check_gradient(lambda t: squared_loss(t, X, y), lambda t: squared_gradient(t, X, y), theta) < 1e-8
    row = numerical_gradient(lambda t: squared_gradient(t, X, y)[2], theta)
    assert_allclose(squared_hessian(X)[2], row, rtol=1e-6)


@pytest.mark.parametrize("model", MODELS, ids=repr)
@pytest.mark.parametrize("seed", range(5))
def test_shifts_move_only_the_bias_and_row_order_changes_nothing(model, seed):
    X, y = problem(seed)
    theta, predictions = model.fit(X, y).theta_, model.predict(X)
    assert_allclose(model.fit(X, y + 1000).theta_, theta + 1000 * np.eye(7)[0], atol=1e-9)
    order = np.random.default_rng(seed).permutation(len(X))
    assert_allclose(model.fit(X[order], y[order]).theta_, theta, atol=1e-9)
    assert_allclose(model.fit(X + 1e8, y).predict(X + 1e8), predictions, atol=1e-5)


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_a_constant_column_gets_no_weight(model):
    X, y = problem(1)
    theta = model.fit(X, y).theta_
    assert_allclose(model.fit(np.column_stack([X, np.full(40, 0.1)]), y).theta_, [*theta, 0], atol=1e-9)


@pytest.mark.parametrize("model", [LinearRegression(), Lasso(0.05)], ids=repr)
def test_repeated_columns_leave_the_fit_alone(model):
    X, y = problem(2)
    coef = model.fit(X, y).coef_
    first, second = np.split(model.fit(np.hstack([X, X]), y).coef_, 2)
    assert_allclose(first + second, coef, atol=1e-9)
    assert_allclose(abs(first) + abs(second), abs(coef), atol=1e-9)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("lam", [1e-7, 1e-5, 1e-3])
def test_the_lasso_is_optimal_on_near_dependent_columns(lam):
    rng = np.random.default_rng(0)
    X, y = polynomial_features(rng.random(12), 15), rng.normal(size=12)
    model = Lasso(lam).fit(X, y)
    slopes, used = X.T @ residuals(model.theta_, X, y) / 12, model.coef_ != 0
    assert_allclose(slopes[used], -lam * np.sign(model.coef_[used]), rtol=1e-3)
    assert (abs(slopes[~used]) <= lam).all()


def test_paths_hold_the_single_fits_in_the_order_asked():
    X, y = problem(3)
    lams = [0.1, 0, 1000, 1]
    assert_allclose(ridge_path(X, y, lams), [Ridge(lam).fit(X, y).theta_ for lam in lams])
    assert_allclose(lasso_path(X, y, lams), [Lasso(lam).fit(X, y).theta_ for lam in lams], atol=1e-10)
    assert not lasso_path(X, y, lams)[2, 1:].any()


def test_norms_and_soft_threshold():
    assert [norm([3, 0, -4], q) for q in (0, 1, 2, np.inf)] == [2, 7, 5, 4]
    assert soft_threshold([-3, -1, 0.5, 2], 1).tolist() == [-2, 0, 0, 1]


@pytest.mark.parametrize(
    "seed", [0, 1, 96, 145, 185]
)  # the last three break nnls unless its rows have full rank
def test_the_lasso_is_optimal_on_columns_that_sum_to_one(seed):
    rng = np.random.default_rng(seed)
    X, lam = np.eye(6)[rng.integers(6, size=40)], 10 ** rng.uniform(-7, -1)
    y = X @ rng.normal(size=6) + rng.normal(size=40)
    model = Lasso(lam).fit(X, y)
    slopes, used = X.T @ residuals(model.theta_, X, y) / 40, model.coef_ != 0
    assert_allclose(slopes[used], -lam * np.sign(model.coef_[used]), rtol=1e-3)
    assert (abs(slopes[~used]) <= lam * 1.001).all()
