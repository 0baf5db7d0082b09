"""What every model accepts, and what it says about the rest."""

import pickle
import re
import subprocess
import sys
from copy import deepcopy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import course_lib as lib
from course_lib.convolution import convolve, max_pool_gradient
from course_lib.descent import stochastic_descent
from course_lib.evaluation import accuracy, holdout, kfold, rms_error
from course_lib.gates import truth_table_network, unit
from course_lib.linear import squared_loss
from course_lib.logistic import logistic_gradient, logistic_loss, softmax_loss
from course_lib.network import backward, forward, initial_weights
from course_lib.perceptron import perceptron_rule
from course_lib.selection import forward_select

X = np.array([[0, 250], [10, 200], [30, 220], [200, 10], [250, 40], [220, 0]])
Y = np.array([0, 0, 0, 1, 1, 1])
DAYS = np.array(["2020-01-01", "2020-01-05", "NaT", "2021-01-01", "2021-02-01", "2021-03-01"], "M8[ns]")
CLASSIFIERS = [lib.KNNClassifier(3), lib.LogisticRegression(), lib.Perceptron(), lib.MLPClassifier(epochs=20)]
REGRESSORS = [
    lib.KNNRegressor(3),
    lib.LinearRegression(),
    lib.Ridge(1),
    lib.Lasso(1),
    lib.MLPRegressor(epochs=5),
]


@pytest.fixture(params=CLASSIFIERS + REGRESSORS, ids=repr)
def model(request):
    return deepcopy(request.param)


@pytest.mark.parametrize("convert", [np.ndarray.tolist, np.uint8, np.float32, pd.DataFrame])
def test_every_kind_of_table_gives_the_same_answer(model, convert):
    expected = model.fit(X.astype(float), Y).predict(X)
    assert_allclose(model.fit(convert(X), pd.Series(Y)).predict(convert(X)), expected)


def test_inputs_are_neither_changed_nor_kept_and_a_model_can_be_pickled(model):
    features, y = X.astype(float), Y.astype(float)
    expected = model.fit(features, y).predict(X)
    assert_array_equal(np.column_stack([features, y]), np.column_stack([X, Y]))
    features[:], y[:] = 0, 0
    assert_array_equal(pickle.loads(pickle.dumps(model)).predict(X), expected)


@pytest.mark.parametrize("model", CLASSIFIERS, ids=repr)
@pytest.mark.parametrize("convert", [list, pd.Series, pd.Categorical])
def test_string_labels_come_back(model, convert):
    labels = ["dog"] * 3 + ["cat"] * 3
    assert deepcopy(model).fit(X, convert(labels)).predict(X).tolist() == labels


@pytest.mark.parametrize(
    ("features", "y", "message"),
    [
        (X[:, 0], Y, r"shape \(N, d\).*reshape"),
        (X, Y[:5], "5 values for 6 examples"),
        (np.where(X == 30, np.nan, X), Y, r"NaN or infinity, first at \[2, 0\]"),
        (X, [0, 0, np.nan, 1, 1, 1], r"NaN.*first at \[2\]"),
        (X, [0, 0, None, 1, 1, 1], r"NaN.*first at \[2\]"),
        (X, ["a", "a", np.nan, "b", "b", "b"], r"NaN.*first at \[2\]|only numbers"),
        (DAYS[:, None], Y, "dates"),
        ((DAYS - DAYS[0])[:, None], Y, "dates"),
        ([[day, 1.0] for day in DAYS], Y, "dates"),
        (pd.DataFrame({"day": DAYS}), Y, "dates"),
        (pd.DataFrame({"day": DAYS, "x": Y}), Y, "dates"),
        (X, DAYS, "dates|gap"),
        (X + 1j, Y, "complex"),
        (np.complex64(X + 1j), Y, "complex"),
        ([["a", "b"]] * 6, Y, "only numbers"),
        ([[1, 2], [3]], [0, 1], "equal length"),
        (np.empty((0, 2)), [], "empty"),
    ],
)
def test_bad_data_is_named(model, features, y, message):
    with pytest.raises(ValueError, match=message):
        model.fit(features, y)


def test_predicting_too_early_or_on_other_columns_is_named(model):
    with pytest.raises(lib.NotFittedError, match="not fitted yet"):
        model.predict(X)
    with pytest.raises(ValueError, match="3 columns"):
        model.fit(X, Y).predict([[1, 2, 3]])


def test_a_frames_columns_are_matched_by_name(model):
    frame = pd.DataFrame(X, columns=["a", "b"])
    steps = [np.asarray, lib.Standardizer(), lib.PolynomialFeatures(1), lib.CorrelationFilter(1)]
    for each in [model, *(lib.Pipeline(step, model) for step in steps)]:
        expected = each.fit(frame, Y).predict(X)
        assert_array_equal(each.predict(frame[["b", "a"]]), expected)
        with pytest.raises(ValueError, match=r"fitted on the columns \['a', 'b'\], but X has \['a', 'c'\]"):
            each.predict(frame.rename(columns={"b": "c"}))


@pytest.mark.parametrize("names", [[0, 1], ["a", 0]])
def test_numbered_columns_are_put_in_order_too(model, names):
    frame = pd.DataFrame(X, columns=names)
    assert_array_equal(model.fit(frame, Y).predict(frame[names[::-1]]), model.predict(X))


def test_a_frame_without_names_is_taken_by_position(model):
    model.fit(pd.DataFrame(X, columns=["a", "b"]), Y)
    assert_array_equal(model.predict(pd.DataFrame(X)), model.predict(X))


@pytest.mark.filterwarnings("error")
def test_a_number_whose_square_overflows_is_no_gap():
    assert lib.MeanRegressor().fit(X[:2], [1e200, 3e200]).mean_ == pytest.approx(2e200)


@pytest.mark.parametrize("step", [lib.Standardizer(), lib.PolynomialFeatures(2), lib.CorrelationFilter(1)])
def test_a_step_matches_columns_by_name_too(step):
    frame = pd.DataFrame(X, columns=["a", "b"])
    assert_array_equal(step.fit(frame, Y).transform(frame[["b", "a"]]), step.transform(X))


@pytest.mark.parametrize("model", [*CLASSIFIERS, lib.MajorityClassifier()], ids=repr)
@pytest.mark.parametrize("gap", [np.nan, None, pd.NA, ""])
@pytest.mark.parametrize("convert", [list, np.array, pd.Series])
def test_a_gap_among_text_labels_is_no_class(model, gap, convert):
    with pytest.raises(ValueError, match=r"gap.*first at \[1\]"):
        model.fit(X, convert(["a", gap, "a", "b", "b", "b"]))


def test_an_unfitted_model_has_no_coefficients():
    with pytest.raises(lib.NotFittedError):
        _ = lib.Ridge(1).coef_


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lib.KNNClassifier(7).fit(X, Y), "neighbours.* from 1 to 6, not 7"),
        (lambda: lib.KNNRegressor(2.5).fit(X, Y), "whole number"),
        (lambda: lib.Ridge(-1).fit(X, Y), "lam must be"),
        (lambda: lib.Lasso(np.nan).fit(X, Y), "lam must be"),
        (lambda: lib.LogisticRegression(1, "L3").fit(X, Y), "'l2', 'l1'"),
        (lambda: lib.LogisticRegression().fit(X[:3], Y[:3]), "only the class 0"),
        (lambda: lib.LogisticRegression().fit(X, pd.Series(["a", None, *"abab"])), "gap"),
        (lambda: lib.MLPClassifier(activation="step").fit(X, Y), "activation must be"),
        (lambda: lib.MLPClassifier((0,)).fit(X, Y), "size of a layer"),
        (lambda: lib.Pipeline(lib.Standardizer()), "ends with a model"),
        (lambda: lib.Pipeline(lib.Standardizer, lib.Ridge(1)), r"Standardizer\(\)"),
        (lambda: kfold(3, 4), "For 3 rows.* from 2 to 3, not 4"),
        (lambda: holdout(X, Y, 20), "empty"),
        (lambda: rms_error(Y, Y[:, None]), "ravel"),
        (lambda: accuracy(["0", "1"], [0, 1]), "strings"),
        (lambda: squared_loss([1, 2], X, Y), "3 parameters, bias first"),
        (lambda: logistic_loss([0, 0, 0], X, 2 * Y - 1), "0 or 1"),
        (lambda: logistic_loss([0, 0, 0], X, Y[:, None]), r"y must have shape \(6,\)"),
        (lambda: logistic_gradient([0, 0, 0], np.where(X == 30, np.nan, X), Y), "X has NaN"),
        (lambda: softmax_loss(np.zeros((2, 3)), X, Y), r"shape \(6, 2\), as one_hot"),
        (lambda: perceptron_rule(X, Y, 1), "-1 or 1"),
        (lambda: perceptron_rule(X, [1, -1], 1), r"y must have shape \(6,\)"),
        (lambda: perceptron_rule(X, 2 * Y - 1, 1, w=[0, 0]), r"w must have shape \(3,\)"),
        (lambda: backward([[[-5, 0, 0]]], X, 2 * Y[:, None] - 1, loss="cross_entropy"), "from 0 to 1"),
        (lambda: forward_select(lib.KNNClassifier(1), X, Y, 1, accuracy), "Use error_rate"),
        (lambda: stochastic_descent(lambda *_: 1.0, [0, 0, 0], X, Y, 0.1), "as theta has"),
        (lambda: unit([1, 1], 1, 1), r"shape \(3,\), the bias"),
        (lambda: truth_table_network([1, -1, 1]), "not 3"),
        (lambda: forward([np.ones((3, 2))], X), r"\(units, 3\)"),
        (lambda: backward(initial_weights([2, 1]), X, Y), r"shape \(6, 1\)"),
        (lambda: convolve(X, np.ones((3, 3))), "do not fit"),
        (lambda: max_pool_gradient(X, [[1]]), r"delta must have shape \(3, 1\)"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_importing_the_library_loads_nothing_heavy():
    heavy = {
        "matplotlib",
        "sklearn",
        "scipy.spatial",
        "scipy.optimize",
        "course_lib.datasets",
        "course_lib.plots",
    }
    code = "import sys, course_lib; print(*sys.modules)"
    assert not heavy & set(subprocess.check_output([sys.executable, "-c", code], text=True).split())


def test_the_example_in_the_reference_runs():
    page = (Path(__file__).parents[2] / "docs" / "library.md").read_text(encoding="utf-8")
    names = {}
    exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
    assert names["search"].best_params_ == {"lam": 0.001}
    assert names["model"].predict([[2.5]]) == pytest.approx([6.25], abs=0.3)
