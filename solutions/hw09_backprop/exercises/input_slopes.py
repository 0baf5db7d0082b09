"""Points, cases, known mistakes and other right answers for `input_slopes`."""

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import MATRICES, UNEVEN, ones_first, random_network, three_rows, two_layers


def hidden_slopes(rng):
    cases = [
        Case(random_network(rng, sizes), rng.normal(size=(rows, sizes[0])))
        for sizes, rows in [
            ([3, 1], 4),
            ([2, 6, 1], 8),
            ([4, 4, 4, 1], 4),
            ([3, 7, 5, 6, 1], 9),
            ([2, 8, 1], 1),
        ]
    ]
    first, last = random_network(rng, [1, 6, 1])
    return [*cases, Case([first * [1, 1e8], last], rng.normal(size=(4, 1)) / 1e8).when(UNEVEN)]


slopes = Exercise(
    "input_slopes",
    points=(3, 7),
    review=MATRICES,
    visible=[
        Case(
            [np.array([[0.0, 1.0], [-2.0, 1.0]]), np.array([[5.0, 3.0, 4.0]])],
            np.array([[-1.0], [1.0], [4.0]]),
        ),
        Case([np.array([[-1.0, 2.0, -3.0]])], three_rows).when("there is no hidden layer"),
        Case([two_layers[0], np.array([[0.2, 1.0, -1.0], [0.1, 0.5, 2.0]]), two_layers[1]], three_rows).when(
            "there are several hidden layers"
        ),
        Case([np.array([[0.0, 1e8], [-2.0, 1e8]]), np.array([[5.0, 3.0, 4.0]])], np.array([[1e-8]])).when(
            UNEVEN
        ),
    ],
    hidden=hidden_slopes,
    allowed=["forward", "forward_signals", "add_bias", "relu"],
)


def relu_outputs(weights, X):
    """X and the hidden layers' outputs."""
    outputs = [X]
    for W in weights[:-1]:
        outputs.append(np.maximum(ones_first(outputs[-1]) @ W.T, 0))
    return outputs


def predictions(weights, X):
    return ones_first(relu_outputs(weights, X)[-1]) @ weights[-1].T


def carried_back(weights, X, relu_slope=lambda Z: Z > 0):
    delta = np.ones((len(X), 1))
    for W, Z in zip(weights[:0:-1], relu_outputs(weights, X)[:0:-1]):
        delta = (delta @ W[:, 1:]) * relu_slope(Z)
    return delta @ weights[0][:, 1:]


@slopes.mistake("All your rows are the same, as if every ReLU were active. A silent one passes nothing back.")
def every_unit_active(weights, X):
    return carried_back(weights, X, np.ones_like)


@slopes.mistake("You get 0 wherever a feature is not positive. The inputs do not go through a ReLU.")
def relu_on_inputs(weights, X):
    return carried_back(weights, X) * (X > 0)


@slopes.mistake("You multiply by each ReLU's output. The chain rule wants its slope, which is 0 or 1.")
def output_for_slope(weights, X):
    return carried_back(weights, X, lambda Z: Z)


@slopes.mistake("Your slopes are N times too small. Each row is its own prediction, so nothing is averaged.")
def averaged(weights, X):
    return carried_back(weights, X) / len(X)


@slopes.mistake(
    "Each row of your slopes is multiplied by its prediction. There is no loss here: the derivative of ŷ by "
    "itself is 1."
)
def starts_from_prediction(weights, X):
    return carried_back(weights, X) * predictions(weights, X)


@slopes.mistake("You get 0 wherever the prediction is not positive. The output unit has no ReLU.")
def relu_on_output(weights, X):
    return carried_back(weights, X) * (predictions(weights, X) > 0)


@slopes.alternative
def carried_forward(weights, X):
    rows = []
    for z in X:
        jacobian = np.eye(len(z))
        for W in weights[:-1]:
            z = np.maximum(W[:, 0] + W[:, 1:] @ z, 0)
            jacobian = np.diag(np.sign(z)) @ W[:, 1:] @ jacobian
        rows.append(list(weights[-1][0, 1:] @ jacobian))
    return rows


@slopes.alternative
def by_recursion(weights, X):
    W, *later = weights
    if not later:
        return np.tile(W[0, 1:], (len(X), 1))
    A = X @ W[:, 1:].T + W[:, 0]
    return np.where(A > 0, by_recursion(later, A.clip(0)), 0) @ W[:, 1:]
