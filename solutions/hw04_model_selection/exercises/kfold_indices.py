"""Points, cases, known mistakes and other right answers for `kfold_indices`."""

import math
from itertools import pairwise

import numpy as np

from course_tools.authoring import Case, Exercise

from .shared import OVERLAP, SWAPPED, fault_in_form, fault_in_rows, with_the_rest


def is_even_split(result, expected, n, k):
    if fault := fault_in_form(result, k) or fault_in_rows(result, n, k):
        return fault
    sizes = [len(validation) for _, validation in result]
    if max(sizes) - min(sizes) > 1:
        return "spare_rows_in_one_fold" if min(sizes) == n // k else "last_fold_runs_short"


dealing = Exercise(
    "kfold_indices",
    points=(4, 8),
    review="05_model_selection: Cross-validation",
    visible=[
        Case(7, 3).when("k does not divide n"),
        Case(6, 3),
        Case(11, 4).when("k does not divide n"),
        Case(4, 4).when("k equals n"),
        Case(5, 2).when("k does not divide n"),
    ],
    hidden=lambda rng: [
        Case(2, 2).when("k equals n"),
        Case(9, 9).when("k equals n"),
        Case(20, 5),
        Case(13, 12).when("k does not divide n"),
        *(Case(k * int(rng.integers(3, 12)) + spare, k) for k, spare in [(2, 1), (5, 3), (7, 1), (10, 9)]),
    ],
    judge=is_even_split,
)


@dealing.mistake(
    "Your validation sets leave out n % k rows, as folds of n // k rows each would. Every row must be in "
    "one of them."
)
def drops_spare_rows(n, k):
    return with_the_rest(n, np.arange(n // k * k).reshape(k, -1))


@dealing.mistake("One fold gets several of the n % k spare rows, so it is too big. Share them out.")
def spare_rows_in_one_fold(n, k):
    return with_the_rest(n, np.split(np.arange(n), n // k * np.arange(1, k)))


@dealing.mistake("One fold runs short. Each needs n // k rows, and only n % k folds get an extra row.")
def last_fold_runs_short(n, k):
    return with_the_rest(n, np.split(np.arange(n), math.ceil(n / k) * np.arange(1, k)))


@dealing.mistake(OVERLAP)
def trains_on_validation_rows(n, k):
    return [(np.arange(n), rows) for rows in np.array_split(np.arange(n), k)]


@dealing.mistake(SWAPPED)
def validation_first(n, k):
    return [pair[::-1] for pair in with_the_rest(n, np.array_split(np.arange(n), k))]


@dealing.mistake(
    "Some rows are validated in more than one round. If you shuffle, do so once, before dealing."
)
def overlapping_validation_sets(n, k):
    rng = np.random.default_rng(0)
    return with_the_rest(n, [np.array_split(rng.permutation(n), k)[fold] for fold in range(k)])


@dealing.alternative
def blocks_of_lists(n, k):
    edges = [fold * n // k for fold in range(k + 1)]
    return [([*range(a), *range(b, n)], list(range(a, b))) for a, b in pairwise(edges)]


@dealing.alternative
def shuffled_hands(n, k):
    hands = np.array_split(np.random.default_rng(5).permutation(n), k)
    return tuple([np.concatenate(hands[:i] + hands[i + 1 :]), hands[i]] for i in range(k))
