"""What all models share. There is no machine learning in here."""

import inspect
import warnings
from typing import Any, Self


class NotFittedError(AttributeError):
    """A model was used before `fit`."""


class ConvergenceWarning(UserWarning):
    """A search diverged, or stopped before it reached a minimum."""


def warn(message: str) -> None:
    """Issue a ConvergenceWarning. It names no file, so a notebook's output is the same on every computer."""
    warnings.warn_explicit(message, ConvergenceWarning, "course_lib", 0)


class Model:
    """Settings go to the constructor. What `fit` learns is kept in attributes whose names end in `_`."""

    kind = "transformer"  # scikit-learn's word for a step that makes features

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings, by name. scikit-learn's tools read them here, and pass `deep`."""
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def set_params(self, **settings: Any) -> Self:
        """Change some settings, as scikit-learn's grid search does."""
        if unknown := settings.keys() - self.get_params().keys():
            raise ValueError(f"{self} has no setting {unknown.pop()!r}, only {list(self.get_params())}.")
        vars(self).update(settings)
        return self

    def _note_columns(self, X: Any) -> Any:
        """For `fit`: if X is a data frame, remember its columns' names."""
        self.column_names_ = list(getattr(X, "columns", []))
        return X

    def _match_columns(self, X: Any) -> Any:
        """For `predict`: if X is a data frame, put its columns in the order that `fit` saw."""
        fitted, given = self.column_names_, list(getattr(X, "columns", []))
        if given != fitted and set(given) == set(fitted):
            return X[fitted]
        named = any(isinstance(n, str) for n in fitted) and any(isinstance(n, str) for n in given)
        if given != fitted and named:  # pandas numbers unnamed columns; those are taken as they come
            raise ValueError(f"The model was fitted on the columns {fitted}, but X has {given}.")
        return X

    def __repr__(self) -> str:
        parameters = inspect.signature(type(self)).parameters
        shown = [name for name, each in parameters.items() if repr(getattr(self, name)) != repr(each.default)]
        return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"

    def __getattr__(self, name: str) -> Any:  # Python comes here only when an attribute is missing
        learned = name.endswith("_") and not name.startswith("_")
        if learned and not any(known.endswith("_") for known in vars(self).keys() - {"column_names_"}):
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet: call its fit first.")
        raise AttributeError(f"{type(self).__name__} has no attribute {name!r}.")

    def __sklearn_tags__(self) -> Any:  # how scikit-learn asks what kind of model this is
        from sklearn.utils import Tags, TargetTags

        return Tags(self.kind, TargetTags(required=self.kind != "transformer"))
