"""What a problem's file declares: a function from a random generator to one variant of a question."""

import hashlib
import json
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np

from course_tools.errors import CourseError

Answer = float | str
Kind = Literal["calculation", "figure", "flaw", "concept"]
Posed = TypeVar("Posed")
SEEDS = 200  # on which a problem is proved
MOST_DRAWS = 5000


class Slip(NamedTuple):
    """A wrong number, or a wrong option, with what to tell whoever gives it."""

    answer: Answer
    hint: str


class Response(NamedTuple):
    """The answer or a slip, as it is marked."""

    text: str  # the option, or the number as rounded
    margin: float  # by which a number may differ from that
    hint: str | None  # None for the answer

    @property
    def bounds(self) -> list[str]:
        """The lowest and the highest number that count as this one."""
        return [f"{Decimal(self.text) + sign * Decimal(str(self.margin)):f}" for sign in (-1, 1)]


class Figure(NamedTuple):
    draw: Callable[[Any], object]  # on the Matplotlib Axes that it is given
    alt: str  # enough to answer from, for those who cannot see it


@dataclass(frozen=True, kw_only=True)
class Variant:
    """Texts are Markdown with $mathematics$. An answer in words makes it a choice among it and its slips."""

    statement: str
    answer: Answer
    slips: Sequence[Slip]
    solution: str
    # The answer, found in another way. Where there could be a tie, the set of all that could be defended.
    check: Callable[[], Any]
    decimals: int = 2  # to round to; with none, the answer must be whole
    figure: Figure | None = None

    @property
    def is_choice(self) -> bool:
        return isinstance(self.answer, str)

    @property
    def last_place(self) -> float:
        return 10.0**-self.decimals if self.decimals else 0.0

    @property
    def identity(self) -> str:
        """The same for variants that ask the same, whatever seeds they came from."""
        asked = [self.statement, self.shown(self.answer), self.solution if self.figure else ""]
        return _digest(asked)

    @property
    def options(self) -> list[str]:
        """A choice's options, in an order that says nothing."""
        texts = [str(each) for each in (self.answer, *(slip.answer for slip in self.slips))]
        return sorted(texts, key=lambda text: _digest([self.identity, text])) if self.is_choice else []

    @property
    def responses(self) -> list[Response]:
        """A choice's options in order, or the right number and then the slips. The first to match counts."""
        hints = [(self.answer, None), *self.slips]
        if self.is_choice:
            return [Response(option, 0, dict(hints)[option]) for option in self.options]
        return [Response(self.shown(each), self.margin(float(each)), hint) for each, hint in hints]

    @property
    def question(self) -> str:
        """The statement, with how to round."""
        if self.is_choice or not self.decimals:
            return self.statement
        places = f"{self.decimals} decimal place{'s' * (self.decimals > 1)}"
        return f"{self.statement}\n\nRound only at the end, to {places} if you need to."

    def shown(self, answer: Answer) -> str:
        return answer if isinstance(answer, str) else number(answer, self.decimals or 2)

    def margin(self, value: float) -> float:
        """An exact number has none. A rounded one may be off by one in its last place."""
        places = self.decimals or 2  # where the answer is whole, a slip need not be
        return 0 if abs(value - round(value, places)) < 1e-9 else 1 / 10.0**places

    def confusable(self, one: Answer, other: Answer) -> bool:
        """Could something that a student writes be taken for either?"""
        if isinstance(one, str) or isinstance(other, str):
            return one == other
        return abs(one - other) <= 2 * self.last_place + 1e-9


class Unsuitable(Exception):
    """These numbers make a poor question."""


def require(condition: object) -> None:
    """Draw again unless `condition` holds."""
    if not condition:
        raise Unsuitable


def number(value: float, decimals: int = 2) -> str:
    """As one writes it by hand: no trailing zeros, no -0, and halves rounded away from zero."""
    nudge = math.copysign(1e-7 / 10**decimals, value)  # a half may be stored as slightly less
    text = f"{round(float(value) + nudge, decimals) + 0.0:.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


@dataclass(frozen=True)
class Problem:
    pose: Callable[[np.random.Generator], Variant]
    title: str
    kind: Kind
    review: str  # the lesson section that teaches it, as "02_knn: Heading"
    difficulty: Literal[1, 2, 3]  # one step, a few, or an idea as well
    minutes: int

    @property
    def name(self) -> str:
        return self.pose.__name__

    @property
    def lesson(self) -> str:
        return self.review.partition(":")[0]

    @property
    def full_name(self) -> str:
        return f"{self.lesson}/{self.name}"

    @property
    def points(self) -> int:
        return 2 * self.difficulty

    def variant(self, seed: int | str, most_draws: int = MOST_DRAWS) -> Variant:
        """The first draw that the problem accepts, and in which the answer and the slips all differ."""

        def kept_apart(rng: np.random.Generator) -> Variant:
            variant = self.pose(rng)
            answers = [variant.answer, *(slip.answer for slip in variant.slips)]
            require(not any(variant.confusable(*pair) for pair in combinations(answers, 2)))
            return variant

        return first_suitable(self.name, seed, kept_apart, most_draws)


def first_suitable(
    name: str, seed: int | str, pose: Callable[[np.random.Generator], Posed], most_draws: int = MOST_DRAWS
) -> Posed:
    rng = np.random.default_rng(int(_digest([name, seed]), 16))
    for _ in range(most_draws):
        try:
            return pose(rng)
        except Unsuitable:
            continue
        except Exception as error:
            raise CourseError(f"The problem {name} raises {error!r} with seed {seed!r}.") from error
    raise CourseError(
        f"The problem {name} found no numbers in {most_draws} draws that meet what it requires "
        "and keep the answer and the slips apart."
    )


def problem(
    title: str, *, kind: Kind, review: str, difficulty: Literal[1, 2, 3], minutes: int
) -> Callable[[Callable[[np.random.Generator], Variant]], Problem]:
    return lambda pose: Problem(pose, title, kind, review, difficulty, minutes)


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]
