"""The late policy, as an nbgrader plugin, so that `nbgrader autograde` and `course` apply the same one."""

import math

from nbgrader.plugins import LateSubmissionPlugin
from traitlets import Float

DAY = 24 * 60 * 60


class LatePolicy(LateSubmissionPlugin):  # type: ignore[misc]
    percent_per_day = Float(0, min=0, max=100, help="Of the points earned, for each day begun.").tag(
        config=True
    )
    grace_minutes = Float(0, min=0, help="Work that is no later than this loses nothing.").tag(config=True)
    zero_after_days = Float(None, min=0, allow_none=True, help="Later work earns nothing.").tag(config=True)

    def late_submission_penalty(
        self, student_id: str, score: float, total_seconds_late: float
    ) -> float | None:
        seconds = total_seconds_late - 60 * self.grace_minutes
        if seconds <= 0:
            return None
        if self.penalty_method == "zero" or (
            self.zero_after_days is not None and seconds > self.zero_after_days * DAY
        ):
            return score
        return score * min(100, self.percent_per_day * math.ceil(seconds / DAY)) / 100 or None

    def describe(self) -> str:
        """The rule, for a student."""
        rules = []
        if self.percent_per_day:
            rules.append(f"Each day begun costs {self.percent_per_day:g}% of the points earned.")
        if self.penalty_method == "zero" or self.zero_after_days == 0:
            rules = ["Late work earns nothing."]
        elif self.zero_after_days is not None:
            rules.append(f"Work more than {self.zero_after_days:g} d late earns nothing.")
        if rules and self.grace_minutes:
            rules.append(f"The clock starts after {self.grace_minutes:g} min of grace.")
        return " ".join(rules) or "That costs no points."
