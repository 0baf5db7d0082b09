"""Points, cases, known mistakes and other right answers for `costly_delta`."""

import math

import numpy as np

from course_tools.authoring import Case, Exercise


def hidden_costs(rng):
    def case(rows, classes, occurring, offset=0):
        A = rng.normal(size=(rows, classes)) + offset * rng.choice([-1, 1], (rows, 1))
        return Case(A, rng.permutation(np.arange(rows) % occurring), rng.uniform(0.5, 5, classes))

    return [
        case(7, 3, 3),
        case(4, 4, 4),
        case(6, 5, 3).when("a class does not occur in y"),
        case(1, 2, 1).when("a class does not occur in y"),
        case(8, 2, 2, offset=990).when("the signals are huge"),
    ]


costly = Exercise(
    "costly_delta",
    points=(3, 7),
    review="11_backpropagation: A better loss for classes",
    visible=[
        Case(np.zeros((2, 2)), np.array([0, 1]), np.array([1.0, 6.0])),
        Case(
            np.array([[1.0, 0.0, -1.0], [0.5, 2.0, 0.0]]), np.array([1, 0]), np.array([2.0, 3.0, 10.0])
        ).when("a class does not occur in y"),
        Case(np.array([[1000.0, 999.0], [-1000.0, -998.0]]), np.array([1, 1]), np.array([1.0, 4.0])).when(
            "the signals are huge"
        ),
        Case(np.array([[1.0, 0.0], [0.5, 2.0], [-1.0, 1.0]]), np.array([1, 0, 1]), np.array([3.0, 2.0])),
    ],
    hidden=hidden_costs,
    allowed=["softmax", "one_hot"],
)


def errors(A, y, axis=1):
    powers = np.exp(A - A.max(axis=axis, keepdims=True))
    return powers / powers.sum(axis=axis, keepdims=True) - (y[:, None] == np.arange(A.shape[1]))


@costly.mistake("You scale each column by its class's cost. A whole row takes the cost of its true class.")
def costs_by_column(A, y, costs):
    return costs * errors(A, y) / len(y)


@costly.mistake(
    "Your N costs are broadcast across the columns. To scale the rows they need the shape (N, 1)."
)
def costs_not_a_column(A, y, costs):
    return costs[y] * errors(A, y) / len(y)


@costly.mistake("Your result is N times too large: J is a mean.")
def no_mean(A, y, costs):
    return costs[y, None] * errors(A, y)


@costly.mistake("Your softmax runs down the columns. Each row's K probabilities must sum to 1.")
def softmax_of_columns(A, y, costs):
    return costs[y, None] * errors(A, y, axis=0) / len(y)


@costly.mistake(
    "Large signals overflow in your softmax. Subtract each row's largest first, or use `softmax`."
)
def unshifted(A, y, costs):
    return costs[y, None] * (np.exp(A) / np.exp(A).sum(1, keepdims=True) - np.eye(len(costs))[y]) / len(y)


@costly.mistake("You apply the cost only to the true class's entry. It multiplies the example's whole loss.")
def cost_on_one_entry(A, y, costs):
    powers, truth = np.exp(A - A.max(axis=1, keepdims=True)), np.eye(len(costs))[y]
    return (powers / powers.sum(axis=1, keepdims=True) - truth) * np.where(truth, costs, 1) / len(y)


@costly.mistake(
    "You subtract 1 in every row for each class that occurs in y, as `[:, y]` would. Each row has just one "
    "true class."
)
def whole_columns(A, y, costs):
    powers = np.exp(A - A.max(axis=1, keepdims=True))
    errors = powers / powers.sum(axis=1, keepdims=True) - np.isin(range(len(costs)), y)
    return costs[y, None] * errors / len(y)


@costly.mistake("Each row takes the cost of its predicted class. It should take that of its true class.")
def predicted_cost(A, y, costs):
    return costs[A.argmax(axis=1), None] * errors(A, y) / len(y)


@costly.mistake("You divide by K, the number of classes. J is a mean over the N examples.")
def divides_by_classes(A, y, costs):
    return costs[y, None] * errors(A, y) / len(costs)


@costly.mistake(
    "The costs have no effect on your result. Each multiplies its examples' losses, and so their derivatives."
)
def no_costs(A, y, costs):
    return errors(A, y) / len(y)


@costly.mistake(
    "Every sign is reversed. The derivative starts from the probabilities minus the one-hot labels."
)
def downhill(A, y, costs):
    return -costs[y, None] * errors(A, y) / len(y)


@costly.alternative
def costs_by_loops(A, y, costs):
    rows = []
    for signals, label in zip(A, y):
        powers = [math.exp(a - max(signals)) for a in signals]
        rows.append([costs[label] * (p / sum(powers) - (k == label)) / len(A) for k, p in enumerate(powers)])
    return rows


@costly.alternative
def costs_on_a_diagonal(A, y, costs):
    delta = np.exp(A - np.logaddexp.reduce(A, axis=1, keepdims=True))
    delta[np.arange(len(y)), y] -= 1
    return np.diag(costs[y] / len(y)) @ delta
