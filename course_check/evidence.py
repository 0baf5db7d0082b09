"""One case, set out for the student."""

import textwrap
from typing import Any

import numpy as np

from course_check.calls import Outcome, arguments
from course_check.compare import as_numbers
from course_check.model import Check
from course_check.plain import decode


def evidence(check: Check, index: int, outcome: Outcome, heading: str) -> str:
    if check["secret"]:
        return ""
    rows = [
        (name, _show(value)) for name, value in zip(check["parameters"], arguments(check["cases"][index]))
    ]
    if not check["judge"] and not check["form_only"]:
        rows.append(("expected", _show(decode(check["expected"][index]))))
    if "value" in outcome:
        rows.append(("you returned", _show(decode(outcome["value"]))))
    elif outcome.get("stopped"):
        rows.append(("stuck at", outcome.get("line", "")))
    else:
        rows += [
            ("error", f"{outcome.get('error')}: {outcome.get('message')}"),
            ("at", outcome.get("line", "")),
            ("shapes there", outcome.get("shapes", "")),
        ]
    if outcome.get("modified"):
        rows.append(("afterwards", "an argument had changed, which is not allowed"))
    rows.append(("you printed", outcome.get("printed", "").rstrip()))
    rows = [(label, text) for label, text in rows if text]
    width = max((len(label) for label, _ in rows), default=0) + 4
    lines = [f"  {label}".ljust(width) + textwrap.indent(text, " " * width)[width:] for label, text in rows]
    if "labels" in check and (label := check["labels"][index]):
        heading += f", in which {label}"
    return "\n" + "\n".join([f"\n{heading}:" if check["parameters"] else "", *lines])


def _show(value: Any) -> str:
    if callable(value):
        return str(value.__doc__ or value.__name__)
    if isinstance(value, list) and (numbers := as_numbers(value)) is not None:
        value = numbers
    if isinstance(value, list | tuple) and any(isinstance(item, np.ndarray) for item in value):
        opening, closing = "[]" if isinstance(value, list) else "()"
        text = opening + ",\n".join(map(_show, value[:200])).replace("\n", "\n ") + closing
    else:
        is_tiny = (
            isinstance(value, np.ndarray) and value.dtype.kind == "f" and bool((abs(value) < 1e-4).all())
        )
        with np.printoptions(precision=6, suppress=not is_tiny, threshold=60, edgeitems=2, linewidth=80):
            text = np.array2string(value, separator=", ") if isinstance(value, np.ndarray) else repr(value)
    if isinstance(value, np.ndarray) and value.shape[1:] == (1,):  # a column reads better along a line
        text = " ".join(text.split())
    return text if len(text) < 900 else text[:900] + " …"
