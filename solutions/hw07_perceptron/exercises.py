"""Cases, known mistakes and other right answers for hw07_perceptron. This file is never released."""

import itertools
import math

import numpy as np

from course_tools.authoring import Case, Exercise, Question

RULE = "09_logic_gates: Learning from mistakes"
GATES = "09_logic_gates: Logic from thresholds"
corners, either = np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]]), np.array([-1, 1, 1, 1])


def with_ones(X):
    return np.column_stack([np.ones(len(X)), X])


# 1. What a unit says

signs = Exercise(
    "predict_signs",
    review="09_logic_gates: From a nerve cell to a unit",
    visible=[
        Case(np.array([-2.0, 1.0, 3.0]), np.array([[0.0, 1.0], [1.0, 0.0], [2.0, 0.0]])),
        Case(np.array([3.0, -1.0]), np.array([[-4.0], [2.5], [3.0], [7.0]])),
        Case(np.array([2.0, 1.0]), np.array([[-3.0], [-2.0], [-1.0], [0.0], [1.0], [4.0]])),
    ],
    hidden=lambda rng: [
        Case(rng.normal(size=4), rng.normal(size=(30, 3))),
        Case(rng.normal(size=2), rng.normal(size=(1, 1))),
        Case(rng.permutation([-1, 1, 2]), rng.integers(-2, 3, (60, 2))),  # whole numbers: exact zeros
    ],
    allowed=["add_bias"],
)


@signs.mistake("A signal of exactly 0 gives you 0, as `np.sign` does. A unit that does not fire says −1.")
def numpy_sign(w, X):
    return np.sign(with_ones(X) @ w)


@signs.mistake("Your unit fires on a signal of exactly 0. It should need more than that.")
def fires_at_zero(w, X):
    return np.where(with_ones(X) @ w >= 0, 1, -1)


@signs.mistake("You answer 0 or False where the unit does not fire. This convention uses −1.")
def zero_one_outputs(w, X):
    return with_ones(X) @ w > 0


@signs.mistake("Your signals leave out the bias.")
def signs_without_bias(w, X):
    return np.where(X @ w[1:] > 0, 1, -1)


@signs.mistake("You use the bias as the threshold. The threshold is minus the bias.")
def bias_as_threshold(w, X):
    return np.where(X @ w[1:] > w[0], 1, -1)


@signs.alternative
def signs_by_loop(w, X):
    return [1 if w[0] + sum(a * b for a, b in zip(w[1:], x)) > 0 else -1 for x in X]


@signs.alternative
def signs_by_threshold(w, X):
    return 2.0 * (X.dot(w[1:]) > -w[0]) - 1


# 2. A gate that counts votes


def counts_votes(result, expected, k, d):
    """Many weights are right, so the unit is tried on its whole truth table."""
    w = np.asarray(result, dtype=float)
    if w.shape != (d + 1,):
        return f"Your result has shape {w.shape}; a bias and {d} weights have shape ({d + 1},)."
    for row in itertools.product([-1, 1], repeat=d):
        fires = w[0] + w[1:] @ row > 0
        if fires != (row.count(1) >= k):
            return f"On the inputs {row} your unit {'fires' if fires else 'is silent'}, which is wrong."
    return None


votes = Exercise(
    "at_least",
    review=GATES,
    visible=[Case(2, 2), Case(1, 2), Case(2, 3), Case(1, 4), Case(4, 5)],
    hidden=lambda rng: [Case(k, d) for d in (1, 3, 6, int(rng.integers(7, 9))) for k in range(1, d + 1)],
    judge=counts_votes,
)
FOR_ZERO_ONE = "Your threshold suits inputs 0 and 1. Here a false input is −1, and pulls the sum down."


@votes.mistake(FOR_ZERO_ONE)
def false_as_zero(k, d):
    return [0.5 - k] + [1] * d


@votes.mistake(FOR_ZERO_ONE)
def false_as_zero_whole(k, d):
    return [1 - k] + [1] * d


@votes.mistake("With exactly k true inputs your signal is 0, which does not fire. Leave a little room.")
def threshold_on_the_sum(k, d):
    return [d - 2 * k] + [1] * d


@votes.mistake("Your first entry is the threshold. The bias is minus the threshold.")
def threshold_as_bias(k, d):
    return [2 * k - d - 1] + [1] * d


@votes.mistake("Your first entry is a good threshold, but a bias has the opposite sign.")
def close_threshold_as_bias(k, d):
    return [2 * k - d - 0.5] + [1] * d


@votes.alternative
def half_weights(k, d):
    return np.append(d / 2 - k + 0.25, np.full(d, 0.5))


@votes.alternative
def silent_at_zero(k, d):
    return (d - 2 * (k - 1), *[1.0] * d)


# 3. From one convention to the other


def fires_alike(result, expected, w):
    """Many weights are right, so the two units are compared on their whole truth table."""
    new = np.asarray(result, dtype=float)
    if new.shape != w.shape:
        return f"Your result has shape {new.shape}; it should have shape {w.shape}."
    for row in itertools.product([0, 1], repeat=len(w) - 1):
        fires = new[0] + new[1:] @ row > 0
        if fires != (w[0] + w[1:] @ np.where(row, 1, -1) > 0):
            return f"On the inputs {row} your unit {'fires' if fires else 'is silent'}, unlike the given one."
    return None


def hidden_gates(rng):
    whole = [rng.integers(-3, 4, d + 1) for d in (2, 3, 4, 5)]  # some signals are exactly 0
    return [Case(w) for w in whole + [rng.normal(size=d + 1) for d in (1, 3, 5, 7, 8)]]


convention = Exercise(
    "for_zero_one",
    review=GATES,
    visible=[
        Case(np.array([1.5, 1.0, 1.0])),
        Case(np.array([-1.5, 1.0, 1.0])),
        Case(np.array([0.0, -1.0])),
        Case(np.array([-1, 3, -1, 1])),
        Case(np.array([0.5, 2.0, -3.0, 1.0])),
    ],
    hidden=hidden_gates,
    judge=fires_alike,
)


@convention.mistake("Your bias is right, but from false to true an input now rises by 1, where it rose by 2.")
def only_the_bias(w):
    return [w[0] - w[1:].sum(), *w[1:]]


@convention.mistake(
    "The bias must change too: a false input used to subtract its weight, and now adds nothing."
)
def only_the_weights(w):
    return [w[0], *(2 * w[1:])]


@convention.mistake("You converted the other way, from 0/1 to ±1. Express the old input by the new one.")
def other_way_round(w):
    return [w[0] + w[1:].sum() / 2, *(w[1:] / 2)]


@convention.mistake(
    "The sum in your new bias includes the old bias, which then cancels. It is not an input's."
)
def sums_the_bias(w):
    return [w[0] - w.sum(), *(2 * w[1:])]


@convention.alternative
def halved(w):
    return np.r_[(w[0] - np.sum(w[1:])) / 2, w[1:]]


@convention.alternative
def one_input_at_a_time(w):
    new = w.tolist()
    for j in range(1, len(new)):
        new[0] -= new[j]
        new[j] *= 2
    return new


# 4. One epoch by hand

epoch = Question("epoch_by_hand", review=RULE)


@epoch.mistake("You let the second example pass. It lies exactly on the line, which counts as a mistake.")
def passes_on_the_line():
    return -1, 2, 0


@epoch.mistake(
    "Your bias never moved. It is the weight of an input that is always 1, and learns like the rest."
)
def bias_stays():
    return 0, 2, 0


@epoch.mistake("You updated on every row. An example that is already on its own side changes nothing.")
def always_updates():
    return -1, 5, -2


# 5. The perceptron rule


def hidden_training(rng):
    def noisy(rows, features, epochs):
        return Case(rng.normal(0.5, 1, (rows, features)), rng.choice([-1, 1], rows), epochs)

    whole, apart = rng.integers(-2, 3, (25, 2)), rng.normal(size=(30, 3))
    return [
        noisy(20, 2, 1),
        noisy(15, 1, 7),
        noisy(4, 4, 3),
        noisy(1, 2, 2),
        noisy(5, 3, 0),
        Case(whole, rng.choice([-1, 1], 25), 4),  # whole numbers land exactly on the line
        Case(apart, np.where(apart @ [1, -2, 1] > 0.7, 1, -1), 40),
    ]


# Halves and whole numbers add up exactly, so a signal of 0 is 0 in whatever order it is summed.
halves = np.array([[2.0, 1.0], [-1.0, 1.0], [0.5, 3.0], [2.5, -1.0], [-1.5, 0.5]])
training = Exercise(
    "train_perceptron",
    review=RULE,
    visible=[
        Case(corners, either, 1),
        Case(np.array([[1.0], [2.0], [3.5]]), np.array([-1, -1, 1]), 4),
        Case(halves, np.array([1, -1, 1, -1, 1]), 3),
        Case(np.array([[1.0, 0.0], [-1.0, 2.0], [0.5, 0.5]]), np.array([1, 1, -1]), 2),
        Case(corners, either, 0),
    ],
    hidden=hidden_training,
    allowed=["add_bias"],
)


def trained(rows, y, epochs, amount):
    """The weights after adding `amount(signal, label)` times each row in turn."""
    w = np.zeros(rows.shape[1])
    for _ in range(epochs):
        for x, label in zip(rows, y):
            w = w + amount(w @ x, label) * x
    return w


def rosenblatt(a, label):
    return label * (label * a <= 0)


@training.mistake(
    "Your weights never leave 0. There every product is exactly 0, which must count as a mistake."
)
def strictly_below(X, y, epochs):
    return trained(with_ones(X), y, epochs, lambda a, label: label * (label * a < 0))


@training.mistake("Your bias stays at 0. It is the weight of the leading 1, and is updated with the others.")
def bias_not_updated(X, y, epochs):
    return [0, *trained(X, y, epochs, rosenblatt)]


@training.mistake("Your result is one weight short: there is no bias. Give each example its leading 1.")
def no_bias(X, y, epochs):
    return trained(X, y, epochs, rosenblatt)


@training.mistake("Your bias comes last. It belongs first.")
def bias_last(X, y, epochs):
    return np.roll(trained(with_ones(X), y, epochs, rosenblatt), -1)


@training.mistake(
    "You turned the labels into 0 and 1, so adding y·x does nothing for one class. Keep them ±1."
)
def labels_zero_one(X, y, epochs):
    return trained(with_ones(X), (y + 1) // 2, epochs, rosenblatt)


@training.mistake(
    "You subtract a 0/1 prediction from a ±1 label. That error belongs to the rule for 0/1 labels."
)
def mixed_conventions(X, y, epochs):
    return trained(with_ones(X), y, epochs, lambda a, label: label - (a > 0))


@training.mistake("You compare a ±1 label with a 0/1 prediction, so class −1 always looks wrong.")
def compares_with_step(X, y, epochs):
    return trained(with_ones(X), y, epochs, lambda a, label: label * (label != (a > 0)))


@training.mistake(
    "You skip a −1 example that lies exactly on the line, as the rule for 0/1 labels does. "
    "Here y(w·x) = 0 is a mistake for either label."
)
def skips_negative_on_line(X, y, epochs):
    return trained(with_ones(X), y, epochs, lambda a, label: (label + 1) // 2 - (a > 0))


@training.mistake(
    "You skip a +1 example that lies exactly on the line. y(w·x) = 0 is a mistake for either label."
)
def skips_positive_on_line(X, y, epochs):
    return trained(with_ones(X), y, epochs, lambda a, label: (label + 1) // 2 - (a >= 0))


@training.mistake("You add (y − ŷ)x. With labels ±1 that error is ±2, and it misses examples on the line.")
def error_of_two(X, y, epochs):
    return trained(with_ones(X), y, epochs, lambda a, label: label - (1 if a > 0 else -1))


@training.mistake("Only one epoch counts. Is the loop over epochs missing, or do you reset w inside it?")
def one_epoch(X, y, epochs):
    return trained(with_ones(X), y, min(epochs, 1), rosenblatt)


@training.mistake("You stop after one epoch. Is your `return` inside the loop over epochs?")
def returns_in_the_loop(X, y, epochs):
    return trained(with_ones(X), y, 1, rosenblatt) if epochs else None


@training.mistake("Your w is an array of integers, so each update loses its fraction. Start from floats.")
def integer_weights(X, y, epochs):
    w = np.array([0] * (X.shape[1] + 1))
    for _ in range(epochs):
        for x, label in zip(with_ones(X), y):
            w[:] = w + rosenblatt(w @ x, label) * x
    return w


@training.mistake(
    "You test all rows against the same weights. Each update must come before the next row's test."
)
def all_rows_at_once(X, y, epochs):
    rows, w = with_ones(X), np.zeros(X.shape[1] + 1)
    for _ in range(epochs):
        w = w + rosenblatt(rows @ w, y) @ rows
    return w


@training.alternative
def separate_bias(X, y, epochs):
    bias, weights = 0, [0] * X.shape[1]
    for _, (x, label) in itertools.product(range(epochs), zip(X.tolist(), y.tolist())):
        if label * (bias + sum(a * b for a, b in zip(weights, x))) <= 0:
            bias, weights = bias + label, [a + label * b for a, b in zip(weights, x)]
    return [bias, *weights]


@training.alternative
def stops_when_clean(X, y, epochs):
    signed, w = y[:, None] * with_ones(X), np.zeros(X.shape[1] + 1)
    for number in range(epochs):
        if (signed @ w > 0).all():
            print("clean after", number, "epochs")
            break
        for row in signed:
            w += row * (row @ w <= 0)
    return w


# 6. A sigmoid unit's step, by hand

sigmoid_step = Question("sigmoid_step_by_hand", review="09_logic_gates: The sigmoid unit's rule")


@sigmoid_step.mistake("You left out the sigmoid's slope. That is the step for logistic regression's loss.")
def no_slope():
    return 0.12, -2.52, 3.64


@sigmoid_step.mistake(
    "You stepped uphill: your new weights make the output larger still. The error is y − z."
)
def uphill():
    return 1.09, 1.37, 0.72


@sigmoid_step.mistake("Your slope applies the sigmoid twice. z has been through it already.")
def sigmoid_twice():
    return 0.82, 0.27, 1.55


# 7. How long can it take?


def hidden_limits(rng):
    def case(rows, features):
        w, X = rng.normal(0, 3, features + 1), rng.normal(size=(rows, features))
        return Case(w, X, np.sign(with_ones(X) @ w).astype(int))

    return [case(12, 1), case(20, 2), case(3, 3), case(1, 4)]


limit = Exercise(
    "update_limit",
    review="09_logic_gates: Two kinds of iris",
    visible=[
        Case(np.array([1.0, 1.0, 1.0]), corners, either),
        Case(np.array([-4.0, 3.0]), np.array([[0.0], [1.0], [3.0]]), np.array([-1, -1, 1])),
        Case(np.array([1.0, 2.0, -2.0]), np.array([[2.0, 2.0], [0.0, 3.0]]), np.array([1, -1])),
    ],
    hidden=hidden_limits,
    allowed=["add_bias"],
)


def radius(rows):
    return np.sqrt((rows**2).sum(axis=1)).max()


def closest(w, X, y):
    return (y * (with_ones(X) @ w)).min()


@limit.mistake(
    "Your margin grows when w is multiplied by 10, though the line stays put. Scale w to length 1."
)
def unscaled(w, X, y):
    return (radius(with_ones(X)) / closest(w, X, y)) ** 2


@limit.mistake("Your R is too small: an example's length includes its leading 1.")
def radius_without_one(w, X, y):
    return (radius(X) * np.linalg.norm(w) / closest(w, X, y)) ** 2


@limit.mistake("Your length of w leaves out the bias. In this theorem it is a weight like the others.")
def length_without_bias(w, X, y):
    return (radius(with_ones(X)) * np.linalg.norm(w[1:]) / closest(w, X, y)) ** 2


@limit.mistake("This is R/γ. The limit is its square.")
def not_squared(w, X, y):
    return radius(with_ones(X)) * np.linalg.norm(w) / closest(w, X, y)


@limit.mistake("Your R is the length of the whole table. Give an `axis`, to get one length per example.")
def one_norm_for_all(w, X, y):
    return (np.linalg.norm(with_ones(X)) * np.linalg.norm(w) / closest(w, X, y)) ** 2


@limit.alternative
def limit_without_roots(w, X, y):
    return (1 + (X**2).sum(1).max()) * (w @ w) / np.abs(w[0] + X @ w[1:]).min() ** 2


@limit.alternative
def limit_by_loops(w, X, y):
    unit = w / math.hypot(*w)
    margin = min(label * np.dot(unit, [1, *x]) for x, label in zip(X, y))
    return max(math.hypot(1, *x) / margin for x in X) ** 2


# 8. Three runs that never finish

diagnosis = Question("diagnose_runs", review=RULE, choices=["overlap", "strict", "labels", "bias", "step"])


@diagnosis.mistake(
    "In B the weights did leave 0, which the strict test never allows. Only one class was learned."
)
def blames_strict():
    return "bias", "strict", "overlap"


@diagnosis.mistake(
    "From w = 0 the step size only scales w and moves no boundary. Try a ruler on C's flowers."
)
def blames_step():
    return "bias", "labels", "step"


@diagnosis.mistake("A ruler does separate A's classes, but not through the origin, where its line is stuck.")
def swaps_a_and_c():
    return "overlap", "labels", "bias"


# 9. Keep the best in your pocket


def hidden_paths(rng):
    def case(steps, rows, features):
        path = rng.normal(size=(steps, features + 1))
        path = np.vstack([np.zeros(features + 1), path, 2 * path])  # every count occurs twice
        return Case(path, rng.normal(size=(rows, features)), rng.choice([-1, 1], rows))

    whole = [
        Case(rng.integers(-2, 3, (12, 3)), rng.integers(-1, 2, (15, 2)), rng.choice([-1, 1], 15))
        for _ in range(4)
    ]
    alone = Case(rng.normal(size=(1, 2)), rng.normal(size=(3, 1)), np.array([1, -1, 1]))
    return [case(10, 30, 2), case(4, 9, 3), case(15, 40, 1), alone, *whole]


spots, spot_labels = np.array([[-2.0], [1.0], [2.0], [3.0]]), np.array([-1, 1, -1, 1])
best = Exercise(
    "pocket",
    review="09_logic_gates: A layer of units",
    visible=[
        Case(np.array([[0.0, 0.0], [1.0, 1.0], [-5.0, 2.0], [3.0, -2.0]]), spots, spot_labels),
        Case(np.array([[-2.0, 1.0], [9.0, -1.0], [-5.0, 2.0]]), spots, spot_labels),
        Case(np.array([[0.5, 1.0, -1.0], [-0.5, 1.0, 1.0], [0.5, 1.0, 1.0]]), corners, either),
        Case(np.zeros((1, 3)), corners, either),  # the best row may get every example wrong
    ],
    hidden=hidden_paths,
    allowed=["add_bias"],
)


def products(path, X, y):
    return y * (path @ with_ones(X).T)


@best.mistake("An example exactly on the line is a mistake too. Otherwise w = 0 would look perfect.")
def line_is_right(path, X, y):
    return path[(products(path, X, y) < 0).sum(axis=1).argmin()]


@best.mistake(
    "You compare predictions with labels, which lets a −1 example on the line pass. It is a mistake."
)
def by_predictions(path, X, y):
    return path[(np.where(path @ with_ones(X).T > 0, 1, -1) != y).sum(axis=1).argmin()]


@best.mistake("Of equally good rows you keep the last. Replace your best only by a strictly better one.")
def latest_of_ties(path, X, y):
    return path[::-1][(products(path[::-1], X, y) <= 0).sum(axis=1).argmin()]


@best.mistake("You return the best row's number. Return the weights in that row.")
def row_number(path, X, y):
    return (products(path, X, y) <= 0).sum(axis=1).argmin()


@best.alternative
def pocket_by_min(path, X, y):
    return min(path.tolist(), key=lambda w: sum(label * np.dot(w, [1, *x]) <= 0 for x, label in zip(X, y)))


@best.alternative
def most_right(path, X, y):
    kept, record = None, -1
    for w in path:
        right = np.mean(np.sign(X @ w[1:] + w[0]) == y)
        if right > record:
            kept, record = w.copy(), right
    return kept
