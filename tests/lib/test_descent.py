"""Numerical derivatives and the descent methods, on functions whose answers are known."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from course_lib import ConvergenceWarning
from course_lib.calculus import check_gradient, derivative, numerical_gradient, second_derivative
from course_lib.descent import gradient_descent, line_search_descent, newton, stochastic_descent
from course_lib.linear import squared_gradient

pytestmark = pytest.mark.filterwarnings("error")
CURVATURE = np.array([1.0, 10.0])


def bowl(theta):
    return CURVATURE @ theta**2 / 2


def bowl_gradient(theta):
    return CURVATURE * theta


def test_numerical_derivatives():
    assert derivative(np.sin, 1) == pytest.approx(np.cos(1))
    assert second_derivative(np.sin, 1) == pytest.approx(-np.sin(1))
    assert_allclose(numerical_gradient(lambda W: (W**3).sum(), [[1, 2], [3, 4]]), [[3, 12], [27, 48]])


def test_the_gradient_check_tells_right_from_wrong():
    assert check_gradient(bowl, bowl_gradient, [1, 2]) < 1e-9
    assert check_gradient(bowl, lambda theta: 2 * bowl_gradient(theta), [1, 2]) == pytest.approx(1 / 3)
    with pytest.raises(ValueError, match="shaped like x"):
        check_gradient(bowl, lambda theta: bowl_gradient(theta)[:, None], [1, 2])


def test_a_fixed_step_follows_the_closed_form():
    result = gradient_descent(bowl_gradient, [1, 1], step=0.05)
    assert result.status == "converged"
    assert_allclose(result.path, (1 - 0.05 * CURVATURE) ** np.arange(result.steps + 1)[:, None])


@pytest.mark.parametrize(("step", "status"), [(0.3, "diverged"), (1e300, "diverged"), (1e-5, "out of steps")])
def test_failure_is_said_aloud_unless_quiet(step, status):
    with pytest.warns(ConvergenceWarning, match=status):
        gradient_descent(bowl_gradient, [1, 1], step)
    result = gradient_descent(bowl_gradient, [1, 1], step, quiet=True)
    assert result.status == status
    assert np.isfinite(result.path).all()


def test_line_search_goes_downhill_from_a_step_that_would_diverge():
    result = line_search_descent(bowl, bowl_gradient, [1, 1], step=100)
    assert (np.diff([bowl(theta) for theta in result.path]) < 0).all()
    assert_allclose(result.theta, 0, atol=1e-6)


def test_newton_solves_a_quadratic_in_one_step():
    result = newton(bowl_gradient, lambda theta: np.diag(CURVATURE), [3, -2])
    assert (result.steps, result.status) == (1, "converged")


def test_given_J_newton_shortens_a_jump_that_would_overshoot():
    def curvature(x):
        return 1 / np.cosh(x) ** 2

    assert abs(newton(np.tanh, curvature, 1.5, max_steps=2, quiet=True).theta) > 100
    assert newton(np.tanh, curvature, 1.5, J=lambda x: np.log(np.cosh(x))).theta == pytest.approx(0, abs=1e-6)


def test_newton_gives_up_on_a_jump_that_no_shortening_helps():
    result = newton(lambda x: -2 * x, lambda x: 2, 1e6, max_steps=3, quiet=True, J=lambda x: x**2)
    assert (result.theta, result.status) == (1e6, "out of steps")


def test_a_single_number_can_be_the_parameter():
    assert newton(lambda x: np.exp(x) - 2, np.exp, 0).theta == pytest.approx(np.log(2), abs=1e-6)
    assert gradient_descent(lambda x: 2 * (x - 3), 0, step=0.1).theta == pytest.approx(3)


def test_stochastic_descent_finds_an_exact_line_or_says_that_it_diverged():
    X = np.linspace(-1, 1, 20)[:, None]
    y = 3 * X[:, 0] + 1
    result = stochastic_descent(squared_gradient, [0, 0], X, y, step=0.5, epochs=30, batch_size=3)
    assert result.steps == 30 * 7
    assert_allclose(result.theta, [1, 3], atol=1e-6)
    with pytest.warns(ConvergenceWarning, match="diverged"):
        assert stochastic_descent(squared_gradient, [0, 0], X, y, step=50).status == "diverged"


def test_a_search_that_grows_but_runs_out_of_steps_is_told_to_take_smaller_ones():
    with pytest.warns(ConvergenceWarning, match="out of steps. Take a smaller step"):
        gradient_descent(lambda theta: 2 * (theta - 3), 0, step=1.05, max_steps=100)
