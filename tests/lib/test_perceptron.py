"""Gates against truth tables, and the learning rules against scikit-learn and their definitions."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import linear_model

from course_lib import ConvergenceWarning, Perceptron, gates
from course_lib.activations import sigmoid, sign, step
from course_lib.calculus import numerical_gradient
from course_lib.linear import linear
from course_lib.network import forward
from course_lib.perceptron import perceptron_rule, perceptron_rule01, sigmoid_rule

X = np.random.default_rng(0).normal(size=(300, 2))
SIDE = sign(linear([0.5, 2, -1], X))


@pytest.mark.parametrize(
    ("name", "logic"),
    [("AND", np.logical_and), ("OR", np.logical_or), ("XOR", np.logical_xor), ("NOT", np.logical_not)],
)
def test_gates_in_both_conventions(name, logic):
    bits = gates.boolean_inputs(logic.nin, "step").T
    assert_array_equal(getattr(gates, name + "01")(*bits), logic(*bits))
    assert_array_equal(getattr(gates, name)(*(2 * bits - 1)), 2 * logic(*bits) - 1)


def test_a_unit_does_not_fire_at_zero():
    assert (sign(0), step(0), gates.unit([-1, 1], 1)) == (-1, 0, -1)


@pytest.mark.parametrize(("activation", "false"), [("sign", -1), ("step", 0)])
@pytest.mark.parametrize("d", [1, 2, 3])
def test_every_truth_table_has_a_network(d, activation, false):
    rows = gates.boolean_inputs(d, activation)
    for outputs in product((false, 1), repeat=2**d):
        assert (
            tuple(forward(gates.truth_table_network(outputs, activation), rows, activation)[:, 0]) == outputs
        )


def test_the_xor_network_fires_where_two_perceptrons_disagree():
    w1, w2 = [0.5, 2, -1], [0, 1, 3]
    assert_array_equal(forward(gates.xor_network(w1, w2), X, "sign")[:, 0], -SIDE * sign(linear(w2, X)))


@pytest.mark.filterwarnings("ignore::course_lib.ConvergenceWarning")
@pytest.mark.parametrize("y", [SIDE, sign(X[:, 0] * X[:, 1]), np.digitize(X[:, 0], [-0.5, 0.5])])
def test_perceptron_agrees_with_scikit_learn(y):
    model, peer = (
        Perceptron(7).fit(X, y),
        linear_model.Perceptron(max_iter=7, shuffle=False, tol=None).fit(X, y),
    )
    assert_allclose(np.atleast_2d(model.theta_), np.column_stack([peer.intercept_, peer.coef_]), atol=1e-9)
    assert_array_equal(model.predict(X), peer.predict(X))


def test_the_path_records_each_mistake_until_none_is_left():
    updates = perceptron_rule(X, SIDE, epochs=1000, step=0.5)
    for before, after, row in zip(updates.path, updates.path[1:], updates.rows):
        assert SIDE[row] * (before @ [1, *X[row]]) <= 0
        assert_allclose(after - before, 0.5 * SIDE[row] * np.array([1, *X[row]]))
    assert_array_equal(sign(linear(updates.w, X)), SIDE)


def test_the_two_label_conventions_agree_away_from_the_line():
    start = [0.1, -0.3, 0.2]
    assert_allclose(
        perceptron_rule01(X, SIDE > 0, 5, w=start).path, perceptron_rule(X, SIDE, 5, w=start).path
    )


def test_the_sigmoid_rule_descends_the_squared_error():
    w = np.array([0.1, -0.3, 0.2])
    gradient = numerical_gradient(lambda w: (1 - sigmoid(w @ [1, *X[0]])) ** 2 / 2, w)
    assert_allclose(sigmoid_rule(X[:1], [1], epochs=1, step=0.7, w=w).w, w - 0.7 * gradient)


def test_the_perceptron_says_that_it_never_settles_on_xor():
    with pytest.warns(ConvergenceWarning, match="no line separates"):
        assert not Perceptron(20).fit(gates.boolean_inputs(2), [-1, 1, 1, -1]).converged_
