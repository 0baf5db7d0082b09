"""Calling an answer on a check's inputs, and recording what happened as plain data."""

import builtins
import io
import sys
import time
import traceback
import warnings
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from types import FrameType
from typing import Any, TypedDict

import numpy as np

from course_check.plain import decode, encode

LIBRARIES = ("course_lib", "sklearn")
ALWAYS_ALLOWED = ("course_lib.datasets", "course_lib.plots")
EVERYTHING = "*"  # among an exercise's allowed helpers: all of course_lib
MOST_PRINTED = 600


class Outcome(TypedDict, total=False):
    value: Any
    error: str  # the exception's nearest built-in class
    message: str
    line: str  # the answer's own line at which it was raised
    printed: str
    modified: bool
    borrowed: str  # the library function that did the work
    undefined: bool
    seconds: float


@cache
def define(source: str) -> Callable[..., Any]:
    """The last function in `source`, which comes from the homework's author."""
    namespace: dict[str, Any] = {}
    exec(source, namespace)
    return list(namespace.values())[-1]  # type: ignore[no-any-return]


def arguments(case: Sequence[Any]) -> list[Any]:
    """A fresh copy of a case's inputs. Beside plain data, they may be functions or data that one loads."""

    def argument(data: Any) -> Any:
        match data:
            case {"function": source}:
                return define(source)
            case {"loaded": source}:
                return decode(encode(define(source)()))
        return decode(data)

    return [argument(data) for data in case]


def call_all(function: Any, cases: Sequence[Sequence[Any]], allowed: Sequence[str]) -> list[Outcome]:
    if not callable(function):
        return [Outcome(undefined=True) for _ in cases]
    return [_call(function, arguments(case), allowed) for case in cases]


def _call(function: Callable[..., Any], inputs: list[Any], allowed: Sequence[str]) -> Outcome:
    outcome = Outcome()
    before = encode(inputs)
    printed = _FirstCharacters()
    earlier_trace = sys.gettrace()
    started = time.thread_time()
    with (
        redirect_stdout(printed),
        redirect_stderr(_FirstCharacters()),  # nbgrader would score a warning as a failure
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
    ):
        try:
            sys.settrace(_library_watcher(outcome, allowed))
            try:
                result = function(*inputs)
            finally:
                sys.settrace(earlier_trace)
            outcome["value"] = encode(result)
        except (Exception, SystemExit) as error:
            outcome.update(_describe(error, function))
    outcome["seconds"] = time.thread_time() - started
    outcome["printed"] = printed.getvalue()
    outcome["modified"] = repr(encode(inputs)) != repr(before)  # as text, since NaN != NaN
    return outcome


def _library_watcher(outcome: Outcome, allowed: Sequence[str]) -> Callable[[FrameType, str, Any], None]:
    """A trace function that notes a call from the answer into a library helper that it may not use."""

    def watch(frame: FrameType, event: str, argument: Any) -> None:
        module = frame.f_globals.get("__name__", "")
        if not module.startswith(LIBRARIES) or module.startswith(ALWAYS_ALLOWED):
            return
        caller = frame.f_back
        while caller:
            if caller.f_globals.get("__name__", "").startswith((*LIBRARIES, "importlib")):
                return
            caller = caller.f_back
        owner = frame.f_locals.get("self")
        name = frame.f_code.co_qualname.split(".")[0] if owner is None else type(owner).__name__
        if module.startswith("sklearn"):
            outcome["borrowed"] = "scikit-learn"
        elif not {name, EVERYTHING} & set(allowed) and name != "__getattr__":
            outcome["borrowed"] = f"course_lib's {name}"

    return watch


def _describe(error: BaseException, function: Callable[..., Any]) -> Outcome:
    if isinstance(error, ModuleNotFoundError) and (error.name or "").startswith("sklearn"):
        return Outcome(borrowed="scikit-learn")
    kind = next(base for base in type(error).__mro__ if getattr(builtins, base.__name__, None) is base)
    outcome = Outcome(error=kind.__name__, message=str(error)[:MOST_PRINTED])
    frames = zip(traceback.walk_tb(error.__traceback__), traceback.extract_tb(error.__traceback__))
    for (frame, number), summary in frames:
        if frame.f_globals is getattr(function, "__globals__", None):
            outcome["line"] = f"line {number} of your cell, in {summary.name}:  {summary.line}"
    return outcome


class _FirstCharacters(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_PRINTED - self.tell())])
        return len(text)
