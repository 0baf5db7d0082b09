"""All the general rules, from the surest to the least sure."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from course_check.calls import Outcome, arguments, call_all
from course_check.clues import notation, results, variables
from course_check.clues.code import Code
from course_check.clues.experiments import RUN_SECONDS, Experiments
from course_check.clues.parts import partly_known
from course_check.clues.repairs import curing_edit
from course_check.compare import Difference
from course_check.judging import problems_in
from course_check.model import Check, Clue
from course_check.plain import decode
from course_check.source import MOST_LISTED

MOST_CLUES = 2


def read(code: Code) -> Iterator[Clue]:
    """What the code alone shows."""
    for rule in [notation.operators, *variables.SURE]:
        yield from rule(code)


class Inquiry:
    """Into one failed check. Given the `answer` itself, it also runs that again."""

    def __init__(
        self,
        check: Check,
        outcomes: Sequence[Outcome],
        problems: Mapping[int, Difference],
        answer: Callable[..., Any] | None,
    ) -> None:
        self.check, self.outcomes, self.problems, self.answer = check, outcomes, problems, answer
        self.listed = len(outcomes)
        self.found: list[Clue] = []

    def clues(self, room: int, sure_only: bool = False) -> list[Clue]:
        with suppress(Exception):  # the outcomes may be forged, and no hint is worth a verdict
            for clue in self._sure() if sure_only else self._all():
                if not any(clue.rule == other.rule or clue.line == other.line != "" for other in self.found):
                    self.found.append(clue)
                if len(self.found) == room:
                    break
        return self.found

    @cached_property
    def _codes(self) -> list[Code]:
        # A process that has seen hidden inputs could write them into the code that it reports.
        listings = [] if self.check["secret"] else self.outcomes[0].get("code", [])
        size = sum(len(each["text"]) + abs(each["first"]) for each in listings)
        return [Code(each) for each in listings] if size <= MOST_LISTED else []

    def _widen(self) -> None:
        """Go on to the extra cases: what holds by chance in a few small ones seldom holds there too."""
        check, extra = self.check, self.check.get("extra_cases")
        if not self.answer or not extra or extra["cases"] == check["cases"]:
            return
        further = call_all(self.answer, extra["cases"], check["allowed"], RUN_SECONDS)
        if not any(outcome.get("stopped") for outcome in further):
            self.check = check | {
                "cases": check["cases"] + extra["cases"],
                "expected": check["expected"] + extra["expected"],
                "labels": check.get("labels", [""] * self.listed) + extra["labels"],
            }
            self.outcomes = [*self.outcomes, *further]
            self.problems = {**self.problems, **problems_in(self.check, self.outcomes)}

    @property
    def _experiments(self) -> Experiments:
        return Experiments(self.answer, self.check, self.outcomes, self.problems, self._codes)

    @cached_property
    def _sizes(self) -> list[notation.Sizes]:
        def inputs(case: list[Any]) -> list[Any]:
            return (
                [] if any(isinstance(each, dict) and "loaded" in each for each in case) else arguments(case)
            )

        return [results.sizes_of(self.check["parameters"], inputs(case)) for case in self.check["cases"]]

    def _sure(self) -> Iterator[Clue]:
        silent = "unused parameter" if self.check.get("spare_parameters") else None
        for code in self._codes:
            yield from (clue for clue in read(code) if clue.rule != silent)
        yield from self._experiments.changed_argument()

    def _all(self) -> Iterator[Clue]:
        started = time.process_time()
        yield from self._sure()
        self._widen()
        experiments = self._experiments
        failing = [sizes for index, sizes in enumerate(self._sizes) if index in self.problems]
        passing = [sizes for index, sizes in enumerate(self._sizes) if index not in self.problems]
        for code in self._codes[:1]:
            yield from notation.count_for_length(code, failing)
            yield from notation.copied_number(code, passing, failing)
        yield from experiments.arrays()
        related = self._relations()
        # Swapping the items as they are returned would pass, wherever they were mixed up.
        if not self._has_line() and experiments.is_quick and all(clue.rule != "order" for clue in related):
            yield from filter(None, [curing_edit(experiments, started)])
        yield from (clue for clue in related if clue.rule == "factor")
        if not self._has_line():
            yield from partly_known(self.check, self.outcomes)
        yield from (clue for clue in related if clue.rule != "part")
        if not self._has_line():
            yield from self._labelled()
            yield from related

    def _has_line(self) -> bool:
        return any(clue.line for clue in self.found)

    def _relations(self) -> list[Clue]:
        if self.check["judge"] or not all("value" in outcome for outcome in self.outcomes[: self.listed]):
            return []
        cases = zip(self.outcomes, decode(self.check["expected"]), self._sizes)
        returned = [
            (decode(each["value"]), wanted, sizes) for each, wanted, sizes in cases if "value" in each
        ]
        return list(results.relations(self.check, returned))

    def _labelled(self) -> Iterator[Clue]:
        """One label only: of two, either may just be on a case that has the other's condition as well."""
        labels = dict(enumerate(self.check.get("labels", [])))
        common = min((labels.get(index, "") for index in self.problems), key=len)
        if {index for index, label in labels.items() if common in label} == set(self.problems) < set(labels):
            yield Clue("label", f"Your function is right, except when {common}.")
