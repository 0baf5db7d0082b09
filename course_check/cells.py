"""What a homework's test cells call. Each returns None or raises, which is all that nbgrader looks at."""

import json
import os
import sys
import textwrap
from pathlib import Path
from typing import Any

from course_check.calls import call_all
from course_check.verdicts import Check, Verdict, judge

CHECKS_FILE = "checks.json"


class CheckFailed(AssertionError):
    def _render_traceback_(self) -> list[str]:
        """Jupyter shows these lines in place of a traceback through the checker."""
        return str(self).splitlines()


def visible(name: str) -> None:
    """Check your function `name` on the visible cases. Run it as often as you like."""
    _run_and_report(_visible_checks()[name], _notebook_variables())


def hidden(check_as_json: str) -> None:
    """The check on other inputs, which nbgrader puts into the notebook when it grades."""
    _run_and_report(json.loads(check_as_json), _notebook_variables())


def standing() -> None:
    """Run every visible check and show where you stand."""
    if os.environ.get("NBGRADER_EXECUTION") == "autograde":
        return
    variables = _notebook_variables()
    verdicts = {name: _run(check, variables) for name, check in _visible_checks().items()}
    width = max(map(len, verdicts))
    for name, verdict in verdicts.items():
        summary = textwrap.shorten(verdict.message.splitlines()[0], 100 - width, placeholder=" …")
        print(f"{'✓' if verdict.passed else '✗'} {name:{width}}  {summary}")
    passed = sum(verdict.passed for verdict in verdicts.values())
    print(f"\n{passed} of {len(verdicts)} visible checks pass. The rest is graded after you submit.")


def report(name: str, verdict: Verdict) -> str:
    headline, *evidence = verdict.message.splitlines()
    return "\n".join([textwrap.fill(f"{'✓' if verdict.passed else '✗'} {name}: {headline}", 96), *evidence])


def _notebook_variables() -> dict[str, Any]:
    return sys._getframe(2).f_globals


def _visible_checks() -> dict[str, Check]:
    if not Path(CHECKS_FILE).is_file():
        raise CheckFailed(f"{CHECKS_FILE} is missing. Keep it in the same folder as this notebook.")
    return json.loads(Path(CHECKS_FILE).read_bytes())["checks"]  # type: ignore[no-any-return]


def _run(check: Check, variables: dict[str, Any]) -> Verdict:
    return judge(check, call_all(variables.get(check["name"]), check["cases"], check["allowed"]))


def _run_and_report(check: Check, variables: dict[str, Any]) -> None:
    verdict = _run(check, variables)
    if not verdict.passed:
        raise CheckFailed(report(check["name"], verdict))
    print(report(check["name"], verdict))
