"""Points, cases, known mistakes and other right answers for `train_perceptron`."""

import itertools

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import RULE, corners, either, with_ones


def hidden_training(rng):
    def noisy(rows, features, epochs):
        return Case(rng.normal(0.5, 1, (rows, features)), rng.choice([-1, 1], rows), epochs)

    whole, apart = rng.integers(-2, 3, (25, 2)), rng.normal(size=(30, 3))
    return [
        noisy(20, 2, 1),
        noisy(15, 1, 7),
        noisy(4, 4, 3),
        noisy(1, 2, 2),
        noisy(5, 3, 0).when("`epochs` is 0"),
        # Whole numbers land exactly on the line.
        Case(whole, rng.choice([-1, 1], 25), 4).when("X holds integers"),
        Case(apart, np.where(apart @ [1, -2, 1] > 0.7, 1, -1), 40),
        # The first example always lies on the line, so each label has its turn there.
        *(Case(rng.normal(size=(1, 2)), np.array([label]), 1) for label in (-1, 1)),
    ]


# Halves and whole numbers add up exactly, so a signal of 0 is 0 in whatever order it is summed.
halves = np.array([[2.0, 1.0], [-1.0, 1.0], [0.5, 3.0], [2.5, -1.0], [-1.5, 0.5]])
training = Exercise(
    "train_perceptron",
    points=(5, 10),
    review=RULE,
    visible=[
        Case(corners, either, 1),
        Case(np.array([[1.0], [2.0], [3.5]]), np.array([-1, -1, 1]), 4).when("there is more than one epoch"),
        Case(halves, np.array([1, -1, 1, -1, 1]), 3).when("there is more than one epoch"),
        Case(np.array([[1.0, 0.0], [-1.0, 2.0], [0.5, 0.5]]), np.array([1, 1, -1]), 2).when(
            "there is more than one epoch"
        ),
        Case(corners, either, 0).when("`epochs` is 0"),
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
    "Your weights never leave 0. Is an update ever made and kept? At the start every product is exactly 0, "
    "which counts as a mistake."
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
    "Examples of class −1 never change your weights, as if their label were 0. They need updates too."
)
def labels_zero_one(X, y, epochs):
    return trained(with_ones(X), (y + 1) // 2, epochs, rosenblatt)


@training.mistake(
    "You subtract a 0/1 prediction from a ±1 label. That error belongs to the rule for 0/1 labels."
)
def mixed_conventions(X, y, epochs):
    return trained(with_ones(X), y, epochs, lambda a, label: label - (a > 0))


@training.mistake(
    "Every example of class −1 gets an update, even when it is on its own side. Is a ±1 label compared with "
    "a 0/1 prediction?"
)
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


@training.mistake(
    "Your updates are twice y·x, as (y − ŷ)x is with labels ±1, and you skip a −1 example on the line."
)
def error_of_two(X, y, epochs):
    return trained(with_ones(X), y, epochs, lambda a, label: label - (1 if a > 0 else -1))


@training.mistake(
    "Your weights are those after one epoch, however many are asked for. Each epoch must visit every row "
    "again, from the weights reached so far."
)
def one_epoch(X, y, epochs):
    return trained(with_ones(X), y, min(epochs, 1), rosenblatt)


@training.mistake("You stop after one epoch. Is your `return` inside the loop over epochs?")
def returns_in_the_loop(X, y, epochs):
    return trained(with_ones(X), y, 1, rosenblatt) if epochs else None


@training.mistake("Your weights lose their fractions at each update. An array of integers cannot hold them.")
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


@training.mistake(
    "You add x for a mistake of either class. For a −1 example the weights must move the other way."
)
def adds_without_label(X, y, epochs):
    return trained(with_ones(X), y, epochs, lambda a, label: label * a <= 0)


@training.mistake("Every example changes your weights. Only a mistake should.")
def updates_always(X, y, epochs):
    return trained(with_ones(X), y, epochs, lambda a, label: label)


@training.mistake("Each of your epochs ends at its first mistake. After an update, go on to the next row.")
def one_update_an_epoch(X, y, epochs):
    signed, w = y[:, None] * with_ones(X), np.zeros(X.shape[1] + 1)
    for _ in range(epochs):
        w = w + next((row for row in signed if row @ w <= 0), 0)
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
