"""Judging what a student's process says of its answer, outside that process."""

import hashlib
import marshal
from typing import Any

from course_check.model import Check, Verdict
from course_check.verdicts import is_too_slow, judge
from course_tools.grading.student_notebooks import storable

ONLY_FOR_MESSAGES = ("code", "printed")


class Judge:
    """For one homework. Most right answers give the very same results, so each such set is judged once."""

    def __init__(self) -> None:
        self._passes: dict[bytes, Verdict] = {}

    def verdict(self, check: Check, outcomes: Any) -> Verdict:
        try:
            if len(outcomes) == len(check["cases"]):
                return self._judged(check, outcomes)
        except Exception:  # the student's process wrote this, so it can be anything
            pass
        return Verdict("type", "Your function's result could not be read as plain data.")

    def _judged(self, check: Check, outcomes: Any) -> Verdict:
        results = [outcome | dict.fromkeys(["seconds", *ONLY_FOR_MESSAGES]) for outcome in outcomes]
        facts = [check["name"], check["secret"], check["expected"], is_too_slow(check, outcomes), results]
        key = hashlib.sha256(marshal.dumps(facts, 2)).digest()
        if key in self._passes:
            return self._passes[key]
        found = judge(check, outcomes)
        verdict = Verdict(found.cause, storable(found.message), found.mistake)
        if verdict.passed:
            self._passes[key] = verdict
        return verdict
