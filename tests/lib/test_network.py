"""Networks: gradients against finite differences, and training against scikit-learn's steps."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import neural_network

from course_lib import ConvergenceWarning, MLPClassifier, MLPRegressor
from course_lib.calculus import check_gradient
from course_lib.evaluation import accuracy, rms_error
from course_lib.features import one_hot
from course_lib.network import (
    backward,
    flatten,
    forward,
    forward_signals,
    initial_weights,
    network_loss,
    unflatten,
)
from course_lib.training import minibatches

X = np.random.default_rng(0).uniform(-1, 1, size=(120, 2))
QUADRANT = np.where(X[:, 0] * X[:, 1] > 0, "same", "opposite")
THIRD = np.digitize(X[:, 0], [-0.3, 0.3])


def test_forward_shows_every_signal():
    a, z = forward_signals([[[1, 2, 0], [-1, 0, -1]], [[0.5, 1, 1]]], [[1, 3]], "relu", "identity")
    assert [layer.tolist() for layer in a] == [[[1, 3]], [[3, -4]], [[3.5]]]
    assert [layer.tolist() for layer in z] == [[[1, 3]], [[3, 0]], [[3.5]]]


@pytest.mark.parametrize("activation", ["sigmoid", "tanh", "relu", "identity", "step"])
@pytest.mark.parametrize("hidden", [(), (4, 3)])
@pytest.mark.parametrize(
    ("output", "loss"),
    [(output, "squared") for output in ("identity", "sigmoid", "tanh", "softmax")]
    + [("sigmoid", "cross_entropy"), ("softmax", "cross_entropy")],
)
def test_backpropagation_matches_finite_differences(activation, hidden, output, loss):
    weights, problem = initial_weights([2, *hidden, 3]), (X[:7], one_hot(THIRD)[:7], activation, output, loss)
    gap = check_gradient(
        lambda theta: network_loss(unflatten(theta, weights), *problem),
        lambda theta: flatten(backward(unflatten(theta, weights), *problem)),
        flatten(weights),
    )
    assert gap < 1e-7


@pytest.mark.parametrize("optimizer", ["sgd", "adam"])
def test_training_takes_the_same_steps_as_scikit_learn(optimizer):
    model = MLPClassifier((5,), activation="tanh", optimizer=optimizer, step=0.05, lam=0.01, epochs=20)
    model.batch_size, model.standardize, model.snapshots = len(X), False, True
    model.fit(X, THIRD)

    class FromOurStart(neural_network.MLPClassifier):
        def _init_coef(self, fan_in, fan_out, dtype):
            [W] = [W for W in model.snapshots_[0] if W.shape == (fan_out, fan_in + 1)]
            return W[:, 1:].T.copy(), W[:, 0].copy()

    peer = FromOurStart((5,), "tanh", solver=optimizer, learning_rate_init=0.05, nesterovs_momentum=False)
    peer.set_params(alpha=2 * 0.01 * len(X), batch_size=len(X))
    for _ in range(20):
        peer.partial_fit(X, THIRD, classes=[0, 1, 2])
    assert_allclose(model.predict_proba(X), peer.predict_proba(X), atol=1e-9)


def test_an_epoch_visits_every_row_once():
    batches = minibatches(10, 4, np.random.default_rng(0))
    assert [len(batch) for batch in batches] == [4, 4, 2]
    assert sorted(np.concatenate(batches)) == list(range(10))


def test_a_classifier_learns_xor_far_from_the_origin():
    far = 1000 * X + 1e8
    assert (
        accuracy(QUADRANT, MLPClassifier((16,), step=0.02, decay=True).fit(far, QUADRANT).predict(far)) > 0.97
    )


@pytest.mark.parametrize("y", [5000 + 100 * X[:, 0] ** 2, 5000 + 100 * X**2])
def test_a_regressor_learns_in_the_units_and_shape_given(y):
    model = MLPRegressor((64,), step=0.02, decay=True).fit(X, y)
    assert model.predict(X).shape == y.shape
    assert rms_error(y.ravel(), forward(model.weights_, X, "relu", "identity").ravel()) < 3


def test_a_snapshot_is_the_model_that_stopping_early_gives():
    model = MLPClassifier((4,), epochs=5, snapshots=True).fit(X, QUADRANT)
    assert (len(model.losses_), len(model.snapshots_)) == (5, 6)
    assert_array_equal(
        model.at_epoch(2).signals(X), MLPClassifier((4,), epochs=2).fit(X, QUADRANT).signals(X)
    )
    assert not np.allclose(
        model.signals(X), MLPClassifier((4,), epochs=5, seed=1).fit(X, QUADRANT).signals(X)
    )
    with pytest.raises(ValueError, match="snapshots=True"):
        MLPClassifier((4,), epochs=1).fit(X, QUADRANT).at_epoch(1)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(("epochs", "batch_size"), [(50, 32), (1, 120)])
def test_divergence_is_reported_and_leaves_finite_weights(epochs, batch_size):
    with pytest.warns(ConvergenceWarning, match="diverged"):
        model = MLPRegressor(optimizer="sgd", step=100, epochs=epochs, batch_size=batch_size).fit(X, X[:, 0])
    assert np.isfinite(model.predict(X)).all()


def test_the_progress_bar_is_silent_by_default_and_has_fixed_text(capsys):
    MLPClassifier((2,), epochs=3).fit(X, THIRD)
    assert capsys.readouterr() == ("", "")
    MLPClassifier((2,), epochs=3, progress=True).fit(X, THIRD)
    assert capsys.readouterr().out.split() == ["0", "3", "epochs", "#" * 40]
