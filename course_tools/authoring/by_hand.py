"""A homework's calculation by hand, whose numbers are drawn from the course's seed."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
from nbformat import NotebookNode

from course_tools.authoring.exercise import Exercise, Function, Mistake, Question
from course_tools.authoring.problem import SEEDS, Unsuitable, first_suitable, number, require
from course_tools.errors import CourseError
from course_tools.files import digest_of
from course_tools.model.labels import label_of
from course_tools.model.plan import Seed

Numbers = Sequence[float]
Draw = Callable[[np.random.Generator], Mapping[str, Any]]
BLANK = re.compile(r"(?m)^( *)### BEGIN SOLUTION\n *return \.\.\.$")
EXAMPLE = re.compile(r"`return ([-\d., ]+)`")
FOLDED = "<details><summary>Hint {}</summary><blockquote>\n\n{}\n\n</blockquote></details>"
COMMONEST_SHARE = 0.1  # of the seeds that may have one answer, or last term's would too often do


@dataclass(frozen=True, kw_only=True)
class Calculation:
    """Like a problem's `Variant`, with several numbers for an answer."""

    statement: str
    answer: Numbers
    slips: Mapping[str, tuple[Numbers, str]]  # the answer and the hint, by the name that the gradebook keeps
    solution: str
    check: Callable[[], Numbers]  # the answer, found in another way
    hints: Sequence[str] = ()  # folded under the statement

    @property
    def text(self) -> str:
        folded = "\n".join(FOLDED.format(at, hint.strip()) for at, hint in enumerate(self.hints, 1))
        return f"{self.statement.strip()}\n\n{folded}".strip()


class ByHand(Question):
    """`pose` takes what `draw` returns. Its default arguments are the numbers of a course without a seed."""

    def __init__(self, pose: Callable[..., Calculation], draw: Draw, **settings: Any) -> None:
        super().__init__(pose.__name__, **settings)
        self.pose, self.draw = pose, draw

    def reseed(self, seed: Seed) -> None:
        super().reseed(seed)
        self.posed = self.calculation(seed)
        self.mistakes = [
            Mistake(_answering(name, answer), hint) for name, (answer, hint) in self.posed.slips.items()
        ]

    @cached_property
    def default(self) -> Calculation:
        try:
            return self.pose()
        except Unsuitable:
            raise CourseError(f"The default numbers of {self.name} do not meet what it requires.") from None

    def calculation(self, seed: Seed) -> Calculation:
        default = self.default
        if seed is None:
            return default

        def drawn(rng: np.random.Generator) -> Calculation:
            posed = self.pose(**self.draw(rng))
            self._require_distinct(posed, default)
            return posed

        return first_suitable(self.name, str(seed), drawn)

    def answer_in(self, decimals: int) -> str:
        return ", ".join(number(part, decimals) for part in self.posed.answer)

    def faults(self) -> Iterator[str]:
        answers: Counter[tuple[str, ...]] = Counter()
        for seed in dict.fromkeys([self.seed, None, *range(SEEDS)]):
            with np.errstate(divide="raise", invalid="raise"):
                posed = self.calculation(seed)
                checked = posed.check()
            shown = tuple(map(number, posed.answer))
            answers[shown] += seed in range(SEEDS)  # so that no course's own seed can tip the count
            if np.shape(checked) != np.shape(posed.answer) or not np.allclose(
                checked, posed.answer, rtol=0, atol=self.atol / 10
            ):
                yield f"with seed {seed!r}, its answer is {shown}, but its check gives {checked}."
                return
        if (count := max(answers.values())) > COMMONEST_SHARE * SEEDS:
            yield f"{count} of {SEEDS} seeds have the same answer."

    def _require_distinct(self, posed: Calculation, default: Calculation) -> None:
        slips = [answer for answer, _ in posed.slips.values()]
        # Each number is judged alone, so two are either the same or cannot be taken for each other.
        for one, other in combinations([posed.answer, *slips], 2):
            gaps = [gap for a, b in zip(one, other) if (gap := abs(a - b)) > 1e-9]
            require(gaps and min(gaps) >= 3 * self.atol)
        # Neither the default answer nor any part of the statement's example may be right.
        require(any(abs(a - b) > 3 * self.atol for a, b in zip(posed.answer, default.answer)))
        for example in EXAMPLE.findall(posed.statement):
            require(all(abs(a - float(b)) > self.atol for a, b in zip(posed.answer, example.split(","))))
        # A slip is recognised by its nearest step, which a student's rounding of a half must not change.
        step = 2 * self.atol or 1e-9
        decimals = max(0, math.ceil(-math.log10(step)))
        for part in {float(part) for slip in slips for part in slip} - set(posed.answer):
            require(round(float(number(part, decimals)) / step) == round(part / step))


def rounds_safely(value: float, error: float) -> bool:
    """Whether `value` has the same two decimals when rounded working has put it out by `error`."""
    return number(value - error) == number(value + error)


def by_hand(draw: Draw, **settings: Any) -> Callable[[Callable[..., Calculation]], ByHand]:
    """The settings are those of a `Question`."""
    return lambda pose: ByHand(pose, draw, **settings)


def fill_in(notebook: NotebookNode, exercises: Sequence[Exercise]) -> None:
    """Put each calculation's statement in place of `{{ its_name }}`, and its answer in place of `...`."""
    cells = {label_of(cell).name: cell for cell in notebook.cells}
    for each in exercises:
        if not isinstance(each, ByHand) or each.name not in cells:
            continue
        marker, answer = f"{{{{ {each.name} }}}}", cells[each.name]
        texts = [cell for cell in notebook.cells if cell.cell_type == "markdown" and marker in cell.source]
        if len(texts) != 1 or not (blank := BLANK.search(answer.source)):
            raise CourseError(
                f"{each.name} comes from its file. Write {marker} for its statement, "
                "and `return ...` for its solution."
            )
        texts[0].source = texts[0].source.replace(marker, each.posed.text)
        solved = blank[0].replace("...", each.answer_in(10))
        # In the stub, so that the grader notices an answer to other numbers even under the new statement.
        tag = digest_of({"statement": each.posed.statement.encode()})[:6]
        note = "" if each.seed is None else f"{blank[1]}# Set of numbers: {tag}\n"
        answer.source = answer.source.replace(blank[0], note + solved)


def worked_solutions(exercises: Sequence[Exercise]) -> str:
    """In Markdown."""
    return "\n".join(
        f"## {each.name}: {each.answer_in(4)}\n\n{each.posed.solution}\n"
        for each in exercises
        if isinstance(each, ByHand)
    )


def _answering(name: str, answer: Numbers) -> Function:
    def slip() -> Any:
        return tuple(map(float, answer)) if len(answer) > 1 else float(answer[0])

    slip.__name__ = name
    return slip
