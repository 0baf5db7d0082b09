"""Turn what the caller passed into arrays, or say what is wrong with it."""

from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]


def as_numbers(values: ArrayLike, name: str) -> Array:
    """`values` as finite 64-bit floats: integers would truncate, and uint8 would wrap round."""
    try:
        array = np.asarray(values, dtype=float, order="C")
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must hold only numbers, in rows of equal length ({error}). "
            "A column of categories can be encoded with one_hot."
        ) from None
    if array.size == 0:
        raise ValueError(f"{name} is empty: its shape is {array.shape}.")
    if np.count_nonzero(np.isfinite(array)) < array.size:
        position = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0].tolist()
        raise ValueError(f"{name} has NaN or infinity, first at {position}. Drop or fill the rows with gaps.")
    return array


def as_matrix(X: ArrayLike, name: str = "X", columns: int | None = None) -> Array:
    """`X` as an (N, d) array of floats; d must equal `columns` if that is given."""
    X = as_numbers(X, name)
    if X.ndim != 2:
        raise ValueError(
            f"{name} must have shape (N, d), one row per example, but has shape {X.shape}. For one feature "
            f"use np.reshape({name}, (-1, 1)); for one example, [{name}]; for images, one flat row each."
        )
    if columns is not None and X.shape[1] != columns:
        raise ValueError(f"{name} has {X.shape[1]} columns, but {columns} were expected, one per feature.")
    return X


def as_labels(y: ArrayLike, rows: int | None = None, name: str = "y") -> Array:
    """`y` as an (N,) array of numbers or strings; N must equal `rows` if that is given."""
    labels = np.asarray(y)
    if labels.ndim != 1 or labels.size == 0:
        raise ValueError(
            f"{name} must have shape (N,), one value per example, but has shape {labels.shape}. "
            f"np.ravel({name}) flattens a column."
        )
    if rows is not None and len(labels) != rows:
        raise ValueError(f"{name} has {len(labels)} values for {rows} examples: give one per example.")
    if labels.dtype == object:  # pandas keeps strings this way, with NaN, None or NA in the gaps
        gaps = np.array([not isinstance(label, str | Real) or label != label for label in labels])
    else:
        gaps = labels != labels  # only NaN differs from itself
    if np.count_nonzero(gaps):
        raise ValueError(f"{name} has a gap (NaN or None), first at [{gaps.argmax()}]. Drop those rows.")
    return labels


def as_targets(y: ArrayLike, rows: int | None = None, name: str = "y") -> Array:
    """`y` as an (N,) array of floats, for regression."""
    return as_labels(as_numbers(y, name), rows, name)


def as_classes(y: ArrayLike, rows: int | None = None) -> tuple[Array, Array]:
    """The K distinct labels, sorted, and each example's position 0…K−1 among them."""
    return np.unique(as_labels(y, rows), return_inverse=True)


def check_count(value: int, name: str, least: int = 1) -> None:
    """Refuse anything but a whole number of at least `least`."""
    if not isinstance(value, Integral) or value < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}.")


def check_positive(value: float, name: str, or_zero: bool = False) -> None:
    """Refuse anything but a finite number above 0 (or equal to 0, if `or_zero`)."""
    if not isinstance(value, Real) or not 0 <= value < np.inf or (value == 0 and not or_zero):
        raise ValueError(
            f"{name} must be a number {'of 0 or more' if or_zero else 'above 0'}, not {value!r}."
        )


def check_choice(value: str, name: str, choices: Collection[str]) -> None:
    """Refuse anything but one of `choices`."""
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def check_labels(y: Array, allowed: tuple[int, int]) -> None:
    """Refuse labels in the wrong convention, such as 0/1 where a formula needs ±1."""
    wrong = y[(y != allowed[0]) & (y != allowed[1])]
    if len(wrong):
        raise ValueError(f"Here every label must be {allowed[0]} or {allowed[1]}, but y holds {wrong[0]:g}.")
