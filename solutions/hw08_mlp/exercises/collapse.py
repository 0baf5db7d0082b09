"""Points, cases, known mistakes and other right answers for `collapse`."""

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import LESSON, deep, random_network, single, small, through, with_ones

collapsing = Exercise(
    "collapse",
    points=(4, 7),
    review=LESSON + "Activation functions",
    visible=[
        Case(small),
        Case(single).when("the network has one layer"),
        Case(deep).when("the network has more than two layers"),
        Case([small[0], single[0]]),
    ],
    hidden=lambda rng: [
        Case(random_network(rng, sizes)) for sizes in ([3, 2], [2, 5, 3], [3, 3, 3, 3], [1, 4, 1, 2, 1])
    ],
)


def merged(weights, new_bias):
    bias, matrix = weights[0][:, 0], weights[0][:, 1:]
    for W in weights[1:]:
        bias, matrix = new_bias(W[:, 0], W[:, 1:], bias), W[:, 1:] @ matrix
    return np.column_stack([bias, matrix])


@collapsing.mistake(
    "Your bias is just the last layer's. The earlier layers' biases count too, once they have passed "
    "through the later weights."
)
def last_bias_only(weights):
    return merged(weights, lambda own, matrix, earlier: own)


@collapsing.mistake("You carry the first layer's bias forward, but each later layer also adds its own.")
def first_bias_only(weights):
    return merged(weights, lambda own, matrix, earlier: matrix @ earlier)


@collapsing.mistake(
    "Your bias has grown into a table: a column of shape (n, 1) plus a flat (n,) vector gives (n, n)."
)
def column_plus_flat(weights):
    return merged(weights, lambda own, matrix, earlier: own[:, None] + matrix @ earlier)


@collapsing.mistake("You merge only the first two layers. Go on until none is left.")
def two_layers_only(weights):
    return merged(weights[:2], lambda own, matrix, earlier: own + matrix @ earlier)


@collapsing.mistake("You handle exactly two layers. A network can have one, or more than two.")
def exactly_two_layers(weights):
    return two_layers_only([weights[0], weights[1]])


@collapsing.mistake(
    "The later layers' biases leak into your weights. The constant 1 that a layer hands on must not depend "
    "on the inputs."
)
def row_of_ones(weights):
    product = weights[0]
    for W in weights[1:]:
        product = W @ with_ones(product.T).T
    return product


@collapsing.mistake(
    "Your weights are right, but your matrix has no bias column. The layers' biases merge into one too."
)
def biases_dropped(weights):
    return last_bias_only(weights)[:, 1:]


@collapsing.mistake(
    "You send the bias so far through the merged weights of all the layers. It has passed the earlier "
    "layers already, so only the new one's weights act on it."
)
def bias_through_the_product(weights):
    bias, matrix = weights[0][:, 0], weights[0][:, 1:]
    for W in weights[1:]:
        matrix = W[:, 1:] @ matrix
        bias = W[:, 0] + matrix @ bias
    return np.column_stack([bias, matrix])


@collapsing.alternative
def by_probing(weights):
    d = weights[0].shape[1] - 1
    at_zero, *at_units = through(weights, np.eye(d + 1)[:, 1:], lambda W, Z: with_ones(Z) @ W.T)
    return np.transpose([at_zero, *(output - at_zero for output in at_units)])


@collapsing.alternative
def with_a_row_for_the_one(weights):
    product = weights[-1]
    for W in reversed(weights[:-1]):
        product = product @ np.vstack([np.eye(1, W.shape[1]), W])
    return product.tolist()
