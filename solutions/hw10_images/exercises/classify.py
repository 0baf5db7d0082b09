"""Points, cases, known mistakes and other right answers for `classify`."""

from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

import course_lib
from course_lib.datasets import load_fashion
from course_tools.authoring import Case, Exercise, Loaded

from .shared import NETWORK, centres, copies, moved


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
    with np.load(Path(__file__).parents[1] / "hidden_fashion.npz") as secret:
        moves = rng.integers(-3, 4, (len(secret["labels"]), 2))
        return [project_case(off_centre(secret["images"], moves), secret["labels"], moves, needed=0.70)]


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
# One model's two scores differ with a standard deviation of 2 points, hence the 5 between the bars.
project = Exercise(
    "classify",
    points=(0, 22),  # students hold the practice labels and tune on them, so that score earns nothing
    review=NETWORK,
    visible=[project_case(Loaded(practice_returns), load_fashion()[1][5000:], practice_moves(), needed=0.75)],
    hidden=hidden_returns,
    judge=clears_the_bar,
    allowed=["*"],
    seconds=55,  # room for k-NN on all 784 pixels of as many shifted copies as fit in memory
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
    "Below the bar. You do far better on the returns that are nearly centred than on the rest, so position "
    "still matters to your model. Make the training pictures and the queries alike in it."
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
    "Below the bar, and not much better on the nearly centred returns than on the rest. A hidden layer, "
    "more pictures or more epochs may help, with inputs near the range 0 to 1."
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
