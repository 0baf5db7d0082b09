"""Points, cases, known mistakes and other right answers for `pooled_gradient`."""

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import blocks, correlated

TINY = "the filter's weights are so small that finite differences fail"


def hidden_gradients(rng):
    def case(pooled, filter_shape, size):
        image = rng.normal(size=np.multiply(pooled, size) + filter_shape - 1)
        return Case(image, rng.normal(size=filter_shape), size, rng.normal(size=pooled))

    return [
        case((2, 3), (3, 2), 2),
        case((2, 1), (2, 2), 3),
        case((4, 3), (1, 3), 1),
        case((1, 1), (3, 3), 4),
        Case(rng.normal(size=(5, 5)), rng.normal(size=(2, 2)) / 1e8, 2, rng.normal(size=(2, 2))).when(TINY),
    ]


uneven = np.array([[1.0, 4, 2, 0, 3], [5, 1, 0, 6, 2], [2, 3, 7, 1, 1]])
gradient = Exercise(
    "pooled_gradient",
    points=(4, 8),
    review="12_convolution: Learning the filters",
    visible=[
        Case(np.array([[1.0, 3.0, 4.0], [2.0, 6.0, 5.0]]), np.array([[-1.0, 1.0]]), 2, np.array([[8.0]])),
        Case(uneven, np.array([[1.0, -1.5], [0.5, 0.25]]), 2, np.array([[4.0, -2.0]])),
        Case(uneven[:, :4] - 2, np.array([[1.0, -0.3]]), 3, np.array([[9.0]])),
        Case(uneven[:2, :3], np.array([[-1e-8, 1e-8]]), 2, np.array([[8.0]])).when(TINY),
        Case(
            np.sin(np.arange(35.0)).reshape(7, 5),
            np.array([[1.0, -1.5], [0.5, 0.25]]),
            2,
            np.array([[4.0, -2.0], [1.0, 3.0], [-5.0, 0.5]]),
        ).when("the pooled map has several rows"),
    ],
    hidden=hidden_gradients,
    allowed=["convolve", "relu"],
)


def shares(d_pooled, size):
    return np.kron(d_pooled, np.ones((size, size))) / size**2


def active(image, F):
    return correlated(image, F, 1) > 0


@gradient.mistake("Each entry gets its block's whole blame. It makes up only a fraction of the block's mean.")
def not_divided(image, F, size, d_pooled):
    return correlated(image, shares(d_pooled, size) * active(image, F), 1) * size**2


@gradient.mistake("You divide the blame by the block's side. How many entries does a block hold?")
def divided_by_side(image, F, size, d_pooled):
    return correlated(image, shares(d_pooled, size) * active(image, F), 1) * size


@gradient.mistake("You skip the ReLU on the way back. Where A is negative, no blame gets through.")
def relu_skipped(image, F, size, d_pooled):
    return correlated(image, shares(d_pooled, size), 1)


@gradient.mistake(
    "Your blocks' blames are interleaved, as `np.tile` lays them. Each should fill its own block."
)
def tiled(image, F, size, d_pooled):
    return correlated(image, np.tile(d_pooled, (size, size)) / size**2 * active(image, F), 1)


@gradient.mistake(
    "You multiply the blame by the ReLU's output. The chain rule wants its slope, which is 0 or 1."
)
def output_for_slope(image, F, size, d_pooled):
    return correlated(image, shares(d_pooled, size) * correlated(image, F, 1).clip(0), 1)


@gradient.mistake(
    "Your blocks' blames are laid 1 apart, so they overlap. Each block starts where the one before it ends."
)
def blocks_one_apart(image, F, size, d_pooled):
    delta = np.zeros(np.multiply(d_pooled.shape, size))
    for (r, c), blame in np.ndenumerate(d_pooled):
        delta[r : r + size, c : c + size] = blame / size**2
    return correlated(image, delta * active(image, F), 1)


@gradient.alternative
def as_a_convolution(image, F, size, d_pooled):
    return correlated(image, shares(d_pooled, size) * active(image, F), 1)


@gradient.alternative
def one_weight_at_a_time(image, F, size, d_pooled):
    passing = active(image, F)
    rows, columns = passing.shape

    def slope(i, j):
        change = passing * image[i : i + rows, j : j + columns]
        return (blocks(change[None], size).mean(axis=(3, 4)) * d_pooled).sum()

    return [[slope(i, j) for j in range(F.shape[1])] for i in range(F.shape[0])]
