"""Calling an answer on a check's inputs, and recording what happened as plain data."""

import builtins
import io
import re
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import cache
from types import FrameType
from typing import Any, TypedDict

import numpy as np

from course_check.borrowing import Borrowing
from course_check.limit import Limit, OutOfTime
from course_check.plain import decode, encode, snapshot
from course_check.source import Listing, listings, place

MOST_PRINTED = 600


class Outcome(TypedDict, total=False):
    value: Any
    error: str  # the exception's nearest built-in class
    message: str
    stopped: bool  # it ran out of time, in this case or an earlier one
    line: str  # the answer's own line at which it raised, or the loop in which it was stopped
    inside: str  # the function that holds that line
    shapes: str  # of the arrays in that line
    code: list[Listing]  # in the first outcome only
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


@cache
def _loaded(source: str) -> Any:
    return encode(define(source)())


def arguments(case: Sequence[Any]) -> list[Any]:
    """A fresh copy of a case's inputs. Beside plain data, they may be functions or data that one loads."""

    def argument(data: Any) -> Any:
        match data:
            case {"function": source}:
                return define(source)
            case {"loaded": source}:
                return decode(_loaded(source))
        return decode(data)

    return [argument(data) for data in case]


def call_all(
    function: Any, cases: Sequence[Sequence[Any]], allowed: Sequence[str], seconds: float | None = None
) -> list[Outcome]:
    """One outcome for each case. Once the calls have used `seconds` of CPU time, the answer is stopped."""
    if not callable(function):
        return [Outcome(undefined=True) for _ in cases]
    borrowing = Borrowing(function, allowed)
    outcomes: list[Outcome] = []
    with Limit(seconds) as limit:
        for case in cases:
            stopped = outcomes and outcomes[-1].get("stopped")
            outcomes.append(Outcome(stopped=True) if stopped else _call(function, case, borrowing, limit))
    if outcomes:
        outcomes[0]["code"] = listings(function)
    return outcomes


def _call(function: Callable[..., Any], case: Sequence[Any], borrowing: Borrowing, limit: Limit) -> Outcome:
    outcome = Outcome()
    inputs = arguments(case)
    before, spent = snapshot(inputs), limit.spent
    with quietly() as printed:
        try:
            with borrowing.watching():
                value = limit.run(lambda: encode(function(*inputs)))  # a generator works as it is read
            outcome.update({"modified": snapshot(inputs) != before, "value": value})
        except OutOfTime:
            outcome["stopped"] = True
            if loop := limit.loop(getattr(function, "__globals__", None)):
                outcome.update(_located(*loop))
        except (Exception, SystemExit) as error:
            outcome.update(_describe(error, function))
    outcome.update({"seconds": limit.spent - spent, "printed": printed.getvalue()})
    if borrowing.helper:
        outcome["borrowed"] = borrowing.helper
    return outcome


@contextmanager
def quietly() -> Iterator[io.StringIO]:
    """Gives the beginning of what was printed."""
    with (
        redirect_stdout(_FirstCharacters()) as printed,
        redirect_stderr(_FirstCharacters()),  # nbgrader would score a warning as a failure
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
    ):
        yield printed


def builtin_class(error: BaseException) -> str:
    return next(str(k.__name__) for k in type(error).__mro__ if getattr(builtins, k.__name__, None) is k)


def _describe(error: BaseException, function: Callable[..., Any]) -> Outcome:
    if isinstance(error, ModuleNotFoundError) and (error.name or "").startswith("sklearn"):
        return Outcome(borrowed="scikit-learn")
    outcome = Outcome(error=builtin_class(error), message=str(error)[:MOST_PRINTED])
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is getattr(function, "__globals__", None):
            outcome.update(_located(frame, number))
    return outcome


def _located(frame: FrameType, number: int) -> Outcome:
    line = place(frame.f_code, number)
    values = {name: frame.f_locals.get(name) for name in re.findall(r"(?<![.\w])\w+", line.partition(":")[2])}
    shapes = [f"{name} {value.shape}" for name, value in values.items() if isinstance(value, np.ndarray)]
    return Outcome(line=line, inside=frame.f_code.co_qualname.split(".")[0], shapes=",  ".join(shapes))


class _FirstCharacters(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_PRINTED - self.tell())])
        return len(text)
