"""Points, cases, known mistakes and other right answers for `side_by_side`."""

import numpy as np
import scipy.linalg

from course_tools.authoring import Case, Exercise

from .shared import LESSON, deep, random_network


def hidden_pairs(rng):
    pairs = [([3, 1], [3, 2]), ([2, 3, 1], [2, 4, 3]), ([4, 2, 5, 2], [4, 3, 1, 2]), ([2, 2, 2], [2, 2, 2])]
    return [Case(random_network(rng, first), random_network(rng, second)) for first, second in pairs]


joining = Exercise(
    "side_by_side",
    points=(4, 7),
    review=LESSON + "Stacking them: the penguins' sex",
    visible=[
        Case([np.array([[1, 2, 3]]), np.array([[4, 5]])], [np.array([[6, 7, 8]]), np.array([[9, 10]])]),
        Case([np.array([[0.5, 1.0]])], [np.array([[2.0, -1.5], [3.0, 4.0]])]).when(
            "the networks have one layer"
        ),
        Case(
            deep, [np.array([[7.0, 8.0]]), np.array([[4.0, 5.0], [6.0, 9.0]]), np.array([[-3.0, 1.5, 2.5]])]
        ).when("the networks have more than two layers"),
    ],
    hidden=hidden_pairs,
)


def in_blocks(A, B):
    return np.column_stack([np.append(A[:, 0], B[:, 0]), scipy.linalg.block_diag(A[:, 1:], B[:, 1:])])


def layer_by_layer(first, second, join):
    return [np.vstack([first[0], second[0]]), *map(join, first[1:], second[1:])]


@joining.mistake(
    "Your first layer has too many columns. Both networks read the same inputs, not a copy each."
)
def separate_inputs(first, second):
    return list(map(in_blocks, first, second))


@joining.mistake("Your later layers have a column too many. The two networks share one bias column.")
def two_bias_columns(first, second):
    return layer_by_layer(first, second, scipy.linalg.block_diag)


@joining.mistake(
    "The second network's biases have moved right with its other weights. They stay in column 0."
)
def bias_moves_right(first, second):
    def join(A, B):
        return np.vstack([np.pad(A, [(0, 0), (0, B.shape[1] - 1)]), np.pad(B, [(0, 0), (A.shape[1] - 1, 0)])])

    return layer_by_layer(first, second, join)


@joining.mistake(
    "Stacking rows is enough only in layer 1. Later layers need columns for both networks' units."
)
def only_stacks(first, second):
    return [np.vstack(pair) for pair in zip(first, second)]


@joining.mistake("In the later layers, the second network's biases are all 0. They belong in column 0 too.")
def second_biases_lost(first, second):
    return layer_by_layer(first, second, lambda A, B: scipy.linalg.block_diag(A, B[:, 1:]))


@joining.mistake(
    "Your layers hold the second network's units before the first's. The order is the other way round."
)
def second_comes_first(first, second):
    return layer_by_layer(second, first, in_blocks)


@joining.alternative
def by_block_diagonal(first, second):
    return tuple(layer_by_layer(first, second, in_blocks))


@joining.alternative
def row_by_row(first, second):
    joined = [first[0].tolist() + second[0].tolist()]
    for i in range(1, len(first)):
        upper = [row + [0] * len(second[i - 1]) for row in first[i].tolist()]
        joined.append(upper + [[b] + [0] * len(first[i - 1]) + rest for b, *rest in second[i].tolist()])
    return joined
