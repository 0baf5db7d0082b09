"""Points, cases, known mistakes and other right answers for `train`."""

import numpy as np

from course_lib import network
from course_tools.authoring import Case, Exercise

from .shared import random_network, three_rows, two_layers


def hidden_training(rng):
    def case(sizes, steps, beta):
        batches = [rng.choice(12, rng.integers(2, 6), replace=False) for _ in range(steps)]
        X, Y = rng.normal(size=(12, sizes[0])), rng.normal(size=(12, sizes[-1]))
        return Case([W / 2 for W in random_network(rng, sizes)], X, Y, batches, rng.uniform(0.01, 0.05), beta)

    return [
        case([3, 1], 5, 0.9),
        case([2, 5, 1], 8, 0.7),
        case([3, 4, 4, 2], 4, 0.5),
        case([2, 4, 2], 3, 0.0).when("beta is 0"),
    ]


two_batches = [np.array([0]), np.array([1])]
three_batches = [np.array([2, 0]), np.array([1]), np.array([0, 1])]
training = Exercise(
    "train",
    points=(4, 8),
    review="11_backpropagation: Momentum",
    visible=[
        Case([np.zeros((1, 2))], np.array([[1.0], [2.0]]), np.array([[10.0], [4.0]]), two_batches, 0.1, 0.5),
        Case(two_layers, three_rows, np.array([[1.0], [-1.0], [2.0]]), three_batches, 0.05, 0.9).when(
            "the network has several layers"
        ),
    ],
    hidden=hidden_training,
    allowed=["backward", "backpropagate", "flatten", "unflatten"],
)


def gradients_of(weights, X, Y):
    return network.backward(weights, X, Y, "relu", "identity")


def stepped(weights, X, Y, batches, step, renew, gradients=gradients_of):
    """Descent in which `renew(v, G)` is the next v."""
    v = [0] * len(weights)
    for rows in batches:
        v = list(map(renew, v, gradients(weights, X[rows], Y[rows])))
        weights = [W - step * direction for W, direction in zip(weights, v)]
    return weights


def layer_by_layer(weights, X, Y, batches, step, beta, order):
    weights, v = list(weights), [0] * len(weights)
    for rows in batches:
        for layer in range(len(weights))[::order]:
            v[layer] = beta * v[layer] + gradients_of(weights, X[rows], Y[rows])[layer]
            weights[layer] = weights[layer] - step * v[layer]
    return weights


@training.mistake("β has no effect on your steps. Each should use v, which lasts from one batch to the next.")
def forgets_v(weights, X, Y, batches, step, beta):
    return stepped(weights, X, Y, batches, step, lambda v, G: G)


@training.mistake("You multiply the gradient by 1 − β, as some books do. Our v adds the whole gradient.")
def running_mean(weights, X, Y, batches, step, beta):
    return stepped(weights, X, Y, batches, step, lambda v, G: beta * v + (1 - beta) * G)


@training.mistake("Every step of yours uses all the rows. Each should use only those of its batch.")
def whole_data(weights, X, Y, batches, step, beta):
    return stepped(weights, X, Y, [slice(None)] * len(batches), step, lambda v, G: beta * v + G)


MOVED_EARLY = (
    "You work out a batch's gradients again after moving a layer. Get them all first, and then move."
)


@training.mistake(MOVED_EARLY)
def later_layers_move_first(weights, X, Y, batches, step, beta):
    return layer_by_layer(weights, X, Y, batches, step, beta, order=-1)


@training.mistake(MOVED_EARLY)
def earlier_layers_move_first(weights, X, Y, batches, step, beta):
    return layer_by_layer(weights, X, Y, batches, step, beta, order=1)


@training.mistake(
    "The result is right, but you changed the caller's weights. Neither the list nor its matrices may change."
)
def trains_in_place(weights, X, Y, batches, step, beta):
    for W, final in zip(weights, stepped(weights, X, Y, batches, step, lambda v, G: beta * v + G)):
        W[:] = final
    return weights


@training.mistake("You take every gradient at the starting weights. Use the weights that you have reached.")
def stale_gradients(weights, X, Y, batches, step, beta):
    current, v = weights, [0] * len(weights)
    for rows in batches:
        v = [beta * old + G for old, G in zip(v, gradients_of(weights, X[rows], Y[rows]))]
        current = [W - step * direction for W, direction in zip(current, v)]
    return current


@training.mistake("Only your last layer moves. Every matrix takes a step for each batch.")
def last_layer_only(weights, X, Y, batches, step, beta):
    weights, v = list(weights), 0
    for rows in batches:
        v = beta * v + gradients_of(weights, X[rows], Y[rows])[-1]
        weights[-1] = weights[-1] - step * v
    return weights


@training.mistake("You walk uphill. v gathers the gradients, so the step goes against it.")
def uphill(weights, X, Y, batches, step, beta):
    return stepped(weights, X, Y, batches, -step, lambda v, G: beta * v + G)


@training.mistake(
    "Your gradients are those of a network of sigmoids, which `backward` assumes unless told otherwise. "
    "This one has ReLUs and an identity output."
)
def sigmoids_throughout(weights, X, Y, batches, step, beta):
    return stepped(weights, X, Y, batches, step, lambda v, G: beta * v + G, network.backward)


@training.alternative
def from_the_last_move(weights, X, Y, batches, step, beta):
    before = weights
    for rows in batches:
        triples = zip(weights, before, gradients_of(weights, X[rows], Y[rows]))
        before, weights = weights, [W + beta * (W - old) - step * G for W, old, G in triples]
    return [W.tolist() for W in weights]


@training.alternative
def on_one_vector(weights, X, Y, batches, step, beta):
    theta, v = network.flatten(weights), 0
    for rows in batches:
        v = beta * v - step * network.flatten(
            gradients_of(network.unflatten(theta, weights), X[rows], Y[rows])
        )
        theta += v
    return tuple(network.unflatten(theta, weights))
