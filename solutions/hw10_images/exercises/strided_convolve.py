"""Points, cases, known mistakes and other right answers for `strided_convolve`."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from course_tools.authoring import Case, Exercise

from .shared import bright, correlated, diagonal, nine, pictures

CONVOLUTION = "12_convolution: Convolution by hand"


def hidden_convolutions(rng):
    return [
        Case(rng.normal(size=(6, 9)), rng.normal(size=(3, 2)), 1, 0),
        Case(rng.normal(size=(8, 5)), rng.normal(size=(2, 3)), 2, 1),
        Case(rng.normal(size=(2, 3)), rng.normal(size=(4, 4)), 1, 2),
        Case(rng.normal(size=(3, 3)), rng.normal(size=(3, 3)), 2, 0).when(
            "the filter is as large as the picture"
        ),
        Case(pictures(rng, 10, 12), rng.normal(size=(3, 3)), 3, 2).when("the pixels are of type uint8"),
    ]


striding = Exercise(
    "strided_convolve",
    points=(4, 8),
    review=CONVOLUTION,
    visible=[
        Case(nine, diagonal, 1, 0),
        Case(nine, diagonal, 2, 1).when("the stride is above 1 and there is padding"),
        Case(nine, np.array([[2.0]]), 2, 0).when("the stride is above 1"),
        Case(nine, diagonal, 1, 1).when("there is padding"),
        Case(bright, np.array([[-1.0, 0.5, 2.0]]), 1, 0).when("the pixels are of type uint8"),
        Case(nine, np.array([[1.0], [-2.0]]), 3, 2).when("the stride is above 1 and there is padding"),
        Case(nine - 5, diagonal, 1, 1).when("there is padding and some pixels are negative"),
        Case(np.arange(20.0).reshape(4, 5) % 7, np.array([[1.0, -2.0, 0.5], [3.0, 0.0, 1.0]]), 2, 1).when(
            "the stride is above 1 and there is padding"
        ),
    ],
    hidden=hidden_convolutions,
    forbidden=["scipy"],
)


@striding.mistake("Your filter is flipped, as in SciPy's `convolve2d`. Lay it on the window as it is.")
def flipped(image, F, stride, padding):
    return correlated(np.pad(image, padding), F[::-1, ::-1], stride)


@striding.mistake("You miss the last window, when it ends exactly at the edge. It fits, so it counts.")
def one_window_short(image, F, stride, padding):
    return correlated(np.pad(image, padding), F, 1)[:-1:stride, :-1:stride]


@striding.mistake("Your map has the right shape, but its windows are 1 apart. They should be `stride` apart.")
def stride_only_in_shape(image, F, stride, padding):
    rows, columns = correlated(np.pad(image, padding), F, stride).shape
    return correlated(np.pad(image, padding), F, 1)[:rows, :columns]


@striding.mistake(
    "Your map has the picture's type, which cannot hold fractions or negatives. Make it of floats."
)
def map_of_uint8(image, F, stride, padding):
    return correlated(np.pad(image, padding), F, stride).astype(int).astype(image.dtype)


@striding.mistake("Your map has the size that it would have without padding. Measure the padded picture.")
def size_before_padding(image, F, stride, padding):
    return correlated(np.pad(image, padding)[: image.shape[0], : image.shape[1]], F, stride)


@striding.mistake("Your map's size counts the padding on one side only. It goes all the way round.")
def padding_counted_once(image, F, stride, padding):
    rows, columns = np.add(image.shape, padding)
    return correlated(np.pad(image, padding)[:rows, :columns], F, stride)


@striding.mistake(
    "With a stride above 1, your map can lack its last row or column. The first window counts too, before "
    "any stride is taken."
)
def count_rounded_down(image, F, stride, padding):
    full = correlated(np.pad(image, padding), F, 1)
    return full[::stride, ::stride][: full.shape[0] // stride, : full.shape[1] // stride]


@striding.mistake("Your window moves 1 pixel at a time, whatever `stride` is.")
def ignores_stride(image, F, stride, padding):
    return correlated(np.pad(image, padding), F, 1)


@striding.mistake(
    "It fails just when `padding` is 0. Does a slice end at −0? That is 0, so the slice is empty."
)
def empty_without_padding(image, F, stride, padding):
    padded = np.zeros(np.add(image.shape, 2 * padding))
    padded[padding:-padding, padding:-padding] = image
    return correlated(padded, F, stride)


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
