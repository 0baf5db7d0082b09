"""What a homework's test cells call. Each returns None or raises, which is all that nbgrader looks at."""

import json
import os
import sys
import textwrap
from typing import Any

from course_check import folder, waiting
from course_check.folder import CHECKS_FILE
from course_check.model import Check, Verdict
from course_check.verdicts import examine, examine_with_extras

WIDTH = 96


class CheckFailed(AssertionError):
    def _render_traceback_(self) -> list[str]:
        """Jupyter shows these lines in place of a traceback through the checker."""
        return str(self).splitlines()


def visible(name: str) -> None:
    """Check your function `name` on the visible cases. Run it as often as you like."""
    variables = _notebook_variables()
    if waiting.is_held_back(variables.get(name)):
        variables[name] = variables[name].__wrapped__
    _show(name, _run_visible(_visible_checks()[name], variables))


def hidden(check_as_json: str) -> None:
    """The check on other inputs, which nbgrader puts into the notebook when it grades."""
    check = json.loads(check_as_json)
    _show(check["name"], examine(check, _notebook_variables().get(check["name"])))


def standing() -> None:
    """Run every visible check and show where you stand."""
    if os.environ.get("NBGRADER_EXECUTION") == "autograde":
        return
    variables, checks = _notebook_variables(), _visible_checks()
    verdicts = {
        name: waiting.latest[name]
        if waiting.is_held_back(variables.get(name))
        else _run_visible(check, variables)
        for name, check in checks.items()
    }
    width = max(map(len, verdicts))
    for name, verdict in verdicts.items():
        summary = textwrap.shorten(verdict.message.splitlines()[0], WIDTH - width, placeholder=" …")
        print(f"{_mark(verdict)} {name:{width}}  {summary}")
    unjudged = sum(verdict.form_only for verdict in verdicts.values())
    passed = sum(verdict.passed for verdict in verdicts.values()) - unjudged
    besides = " Where you see ?, only the form was checked." if unjudged else ""
    print(f"\n{passed} of {len(verdicts) - unjudged} visible checks pass.{besides}")
    written = folder.written_answers()
    if unwritten := [heading for heading, is_answered in written if not is_answered]:
        print("\nStill unwritten when this notebook was last saved:", *unwritten, sep="\n✗ ")
    elif written:
        print("Every written question has an answer.")
    else:
        print(f"Look for any {folder.UNWRITTEN} that is left: written answers are not listed here.")
    print("\nAfter you submit, hidden checks try other inputs, and a person marks the written answers.")


def report(name: str, verdict: Verdict) -> str:
    lines = f"{_mark(verdict)} {name}: {verdict.message}".splitlines()
    return "\n".join(line if line.startswith(" ") else textwrap.fill(line, WIDTH) for line in lines)


def _mark(verdict: Verdict) -> str:
    return "?" if verdict.form_only else "✓" if verdict.passed else "✗"


def _notebook_variables() -> dict[str, Any]:
    return sys._getframe(2).f_globals


def _visible_checks() -> dict[str, Check]:
    if not (checks := folder.visible_checks()):
        raise CheckFailed(f"{CHECKS_FILE} is missing. Keep it in the same folder as this notebook.")
    return checks


def _run_visible(check: Check, variables: dict[str, Any]) -> Verdict:
    is_graded = os.environ.get("NBGRADER_EXECUTION") == "autograde"
    try:
        verdict = (examine if is_graded else examine_with_extras)(check, variables.get(check["name"]))
    except KeyboardInterrupt as interrupt:
        if not (lines := waiting.own_lines(interrupt, variables)):
            raise
        verdict = Verdict(
            "slow", "\n".join(["You interrupted your function. Is a loop endless? It was at", *lines])
        )
    waiting.latest[check["name"]] = verdict
    if verdict.cause == "slow" and "NBGRADER_EXECUTION" not in os.environ:
        waiting.hold_back(variables, check["name"])
    return verdict


def _show(name: str, verdict: Verdict) -> None:
    if not verdict.passed:
        raise CheckFailed(report(name, verdict))
    print(report(name, verdict))
