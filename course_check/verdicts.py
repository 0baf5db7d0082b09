"""Judging outcomes against a check, and naming the cause of a failure."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from course_check.borrowing import EVERYTHING, NOT
from course_check.calls import Outcome, call_all
from course_check.clues.errors import translation
from course_check.clues.gathering import MOST_CLUES, Inquiry
from course_check.compare import Difference
from course_check.evidence import evidence
from course_check.judging import known_mistake, problem_in_case, problems_in
from course_check.model import Check, KnownMistake, Verdict
from course_check.plain import decode
from course_check.questions import slips_in

CAUSES = {
    "none": "Your function returned None. It must reach a `return` that has a value.",
    "type": "Your result is the wrong kind of value.",
    "shape": "Your result has the wrong shape.",
    "nan": (
        "Your result holds NaN or infinity. Those can come from a division by zero, the root or log of a "
        "negative number, an overflow, or a gap in the input."
    ),
    "value": "Your result is not the expected one.",
    "property": "Your result does not keep a promise that the statement makes.",
    "modified": "Your function changed an argument. Work on a copy: `+=` and `a[i] = …` act in place.",
}


def examine(check: Check, answer: Any) -> Verdict:
    """Call an answer and judge it in one process, where a wrong one can be run again to find its fault."""
    return judge(check, call_all(answer, check["cases"], check["allowed"], check["seconds"]), answer)


def examine_with_extras(check: Check, answer: Any) -> Verdict:
    """Examine an answer, and if it passes, warn of what the hidden check would find."""
    verdict = examine(check, answer)
    if not verdict.passed or not (extra := check.get("extra_cases")):
        return verdict
    hints = [KnownMistake(name=known["name"], hint=known["hint"]) for known in check["mistakes"]]
    further = examine({**check, **extra, "mistakes": hints}, answer)
    warning = "The first cases pass, but not some that are made like the hidden ones."
    return verdict if further.passed else replace(further, message=f"{warning}\n{further.message}")


def judge(check: Check, outcomes: Sequence[Outcome], answer: Callable[..., Any] | None = None) -> Verdict:
    if refusal := _refusal(check, outcomes):
        return refusal
    problems = problems_in(check, outcomes)
    if not problems and not check["form_only"]:
        return Verdict("passed", f"All {len(outcomes)} cases pass." if len(outcomes) > 1 else "Passed.")
    if not check["parameters"] and (slips := slips_in(check, decode(outcomes[0].get("value")))):
        return Verdict("mistake", "\n".join(words for _, words in slips[:MOST_CLUES]), slips[0][0]["name"])
    if not problems:
        form = "Your answer has the right form. Its value is graded after you submit."
        return Verdict("passed", form, form_only=True)
    return _failure(check, outcomes, problems, answer)


def _failure(
    check: Check,
    outcomes: Sequence[Outcome],
    problems: dict[int, Difference],
    answer: Callable[..., Any] | None,
) -> Verdict:
    """What is wrong, above one failing case of which all that is true."""

    def telling(at: int) -> tuple[int, int]:
        """An exception has a line to show, and a changed argument not even a wrong value."""
        return {"error": 0, "modified": 2}.get(problems[at].kind, 1), len(json.dumps(check["cases"][at]))

    known, cases = known_mistake(check, outcomes, problems), sorted(problems, key=telling)
    named = [at for at in cases if known and problems[at].detail == known["name"]]  # by the check's judge
    inquiry = Inquiry(check, outcomes, problems, named or cases, answer)
    room = MOST_CLUES - bool(known or problems[cases[0]].kind != "value")
    # A promise that takes several calls is broken by no single case.
    is_joint = "together" in check and not problem_in_case(check, cases[0], outcomes[cases[0]])
    clues = inquiry.clues(room, sure_only=bool(known) or is_joint) if check["parameters"] else []
    index = inquiry.examples[0]
    problem = problems[index]
    summary = known["hint"] if known else _summary(check, problem, outcomes[index])
    paragraphs = [] if clues and not known and problem.kind == "value" else [summary]
    for clue in clues:
        paragraphs += [clue.text, f"  {clue.line}"] if clue.line else [clue.text]
    heading = f"A failing case ({len(problems)} of {len(outcomes)} fail)"
    message = "\n".join(paragraphs) + ("" if is_joint else evidence(check, index, outcomes[index], heading))
    return Verdict(
        "mistake" if known else problem.kind, message, known["name"] if known else None, tuple(clues)
    )


def _refusal(check: Check, outcomes: Sequence[Outcome]) -> Verdict | None:
    """Why the results are not looked at, if they are not."""
    name = check["name"]
    if any(outcome.get("undefined") for outcome in outcomes):
        return Verdict(
            "undefined", f"There is no function {name}. Run the cell that defines it, under that name."
        )
    if stub := next((each for each in outcomes if each.get("error") == "NotImplementedError"), None):
        if not check["secret"] and stub.get("inside", name) != name:
            return Verdict("unattempted", f"It calls {stub['inside']}, which is not written yet.")
        return Verdict("unattempted", "Not attempted yet: replace the line `raise NotImplementedError()`.")
    if borrowed := next((outcome["borrowed"] for outcome in outcomes if "borrowed" in outcome), None):
        return _handed_over(check, borrowed)
    if stopped := [index for index, outcome in enumerate(outcomes) if outcome.get("stopped")]:
        return Verdict(
            "slow",
            too_slow(check).message
            + evidence(check, stopped[0], outcomes[stopped[0]], "It was stopped in this case"),
        )
    return too_slow(check) if is_too_slow(check, outcomes) else None


def _summary(check: Check, problem: Difference, outcome: Outcome) -> str:
    if problem.kind == "error":
        return f"{problem.detail} {translation(outcome)}".strip()
    has_detail = problem.detail and problem.kind != "nan" and not check["secret"]
    return problem.detail if has_detail else CAUSES[problem.kind]


def is_too_slow(check: Check, outcomes: Sequence[Outcome]) -> bool:
    return sum(outcome.get("seconds", 0) for outcome in outcomes) > check["seconds"]


def too_slow(check: Check) -> Verdict:
    return Verdict(
        "slow", f"Your function took over {check['seconds']:g} s of CPU time. Is a loop endless, or too slow?"
    )


def _handed_over(check: Check, borrowed: str) -> Verdict:
    helper = "a library" if check["secret"] else borrowed
    names = [name for name in check["allowed"] if name != EVERYTHING and not name.startswith(NOT)]
    allowed = f" From course_lib it may use only {', '.join(names)}." if names else ""
    return Verdict(
        "borrowed", f"Your function hands its work to {helper}, which earns nothing here.{allowed}"
    )
