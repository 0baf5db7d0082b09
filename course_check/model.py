"""A check as plain data, and what comes of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, NotRequired, TypedDict

from course_check.calls import Outcome


class KnownMistake(TypedDict, total=False):
    name: str
    hint: str
    outcomes: list[Outcome]
    parts: list[str | None]  # for a question, in place of outcomes, which would give its answer away


class Check(TypedDict):
    name: str
    secret: bool  # its inputs must not appear in any message
    parameters: list[str]
    cases: list[list[Any]]
    labels: NotRequired[list[str]]  # what is special in each case, if anything: "two labels tie"
    expected: list[Any]
    judge: str | None  # source of a function (result, expected, *inputs) -> problem or None
    together: NotRequired[str]  # likewise (results, cases) -> problem or None, once each case alone is right
    rtol: float
    atol: float
    seconds: float
    allowed: list[str]
    mistakes: list[KnownMistake]
    form_only: bool  # a question's visible check: `expected` has the answer's form, not its value
    choices: list[str]
    extra_cases: NotRequired["ExtraCases"]
    spare_parameters: NotRequired[bool]  # a right answer need not use them all


class ExtraCases(TypedDict):
    """Cases made like the hidden ones. A student's own check also tries these, but they carry no points."""

    cases: list[list[Any]]
    labels: list[str]
    expected: list[Any]


class Clue(NamedTuple):
    """What a general rule, which knows no exercise, can say about a wrong answer."""

    rule: str
    text: str
    line: str = ""
    cases: frozenset[int] | None = None  # in which it can be seen. None, if it is about the code or all cases

    def seen_in(self, cases: Iterable[int]) -> "Clue":
        return self._replace(cases=frozenset(cases))


@dataclass(frozen=True)
class Verdict:
    cause: str  # "passed", a generic cause such as "shape", or "mistake"
    message: str
    mistake: str | None = None
    clues: tuple[Clue, ...] = ()
    form_only: bool = False  # it passed, but its value was not looked at

    @property
    def passed(self) -> bool:
        return self.cause == "passed"
