"""Points, cases, known mistakes and other right answers for `forward`."""

import math

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import LESSON, deep, random_network, sigmoid, single, small, through, with_ones


def hidden_passes(rng):
    shapes = [([3, 5, 2], 7), ([2, 1], 4), ([2, 3, 4, 3], 3), ([1, 4, 4, 2, 1], 1), ([4, 4, 4], 4)]
    cases = [Case(random_network(rng, sizes), rng.normal(size=(rows, sizes[0]))) for sizes, rows in shapes]
    whole = [rng.integers(-2, 3, (3, 3)), rng.integers(-2, 3, (2, 4))]
    return [*cases, Case(whole, rng.integers(-3, 4, (5, 2))).when("the inputs are integers")]


passes = Exercise(
    "forward",
    points=(6, 10),
    review=LESSON + "Layers as matrices",
    visible=[
        Case(small, np.array([[1, 2], [0, 0]])),
        Case(single, np.array([[1.0, -1.0], [0.5, 2.0]])).when("the network has one layer"),
        Case(deep, np.array([[-0.5]])).when("the network has more than two layers"),
    ],
    hidden=hidden_passes,
    allowed=["sigmoid", "add_bias"],
)


@passes.mistake("You treat the last column as the bias. It is column 0, so the 1 goes in front.")
def bias_last(weights, X):
    return through(weights, X, lambda W, Z: sigmoid(Z @ W[:, :-1].T + W[:, -1]))


@passes.mistake("Your signals leave out the biases in column 0.")
def no_bias(weights, X):
    return through(weights, X, lambda W, Z: sigmoid(Z @ W[:, 1:].T))


@passes.mistake("You return the last layer's signals. Here that layer has a sigmoid too.")
def no_last_sigmoid(weights, X):
    return with_ones(through(weights[:-1], X)) @ weights[-1].T


@passes.mistake(
    "Only your last layer has a sigmoid. The hidden layers need theirs, or they collapse into one."
)
def only_last_sigmoid(weights, X):
    return sigmoid(through(weights, X, lambda W, Z: with_ones(Z) @ W.T))


@passes.mistake("Your result starts with a column of ones. Only a further layer would need those.")
def ones_on_output(weights, X):
    return with_ones(through(weights, X))


@passes.mistake("Your result has one column per example. It should have one row per example.")
def transposed(weights, X):
    return through(weights, X).T


@passes.mistake(
    "Your product does not match each unit's weights, a row of W, with its inputs. Write out the shapes."
)
def weights_not_transposed(weights, X):
    return through(weights, X, lambda W, Z: sigmoid(with_ones(Z) @ W))


@passes.mistake(
    "After the first layer, the shapes do not fit. Every layer has biases, so each needs a fresh 1 in front "
    "of its input."
)
def ones_only_once(weights, X):
    return through(weights, with_ones(X), lambda W, Z: sigmoid(Z @ W.T))


@passes.mistake("Your sigmoid falls as the signal rises. Look at the sign in its exponent.")
def falling_sigmoid(weights, X):
    return through(weights, X, lambda W, Z: sigmoid(-with_ones(Z) @ W.T))


@passes.mistake("You stop after the first layer. Is your `return` inside the loop?")
def first_layer_only(weights, X):
    return through(weights[:1], X)


TWO_LAYERS = "Your code assumes exactly two layers. Loop over `weights`, however many matrices it holds."


@passes.mistake(TWO_LAYERS)
def indexes_two_layers(weights, X):
    return through([weights[0], weights[1]], X)


@passes.mistake(TWO_LAYERS)
def unpacks_two_layers(weights, X):
    first, second = weights
    return through([first, second], X)


@passes.mistake(
    "All the units of a layer get the first unit's bias. Each has its own, in column 0 of its row."
)
def one_bias_a_layer(weights, X):
    return through(weights, X, lambda W, Z: sigmoid(Z @ W[:, 1:].T + W[0, 0]))


@passes.mistake("No layer of yours has its sigmoid, so the network is linear. Each signal goes through one.")
def no_sigmoid(weights, X):
    return through(weights, X, lambda W, Z: with_ones(Z) @ W.T)


@passes.alternative
def unit_by_unit(weights, X):
    outputs = []
    for z in X.tolist():
        for W in weights:
            z = [1 / (1 + math.exp(-w[0] - sum(a * b for a, b in zip(w[1:], z)))) for w in W.tolist()]
        outputs.append(z)
    return outputs


@passes.alternative
def examples_as_columns(weights, X):
    return through(weights, X.T, lambda W, Z: (1 + np.tanh((W[:, :1] + W[:, 1:] @ Z) / 2)) / 2).T
