"""Points, cases, known mistakes and other right answers for `augment`."""

import numpy as np
from scipy import ndimage

from course_tools.authoring import Case, Exercise

from .shared import NETWORK, copies, moved, nine, pictures


def hidden_augments(rng):
    return [
        Case(pictures(rng, 3, 5, 6), rng.permutation(10)[:3], np.array([[1, -2], [0, 0], [-2, 1], [2, 2]])),
        Case(rng.random((4, 4, 4)), rng.permutation(10)[:4], rng.integers(-2, 3, (2, 2))),
        Case(pictures(rng, 1, 3, 4), rng.integers(10, size=1), np.array([[-1, 3]])),
        Case(
            pictures(rng, 3, 3, 4), rng.permutation(10)[[0, 0, 1]], np.array([[0, 1], [-1, 0], [0, 1]])
        ).when("labels and offsets repeat"),
    ]


more = Exercise(
    "augment",
    points=(3, 5),
    review=NETWORK,
    visible=[
        Case(np.array([[[1, 2]], [[3, 4]]]), np.array([7, 9]), np.array([[0, 1], [0, -1]])),
        Case(nine[None], np.array([4]), np.array([[1, 0], [0, 0], [-1, 2]])),
        Case(np.arange(40).reshape(2, 4, 5), np.array([2, 5]), np.array([[2, -2], [-1, 1], [1, 3]])),
        Case(
            np.arange(12).reshape(3, 2, 2), np.array([3, 1, 3]), np.array([[1, 0], [0, 1], [1, 0], [0, 0]])
        ).when("labels and offsets repeat"),
    ],
    hidden=hidden_augments,
)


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


@more.mistake("Your labels are multiplied, not repeated: `*` repeats a list, but an array's values grow.")
def labels_multiplied(images, labels, offsets):
    return copies(images, offsets), labels * len(offsets)


@more.mistake(
    "Your result starts with the unmoved pictures. They belong only if (0, 0) is among the offsets."
)
def originals_added(images, labels, offsets):
    return copies(images, [(0, 0), *offsets]), np.tile(labels, len(offsets) + 1)


@more.mistake("The pictures are right, but there are only N labels. Every copy needs its own.")
def labels_once(images, labels, offsets):
    return copies(images, offsets), labels


@more.alternative
def pair_by_pair(images, labels, offsets):
    pairs = [(moved(image, *offset), label) for offset in offsets for image, label in zip(images, labels)]
    return [list(column) for column in zip(*pairs)]


@more.alternative
def by_scipy(images, labels, offsets):
    stacks = np.array([ndimage.shift(images.astype(float), (0, *offset), order=0) for offset in offsets])
    return stacks.reshape(-1, *images.shape[1:]), list(labels) * len(offsets)
