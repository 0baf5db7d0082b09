"""Points, cases, known mistakes and other right answers for `backward`."""

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import MATRICES, UNEVEN, ones_first, random_network, readable, three_rows


def logistic(a):
    return 1 / (1 + np.exp(-a))


def hidden_backward(rng):
    def case(sizes, rows):
        X, Y = rng.normal(size=(rows, sizes[0])), rng.random((rows, sizes[-1]))
        return Case(random_network(rng, sizes), X, Y)

    whole = [rng.integers(-2, 3, shape) for shape in [(3, 3), (2, 4)]]
    return [
        case([3, 2], 5),
        case([2, 4, 1], 7),
        case([3, 3, 3, 3], 3),
        case([1, 5, 2, 4, 3], 6),
        case([4, 1, 2], 1).when("there is one row"),
        Case(whole, rng.integers(-2, 3, (4, 2)), rng.integers(0, 2, (4, 2))).when("the inputs are integers"),
        Case(
            [W * [1, 1e-8, 1] for W in random_network(rng, [2, 2, 1])],
            rng.normal(size=(3, 2)) * [1e8, 1],
            rng.random((3, 1)),
        ).when(UNEVEN),
    ]


passes = Exercise(
    "backward",
    points=(6, 12),
    review=MATRICES,
    visible=[
        Case(
            [np.array([[0, 0.6, 0.4], [0, 1, -0.5]]), np.array([[0, -2, 2.4]])],
            *map(np.array, ([[1, 2]], [[1]])),
        ),
        Case(
            [np.array([[1, -1], [0, 2]])], np.array([[1], [-2], [0]]), np.array([[1, 0], [0, 0], [1, 1]])
        ).when("the weights are integers"),
        Case(readable([2, 3, 2], 1), three_rows, np.array([[1.0, 0.0], [0.0, 1.0], [0.5, 1.0]])),
        Case(readable([2, 2, 3, 1], 2), three_rows, np.array([[0.0], [1.0], [1.0]])).when(
            "the network has more than two layers"
        ),
        Case([np.array([[0.5, 1e-8]]), np.array([[-1.0, 2.0]])], np.array([[2e8]]), np.array([[0.0]])).when(
            UNEVEN
        ),
    ],
    hidden=hidden_backward,
    rtol=1e-5,
    allowed=["forward", "forward_signals", "sigmoid", "add_bias"],
)


def sigmoid_outputs(weights, X):
    outputs = [X]
    for W in weights:
        outputs.append(logistic(ones_first(outputs[-1]) @ W.T))
    return outputs


def slope(z):
    return z * (1 - z)


def slope_twice(z):
    return slope(logistic(z))


def backprop(weights, X, Y, last=slope, hidden=slope, through=lambda W, G: W[:, 1:]):
    """The backward pass, with the places where it goes wrong left open."""
    Z = sigmoid_outputs(weights, X)
    delta, gradients = (Z[-1] - Y) * last(Z[-1]) / len(X), []
    for layer in reversed(range(len(weights))):
        gradients.append(delta.T @ ones_first(Z[layer]))
        if layer:
            delta = (delta @ through(weights[layer], gradients[-1])) * hidden(Z[layer])
    return gradients[::-1]


@passes.mistake("You apply the sigmoid twice in its slope. An output z has been through it already.")
def activation_twice(weights, X, Y):
    return backprop(weights, X, Y, last=slope_twice, hidden=slope_twice)


@passes.mistake("In the hidden layers' slopes you apply the sigmoid twice: z has been through it already.")
def hidden_activation_twice(weights, X, Y):
    return backprop(weights, X, Y, hidden=slope_twice)


WRONG_COLUMN = "You send δ back through the bias column and drop the last one. The biases are column 0."


@passes.mistake(WRONG_COLUMN)
def through_the_bias(weights, X, Y):
    return backprop(weights, X, Y, through=lambda W, G: W[:, :-1])


@passes.mistake(WRONG_COLUMN)
def through_the_bias_and_its_slope(weights, X, Y):
    return backprop(
        weights, X, Y, hidden=lambda Z: slope(ones_first(Z))[:, :-1], through=lambda W, G: W[:, :-1]
    )


@passes.mistake(
    "With integer weights your gradients are cut to whole numbers. An array made like such weights cannot "
    "hold fractions."
)
def stored_as_integers(weights, X, Y):
    return [G.astype(W.dtype) for W, G in zip(weights, backprop(weights, X, Y))]


@passes.mistake(
    "Shapes clash once there is a hidden layer. Write them out: δ goes back through W without its bias "
    "column, to one entry for each unit before it."
)
def bias_column_kept(weights, X, Y):
    return backprop(weights, X, Y, through=lambda W, G: W)


@passes.mistake("δ passes back through weights that you have already updated. Here no weight should move.")
def updated_by_the_gradient(weights, X, Y):
    return backprop(weights, X, Y, through=lambda W, G: (W - G)[:, 1:])


@passes.mistake("Your gradients are N times too large. J is the mean over the rows, not the sum.")
def summed(weights, X, Y):
    return [len(X) * G for G in backprop(weights, X, Y)]


@passes.mistake("You average over the output units as well. J sums over those, and averages only over rows.")
def mean_of_all_entries(weights, X, Y):
    return [G / Y.shape[1] for G in backprop(weights, X, Y)]


@passes.mistake("Your gradients are twice too large. The ½ in J cancels the 2 from the square.")
def half_lost(weights, X, Y):
    return [2 * G for G in backprop(weights, X, Y)]


@passes.mistake("Every sign is reversed, as if you started from y − z. The derivative δ starts from z − y.")
def capital_delta(weights, X, Y):
    return [-G for G in backprop(weights, X, Y)]


@passes.mistake("Your matrices are right, but the last layer's comes first. Order them like `weights`.")
def last_layer_first(weights, X, Y):
    return backprop(weights, X, Y)[::-1]


@passes.mistake("Your last δ lacks the sigmoid's slope. That cancels for the cross-entropy, not for this J.")
def no_output_slope(weights, X, Y):
    return backprop(weights, X, Y, last=np.ones_like)


@passes.mistake("The last layer is right, but your hidden deltas lack the slope of their own activation.")
def no_hidden_slope(weights, X, Y):
    return backprop(weights, X, Y, hidden=np.ones_like)


@passes.mistake("Your gradients have no column for the biases. A bias is a weight whose input is always 1.")
def no_bias_gradient(weights, X, Y):
    return [G[:, 1:] for G in backprop(weights, X, Y)]


@passes.alternative
def one_example_at_a_time(weights, X, Y):
    totals = [np.zeros(W.shape) for W in weights]
    for x, y in zip(X, Y):
        z = [np.append(1, x)]
        for W in weights:
            z.append(np.append(1, logistic(W @ z[-1])))
        blame = z[-1][1:] - y
        for layer in range(len(weights), 0, -1):
            delta = blame * slope(z[layer][1:])
            totals[layer - 1] += np.outer(delta, z[layer - 1])
            blame = (weights[layer - 1].T @ delta)[1:]
    return tuple((total / len(X)).tolist() for total in totals)


@passes.alternative
def with_slopes_left_open(weights, X, Y):
    return backprop(weights, X, Y)
