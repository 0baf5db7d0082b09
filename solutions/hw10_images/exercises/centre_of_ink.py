"""Points, cases, known mistakes and other right answers for `centre_of_ink`."""

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import bright, centres, pictures

finding = Exercise(
    "centre_of_ink",
    points=(3, 5),
    review="12_convolution: A network that cannot see",
    visible=[
        Case(np.array([[[1, 0, 0], [0, 0, 3]]])),
        Case(np.array([[[0.0, 0.5], [0.0, 0.0]], [[0.2, 0.2], [1.0, 0.6]]])).when(
            "there are several pictures"
        ),
        Case(bright[None]).when("the pixels are of type uint8"),
        Case(np.arange(24.0).reshape(3, 2, 4) % 5).when("there are several pictures"),
    ],
    hidden=lambda rng: [
        Case(rng.random((3, 4, 7))),
        Case(rng.random((2, 2, 2))),
        Case(pictures(rng, 4, 9, 5)).when("the pixels are of type uint8"),
    ],
    forbidden=["scipy"],
)


@finding.mistake("You give the column first, then the row. The row comes first, and counts downwards.")
def column_first(images):
    return centres(images)[:, ::-1]


@finding.mistake("All your inked pixels count alike. Weight each position by its pixel's value.")
def unweighted(images):
    return centres(images > 0)


@finding.mistake("You divide by the ink of the whole stack. Each picture has its own total.")
def total_of_stack(images):
    return centres(images) * images.sum(axis=(1, 2))[:, None] / images.sum()


@finding.mistake("Only the uint8 case fails: your sums wrap round at 256. Convert to floats first.")
def sums_wrap(images):
    def centre(image):
        cells = list(np.ndenumerate(image))
        return [sum(at[axis] * ink for at, ink in cells) / sum(image.flat) for axis in (0, 1)]

    return [centre(image) for image in images]


@finding.mistake("You count rows and columns from 1. Positions start at 0.")
def counts_from_one(images):
    profiles = images.sum(axis=2), images.sum(axis=1)
    return np.column_stack([ink @ np.arange(ink.shape[1]) / ink.sum(axis=1) for ink in profiles]) + 1


@finding.mistake(
    "You divide by the number of pixels. A weighted mean divides by the total of its weights, the ink."
)
def divides_by_pixels(images):
    return centres(images) * images.mean(axis=(1, 2))[:, None]


@finding.mistake(
    "Your result lists all the centres' rows and then all their columns, cut into pairs. Reshaping keeps "
    "the reading order; it does not swap axes."
)
def reshaped_not_transposed(images):
    return centres(images).T.reshape(-1, 2)


@finding.mistake(
    "Only the uint8 case fails: your total of the ink wraps round at 256. Convert to floats first."
)
def total_wraps(images):
    totals = images.sum(axis=(1, 2))
    return centres(images) * (totals / images.sum(axis=(1, 2), dtype=images.dtype))[:, None]


@finding.alternative
def by_grids(images):
    return [[(image * grid).sum() / image.sum() for grid in np.indices(image.shape)] for image in images]


@finding.alternative
def by_weighted_average(images):
    places = list(np.ndindex(images.shape[1:]))
    return [np.average(places, axis=0, weights=image.ravel()) for image in images]
