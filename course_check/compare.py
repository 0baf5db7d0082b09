"""Whether a result is close to the expected one. Lists, tuples and arrays count alike."""

from typing import Any, NamedTuple

import numpy as np


class Difference(NamedTuple):
    kind: str  # "type", "shape", "nan" or "value"
    detail: str = ""


def difference(result: Any, expected: Any, rtol: float, atol: float, where: str = "") -> Difference | None:
    """The first way in which `result` differs from `expected`, or None."""
    subject = f"Item {where} of your result" if where else "Your result"
    if isinstance(result, np.ndarray) and result.dtype.kind == "U":
        result = result.tolist()
    if isinstance(expected, np.ndarray) and expected.dtype.kind == "U":
        expected = expected.tolist()
    is_ragged = isinstance(result, list) and isinstance(expected, list) and as_numbers(result) is None
    if (wanted := as_numbers(expected)) is not None and not isinstance(expected, tuple) and not is_ragged:
        return _numeric_difference(result, wanted, rtol, atol, subject)
    if isinstance(expected, dict):
        if not isinstance(result, dict):
            return Difference("type", f"{subject} should be a dictionary.")
        if result.keys() != expected.keys():
            return Difference("shape", f"{subject} does not have the expected keys.")
        parts = [(key, result[key], item) for key, item in expected.items()]
    elif isinstance(expected, list | tuple):
        if not isinstance(result, list | tuple) and not (isinstance(result, np.ndarray) and result.ndim):
            return Difference("shape", f"{subject} should be a sequence of {len(expected)} items.")
        if len(result) != len(expected):
            return Difference("shape", f"{subject} has {len(result)} items; it should have {len(expected)}.")
        parts = [(index, result[index], item) for index, item in enumerate(expected)]
    elif isinstance(expected, str) and not isinstance(result, str):
        return Difference("type", f"{subject} should be a string.")
    else:
        return None if isinstance(result, type(expected)) and result == expected else Difference("value")
    differences = (difference(got, item, rtol, atol, f"{where}[{key!r}]") for key, got, item in parts)
    return next(filter(None, differences), None)


def as_numbers(value: Any) -> np.ndarray | None:
    """`value` as a rectangular array of real numbers, or None if it is not one."""
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    if array.dtype.kind == "c" and not array.imag.any():
        return array.real
    return array if array.dtype.kind in "biuf" else None


def flat(value: Any) -> np.ndarray:
    """All the numbers in a result, in one row."""
    if (numbers := as_numbers(value)) is not None:
        return numbers.ravel().astype(float)
    return np.concatenate([[], *map(flat, value if isinstance(value, list | tuple) else ())])


def _numeric_difference(
    result: Any, expected: np.ndarray, rtol: float, atol: float, subject: str
) -> Difference | None:
    got = as_numbers(result)
    if got is None:
        wanted = (
            f"an array of real numbers with shape {expected.shape}" if expected.ndim else "one real number"
        )
        return Difference("type", f"{subject} should be {wanted}.")
    if got.shape != expected.shape:
        if got.size == expected.size == 0:
            return None
        wanted = f"have shape {expected.shape}" if expected.ndim else "be a single number"
        return Difference("shape", f"{subject} has shape {got.shape}; it should {wanted}.")
    # Labels and indices are exact: a relative tolerance would let 1000001 pass for 1000000.
    close = np.isclose(got, expected, rtol if expected.dtype.kind == "f" else 0, atol, equal_nan=True)
    if close.all():
        return None
    if not np.isfinite(got[~close]).all():
        return Difference("nan", f"{subject} holds NaN or infinity.")
    if expected.size < 10:
        return Difference("value")
    index = tuple(np.argwhere(~close)[0].tolist())
    return Difference("value", f"{subject} has {got[index]:.8g} at {list(index)}, not {expected[index]:.8g}.")
