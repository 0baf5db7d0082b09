"""Trying small edits on a wrong answer, to find a line at which one mends a fault.

An edit that only helps is not reported: among hundreds, some help by luck. It must make every case pass, or
else leave exactly a known mistake and spoil nothing that was right.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from course_check.calls import Outcome, arguments
from course_check.clues.candidates import candidate_edits
from course_check.clues.code import called
from course_check.clues.edit import define
from course_check.clues.experiments import FAILURES, MOST_STEPS, SLOW_SECONDS, Experiments
from course_check.compare import flat
from course_check.judging import is_mistake, problem_in_case, problems_in
from course_check.model import Check, Clue
from course_check.plain import decode, encode

SEARCH_STEPS = 60_000
JUDGING_STEPS = 100  # what judging one result costs
CHEAP_STEPS = 150  # for one run
LAPACK = r"lstsq|pinv|svd|eig|polyfit|roots|matrix_rank|cond"


class Search:
    """`outcomes` are of the experiments' own cases. An edit must pass the further ones of `check` too."""

    def __init__(self, experiments: Experiments, check: Check, outcomes: Sequence[Outcome]) -> None:
        self.experiments, self.check, self.outcomes = experiments, check, outcomes
        failing = problems_in(experiments.check, outcomes)
        costs = {at: max(experiments.cost(check["cases"][at]), CHEAP_STEPS) for at in failing}
        # The case to try first. Small ones pass by luck, and long ones use up the steps.
        returning = [at for at in costs if "value" in outcomes[at]]
        self.probe = min(returning or costs, key=lambda at: (costs[at], -len(repr(check["cases"][at]))))
        self.most = 5 * costs[self.probe] if returning else MOST_STEPS
        self.right = self._right_numbers(outcomes)
        self.mistakes = [
            known
            for known in check["mistakes"]
            if not check["judge"] and self._is_no_worse(known.get("outcomes", []))
        ]
        aims = [known["outcomes"][self.probe].get("value") for known in self.mistakes]
        self.aims = [flat(decode(aim)) for aim in [check["expected"][self.probe], *aims]]

    def clues(self) -> list[Clue]:
        experiments, codes, found = self.experiments, self.experiments.codes, list[Clue]()
        # An edit must not feed infinities to LAPACK, which prints, or never returns.
        is_fragile = any(re.match(LAPACK, called(node)) for code in codes for node in code.nodes)
        with np.errstate(all="raise" if is_fragile else "ignore", under="ignore"):
            for code in codes:
                variables = experiments.rebuilt()
                for edit, is_bold in candidate_edits(code):
                    experiments.steps += 30 + len(code.nodes) // 2  # to compile it
                    if experiments.steps > SEARCH_STEPS or experiments.limit.spent > SLOW_SECONDS:
                        break
                    with suppress(*FAILURES):
                        define(code, variables, edit)
                        if not self._is_near(edited := variables[codes[0].tree.name]):
                            continue
                        if self._passes(edited):
                            text = f"A small change to this line made these cases pass. Look at {edit.about}."
                            return [code.clue("edit", edit.node, text)]
                        if not found and self._leaves_a_mistake(edited, is_bold):
                            text = "Trying small changes points to this line. There may be another fault too."
                            found.append(code.clue("partial edit", edit.node, text))
        return found

    def _is_near(self, edited: Callable[..., Any]) -> bool:
        """A quick look at one case."""
        result = self.experiments.run(edited, arguments(self.check["cases"][self.probe]), self.most)
        if self.check["judge"] or not self.aims[0].size:
            self.experiments.steps += JUDGING_STEPS
            return not problem_in_case(self.check, self.probe, Outcome(value=encode(result)))
        got = flat(result)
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

    def _leaves_a_mistake(self, edited: Callable[..., Any], is_bold: bool) -> bool:
        """A bold edit may just cut the faulty line off, so it must also put some numbers right."""
        left = self.mistakes
        for index in range(len(self.outcomes)):
            outcome = self._outcome(edited, index)
            if not (left := [known for known in left if is_mistake(self.check, known, {index: outcome})]):
                return False
        return not is_bold or self._right_numbers(left[0]["outcomes"]) > self.right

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
