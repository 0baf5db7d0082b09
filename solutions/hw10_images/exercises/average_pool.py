"""Points, cases, known mistakes and other right answers for `average_pool`."""

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import blocks, pictures


def hidden_pools(rng):
    return [
        Case(rng.normal(size=(3, 6, 4)), 2),
        Case(rng.normal(size=(2, 7, 11)), 3).when("the blocks leave rows and columns over"),
        Case(rng.normal(size=(1, 2, 3)), 1).when("size is 1"),
        Case(pictures(rng, 4, 4, 9), 4).when("the pixels are of type uint8"),
    ]


pooling = Exercise(
    "average_pool",
    points=(3, 5),
    review="12_convolution: Pooling: roughly where is enough",
    visible=[
        Case(np.array([[[1, 3, 0, 0, 9], [5, 7, 0, 2, 9]]]), 2).when("the blocks leave a column over"),
        Case(np.arange(16.0).reshape(1, 4, 4), 2),
        Case(np.arange(225, 249, dtype=np.uint8).reshape(2, 4, 3) // 2 * 2, 3).when(
            "there are several maps, of type uint8, with a row left over"
        ),
        Case(np.arange(-20.0, 13).reshape(1, 11, 3), 3).when("the map is tall, with negative entries"),
        Case(np.arange(-9.0, 13).reshape(1, 2, 11), 1).when("size is 1"),
        Case(np.arange(-30.0, 47).reshape(1, 7, 11), 3),
    ],
    hidden=hidden_pools,
)


@pooling.mistake("Your blocks overlap. Each should start where the one before it ends.")
def overlapping(maps, size):
    return blocks(maps, size, apart=1).mean(axis=(3, 4))


@pooling.mistake(
    "Each of your means is over pixels that lie far apart. A block's pixels are neighbours; in a reshape, "
    "the block's number comes first."
)
def axes_swapped(maps, size):
    rows, columns = np.array(maps.shape[1:]) // size
    return maps[:, : rows * size, : columns * size].reshape(-1, size, rows, size, columns).mean(axis=(1, 3))


@pooling.mistake(
    "It fails when `size` does not divide a side. The leftover rows and columns are to be dropped."
)
def leftovers_kept(maps, size):
    return maps.reshape(len(maps), maps.shape[1] // size, size, maps.shape[2] // size, size).mean(axis=(2, 4))


@pooling.mistake("Your means lose their fractions when the maps hold integers. Store them as floats.")
def truncated(maps, size):
    return blocks(maps, size).mean(axis=(3, 4)).astype(maps.dtype)


@pooling.mistake(
    "Your result has the right shape, but its blocks are 1 apart. Each should start where the one before it "
    "ends."
)
def size_only_in_shape(maps, size):
    return overlapping(maps, size)[:, : maps.shape[1] // size, : maps.shape[2] // size]


@pooling.mistake("Only the uint8 case fails: your sums wrap round at 256. Convert to floats first.")
def block_sums_wrap(maps, size):
    return blocks(maps, size).sum(axis=(3, 4), dtype=maps.dtype) / size**2


@pooling.mistake(
    "Each of your means is over a run of pixels in reading order, not a square. A block spans `size` rows "
    "and `size` columns."
)
def blocks_as_runs(maps, size):
    rows, columns = maps.shape[1] // size, maps.shape[2] // size
    return maps[:, : rows * size, : columns * size].reshape(len(maps), rows, columns, -1).mean(axis=3)


@pooling.mistake("You keep the leftover rows and columns as smaller blocks. They should be dropped.")
def partial_blocks(maps, size):
    tops, lefts = (range(0, side, size) for side in maps.shape[1:])
    return [[[each[r : r + size, c : c + size].mean() for c in lefts] for r in tops] for each in maps]


@pooling.mistake("Your means are `size` times too large. How many entries does a block hold?")
def divides_by_side(maps, size):
    return blocks(maps, size).sum(axis=(3, 4)) / size


@pooling.mistake("These are the blocks' sums. The statement asks for their means.")
def block_sums(maps, size):
    return blocks(maps, size).sum(axis=(3, 4))


@pooling.mistake("This is max pooling. Each block should give its mean.")
def block_maxima(maps, size):
    return blocks(maps, size).max(axis=(3, 4))


@pooling.mistake(
    "It fails when `size` divides a side exactly, so that nothing is left over. Does a slice end at −0? "
    "That is 0, so the slice is empty."
)
def trims_to_nothing(maps, size):
    return blocks(maps[:, : -(maps.shape[1] % size), : -(maps.shape[2] % size)], size).mean(axis=(3, 4))


@pooling.alternative
def block_by_block(maps, size):
    tops, lefts = (range(0, side - size + 1, size) for side in maps.shape[1:])
    return [[[np.mean(one[r : r + size, c : c + size]) for c in lefts] for r in tops] for one in maps]


@pooling.alternative
def by_averaging_matrices(maps, size):
    rows, columns = ((np.arange(n // size)[:, None] == np.arange(n) // size) / size for n in maps.shape[1:])
    return rows @ maps @ columns.T
