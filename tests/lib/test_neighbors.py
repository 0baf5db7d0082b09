"""k-NN against scikit-learn and a plain sort of all distances."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import neighbors

from course_lib import KNNClassifier, KNNRegressor
from course_lib.neighbors import nearest, pairwise_distances


@pytest.mark.parametrize("d", [1, 2, 30])
@pytest.mark.parametrize("k", [1, 4, 80])
@pytest.mark.parametrize("offset", [0, 1e8])
def test_nearest_is_a_sort_of_the_distances(d, k, offset):
    X, queries = np.random.default_rng(d).normal(size=(2, 80, d)) + offset
    distances = np.linalg.norm(queries[:, None] - X, axis=2)
    assert_allclose(pairwise_distances(queries, X), distances)
    assert_array_equal(nearest(X, queries, k), distances.argsort(axis=1)[:, :k])


@pytest.mark.parametrize("k", [1, 5, 60])
def test_blocks_change_no_neighbour(k):
    rng = np.random.default_rng(k)
    X, queries = rng.normal(size=(2000, 9)), rng.normal(size=(200, 9))
    queries[0] = X[-1]
    expected = neighbors.NearestNeighbors().fit(X).kneighbors(queries, k, return_distance=False)
    assert_array_equal(nearest(X, queries, k), expected)


@pytest.mark.parametrize("d", [2, 9, 30])
@pytest.mark.parametrize("large", [[0, 1e9], 1.7e9 + 86_400 * np.arange(3000), [1e15]])
def test_one_large_column_hides_no_difference_in_the_others(d, large):
    rng = np.random.default_rng(0)
    X = np.column_stack([np.repeat(rng.choice(large, 40), 10), rng.normal(size=(400, d - 1))])
    examples, queries = X[::2], X[1::2]
    expected = np.linalg.norm(queries[:, None] - examples, axis=2).argsort(axis=1)[:, :3]
    assert_array_equal(nearest(examples, queries, 3), expected)


def test_at_equal_distance_the_earlier_row_is_nearer():
    X = np.random.default_rng(0).integers(3, size=(150, 2))
    assert_array_equal(nearest(X, X, 40), pairwise_distances(X, X).argsort(axis=1, kind="stable")[:, :40])


@pytest.mark.parametrize("d", [2, 40])
@pytest.mark.parametrize("offset", [0, 1e3, 1e7, 1e9])
def test_an_offset_loses_no_neighbour_and_breaks_no_tie(d, offset):
    X = np.random.default_rng(0).integers(4, size=(1500, d)) / 10 + offset
    expected = pairwise_distances(X[:70] + 0.05, X).argsort(axis=1, kind="stable")[:, :3]
    assert_array_equal(nearest(X, X[:70] + 0.05, 3), expected)


def test_distances_to_a_table_of_several_parts():
    A, B = np.split(np.random.default_rng(0).normal(size=(203, 784)), [3])
    assert_allclose(pairwise_distances(A, B), np.linalg.norm(A[:, None] - B, axis=2))


@pytest.mark.parametrize("d", [2, 30])
def test_models_agree_with_scikit_learn(d):
    rng = np.random.default_rng(0)
    X, queries = rng.normal(size=(2, 100, d))
    y = rng.choice([-3, 7, 20], 100)
    for model, peer in [
        (KNNClassifier, neighbors.KNeighborsClassifier),
        (KNNRegressor, neighbors.KNeighborsRegressor),
    ]:
        assert_allclose(model(4).fit(X, y).predict(queries), peer(4).fit(X, y).predict(queries))


def test_a_tied_vote_goes_to_the_smallest_label():
    assert KNNClassifier(2).fit([[0], [1]], ["pear", "apple"]).predict([[0]]) == ["apple"]


@pytest.mark.parametrize("k", [3, 51])
def test_memory_does_not_grow_with_rows_times_queries(k):
    X = np.random.default_rng(0).normal(size=(4000, 10))
    tracemalloc.start()
    found = nearest(X, X, k)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert_array_equal(found[:, 0], np.arange(4000))
    assert peak < 4000 * 4000 * 8 / 10
