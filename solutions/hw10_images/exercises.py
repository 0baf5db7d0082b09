"""Cases, known mistakes and other right answers for hw10_images. This file is never released.

hidden_fashion.npz holds the project's secret rows: 100 pictures of each class, drawn at random from the
*test* file of Fashion-MNIST, of which course_lib holds nothing. Fashion-MNIST is by Han Xiao, Kashif Rasul
and Roland Vollgraf (2017), © 2017 Zalando SE, under the MIT licence, whose text is in
course_lib/data/README.md. This copy was cut from Debian's `dataset-fashion-mnist`.
"""

from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import ndimage, signal

import course_lib
from course_lib.datasets import load_fashion
from course_tools.authoring import Case, Exercise, Loaded, Question

CONVOLUTION = "12_convolution: Convolution by hand"
NETWORK = "12_convolution: A convolutional network"


def pictures(rng, *shape):
    return rng.integers(0, 256, shape, dtype=np.uint8)


def moved(images, down, right):
    """What the notebook's `shift` does."""
    height, width = images.shape[-2:]
    return (np.eye(height, k=-down) @ images @ np.eye(width, k=right)).astype(images.dtype)


# 1. Count the weights

counting = Question("count_by_hand", review=NETWORK, atol=0.4)


@counting.mistake("You left out the biases: each filter has one, and so has each output unit.")
def no_biases():
    return 1176, 150, 11760


@counting.mistake("Your maps are as large as the picture. A window must fit inside it, so they are smaller.")
def maps_do_not_shrink():
    return 1536, 156, 15370


@counting.mistake("You count the filters' weights once for every window. All the windows share them.")
def not_shared():
    return 1176, 122304, 11770


@counting.mistake("You pooled one map. Each of the filters makes its own, and the dense layer sees them all.")
def one_map():
    return 196, 156, 1970


@counting.mistake("Your pooling halves the count. It halves both the height and the width.")
def halved_once():
    return 2352, 156, 23530


# 2. Padding and stride


def hidden_convolutions(rng):
    return [
        Case(rng.normal(size=(6, 9)), rng.normal(size=(3, 2)), 1, 0),
        Case(rng.normal(size=(8, 5)), rng.normal(size=(2, 3)), 2, 1),
        Case(rng.normal(size=(2, 3)), rng.normal(size=(4, 4)), 1, 2),
        Case(rng.normal(size=(3, 3)), rng.normal(size=(3, 3)), 2, 0),
        Case(pictures(rng, 10, 12), rng.normal(size=(3, 3)), 3, 2),
    ]


nine, diagonal = np.arange(1, 10).reshape(3, 3), np.array([[1.0, 0.0], [0.0, 10.0]])
bright = np.array([[200, 10, 90, 255, 0], [40, 250, 7, 100, 31]], dtype=np.uint8)
striding = Exercise(
    "strided_convolve",
    review=CONVOLUTION,
    visible=[
        Case(nine, diagonal, 1, 0),
        Case(nine, diagonal, 2, 1),
        Case(bright, np.array([[-1.0, 0.5, 2.0]]), 2, 0),
        Case(nine, np.array([[1.0], [-2.0]]), 3, 2),
    ],
    hidden=hidden_convolutions,
)


def correlated(padded, F, stride):
    return signal.correlate2d(padded, F, mode="valid")[::stride, ::stride]


@striding.mistake("Your filter is flipped, as in SciPy's `convolve2d`. Lay it on the window as it is.")
def flipped(image, F, stride, padding):
    return correlated(np.pad(image, padding), F[::-1, ::-1], stride)


@striding.mistake("You miss the last window, which ends exactly at the edge. `range` stops short of its end.")
def one_window_short(image, F, stride, padding):
    return correlated(np.pad(image, padding), F, 1)[:-1:stride, :-1:stride]


@striding.mistake("Your map has the right shape, but its windows are 1 apart. Entry r starts at r × stride.")
def stride_only_in_shape(image, F, stride, padding):
    rows, columns = correlated(np.pad(image, padding), F, stride).shape
    return correlated(np.pad(image, padding), F, 1)[:rows, :columns]


@striding.mistake(
    "Your map has the picture's type, which cannot hold fractions or negatives. Make it of floats."
)
def map_of_uint8(image, F, stride, padding):
    return correlated(np.pad(image, padding), F, stride).astype(int).astype(image.dtype)


@striding.alternative
def by_window_view(image, F, stride, padding):
    windows = sliding_window_view(np.pad(image, padding), F.shape)[::stride, ::stride]
    return np.tensordot(windows, F)


@striding.alternative
def without_a_frame(image, F, stride, padding):
    result = np.zeros((np.array(image.shape) + 2 * padding - F.shape) // stride + 1)
    for r, c, i, j in np.ndindex(*result.shape, *F.shape):
        row, column = r * stride + i - padding, c * stride + j - padding
        if 0 <= row < image.shape[0] and 0 <= column < image.shape[1]:
            result[r, c] += F[i, j] * image[row, column]
    return result.tolist()


# 3. Average pooling


def hidden_pools(rng):
    return [
        Case(rng.normal(size=(3, 6, 4)), 2),
        Case(rng.normal(size=(2, 7, 11)), 3),
        Case(rng.normal(size=(1, 2, 3)), 1),
        Case(pictures(rng, 4, 4, 9), 4),
    ]


pooling = Exercise(
    "average_pool",
    review="12_convolution: Pooling: roughly where is enough",
    visible=[
        Case(np.array([[[1, 3, 0, 0, 9], [5, 7, 0, 2, 9]]]), 2),
        Case(np.arange(16.0).reshape(1, 4, 4), 2),
        Case(np.arange(225, 249, dtype=np.uint8).reshape(2, 4, 3) // 2 * 2, 3),
    ],
    hidden=hidden_pools,
)


def blocks(maps, size, apart=None):
    apart = apart or size
    return sliding_window_view(maps, (size, size), axis=(1, 2))[:, ::apart, ::apart]


@pooling.mistake("Your blocks overlap. Each should start where the one before it ends.")
def overlapping(maps, size):
    return blocks(maps, size, apart=1).mean(axis=(3, 4))


@pooling.mistake(
    "Your reshape groups pixels that are far apart. For each side, the block's number comes first."
)
def axes_swapped(maps, size):
    rows, columns = np.array(maps.shape[1:]) // size
    return maps[:, : rows * size, : columns * size].reshape(-1, size, rows, size, columns).mean(axis=(1, 3))


@pooling.mistake("It fails when `size` does not divide a side. Drop the leftover rows and columns first.")
def leftovers_kept(maps, size):
    return maps.reshape(len(maps), maps.shape[1] // size, size, maps.shape[2] // size, size).mean(axis=(2, 4))


@pooling.mistake("Your means lose their fractions when the maps hold integers. Store them as floats.")
def truncated(maps, size):
    return blocks(maps, size).mean(axis=(3, 4)).astype(maps.dtype)


@pooling.mistake("Your result has the right shape, but its blocks are 1 apart. Block r starts at r × size.")
def size_only_in_shape(maps, size):
    return overlapping(maps, size)[:, : maps.shape[1] // size, : maps.shape[2] // size]


@pooling.mistake("Only the uint8 case fails: your sums wrap round at 256. Convert to floats first.")
def block_sums_wrap(maps, size):
    return blocks(maps, size).sum(axis=(3, 4), dtype=maps.dtype) / size**2


@pooling.alternative
def block_by_block(maps, size):
    tops, lefts = (range(0, side - size + 1, size) for side in maps.shape[1:])
    return [[[np.mean(one[r : r + size, c : c + size]) for c in lefts] for r in tops] for one in maps]


@pooling.alternative
def by_averaging_matrices(maps, size):
    rows, columns = ((np.arange(n // size)[:, None] == np.arange(n) // size) / size for n in maps.shape[1:])
    return rows @ maps @ columns.T


# 4. Back through the average


def hidden_gradients(rng):
    def case(pooled, filter_shape, size):
        image = rng.normal(size=np.multiply(pooled, size) + filter_shape - 1)
        return Case(image, rng.normal(size=filter_shape), size, rng.normal(size=pooled))

    return [
        case((2, 3), (3, 2), 2),
        case((2, 1), (2, 2), 3),
        case((4, 3), (1, 3), 1),
        case((1, 1), (3, 3), 4),
    ]


uneven = np.array([[1.0, 4, 2, 0, 3], [5, 1, 0, 6, 2], [2, 3, 7, 1, 1]])
gradient = Exercise(
    "pooled_gradient",
    review="12_convolution: Learning the filters",
    visible=[
        Case(np.array([[1.0, 3.0, 4.0], [2.0, 6.0, 5.0]]), np.array([[-1.0, 1.0]]), 2, np.array([[8.0]])),
        Case(uneven, np.array([[1.0, -1.5], [0.5, 0.25]]), 2, np.array([[4.0, -2.0]])),
        Case(uneven[:, :4] - 2, np.array([[1.0, -0.3]]), 3, np.array([[9.0]])),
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


# 5. More pictures for nothing


def hidden_augments(rng):
    return [
        Case(pictures(rng, 3, 5, 6), rng.permutation(10)[:3], np.array([[1, -2], [0, 0], [-2, 1], [2, 2]])),
        Case(rng.random((4, 4, 4)), rng.permutation(10)[:4], rng.integers(-2, 3, (2, 2))),
        Case(pictures(rng, 1, 3, 4), rng.integers(10, size=1), np.array([[-1, 3]])),
    ]


more = Exercise(
    "augment",
    review=NETWORK,
    visible=[
        Case(np.array([[[1, 2]], [[3, 4]]]), np.array([7, 9]), np.array([[0, 1], [0, -1]])),
        Case(nine[None], np.array([4]), np.array([[1, 0], [0, 0], [-1, 2]])),
    ],
    hidden=hidden_augments,
)


def copies(images, offsets):
    return np.concatenate([moved(images, *offset) for offset in offsets])


@more.mistake("The pictures are right, but the labels are out of step: they must cycle as the pictures do.")
def labels_repeated(images, labels, offsets):
    return copies(images, offsets), np.repeat(labels, len(offsets))


@more.mistake(
    "Pictures and labels match, but you group them by picture. The statement groups them by offset."
)
def grouped_by_picture(images, labels, offsets):
    return np.concatenate([copies(image[None], offsets) for image in images]), np.repeat(labels, len(offsets))


@more.mistake("Your shifts pile up: each starts from the last one's result. Start each from the originals.")
def shifts_pile_up(images, labels, offsets):
    stacks = [images := moved(images, *offset) for offset in offsets]
    return np.concatenate(stacks), np.tile(labels, len(offsets))


@more.mistake(
    "What leaves one side comes back on the other, as with `np.roll`. Use `shift`, which brings in 0s."
)
def wraps_round(images, labels, offsets):
    stacks = [np.roll(images, offset, axis=(1, 2)) for offset in offsets]
    return np.concatenate(stacks), np.tile(labels, len(offsets))


@more.mistake("Your pictures move across where they should move down. Each offset is (down, right).")
def directions_swapped(images, labels, offsets):
    return copies(images, offsets[:, ::-1]), np.tile(labels, len(offsets))


@more.alternative
def pair_by_pair(images, labels, offsets):
    pairs = [(moved(image, *offset), label) for offset in offsets for image, label in zip(images, labels)]
    return [list(column) for column in zip(*pairs)]


@more.alternative
def by_scipy(images, labels, offsets):
    stacks = np.array([ndimage.shift(images.astype(float), (0, *offset), order=0) for offset in offsets])
    return stacks.reshape(-1, *images.shape[1:]), list(labels) * len(offsets)


# 6. Where is the garment?

finding = Exercise(
    "centre_of_ink",
    review="12_convolution: A network that cannot see",
    visible=[
        Case(np.array([[[1, 0, 0], [0, 0, 3]]])),
        Case(np.array([[[0.0, 0.5], [0.0, 0.0]], [[0.2, 0.2], [1.0, 0.6]]])),
        Case(bright[None]),
    ],
    hidden=lambda rng: [
        Case(rng.random((3, 4, 7))),
        Case(rng.random((2, 2, 2))),
        Case(pictures(rng, 4, 9, 5)),
    ],
)


def centres(images):
    return np.array([ndimage.center_of_mass(image.astype(float)) for image in images])


@finding.mistake("You give the column first. Summing over axis 1 leaves one total for each column, not row.")
def column_first(images):
    return centres(images)[:, ::-1]


@finding.mistake("All your inked pixels count alike. Weight each position by its pixel's value.")
def unweighted(images):
    return centres(images > 0)


@finding.mistake("You divide by the ink of the whole stack. Each picture has its own total.")
def total_of_stack(images):
    return centres(images) * images.sum(axis=(1, 2))[:, None] / images.sum()


@finding.mistake("Only the uint8 case fails: your running sums wrap round at 256. Convert to floats first.")
def sums_wrap(images):
    def centre(image):
        cells = list(np.ndenumerate(image))
        return [sum(at[axis] * ink for at, ink in cells) / sum(image.flat) for axis in (0, 1)]

    return [centre(image) for image in images]


@finding.alternative
def by_centre_of_mass(images):
    return [ndimage.center_of_mass(image / 1) for image in images]


@finding.alternative
def by_weighted_average(images):
    places = list(np.ndindex(images.shape[1:]))
    return [np.average(places, axis=0, weights=image.ravel()) for image in images]


# 7. Too good to be true

mending = Question(
    "mend_the_experiment",
    review="05_model_selection: Peeking",
    choices=["less speckle", "larger validation set", "split first", "standardise", "more neighbours"],
)


@mending.mistake(
    "The score is biased, not noisy. A larger validation set would still have twins in training."
)
def blames_the_sample():
    return "larger validation set"


@mending.mistake(
    "Three neighbours could all be copies of the query. The fault is in the split, not the model."
)
def blames_the_model():
    return "more neighbours"


@mending.mistake("Less speckle makes the copies on the two sides of the split even more alike.")
def blames_the_noise():
    return "less speckle"


# 8. Project: sort the returns


def catalogue():
    return load_fashion()[0][:5000]


def catalogue_labels():
    return load_fashion()[1][:5000]


def practice_moves():
    return np.random.default_rng(0).integers(-3, 4, (1000, 2))


def off_centre(images, moves):
    return np.array([moved(image, *move) for image, move in zip(images, moves)])


def practice_returns():
    return off_centre(load_fashion()[0][5000:], practice_moves())


def project_case(queries, labels, moves, needed):
    expected = {"labels": labels, "near": np.abs(moves).max(axis=1) <= 1, "needed": needed}
    return Case(Loaded(catalogue), Loaded(catalogue_labels), queries, expected=expected)


def hidden_returns(rng):
    with np.load(Path(__file__).with_name("hidden_fashion.npz")) as secret:
        moves = rng.integers(-3, 4, (len(secret["labels"]), 2))
        return [project_case(off_centre(secret["images"], moves), secret["labels"], moves, needed=0.73)]


def clears_the_bar(result, expected, images, labels, queries):
    predicted, near = np.asarray(result, dtype=float), expected["near"]
    if predicted.shape != (len(queries),):
        return f"Your result has shape {predicted.shape}; it should be one label a query, ({len(queries)},)."
    if not np.isin(predicted, labels).all():
        return "Some of your entries are not labels from 0 to 9."
    right = predicted == expected["labels"]
    if right.mean() >= expected["needed"]:
        return None
    if np.bincount(predicted.astype(int)).max() > 0.3 * len(queries):
        return "queries_not_scaled"
    if right.mean() < 0.2:
        return "labels_out_of_step"
    return "ignores_position" if right[near].mean() - right[~near].mean() > 0.14 else "too_simple"


# The bars lie in the gap between two groups. On both sets of returns and with seeds 0 to 4, the solution and
# the alternatives score 78% to 85%, and lesson 12's convolutional network, the best plain model, 63% to 67%.
project = Exercise(
    "classify",
    review=NETWORK,
    visible=[project_case(Loaded(practice_returns), load_fashion()[1][5000:], practice_moves(), needed=0.75)],
    hidden=hidden_returns,
    judge=clears_the_bar,
    allowed=["*"],
    seconds=15,
)


def halved(images):
    """Rows of 14 × 14 pixels, from 0 to 1."""
    return sum(images[:, i::2, j::2] / 1020 for i in (0, 1) for j in (0, 1)).reshape(len(images), -1)


def jittered(images, rng):
    windows = sliding_window_view(np.pad(images, [(0, 0), (3, 3), (3, 3)]), (28, 28), axis=(1, 2))
    return windows[np.arange(len(images)), *rng.integers(7, size=(2, len(images)))]


def by_neighbours(rows, labels, query_rows):
    return course_lib.KNNClassifier(5).fit(rows, labels).predict(query_rows)


@project.mistake(
    "Below the bar. You do far better on the returns that are nearly centred than on the rest: "
    "your model has learned from centred pictures only, or from too few offsets."
)
def ignores_position(images, labels, queries):
    return by_neighbours(halved(images), labels, halved(queries))


@project.mistake(
    "Below the bar, and one class takes a large share of your answers. "
    "Do the queries go through exactly the same scaling and features as the training pictures?"
)
def queries_not_scaled(images, labels, queries):
    return by_neighbours(halved(images), labels, 255 * halved(queries))


@project.mistake(
    "You are close to guessing. Is each training picture, or copy of one, still beside its own label?"
)
def labels_out_of_step(images, labels, queries):
    return by_neighbours(
        halved(copies(images[:1000], [(0, 2), (2, 0)])), labels[:1000].repeat(2), halved(queries)
    )


@project.mistake(
    "Below the bar, though position is no longer the main trouble. Try a model with a hidden layer, "
    "more pictures or more epochs, and keep its inputs near the range 0 to 1."
)
def too_simple(images, labels, queries):
    rows = halved(jittered(images, np.random.default_rng(0)))
    return (
        course_lib.MLPClassifier((), epochs=3, standardize=False).fit(rows, labels).predict(halved(queries))
    )


@project.alternative
def dense_on_shifted_copies(images, labels, queries, seed=0):
    rng = np.random.default_rng(seed)
    rows = np.vstack([halved(jittered(images, rng)) for _ in range(5)])
    model = course_lib.MLPClassifier(
        epochs=5, step=0.01, batch_size=64, decay=True, standardize=False, seed=seed
    )
    return model.fit(rows, np.tile(labels, 5)).predict(halved(queries)).tolist()


@project.alternative
def convolutional_on_centred(images, labels, queries, seed=0):
    def centred(stack):
        return off_centre(stack, np.round(13.5 - centres(stack)).astype(int))

    model = course_lib.ConvClassifier(pool=4, epochs=3, step=0.01, decay=True, seed=seed)
    return model.fit(centred(images), labels).predict(centred(queries))
