"""Values as plain JSON data. Decoding runs no code, so it is safe on whatever a submission returns."""

import base64
import numbers
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

MOST_ITEMS = 1_000_000
DATA_KINDS = "biufcU"  # NumPy's codes for truth values, numbers and text


@dataclass(frozen=True)
class Opaque:
    """Stands for a value that is not data, such as a function."""

    type_name: str

    def __repr__(self) -> str:
        return f"a {self.type_name} object"


def encode(value: Any) -> Any:
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, numbers.Integral):
        return int(value) if -(2**63) <= int(value) < 2**63 else _rounded(int(value))
    if isinstance(value, complex):
        return encode(np.array(value))
    if isinstance(value, numbers.Number):
        return float(value)  # type: ignore[arg-type]
    if hasattr(value, "__array__") and not isinstance(value, type):
        return _encode_array(np.asarray(value))
    if isinstance(value, Mapping):
        return {"dict": [[encode(key), encode(item)] for key, item in value.items()]}
    if isinstance(value, Iterable):
        items = [encode(item) for item in islice(value, MOST_ITEMS)]
        return {"tuple": items} if isinstance(value, tuple) else items
    return {"opaque": type(value).__name__}


def snapshot(value: Any) -> str:
    """To see whether a value changes. It is text, since NaN != NaN."""
    return repr(encode(value))


def _rounded(huge: int) -> float:
    """NumPy cannot hold such an integer, and Python refuses even to print the largest."""
    return float(huge) if huge.bit_length() < 1024 else np.inf if huge > 0 else -np.inf


def _encode_array(array: np.ndarray) -> Any:
    if array.dtype.kind not in DATA_KINDS:
        return encode(array.tolist())
    return {
        "dtype": array.dtype.str,
        "shape": array.shape,
        "bytes": base64.b64encode(array.tobytes()).decode(),
    }


def decode(data: Any) -> Any:
    match data:
        case list():
            return [decode(item) for item in data]
        case {"tuple": items}:
            return tuple(decode(item) for item in items)
        case {"dict": pairs}:
            return {_hashable(decode(key)): decode(item) for key, item in pairs}
        case {"dtype": dtype, "shape": shape, "bytes": text} if np.dtype(dtype).kind in DATA_KINDS:
            return np.frombuffer(base64.b64decode(text), dtype).reshape(shape).copy()
        case dict():
            return Opaque(str(data.get("opaque", "unknown")))
    return data


def _hashable(key: Any) -> Any:
    """A frozenset, say, was encoded as a list."""
    if isinstance(key, list | tuple):
        return tuple(map(_hashable, key))
    return key if isinstance(key, Hashable) else Opaque(type(key).__name__)
