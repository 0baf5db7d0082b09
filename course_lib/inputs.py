"""Turn what the caller passed into arrays, or say what is wrong with it."""

from collections.abc import Callable, Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike as ArrayLike  # anything that can become an array, such as a list

Array = np.ndarray
Function = Callable[..., Any]
NOT_REAL = {np.datetime64, np.timedelta64, np.complex64, np.complex128}  # NumPy would make NaT a number


def as_numbers(values: ArrayLike, name: str) -> Array:
    """`values` as finite 64-bit floats: integers would truncate, and uint8 would wrap round."""
    try:
        array = np.asarray(values)
        kinds = set(map(type, array.flat)) if array.dtype == object else {array.dtype.type}
        if kinds & NOT_REAL:
            raise TypeError("it has dates, durations or complex numbers")
        array = np.asarray(array, dtype=float, order="C")
    except (TypeError, ValueError) as error:
        problem = f"{name} must hold only numbers, in rows of equal length ({error})."
        raise ValueError(f"{problem} Encode categories with one_hot, and dates as numbers of days.") from None
    if array.size == 0:
        raise ValueError(f"{name} is empty: its shape is {array.shape}.")
    if not np.isfinite(array).all():
        position = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0].tolist()
        raise ValueError(f"{name} has NaN or infinity, first at {position}. Drop or fill the rows with gaps.")
    return array


def as_matrix(X: ArrayLike, name: str = "X", columns: int | None = None) -> Array:
    """`X` as an (N, d) array of floats; d must equal `columns` if that is given."""
    X = as_numbers(X, name)
    if X.ndim != 2:
        problem = f"{name} must have shape (N, d), one row per example, not {X.shape}."
        advice = f"For one feature use np.reshape({name}, (-1, 1)); for one example, [{name}]"
        raise ValueError(f"{problem} {advice}; flatten images.")
    if columns is not None and X.shape[1] != columns:
        raise ValueError(f"{name} has {X.shape[1]} columns, but {columns} were expected, one per feature.")
    return X


def as_shaped(values: ArrayLike, name: str, shape: tuple[int, ...], reason: str) -> Array:
    """`values` as floats of exactly this shape: NumPy would broadcast another without a word."""
    array = as_numbers(values, name)
    if array.shape != shape:
        raise ValueError(f"{name} must have shape {shape}, {reason}, not {array.shape}.")
    return array


def _check_one_each(y: Array, rows: int | None, name: str) -> Array:
    if y.ndim != 1 or y.size == 0:
        raise ValueError(f"{name} must have shape (N,), not {y.shape}. np.ravel({name}) flattens a column.")
    if rows is not None and len(y) != rows:
        raise ValueError(f"{name} has {len(y)} values for {rows} examples: give one per example.")
    return y


def as_targets(y: ArrayLike, rows: int | None = None, name: str = "y") -> Array:
    """`y` as an (N,) array of floats, for regression; N must equal `rows` if that is given."""
    return _check_one_each(as_numbers(y, name), rows, name)


def as_labels(y: ArrayLike, rows: int | None = None, name: str = "y") -> Array:
    """`y` as an (N,) array of numbers or strings, with no gap."""
    labels = _check_one_each(np.asarray(y), rows, name)
    if labels.dtype == object:  # pandas keeps strings this way, with NaN, None or NA in the gaps
        gaps = np.array([not isinstance(label, str | Real) or label != label for label in labels])
    else:  # among strings NumPy turns NaN into "nan"; elsewhere, only a gap differs from itself
        gaps = labels == "nan" if labels.dtype.kind == "U" else labels != labels
    if np.count_nonzero(gaps):
        raise ValueError(f"{name} has a gap (NaN or None), first at [{gaps.argmax()}]. Drop those rows.")
    return labels


def as_classes(y: ArrayLike, rows: int | None = None) -> tuple[Array, Array]:
    """The K distinct labels, sorted, and each example's position 0…K−1 among them."""
    classes, index = np.unique(as_labels(y, rows), return_inverse=True)
    if classes[0] == "":  # how the course's tables mark a gap in text
        raise ValueError(f'y has a gap (""), first at [{index.argmin()}]. Drop those rows.')
    return classes, index


def check_count(value: int, name: str, least: int = 1, most: float = np.inf) -> None:
    if not isinstance(value, Integral) or not least <= value <= most:
        allowed = f"of at least {least}" if most == np.inf else f"from {least} to {most}"
        raise ValueError(f"{name} must be a whole number {allowed}, not {value!r}.")


def check_positive(value: float, name: str, or_zero: bool = False) -> None:
    if not isinstance(value, Real) or not 0 <= value < np.inf or (value == 0 and not or_zero):
        raise ValueError(f"{name} must be a number {'≥' if or_zero else '>'} 0, not {value!r}.")


def check_choice(value: str, name: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def as_binary(y: ArrayLike, allowed: tuple[int, int], shape: tuple[int, ...]) -> Array:
    """`y` as floats. Refuses labels in the wrong convention, such as 0/1 where a formula needs ±1."""
    y = as_shaped(y, "y", shape, "one label for each signal")
    wrong = y[(y != allowed[0]) & (y != allowed[1])]
    if len(wrong):
        raise ValueError(f"Here every label must be {allowed[0]} or {allowed[1]}, but y holds {wrong[0]:g}.")
    return y
