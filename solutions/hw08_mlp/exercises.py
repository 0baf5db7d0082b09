"""Cases, known mistakes and other right answers for hw08_mlp. This file is never released."""

import itertools
import math

import numpy as np
import scipy.linalg

from course_lib import network
from course_tools.authoring import Case, Exercise, Question

LESSON = "10_multilayer_perceptrons: "
small = [np.array([[1, 1, -1], [-1, 2, 0.5]]), np.array([[-2, 4, 1]])]
deep = [
    np.array([[0.5, 1.0], [-1.0, 2.0]]),
    np.array([[1.0, -2.0, 3.0]]),
    np.array([[2.0, -1.0], [0.0, 3.0]]),
]
single = [np.array([[0.5, -1.0, 2.0], [1.0, 0.0, -1.0], [-2.0, 1.0, 0.5]])]


def sigmoid(a):
    return 1 / (1 + np.exp(-a))


def with_ones(Z):
    return np.column_stack([np.ones(len(Z)), Z])


def random_network(rng, sizes):
    return [rng.normal(size=(units, inputs + 1)) for inputs, units in itertools.pairwise(sizes)]


# 1. One pass by hand

by_hand = Question("pass_by_hand", review=LESSON + "Layers as matrices")


@by_hand.mistake("Your hidden units pass on negative signals. A ReLU turns those into 0.")
def no_relu():
    return 6, -2


@by_hand.mistake("You applied the ReLU to the output too. An identity output may be negative.")
def relu_on_output():
    return 8, 0


@by_hand.mistake("The output unit's bias is missing. The hidden outputs need a fresh 1 in front.")
def no_output_bias():
    return 12, 2


# 2. Forward propagation


def hidden_passes(rng):
    shapes = [([3, 5, 2], 7), ([2, 1], 4), ([2, 3, 4, 3], 3), ([1, 4, 4, 2, 1], 1), ([4, 4, 4], 4)]
    cases = [Case(random_network(rng, sizes), rng.normal(size=(rows, sizes[0]))) for sizes, rows in shapes]
    whole = [rng.integers(-2, 3, (3, 3)), rng.integers(-2, 3, (2, 4))]
    return [*cases, Case(whole, rng.integers(-3, 4, (5, 2)))]


passes = Exercise(
    "forward",
    review=LESSON + "Layers as matrices",
    visible=[
        Case(small, np.array([[1, 2], [0, 0]])),
        Case(single, np.array([[1.0, -1.0], [0.5, 2.0]])),
        Case(deep, np.array([[-0.5]])),
    ],
    hidden=hidden_passes,
    allowed=["sigmoid", "add_bias"],
)


def through(weights, Z, layer=lambda W, Z: sigmoid(with_ones(Z) @ W.T)):
    for W in weights:
        Z = layer(W, Z)
    return Z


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
    "A unit's weights are a row of W, but your product takes them from a column. Write out the shapes."
)
def weights_not_transposed(weights, X):
    return through(weights, X, lambda W, Z: sigmoid(with_ones(Z) @ W))


@passes.mistake(
    "You add the ones only once. Every layer has biases, so each needs a fresh 1 in front of its input."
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


# 3. The size of an architecture

counting = Exercise(
    "count_weights",
    review=LESSON + "Architecture",
    visible=[Case([4, 10, 3]), Case([2, 1]), Case([784, 100, 30, 10])],
    hidden=lambda rng: [Case(rng.integers(1, 60, layers).tolist()) for layers in (2, 3, 4, 7)],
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


@counting.mistake("Your loop starts at the input, which has no weights. There, index −1 picks the last size.")
def wraps_round(sizes):
    return sum(sizes[i] * (sizes[i - 1] + 1) for i in range(len(sizes)))


@counting.alternative
def connections_and_biases(sizes):
    return np.dot(sizes[:-1], sizes[1:]) + np.sum(sizes[1:])


@counting.alternative
def by_making_the_matrices(sizes):
    return float(sum(np.zeros((sizes[i], sizes[i - 1] + 1)).size for i in range(1, len(sizes))))


# 4. An output for each task

outputs = Question(
    "choose_outputs",
    review=LESSON + "Old models as networks",
    choices=["identity", "sigmoid", "softmax", "relu"],
)


@outputs.mistake(
    "A softmax's outputs add up to 1, so it cannot say that two species are both surely present."
)
def softmax_for_tags():
    return "identity", "softmax", "softmax"


@outputs.mistake("A ReLU output is never negative, and winter nights in Ames are.")
def relu_for_temperature():
    return "relu", "softmax", "sigmoid"


@outputs.mistake(
    "The softmax is for answers that exclude each other; separate sigmoids are for those that do not."
)
def swapped_outputs():
    return "identity", "sigmoid", "softmax"


# 5. Depth without activations

collapsing = Exercise(
    "collapse",
    review=LESSON + "Activation functions",
    visible=[Case(small), Case(single), Case(deep), Case([small[0], single[0]])],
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
    "Only your bias is wrong: the earlier layers' biases also pass through the later weights."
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


# 6. Two models in one network


def hidden_pairs(rng):
    pairs = [([3, 1], [3, 2]), ([2, 3, 1], [2, 4, 3]), ([4, 2, 5, 2], [4, 3, 1, 2]), ([2, 2, 2], [2, 2, 2])]
    return [Case(random_network(rng, first), random_network(rng, second)) for first, second in pairs]


joining = Exercise(
    "side_by_side",
    review=LESSON + "Stacking them: the penguins' sex",
    visible=[
        Case([np.array([[1, 2, 3]]), np.array([[4, 5]])], [np.array([[6, 7, 8]]), np.array([[9, 10]])]),
        Case([np.array([[0.5, 1.0]])], [np.array([[2.0, -1.5], [3.0, 4.0]])]),
        Case(
            deep, [np.array([[7.0, 8.0]]), np.array([[4.0, 5.0], [6.0, 9.0]]), np.array([[-3.0, 1.5, 2.5]])]
        ),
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


# 7. Odd or even


def shape_problem(result, inputs, hidden_sizes):
    """What keeps `result` from being two matrices with one output, if anything."""
    shapes = [np.shape(W) for W in result]
    if any(shapes == [(units, inputs + 1), (1, units + 1)] for units in hidden_sizes):
        return None
    units = max(hidden_sizes)
    wanted = f"{units} hidden units need {[(units, inputs + 1), (1, units + 1)]}"
    return f"Your matrices have the shapes {shapes}, but {wanted}."


def first_wrong_answer(weights, X, wanted):
    wrong = network.forward(weights, X, "step")[:, 0] != wanted
    if not wrong.any():
        return None
    i = wrong.argmax()
    right = int(wanted[i])
    return f"On the input {X[i].round(3).tolist()} your network gives {1 - right}, not {right}."


def computes_parity(result, expected, d):
    """Many weights are right, so the network is tried on its whole truth table."""
    X = np.array(list(itertools.product([0, 1], repeat=d)))
    return shape_problem(result, d, range(1, d + 1)) or first_wrong_answer(result, X, X.sum(axis=1) % 2)


parity = Exercise(
    "parity_network",
    review=LESSON + "A smaller XOR, by hand",
    visible=[Case(2), Case(1), Case(3), Case(4)],
    hidden=lambda rng: [Case(d) for d in (1, 5, 6, int(rng.integers(7, 11)))],
    judge=computes_parity,
)


def counters(thresholds, votes):
    return [[[-t] + [1] * len(thresholds) for t in thresholds], [[-0.5, *votes]]]


@parity.mistake("Each hidden unit fires one count late: a sum that only equals the threshold gives 0.")
def thresholds_on_the_counts(d):
    return counters(np.arange(1, d + 1), (-1) ** np.arange(d))


@parity.mistake(
    "Your hidden units always fire: you wrote their thresholds where minus the thresholds belong."
)
def thresholds_as_biases(d):
    return counters(-0.5 - np.arange(d), (-1) ** np.arange(d))


@parity.mistake(
    "Your output weights alternate, but start with the wrong sign. A single 1 must switch the output on."
)
def starts_with_minus(d):
    return counters(0.5 + np.arange(d), -((-1) ** np.arange(d)))


@parity.mistake("Once your output is off it stays off. A third 1 must switch it on again.")
def never_on_again(d):
    return counters(0.5 + np.arange(d), [1] + [-1] * (d - 1))


@parity.alternative
def whole_thresholds(d):
    return counters(range(d), [3 if t % 2 == 0 else -3 for t in range(d)])


@parity.alternative
def counting_down(d):
    at_most = np.column_stack([np.arange(d) + 0.5, -np.ones((d, d))])
    return at_most, np.array([[d % 2 - 0.5, *(-((-1.0) ** np.arange(d)))]])


# 8. Three bumps gone wrong

diagnosis = Question(
    "diagnose_bumps",
    review=LESSON + "Ridge, bump, anything",
    choices=["low", "high", "added", "same", "gentle"],
)


@diagnosis.mistake("A higher threshold would shrink the region. In A one ridge is enough: an OR, not an AND.")
def threshold_too_high():
    return "high", "added", "same"


@diagnosis.mistake("B's ground never comes back down, so it has no ridges. A has two, and lets either pass.")
def swaps_a_and_b():
    return "added", "low", "same"


@diagnosis.mistake("Gentle cliffs would blur the edges. C's are sharp, and do not depend on x₂ at all.")
def blames_steepness():
    return "low", "added", "gentle"


# 9. A fence


def encloses(result, expected, corners):
    """Many weights are right, so the network is tried just inside and outside every side, and far off."""
    centre, following = corners.mean(axis=0), np.roll(corners, -1, axis=0)
    rim = np.vstack([corners + share * (following - corners) for share in (0.5, 0.05, 0.95)])
    stretches = np.array([0.5, 0.99, 1.01, 1.5, 20])
    X = np.vstack([centre + stretch * (rim - centre) for stretch in stretches])
    inside = np.repeat(stretches < 1, len(rim))
    return shape_problem(result, 2, [len(corners)]) or first_wrong_answer(result, X, inside)


def hidden_polygons(rng):
    def polygon(m):
        angles = 2 * np.pi * (np.arange(m) + rng.uniform(0, 0.6, m)) / m  # points on an ellipse are convex
        return rng.uniform(1, 4, 2) * np.column_stack([np.cos(angles), np.sin(angles)]) + rng.normal(0, 5, 2)

    return [Case(polygon(m)) for m in (3, 4, 5, 9)]


fencing = Exercise(
    "fence",
    review=LESSON + "Two lines and a little logic",
    visible=[
        Case(np.array([[1.0, 1.0], [5.0, 1.0], [1.0, 4.0]])),
        Case(np.array([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]])),
        Case(np.array([[2.0, -3.0], [6.0, -2.0], [7.0, 1.0], [4.0, 3.0], [1.0, 0.0]])),
    ],
    hidden=hidden_polygons,
    judge=encloses,
)


def sides(corners):
    return np.cross(with_ones(corners), with_ones(np.roll(corners, -1, axis=0)))


def needing(hidden, threshold):
    return [hidden, [[-threshold] + [1] * len(hidden)]]


@fencing.mistake("One side is missing: the one from the last corner back to the first.")
def left_open(corners):
    return needing(sides(corners)[:-1], len(corners) - 1.5)


@fencing.mistake(
    "Inside the fence your output's signal is exactly 0, which does not fire. Leave a little room."
)
def threshold_of_m(corners):
    return needing(sides(corners), len(corners))


@fencing.mistake("Your output is the AND for two inputs. With m sides it must wait for all m.")
def and_of_two(corners):
    return needing(sides(corners), 1.5)


@fencing.mistake(
    "Your hidden units fire on the outer side of their lines. Check the signs as you multiply out."
)
def facing_out(corners):
    return needing(-sides(corners), len(corners) - 0.5)


@fencing.mistake("Your output is the AND for a triangle. With m sides it must wait for all m.")
def and_of_three(corners):
    return needing(sides(corners), 2.5)


@fencing.mistake("The weights of x₁ and x₂ have changed places. In the inequality, x₂ comes first.")
def swapped_inputs(corners):
    return needing(sides(corners)[:, [0, 2, 1]], len(corners) - 0.5)


@fencing.alternative
def no_side_objects(corners):
    return -sides(corners), np.array([[0.5] + [-1] * len(corners)])


@fencing.alternative
def by_normals(corners):
    rows = []
    for i, corner in enumerate(corners):
        across, up = (corner - corners[i - 1]) / math.dist(corner, corners[i - 1])
        rows.append([up * corner[0] - across * corner[1], -up, across])
    return needing(rows, len(rows) - 1)
