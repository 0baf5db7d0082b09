"""Convolution against SciPy, and its gradients against finite differences."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.signal import correlate2d

from course_lib import ConvClassifier
from course_lib.calculus import check_gradient
from course_lib.convolution import convolve, filter_gradient, image_gradient, max_pool, max_pool_gradient
from course_lib.datasets import load_fashion
from course_lib.evaluation import accuracy
from course_lib.network import flatten, unflatten

IMAGES = np.random.default_rng(0).normal(size=(3, 7, 6))
FILTERS = np.random.default_rng(1).normal(size=(2, 3, 2))


def test_convolve_agrees_with_scipy_for_stacks_and_singles():
    expected = np.array([[correlate2d(image, kernel, "valid") for kernel in FILTERS] for image in IMAGES])
    assert_allclose(convolve(IMAGES, FILTERS), expected)
    assert_allclose(convolve(IMAGES[0], FILTERS), expected[0])
    assert_allclose(convolve(IMAGES, FILTERS[0]), expected[:, 0])
    assert_allclose(convolve(IMAGES[0], FILTERS[0]), expected[0, 0])


@pytest.mark.parametrize("images", [IMAGES, IMAGES[0]])
@pytest.mark.parametrize("filters", [FILTERS, FILTERS[0]])
def test_convolution_gradients(images, filters):
    delta = np.random.default_rng(2).normal(size=convolve(images, filters).shape)

    def J(images, filters):
        return (delta * convolve(images, filters)).sum()

    assert check_gradient(lambda f: J(images, f), lambda f: filter_gradient(images, f, delta), filters) < 1e-8
    assert check_gradient(lambda x: J(x, filters), lambda x: image_gradient(x, filters, delta), images) < 1e-8


@pytest.mark.parametrize("gradient", [filter_gradient, image_gradient])
def test_a_delta_with_its_axes_swapped_is_refused(gradient):
    delta = convolve(IMAGES, FILTERS).swapaxes(0, 1)
    with pytest.raises(ValueError, match=r"shape \(3, 2, 5, 5\), as convolve gives, not \(2, 3, 5, 5\)"):
        gradient(IMAGES, FILTERS, delta)


@pytest.mark.parametrize("size", [1, 2, 3])
def test_pooling_and_its_gradient(size):
    delta = IMAGES[:, : 7 - 7 % size].reshape(3, 7 // size, size, 6 // size, size).max(axis=(2, 4))
    assert_allclose(max_pool(IMAGES, size), delta)
    gradient = max_pool_gradient(IMAGES, delta, size)
    assert check_gradient(lambda x: (max_pool(x, size) ** 2).sum() / 2, lambda x: gradient, IMAGES) < 1e-8


def test_a_tied_block_passes_its_gradient_on_once():
    assert max_pool_gradient(np.ones((2, 2)), [[5]]).tolist() == [[5, 0], [0, 0]]


@pytest.mark.parametrize("hidden", [(), (4,)])
def test_the_whole_network_gradient(hidden):
    model = ConvClassifier(hidden, filters=2, size=3, epochs=1).fit(IMAGES, [0, 1, 2])

    def evaluate(theta):
        return model.backpropagate(unflatten(theta, model.weights_), IMAGES, np.eye(3))

    assert (
        check_gradient(lambda t: evaluate(t)[0], lambda t: flatten(evaluate(t)[1]), flatten(model.weights_))
        < 1e-7
    )


def test_start_scale_shrinks_the_filters_start_and_no_other():
    usual, faint = (
        ConvClassifier(size=3, epochs=1, start_scale=scale, snapshots=True).fit(IMAGES, [0, 1, 2]).at_epoch(0)
        for scale in (1, 0.1)
    )
    assert np.allclose(faint.filters_, 0.1 * usual.filters_)
    assert np.array_equal(faint.weights_[1], usual.weights_[1])


def test_it_learns_clothes_from_raw_pixels():
    images, y = load_fashion()
    model = ConvClassifier(filters=4, epochs=3).fit(images[:1000], y[:1000])
    assert accuracy(y[-500:], model.predict(images[-500:].reshape(500, -1))) > 0.7
    assert model.feature_maps(images[:2]).shape == (2, 4, 24, 24)
    with pytest.raises(ValueError, match=r"fitted on images of shape \(28, 28\)"):
        model.predict(IMAGES)
