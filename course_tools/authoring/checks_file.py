"""checks.json: the visible checks, as they are released beside the notebook."""

import inspect
import json
import math
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from course_check.plain import decode
from course_tools.authoring.checks import CompiledExercise
from course_tools.authoring.exercise import Function
from course_tools.authoring.running import PACKAGE
from course_tools.files import digest_of, with_lf
from course_tools.model.cell_text import words
from course_tools.model.seed import seed_tag


def checks_file(exercises: Sequence[CompiledExercise], earlier: Path) -> bytes:
    mistakes = {
        f"{each.exercise.name} {function.__name__}": _with_helpers(function).encode()
        for each in exercises
        for function, _ in each.exercise.mistakes
    }
    checks = ",\n".join(f'"{each.exercise.name}": {json.dumps(each.visible)}' for each in exercises)
    seed = f'"seed": "{tag}", ' if (tag := seed_tag(exercises[0].exercise.seed)) else ""
    content = f'{{{seed}"mistakes": "{digest_of(mistakes)}", "checks": {{\n{checks}\n}}}}\n'.encode()
    # A mistake may be numerically unstable: its code's digest stands for its results.
    return kept_if_same(earlier, content, ignored="outcomes")


def _with_helpers(function: Function, *callers: Function) -> str:
    """Its source, and that of each function in the exercise files that it names."""
    source = inspect.getsource(function)
    named = filter(inspect.isfunction, map(function.__globals__.get, words(source)))
    helpers = [
        each for each in named if each.__module__.startswith(PACKAGE) and each not in (function, *callers)
    ]
    return source + "".join(_with_helpers(each, function, *callers) for each in helpers)


def kept_if_same(earlier: Path, content: bytes, ignored: str | None = None) -> bytes:
    """Last digits depend on the machine, so the `earlier` file stays while it says the same as `content`."""

    def agree(old: Any, new: Any, key: str = "") -> bool:
        match old, new:
            case {"dtype": "<f8", "shape": shape}, {"dtype": "<f8"} if shape == new["shape"]:
                return np.allclose(decode(old), decode(new), rtol=1e-9, atol=1e-11, equal_nan=True)
            case dict(), dict():
                return list(old) == list(new) and all(agree(old[k], new[k], k) for k in old if k != ignored)
            case list(), list():
                return len(old) == len(new) and all(map(agree, old, new))
            case float(), float() if key not in ("rtol", "atol"):
                return repr(old) == repr(new) or math.isclose(old, new, rel_tol=1e-9, abs_tol=1e-11)
        return bool(old == new)

    with suppress(OSError, ValueError):
        if agree(json.loads(stored := with_lf(earlier.read_bytes())), json.loads(content)):
            return stored
    return content
