"""Each model does its work through the functions that its lesson derives."""

import cProfile

import numpy as np
import pytest

import course_lib as lib

X = np.random.default_rng(0).normal(size=(30, 4))
TWO, THREE = X[:, 0] > 0, np.arange(30) % 3


@pytest.mark.parametrize(
    ("model", "y", "functions"),
    [
        (lib.KNNClassifier(), TWO, "nearest pairwise_distances"),
        (lib.KNNRegressor(), TWO, "nearest pairwise_distances"),
        (lib.LinearRegression(), TWO, "least_squares linear"),
        (lib.Lasso(0.01), TWO, "squared_gradient squared_hessian"),
        (lib.LogisticRegression(), TWO, "logistic_loss logistic_gradient logistic_hessian newton"),
        (lib.LogisticRegression(), THREE, "softmax_loss softmax_gradient newton"),
        (lib.LogisticRegression(0.01, "l1"), TWO, "logistic_loss logistic_gradient soft_threshold"),
        (lib.Perceptron(), TWO, "perceptron_rule"),
        (lib.MLPClassifier(epochs=1), TWO, "forward backpropagate minibatches"),
        (lib.ConvClassifier(size=1, epochs=1), TWO, "convolve max_pool filter_gradient max_pool_gradient"),
    ],
)
def test_fit_and_predict_call(model, y, functions):
    with cProfile.Profile() as profile:
        model.fit(X, y).predict(X)
    assert set(functions.split()) <= {getattr(call.code, "co_name", "") for call in profile.getstats()}
