"""Trying small edits on a wrong answer, to find a line at which one mends a fault.

At best an edit makes every case pass. Else it may leave just a known mistake, or make more cases pass.
Among hundreds some help by luck, so it must then spoil nothing that was right.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np

from course_check.calls import Outcome, arguments
from course_check.clues.candidates import candidate_edits
from course_check.clues.code import Code, called
from course_check.clues.edit import Edit, define, together
from course_check.clues.experiments import FAILURES, MOST_STEPS, Experiments
from course_check.clues.parts import nameable_mistakes
from course_check.compare import flat
from course_check.judging import is_mistake, problem_in_case, problems_in
from course_check.model import Check, Clue, KnownMistake
from course_check.plain import decode, encode

SEARCH_STEPS = 60_000
FURTHER_STEPS = 30_000  # for the edits that looked promising in one case
JUDGING_STEPS = 100  # what judging one result costs
CHEAP_STEPS = 150  # for one run
LAPACK = r"lstsq|pinv|svd|eig|polyfit|roots|matrix_rank|cond"


class Trial(NamedTuple):
    code: Code
    edit: Edit
    is_bold: bool
    variables: dict[str, Any]  # in which the edited function is defined

    def clue(self, rule: str, effect: str) -> Clue:
        return self.code.clue(rule, self.edit.node, f"A small change to this line made {effect}.")


class Search:
    """`check` begins with the experiments' own cases, and may go on to further ones."""

    def __init__(self, experiments: Experiments, check: Check, outcomes: Sequence[Outcome]) -> None:
        self.failing, self.last_step = set(problems_in(check, outcomes)), SEARCH_STEPS
        outcomes = outcomes[: len(experiments.check["cases"])]
        self.experiments, self.check, self.outcomes = experiments, check, outcomes
        failing = problems_in(experiments.check, outcomes)
        costs = {at: max(experiments.cost(check["cases"][at]), CHEAP_STEPS) for at in failing}
        # The case to try first. Small ones pass by luck, and long ones use up the steps.
        returning = [at for at in costs if "value" in outcomes[at]]
        self.probe = min(returning or costs, key=lambda at: (costs[at], -len(repr(check["cases"][at]))))
        self.most = 5 * costs[self.probe] if returning else MOST_STEPS
        self.right = self._right_numbers(outcomes)
        self.right_in_probe = {at for index, at in self.right if index == self.probe and at >= 0}
        self.mistakes = [
            known for known in nameable_mistakes(check) if self._is_no_worse(known.get("outcomes", []))
        ]
        aims = [known["outcomes"][self.probe].get("value") for known in self.mistakes]
        self.aims = [flat(decode(aim)) for aim in [check["expected"][self.probe], *aims]]

    def clues(self) -> list[Clue]:
        codes, promising = self.experiments.codes, list[Trial]()
        # An edit must not feed infinities to LAPACK, which prints, or never returns.
        is_fragile = any(re.match(LAPACK, called(node)) for code in codes for node in code.nodes)
        with np.errstate(all="raise" if is_fragile else "ignore", under="ignore"):
            for trial in self._trials():
                with suppress(*FAILURES):
                    if self._is_near(edited := self._edited(trial)):
                        if self._passes(edited):
                            return [trial.clue("edit", f"these cases pass. Look at {trial.edit.about}")]
                        promising.append(trial)
            for explain in (self._remaining_mistake, self._most_helpful):
                self.last_step = self.experiments.steps + FURTHER_STEPS
                if clues := explain(promising):
                    return clues
        return []

    def _trials(self) -> Iterator[Trial]:
        for code in self.experiments.codes:
            variables = self.experiments.rebuilt()
            trials = (Trial(code, *candidate, variables) for candidate in candidate_edits(code))
            yield from self._affordable(trials)

    def _affordable(self, trials: Iterable[Trial]) -> Iterator[Trial]:
        experiments = self.experiments
        return takewhile(lambda _: experiments.steps < self.last_step and experiments.has_time(), trials)

    def _edited(self, trial: Trial) -> Any:
        self.experiments.steps += 30 + len(trial.code.nodes) // 2  # to compile it
        define(trial.code, trial.variables, trial.edit)
        return trial.variables[self.experiments.codes[0].tree.name]

    def _remaining_mistake(self, trials: Sequence[Trial]) -> list[Clue]:
        """One edit may have brought the mistake in, so a second has to mend it. No line is shown."""
        for trial in self._affordable(trials):
            with suppress(*FAILURES):
                if known := self._mistake_left(self._edited(trial), trial.is_bold):
                    text = f"Your code seems to have two faults. One is a known mistake: {known['hint']}"
                    spoilt = problems_in(self.experiments.check, known["outcomes"])
                    return (
                        [Clue("mistake left", text).seen_in(spoilt)] if self._can_be_completed(trial) else []
                    )
        return []

    def _can_be_completed(self, first: Trial) -> bool:
        others = (edit for edit, _ in candidate_edits(first.code) if edit.node is not first.edit.node)
        for trial in self._affordable(first._replace(edit=together([first.edit, edit])) for edit in others):
            with suppress(*FAILURES):
                if self._is_near(edited := self._edited(trial)) and self._passes(edited):
                    return True
        return False

    def _most_helpful(self, trials: Sequence[Trial]) -> list[Clue]:
        fewest, found = len(self.failing), []
        for trial in self._affordable(each for each in trials if not each.is_bold):
            with suppress(*FAILURES):
                edited = self._edited(trial)
                outcomes = [self._outcome(edited, index) for index in range(len(self.check["cases"]))]
                if (left := problems_in(self.check, outcomes).keys()) < self.failing and len(left) < fewest:
                    clue = trial.clue("partial edit", "more cases pass, but not all")
                    fewest, found = len(left), [clue.seen_in(self.failing - left)]
        return found

    def _is_near(self, edited: Callable[..., Any]) -> bool:
        """A quick look at one case: whether it gains right numbers, or comes out as with a known mistake."""
        result = self.experiments.run(edited, arguments(self.check["cases"][self.probe]), self.most)
        got, wanted = flat(result), self.aims[0]
        if got.size > 10 * wanted.size + 100:  # and so slow to judge
            return False
        if self.check["judge"] or not wanted.size:
            self.experiments.steps += JUDGING_STEPS
            return not problem_in_case(self.check, self.probe, Outcome(value=encode(result)))
        if got.size == wanted.size:
            right = set(np.flatnonzero(self._close(got, wanted)).tolist())
            if right > self.right_in_probe and wanted[list(right - self.right_in_probe)].any():
                return True
        return any(aim.size == got.size and self._close(got, aim).all() for aim in self.aims)

    def _outcome(self, edited: Callable[..., Any], index: int) -> Outcome:
        self.experiments.steps += JUDGING_STEPS
        return self.experiments.outcome(edited, self.check["cases"][index], 4 * MOST_STEPS)

    def _passes(self, edited: Callable[..., Any]) -> bool:
        outcomes = {}
        for index in dict.fromkeys([self.probe, *range(len(self.check["cases"]))]):
            outcomes[index] = self._outcome(edited, index)
            if problem_in_case(self.check, index, outcomes[index]):
                return False
        return not problems_in(self.check, [outcomes[index] for index in sorted(outcomes)])

    def _mistake_left(self, edited: Callable[..., Any], is_bold: bool) -> KnownMistake | None:
        """A bold edit may just cut the faulty line off, so it must put some numbers right, and only that."""
        left = self.mistakes
        if is_bold and any((index, -1) not in self.right for index in range(len(self.outcomes))):
            return None
        for index in range(len(self.outcomes)):
            outcome = self._outcome(edited, index)
            if not (left := [known for known in left if is_mistake(self.check, known, {index: outcome})]):
                return None
        return left[0] if not is_bold or self._right_numbers(left[0]["outcomes"]) > self.right else None

    def _is_no_worse(self, theirs: Sequence[Outcome]) -> bool:
        """Whether a mistake spoils nothing that the answer has right. Any broken code may give zeros."""
        return (
            any(flat(decode(each.get("value"))).any() for each in theirs)
            and self._right_numbers(theirs) >= self.right
            and all(ours.get("modified") for ours, each in zip(self.outcomes, theirs) if each.get("modified"))
        )

    def _right_numbers(self, outcomes: Sequence[Outcome]) -> set[tuple[int, int]]:
        """Each by its case and its place in the result. Place −1 stands for the right size."""
        right: set[tuple[int, int]] = set()
        for index, (outcome, expected) in enumerate(zip(outcomes, self.check["expected"])):
            got, wanted = flat(decode(outcome.get("value"))), flat(decode(expected))
            if got.size == wanted.size:
                right |= {(index, at) for at in [-1, *np.flatnonzero(self._close(got, wanted)).tolist()]}
        return right

    def _close(self, got: np.ndarray, wanted: np.ndarray) -> np.ndarray:
        """As `np.isclose`, which is slow."""
        alike = (got == wanted) | (np.isnan(got) & np.isnan(wanted))
        return np.asarray(alike | (abs(got - wanted) < self.check["atol"] + self.check["rtol"] * abs(wanted)))
