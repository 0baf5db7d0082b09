"""Cases, known mistakes and other right answers for hw09_backprop. This file is never released."""

import math
from itertools import pairwise

import numpy as np

from course_lib import network
from course_tools.authoring import Case, Exercise, Question

MATRICES = "11_backpropagation: Any network, in matrices"
START = "11_backpropagation: Where to start"


def logistic(a):
    return 1 / (1 + np.exp(-a))


def ones_first(Z):
    return np.column_stack([np.ones(len(Z)), Z])


def random_network(rng, sizes):
    return [rng.normal(size=(units, inputs + 1)) for inputs, units in pairwise(sizes)]


def readable(sizes, seed):
    return [W.round(1) for W in random_network(np.random.default_rng(seed), sizes)]


def nudged(f, x):
    """The gradient of f at the array x, by central differences."""
    steps = 1e-5 * np.eye(x.size).reshape(-1, *x.shape)
    return np.reshape([(f(x + h) - f(x - h)) / 2e-5 for h in steps], x.shape)


# 1. Five nodes by hand

by_hand = Question("slopes_by_hand", review="11_backpropagation: Five nodes by hand")


@by_hand.mistake("Your signs are those of the step downhill. The derivative starts from z − y, not y − z.")
def downhill():
    return 12, 4.5, 0


@by_hand.mistake("Your first two are right. Look at unit 4's signal: what is a ReLU's slope there?")
def silent_unit_blamed():
    return -12, -4.5, -9


@by_hand.mistake("Your δ3 equals δ5. On its way back, the blame is multiplied by the weight that it crosses.")
def skips_the_weight():
    return -12, -9, 0


@by_hand.mistake("These are the three units' deltas. A weight's derivative also has its input as a factor.")
def deltas_only():
    return -3, -1.5, 0


@by_hand.mistake("Your forward pass lets unit 4 put out a negative number, which a ReLU never does.")
def no_relu():
    return -18, -6.75, -13.5


# 2. The backward pass, at any depth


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
        case([4, 1, 2], 1),
        Case(whole, rng.integers(-2, 3, (4, 2)), rng.integers(0, 2, (4, 2))),
    ]


three_rows = np.array([[1.0, -2.0], [0.5, 0.0], [-1.0, 1.5]])
passes = Exercise(
    "backward",
    review=MATRICES,
    visible=[
        Case(
            [np.array([[0, 0.6, 0.4], [0, 1, -0.5]]), np.array([[0, -2, 2.4]])],
            *map(np.array, ([[1, 2]], [[1]])),
        ),
        Case([np.array([[1, -1], [0, 2]])], np.array([[1], [-2], [0]]), np.array([[1, 0], [0, 0], [1, 1]])),
        Case(readable([2, 3, 2], 1), three_rows, np.array([[1.0, 0.0], [0.0, 1.0], [0.5, 1.0]])),
        Case(readable([2, 2, 3, 1], 2), three_rows, np.array([[0.0], [1.0], [1.0]])),
    ],
    hidden=hidden_backward,
    rtol=1e-5,  # admits gradients found by central differences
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


@passes.mistake("With integer weights your gradients are cut to whole numbers. `zeros_like` copies the type.")
def stored_as_integers(weights, X, Y):
    return [G.astype(W.dtype) for W, G in zip(weights, backprop(weights, X, Y))]


@passes.mistake(
    "Shapes clash once there is a hidden layer. δ must go back through W without its bias column; "
    "if yours does, check which operand is transposed."
)
def bias_column_kept(weights, X, Y):
    return backprop(weights, X, Y, through=lambda W, G: W)


UPDATED_EARLY = "δ passes back through weights that you have already updated. Here no weight should move."


@passes.mistake(UPDATED_EARLY)
def updated_by_a_tenth(weights, X, Y):
    return backprop(weights, X, Y, through=lambda W, G: (W - 0.1 * G)[:, 1:])


@passes.mistake(UPDATED_EARLY)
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


@passes.mistake("Every sign is reversed: you have Δ, from y − z. The derivative δ starts from z − y.")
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
def backward_by_nudging(weights, X, Y):
    def loss_with(layer):
        before, after = weights[:layer], weights[layer + 1 :]
        return lambda W: ((sigmoid_outputs([*before, W, *after], X)[-1] - Y) ** 2).sum() / (2 * len(X))

    return [nudged(loss_with(layer), W) for layer, W in enumerate(weights)]


# 3. A path round the layer


def hidden_residual(rng):
    return [
        Case(rng.normal(size=(units, units + 1)), *rng.normal(size=(2, rows, units)))
        for rows, units in [(1, 3), (5, 2), (4, 4), (6, 1)]
    ]


residual = Exercise(
    "residual_backward",
    review=MATRICES,
    visible=[
        Case(np.array([[-6.0, 3.0]]), np.array([[2.0]]), np.array([[0.5]])),
        Case(*readable([2, 2], 3), three_rows, np.array([[1.0, 0.0], [-0.5, 2.0], [0.2, 0.4]])),
    ],
    hidden=hidden_residual,
    rtol=1e-5,  # admits central differences
    allowed=["add_bias", "tanh"],
)


def residual_parts(W, Z, d_out):
    """∂J/∂W, and the part of ∂J/∂Z that comes through the weights."""
    delta = d_out / np.cosh(ones_first(Z) @ W.T) ** 2
    return delta.T @ ones_first(Z), delta @ W[:, 1:]


@residual.mistake("∂J/∂W is right, but ∂J/∂Z counts only the path through the weights. Z has a second one.")
def no_direct_path(W, Z, d_out):
    return residual_parts(W, Z, d_out)


@residual.mistake(
    "You add 1 for the direct path. Its slope is 1, but the chain rule multiplies that by d_out."
)
def adds_one(W, Z, d_out):
    d_weights, through = residual_parts(W, Z, d_out)
    return d_weights, through + 1


@residual.mistake("You take the slope of tanh from the layer's output, which has Z added. Use tanh(A) alone.")
def slope_from_output(W, Z, d_out):
    delta = d_out * (1 - (Z + np.tanh(ones_first(Z) @ W.T)) ** 2)
    return delta.T @ ones_first(Z), d_out + delta @ W[:, 1:]


@residual.mistake("Your ∂J/∂W is N times too small. Any 1/N is in d_out already.")
def divides_again(W, Z, d_out):
    d_weights, through = residual_parts(W, Z, d_out)
    return d_weights / len(Z), through + d_out


@residual.mistake(
    "δ goes back through the transpose of the right matrix. It is square, so no error warns you."
)
def transposed_weights(W, Z, d_out):
    delta = d_out / np.cosh(ones_first(Z) @ W.T) ** 2
    return delta.T @ ones_first(Z), d_out + delta @ W[:, 1:].T


@residual.mistake("You take 1 − A² for the slope of tanh. It is the output, tanh(A), that is squared.")
def slope_from_signal(W, Z, d_out):
    delta = d_out * (1 - (ones_first(Z) @ W.T) ** 2)
    return delta.T @ ones_first(Z), d_out + delta @ W[:, 1:]


@residual.alternative
def by_jacobians(W, Z, d_out):
    d_weights, d_inputs = 0, []
    for z, d in zip(Z, d_out):
        slopes = np.diag(1 - np.tanh(W[:, 0] + W[:, 1:] @ z) ** 2)
        d_weights = d_weights + np.outer(slopes @ d, [1, *z])
        d_inputs.append(d @ (np.eye(len(z)) + slopes @ W[:, 1:]))
    return [d_weights, d_inputs]


@residual.alternative
def residual_by_nudging(W, Z, d_out):
    def loss(W, Z):
        return (d_out * (Z + np.tanh(ones_first(Z) @ W.T))).sum()

    return nudged(lambda V: loss(V, Z), W), nudged(lambda V: loss(W, V), Z)


# 4. When some mistakes cost more


def hidden_costs(rng):
    def case(rows, classes, occurring, offset=0):
        A = rng.normal(size=(rows, classes)) + offset * rng.choice([-1, 1], (rows, 1))
        return Case(A, rng.permutation(np.arange(rows) % occurring), rng.uniform(0.5, 5, classes))

    return [case(7, 3, 3), case(4, 4, 4), case(6, 5, 3), case(1, 2, 1), case(8, 2, 2, offset=990)]


costly = Exercise(
    "costly_delta",
    review="11_backpropagation: A better loss for classes",
    visible=[
        Case(np.zeros((2, 2)), np.array([0, 1]), np.array([1.0, 6.0])),
        Case(np.array([[1.0, 0.0, -1.0], [0.5, 2.0, 0.0]]), np.array([1, 0]), np.array([2.0, 3.0, 10.0])),
        Case(np.array([[1000.0, 999.0], [-1000.0, -998.0]]), np.array([1, 1]), np.array([1.0, 4.0])),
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


# 5. A start that suits ReLU


def is_relu_start(result, expected, sizes, seed):
    """Every matrix has 500 weights or more, so each bound is five standard errors or more from the target."""
    matrices = [np.asarray(W, dtype=float) for W in result]
    shapes, wanted = ([np.shape(W) for W in each] for each in (matrices, expected))
    if shapes != wanted:
        return f"Your matrices have shapes {shapes}; they should have {wanted}."
    if not any(W.any() for W in matrices):
        return "all_zero"
    if any(W[:, 0].any() for W in matrices):
        return "random_biases"
    if any(len(np.unique(W, axis=0)) < len(W) for W in matrices):
        return "equal_units"
    drawn = [W[:, 1:] for W in matrices]
    if any(abs(W.mean()) > 0.25 * W.std() for W in drawn):
        return "all_positive"
    spreads = np.array([W.std() for W in drawn])
    inputs, units = np.array(sizes[:-1]), np.array(sizes[1:])
    target = (2 / inputs) ** 0.5
    known = {None: target, "variance_as_spread": target**2, "counts_units": (2 / units) ** 0.5, "unscaled": 1}
    for name, spread in known.items():
        if np.allclose(spreads, spread, rtol=0.17, atol=0):
            return name
    return f"Your standard deviations are {spreads.round(2)}; they should be near {target.round(2)}."


def hidden_starts(rng):
    return [
        Case([int(size + rng.integers(3)) for size in sizes], int(rng.integers(1000)))
        for sizes in ([150, 6], [2, 300, 4], [12, 50, 20, 40])
    ]


start = Exercise(
    "relu_start",
    review=START,
    visible=[Case([50, 10, 60], 0), Case([1, 520, 1], 1)],
    hidden=hidden_starts,
    judge=is_relu_start,
)


def drawn_by(sizes, seed, draw):
    """Zero biases beside `draw(rng, units, inputs)`."""
    rng = np.random.default_rng(seed)
    return [np.insert(draw(rng, units, inputs), 0, 0, axis=1) for inputs, units in pairwise(sizes)]


@start.mistake("All your weights are 0, so a layer's units would stay copies. Only the biases start at 0.")
def all_zero(sizes, seed):
    return drawn_by(sizes, seed, lambda rng, m, n: np.zeros((m, n)))


@start.mistake("Units of one layer have the same weights, and would keep them. Draw every weight separately.")
def equal_units(sizes, seed):
    return drawn_by(sizes, seed, lambda rng, m, n: np.full((m, n), rng.normal(0, (2 / n) ** 0.5)))


@start.mistake("Your biases are not 0. They are column 0 of each matrix.")
def random_biases(sizes, seed):
    rng = np.random.default_rng(seed)
    return [rng.normal(0, (2 / n) ** 0.5, (m, n + 1)) for n, m in pairwise(sizes)]


@start.mistake("Your weights do not average 0. `rng.random` gives only positive numbers; see `rng.normal`.")
def all_positive(sizes, seed):
    return drawn_by(sizes, seed, lambda rng, m, n: rng.random((m, n)) * (2 / n) ** 0.5)


@start.mistake("Your standard deviation is 2 / D: the square root is missing.")
def variance_as_spread(sizes, seed):
    return drawn_by(sizes, seed, lambda rng, m, n: rng.normal(0, 2 / n, (m, n)))


@start.mistake("You scale by the layer's own size. What matters is how many inputs each unit adds up.")
def counts_units(sizes, seed):
    return drawn_by(sizes, seed, lambda rng, m, n: rng.normal(0, (2 / m) ** 0.5, (m, n)))


@start.mistake(
    "Your standard deviation is 1 in every layer. It should shrink as a unit's inputs grow in number."
)
def unscaled(sizes, seed):
    return drawn_by(sizes, seed, lambda rng, m, n: rng.normal(size=(m, n)))


@start.alternative
def uniform_with_that_spread(sizes, seed):
    return drawn_by(sizes, seed, lambda rng, m, n: rng.uniform(-1, 1, (m, n)) * (6 / n) ** 0.5)


@start.alternative
def one_weight_at_a_time(sizes, seed):
    rng = np.random.default_rng(seed)
    return [
        [[0] + [rng.standard_normal() * math.sqrt(2 / n) for _ in range(n)] for _ in range(m)]
        for n, m in pairwise(sizes)
    ]


# 6. Train with momentum


def hidden_training(rng):
    def case(sizes, steps, beta):
        batches = [rng.choice(12, rng.integers(2, 6), replace=False) for _ in range(steps)]
        X, Y = rng.normal(size=(12, sizes[0])), rng.normal(size=(12, sizes[-1]))
        return Case([W / 2 for W in random_network(rng, sizes)], X, Y, batches, rng.uniform(0.01, 0.05), beta)

    return [
        case([3, 1], 5, 0.9),
        case([2, 5, 1], 8, 0.7),
        case([3, 4, 4, 2], 4, 0.5),
        case([2, 4, 2], 3, 0.0),
    ]


two_batches = [np.array([0]), np.array([1])]
three_batches = [np.array([2, 0]), np.array([1]), np.array([0, 1])]
two_layers = [np.array([[0.5, 1.0, -0.5], [1.0, -0.3, 0.4]]), np.array([[0.1, 0.8, -0.6]])]
training = Exercise(
    "train",
    review="11_backpropagation: Momentum",
    visible=[
        Case([np.zeros((1, 2))], np.array([[1.0], [2.0]]), np.array([[10.0], [4.0]]), two_batches, 0.1, 0.5),
        Case(two_layers, three_rows, np.array([[1.0], [-1.0], [2.0]]), three_batches, 0.05, 0.9),
    ],
    hidden=hidden_training,
    allowed=["backward", "backpropagate", "flatten", "unflatten"],
)


def gradients_of(weights, X, Y):
    return network.backward(weights, X, Y, "relu", "identity")


def stepped(weights, X, Y, batches, step, renew):
    """Descent in which `renew(v, G)` is the next v."""
    v = [0] * len(weights)
    for rows in batches:
        v = list(map(renew, v, gradients_of(weights, X[rows], Y[rows])))
        weights = [W - step * direction for W, direction in zip(weights, v)]
    return weights


def layer_by_layer(weights, X, Y, batches, step, beta, order):
    weights, v = list(weights), [0] * len(weights)
    for rows in batches:
        for layer in range(len(weights))[::order]:
            v[layer] = beta * v[layer] + gradients_of(weights, X[rows], Y[rows])[layer]
            weights[layer] = weights[layer] - step * v[layer]
    return weights


@training.mistake("β has no effect in your steps. Is v set back to 0 for each batch, or never stored?")
def forgets_v(weights, X, Y, batches, step, beta):
    return stepped(weights, X, Y, batches, step, lambda v, G: G)


@training.mistake("You multiply the gradient by 1 − β, as some books do. Our v adds the whole gradient.")
def running_mean(weights, X, Y, batches, step, beta):
    return stepped(weights, X, Y, batches, step, lambda v, G: beta * v + (1 - beta) * G)


@training.mistake("Every step of yours uses all the rows. Each should use only those of its batch.")
def whole_data(weights, X, Y, batches, step, beta):
    return stepped(weights, X, Y, [slice(None)] * len(batches), step, lambda v, G: beta * v + G)


@training.mistake("You update a layer before δ has passed back through it. Get all the gradients, then move.")
def later_layers_move_first(weights, X, Y, batches, step, beta):
    return layer_by_layer(weights, X, Y, batches, step, beta, order=-1)


@training.mistake("You work out gradients again after moving a layer. Get them all once for each batch.")
def earlier_layers_move_first(weights, X, Y, batches, step, beta):
    return layer_by_layer(weights, X, Y, batches, step, beta, order=1)


@training.mistake("The result is right, but you changed the caller's weights. Copy the list and each matrix.")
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


# 7. Three runs that went wrong. hidden_record_runs.py trains them.

faults = Question(
    "name_the_faults",
    review=START,
    choices=["equal start", "raw inputs", "step too large", "step too small", "overfitting"],
)


@faults.mistake("C's loss is flat, but not from small steps: its units are stuck at ±1 for every house.")
def flat_means_slow():
    return "step too large", "equal start", "step too small"


@faults.mistake("Units that started equal agree with each other. Saturated ones ignore which house it is.")
def copies_and_saturation_swapped():
    return "step too large", "raw inputs", "equal start"


@faults.mistake("Overfitting makes the training loss low. One that leaps up and down is overshooting.")
def leaps_mean_overfitting():
    return "overfitting", "equal start", "raw inputs"


# 8. All the way back to the inputs


def hidden_slopes(rng):
    return [
        Case(random_network(rng, sizes), rng.normal(size=(rows, sizes[0])))
        for sizes, rows in [
            ([3, 1], 4),
            ([2, 6, 1], 8),
            ([4, 4, 4, 1], 4),
            ([3, 7, 5, 6, 1], 9),
            ([2, 8, 1], 1),
        ]
    ]


slopes = Exercise(
    "input_slopes",
    review=MATRICES,
    visible=[
        Case(
            [np.array([[0.0, 1.0], [-2.0, 1.0]]), np.array([[5.0, 3.0, 4.0]])],
            np.array([[-1.0], [1.0], [4.0]]),
        ),
        Case([np.array([[-1.0, 2.0, -3.0]])], three_rows),
        Case([two_layers[0], np.array([[0.2, 1.0, -1.0], [0.1, 0.5, 2.0]]), two_layers[1]], three_rows),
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


def carried_back(weights, X, relu_slope=lambda Z: Z > 0):
    delta = np.ones((len(X), 1))
    for W, Z in zip(weights[:0:-1], relu_outputs(weights, X)[:0:-1]):
        delta = (delta @ W[:, 1:]) * relu_slope(Z)
    return delta @ weights[0][:, 1:]


@slopes.mistake(
    "All your rows are the same: you multiply the weights, but a silent ReLU passes nothing back."
)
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
