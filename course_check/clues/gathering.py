"""All the general rules, from the surest to the least sure."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from itertools import chain, product
from typing import Any

from course_check.calls import Outcome, arguments
from course_check.clues import notation, results, variables
from course_check.clues.code import Code
from course_check.clues.experiments import FAILURES, MOST_STEPS, Experiments, running
from course_check.clues.parts import partly_known
from course_check.clues.repairs import Search
from course_check.compare import Difference
from course_check.judging import problems_in
from course_check.model import Check, Clue
from course_check.plain import decode
from course_check.source import MOST_LISTED

MOST_CLUES = 2


class Inquiry:
    """Into one failed check. Given the `answer` itself, it also runs that again.

    `examples` are the failing cases that could be shown, the best first. Each clue narrows them to those in
    which it can be seen, and a clue that would leave none is not given.
    """

    def __init__(
        self,
        check: Check,
        outcomes: Sequence[Outcome],
        problems: Mapping[int, Difference],
        examples: Sequence[int],
        answer: Callable[..., Any] | None,
    ) -> None:
        self.check, self.outcomes, self.problems, self.answer = check, outcomes, problems, answer
        self.examples = examples
        self.listed = len(outcomes)  # the extra cases may follow these
        self.found: list[Clue] = []

    def clues(self, room: int, sure_only: bool = False) -> list[Clue]:
        # The outcomes may be forged, and no hint is worth a verdict.
        with suppress(*FAILURES), ExitStack() as stack:
            codes, experiments = self._codes(), None
            if self.answer and codes and not any(map(_is_loaded, self.check["cases"])):
                experiments = stack.enter_context(running(self.answer, self.check, codes))
            rest = () if sure_only else self._rest(codes, experiments)
            for clue in chain(self._sure(codes, experiments), rest):
                self._consider(clue)
                if len(self.found) == room:
                    break
        return self.found

    def _consider(self, clue: Clue) -> None:
        is_repeat = any(clue.rule == other.rule or clue.line == other.line != "" for other in self.found)
        examples = [at for at in self.examples if clue.cases is None or at in clue.cases]
        if examples and not is_repeat:
            self.found.append(clue)
            self.examples = examples

    def _codes(self) -> list[Code]:
        # A process that has seen hidden inputs could write them into the code that it reports.
        listings = [] if self.check["secret"] else self.outcomes[0].get("code", [])
        size = sum(len(each["text"]) + abs(each["first"]) for each in listings)
        return [Code(each) for each in listings] if size <= MOST_LISTED else []

    def _widen(self, experiments: Experiments) -> None:
        """Go on to the extra cases: what holds by chance in a few small ones seldom holds there too."""
        extra = self.check.get("extra_cases")
        if not extra or extra["cases"] == self.check["cases"]:
            return
        check = self.check | {"labels": self.check.get("labels", [""] * self.listed)}
        for at, case in enumerate(extra["cases"]):
            if experiments.steps > 3 * MOST_STEPS:
                break
            if not (outcome := experiments.outcome(experiments.answer, case)).get("stopped"):
                self.outcomes = [*self.outcomes, outcome]
                for key in ("cases", "expected", "labels"):
                    check[key] = [*check[key], extra[key][at]]
        self.check, self.problems = check, {**self.problems, **problems_in(check, self.outcomes)}

    def _sure(self, codes: Sequence[Code], experiments: Experiments | None) -> Iterator[Clue]:
        silent = {"unused parameter"} if self.check.get("spare_parameters") else set()
        if all(problem.kind == "error" for problem in self.problems.values()):
            silent.add("overwritten")  # that would give wrong values
        for code, rule in product(codes, [notation.operators, *variables.SURE]):
            yield from (clue for clue in rule(code) if clue.rule not in silent)
        changing = [at for at in self.examples if self.outcomes[at].get("modified")]
        if experiments and changing:
            yield from experiments.changed_argument(changing[0])

    def _rest(self, codes: Sequence[Code], experiments: Experiments | None) -> Iterator[Clue]:
        if experiments:
            self._widen(experiments)
        sizes = [
            results.sizes_of(self.check["parameters"], [] if _is_loaded(case) else arguments(case))
            for case in self.check["cases"]
        ]
        wrong = {at: sizes[at] for at in self.problems}
        right = [each for at, each in enumerate(sizes) if at not in self.problems]
        if codes:
            yield from notation.count_for_length(codes[0], wrong)
            yield from notation.copied_number(codes[0], right, [*wrong.values()])
        if experiments:
            yield from experiments.arrays()
        pairs = self._pairs(sizes)
        related = [*results.relations(self.check, pairs)]
        edits = []
        # Swapping the items as they are returned would pass, wherever they were mixed up.
        if experiments and not self._has_line() and all(clue.rule != "order" for clue in related):
            edits = Search(experiments, self.check, self.outcomes).clues()
        yield from (clue for clue in edits if clue.rule == "edit")
        yield from (clue for clue in related if clue.rule == "factor")
        known = [] if self.found else partly_known(self.check, self.outcomes, sizes)
        # An edit that leaves the result no longer a multiple may only have made up for the factor.
        yield from known or ([] if results.common_factor(self.check, pairs) else edits)
        if not known and not self._has_line():
            yield from (clue for clue in related if clue.rule != "part")
            yield from self._labelled()
        if not self.found:
            yield from related

    def _has_line(self) -> bool:
        return any(clue.line for clue in self.found)

    def _pairs(self, sizes: Sequence[notation.Sizes]) -> list[results.Pair]:
        """Empty, unless the results can be compared with expected ones."""
        if self.check["judge"] or not all("value" in outcome for outcome in self.outcomes[: self.listed]):
            return []
        return [
            results.Pair(at, decode(outcome["value"]), decode(self.check["expected"][at]), sizes[at])
            for at, outcome in enumerate(self.outcomes)
            if "value" in outcome
        ]

    def _labelled(self) -> Iterator[Clue]:
        """One label only: of two, either may just be on a case that has the other's condition as well."""
        labels = dict(enumerate(self.check.get("labels", [])))
        common = min((labels.get(index, "") for index in self.problems), key=len)
        if {index for index, label in labels.items() if common in label} == set(self.problems) < set(labels):
            yield Clue("label", f"Your function is right, except when {common}.")


def _is_loaded(case: Sequence[Any]) -> bool:
    """Whether it holds a whole data set, which is too large to run again."""
    return any(isinstance(each, dict) and "loaded" in each for each in case)
