"""Points, cases, known mistakes and other right answers for `relu_start`."""

import math
from itertools import combinations, pairwise

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import START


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
    # Two units with few weights may be equal by chance, if those are drawn from two values.
    if any(len(np.unique(W, axis=0)) < (len(W) if W.shape[1] > 40 else min(2, len(W))) for W in matrices):
        return "equal_units"
    drawn = [W[:, 1:] for W in matrices]
    if any(W.shape[1] > 1 and (W[:, :1] == W).all() for W in drawn):
        return "one_draw_a_unit"
    if any(abs(W.mean()) > 0.25 * W.std() for W in drawn):
        return "all_positive"
    spreads = np.array([W.std() for W in drawn])
    inputs, units = np.array(sizes[:-1]), np.array(sizes[1:])
    target = (2 / inputs) ** 0.5
    # A generator that starts afresh gives every layer the same numbers, in some order and to its own scale.
    # Weights that are drawn from a short list of values rightly recur, but then within a layer too.
    numbers = [np.unique((W / spread).round(9)) for W, spread in zip(drawn, target)]
    varied = [values for values, W in zip(numbers, drawn) if len(values) > 0.99 * W.size]
    if any(2 * len(np.intersect1d(a, b)) > min(len(a), len(b)) for a, b in combinations(varied, 2)):
        return "same_numbers_in_each_layer"
    known = {None: target}
    if len(drawn) > 1:  # one layer's spread could come from many formulas
        known |= {"variance_as_spread": target**2, "counts_units": (2 / units) ** 0.5}
        known |= {"unscaled": 1, "without_the_two": inputs**-0.5}
    for name, spread in known.items():
        if np.allclose(spreads, spread, rtol=0.17, atol=0):
            return name
    return f"Your standard deviations are {spreads.round(2)}; they should be near {target.round(2)}."


def follows_the_seed(results, cases):
    drawn = [np.concatenate([np.ravel(W) for W in result]) for result in results]
    for (ours, (sizes, seed)), (theirs, (other_sizes, other_seed)) in combinations(zip(drawn, cases), 2):
        if sizes == other_sizes and np.array_equal(ours, theirs) != (seed == other_seed):
            return "unseeded" if seed == other_seed else "fixed_seed"


def hidden_starts(rng):
    cases = [
        Case([int(size + rng.integers(3)) for size in sizes], int(rng.integers(1000)))
        for sizes in ([150, 6], [2, 300, 4], [12, 50, 20, 40])
    ]
    sizes, seed = cases[0].inputs
    return [
        *cases,
        Case(sizes, seed),
        Case(sizes, seed + 1),
        Case([25, 40, 25, 25, 25], int(rng.integers(1000))).when("sizes repeat"),
    ]


start = Exercise(
    "relu_start",
    points=(3, 5),
    review=START,
    visible=[
        Case([50, 10, 60], 0),
        Case([1, 520, 1], 1),
        Case([50, 10], 2),
        Case([50, 10], 2),
        Case([50, 10], 3),
        Case([30, 20, 30, 30, 30], 4).when("sizes repeat"),
    ],
    hidden=hidden_starts,
    judge=is_relu_start,
    together=follows_the_seed,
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


@start.mistake("Column 0 of your matrices is not all 0. It holds the biases.")
def random_biases(sizes, seed):
    rng = np.random.default_rng(seed)
    return [rng.normal(0, (2 / n) ** 0.5, (m, n + 1)) for n, m in pairwise(sizes)]


@start.mistake("A layer's weights average too far from 0. Each should be a draw of its own, with mean 0.")
def all_positive(sizes, seed):
    return drawn_by(sizes, seed, lambda rng, m, n: rng.random((m, n)) * (2 / n) ** 0.5)


@start.mistake(
    "Your standard deviation is near 2 / D, for a layer with D inputs. The statement asks for the root of "
    "that."
)
def variance_as_spread(sizes, seed):
    return drawn_by(sizes, seed, lambda rng, m, n: rng.normal(0, 2 / n, (m, n)))


@start.mistake(
    "Your standard deviation depends on the layer's number of units. It should depend on its number of "
    "inputs."
)
def counts_units(sizes, seed):
    return drawn_by(sizes, seed, lambda rng, m, n: rng.normal(0, (2 / m) ** 0.5, (m, n)))


@start.mistake(
    "Your standard deviation is 1 in every layer. It should shrink as a unit's inputs grow in number."
)
def unscaled(sizes, seed):
    return drawn_by(sizes, seed, lambda rng, m, n: rng.normal(size=(m, n)))


@start.mistake("Two different seeds give you the same network. Make your generator from `seed`.")
def fixed_seed(sizes, seed):
    return drawn_by(sizes, 0, lambda rng, m, n: rng.normal(0, (2 / n) ** 0.5, (m, n)))


@start.mistake(
    "Your layers hold the same random numbers, apart from their scale. Is the generator made anew for each? "
    "The same seed starts it again."
)
def same_numbers_in_each_layer(sizes, seed):
    return drawn_by(
        sizes, seed, lambda _, m, n: np.random.default_rng(seed).normal(0, (2 / n) ** 0.5, (m, n))
    )


calls = []


@start.mistake("The same seed gives you two different networks. Draw from a generator made from `seed`.")
def unseeded(sizes, seed):
    calls.append(seed)
    return drawn_by(sizes, len(calls), lambda rng, m, n: rng.normal(0, (2 / n) ** 0.5, (m, n)))


@start.mistake("All the weights of a unit are equal. Each weight needs a random number of its own.")
def one_draw_a_unit(sizes, seed):
    return drawn_by(sizes, seed, lambda rng, m, n: rng.normal(0, (2 / n) ** 0.5, (m, 1)).repeat(n, axis=1))


@start.mistake("Your standard deviation is near √(1 / D), as in the lesson. For ReLU it is √2 times that.")
def without_the_two(sizes, seed):
    return drawn_by(sizes, seed, lambda rng, m, n: rng.choice([-1, 1], (m, n)) / n**0.5)


@start.alternative
def plus_or_minus(sizes, seed):
    return drawn_by(sizes, seed, lambda rng, m, n: rng.choice([-1, 1], (m, n)) * (2 / n) ** 0.5)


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
