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
from course_tools.files import digest_of, with_lf
from course_tools.model.seed import seed_tag


def checks_file(exercises: Sequence[CompiledExercise], earlier: Path) -> bytes:
    """Last digits depend on the machine, so the `earlier` file stays while it says the same."""
    mistakes = {
        f"{each.exercise.name} {function.__name__}": inspect.getsource(function).encode()
        for each in exercises
        for function, _ in each.exercise.mistakes
    }
    checks = ",\n".join(f'"{each.exercise.name}": {json.dumps(each.visible)}' for each in exercises)
    seed = f'"seed": "{tag}", ' if (tag := seed_tag(exercises[0].exercise.seed)) else ""
    content = f'{{{seed}"mistakes": "{digest_of(mistakes)}", "checks": {{\n{checks}\n}}}}\n'.encode()
    with suppress(OSError, ValueError):
        released = with_lf(earlier.read_bytes())
        if _agree(json.loads(released), json.loads(content)):
            return released
    return content


def _agree(old: Any, new: Any, key: str = "") -> bool:
    match old, new:
        case {"dtype": kind, "shape": shape}, {"dtype": "<f8"} if (kind, shape) == ("<f8", new["shape"]):
            return np.allclose(decode(old), decode(new), rtol=1e-9, atol=1e-11, equal_nan=True)
        case (
            dict(),
            dict(),
        ):  # a mistake may be numerically unstable: its code's digest stands for its results
            return list(old) == list(new) and all(_agree(old[k], new[k], k) for k in old if k != "outcomes")
        case list(), list():
            return len(old) == len(new) and all(map(_agree, old, new))
        case float(), float() if key not in ("rtol", "atol"):
            return repr(old) == repr(new) or math.isclose(old, new, rel_tol=1e-9, abs_tol=1e-11)
    return bool(old == new)
