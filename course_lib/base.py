"""What all models share."""

import inspect
import warnings
from typing import TYPE_CHECKING, Any, Protocol

from numpy.typing import ArrayLike

from .inputs import Array


class Predictor(Protocol):
    """Anything with `fit` and `predict`, your own classes included."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Any: ...
    def predict(self, X: ArrayLike) -> Array: ...


class NotFittedError(AttributeError):
    """A model was used before `fit`."""


class ConvergenceWarning(UserWarning):
    """A search diverged, or stopped before it reached a minimum."""


def warn(message: str) -> None:
    """Issue a ConvergenceWarning. It names no file, so a notebook's output is the same on every computer."""
    warnings.warn_explicit(message, ConvergenceWarning, "course_lib", 0)


class Model:
    """Settings go to the constructor. What `fit` learns is kept in attributes whose names end in `_`."""

    def __repr__(self) -> str:
        settings = inspect.signature(type(self)).parameters
        shown = ", ".join(f"{name}={value!r}" for name, value in vars(self).items() if name in settings)
        return f"{type(self).__name__}({shown})"

    if not TYPE_CHECKING:  # a type checker would take it to mean that every attribute exists

        def __getattr__(self, name):
            # Python comes here only when an attribute is missing.
            fitted = any(known.endswith("_") for known in vars(self))
            if name.endswith("_") and not name.startswith("_") and not fitted:
                raise NotFittedError(f"This {type(self).__name__} is not fitted yet: call its fit first.")
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}.")
