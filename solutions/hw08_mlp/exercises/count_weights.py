"""Points, cases, known mistakes and other right answers for `count_weights`."""

import itertools

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import LESSON

counting = Exercise(
    "count_weights",
    points=(2, 4),
    review=LESSON + "Architecture",
    visible=[
        Case([4, 10, 3]),
        Case([2, 1]).when("there is no hidden layer"),
        Case([784, 100, 30, 10]).when("there are several hidden layers"),
        Case([3, 5, 2, 5, 5, 3]).when("there are several hidden layers, and sizes repeat"),
    ],
    hidden=lambda rng: [
        *(Case(rng.integers(1, 60, layers).tolist()) for layers in (2, 3, 4, 7)),
        Case((rng.permutation(50)[[0, 1, 2, 1, 1, 0]] + 1).tolist()).when(
            "there are several hidden layers, and sizes repeat"
        ),
    ],
)


@counting.mistake("You count the connections between units, but not the biases.")
def without_biases(sizes):
    return sum(a * b for a, b in itertools.pairwise(sizes))


@counting.mistake("You give the biases to the layer that sends. They belong to the units that receive.")
def senders_biases(sizes):
    return sum(a * (b + 1) for a, b in itertools.pairwise(sizes))


@counting.mistake("You count one bias per layer. Every unit has its own.")
def one_bias_a_layer(sizes):
    return sum(a * b + 1 for a, b in itertools.pairwise(sizes))


@counting.mistake(
    "You count an extra layer, from the last size back to the input, as index −1 would give. The input has "
    "no weights."
)
def wraps_round(sizes):
    return sum(sizes[i] * (sizes[i - 1] + 1) for i in range(len(sizes)))


@counting.mistake(
    "When two layers have the same size, you take the later one for the earlier, as `sizes.index` does. Go "
    "by positions, not by sizes."
)
def first_of_equal_sizes(sizes):
    return sum(size * (sizes[sizes.index(size) - 1] + 1) for size in sizes[1:])


@counting.mistake("You count a bias for each input too. Only units that receive signals have one.")
def inputs_have_biases(sizes):
    return without_biases(sizes) + sum(sizes)


@counting.mistake("You count weights that lead into each layer's constant 1. None does: it is always 1.")
def weights_into_the_ones(sizes):
    return sum((a + 1) * (b + 1) for a, b in itertools.pairwise(sizes))


@counting.mistake(
    "You multiply all the sizes together, which counts paths through the network. Weights join only "
    "neighbouring layers."
)
def all_sizes_multiplied(sizes):
    return np.prod(sizes) + sum(sizes[1:])


@counting.alternative
def connections_and_biases(sizes):
    return np.dot(sizes[:-1], sizes[1:]) + np.sum(sizes[1:])


@counting.alternative
def by_making_the_matrices(sizes):
    return float(sum(np.zeros((sizes[i], sizes[i - 1] + 1)).size for i in range(1, len(sizes))))
