"""Where a class stands on a homework. Exports, feedback and reports are all made from this."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from course_tools.model.homework import CellKey
from course_tools.model.rubric import Rubric

STATUSES = ("graded", "needs_marking", "needs_review", "unreadable", "missing", "excused")
NOT_GRADED = "not graded since it or the homework changed: run `course grade`"


@dataclass(frozen=True)
class Marking:
    """How a mark came about, if `course mark` took it in."""

    score: float | None
    maximum: float
    ticks: dict[str, bool] | None = None  # every rubric item that the marker judged
    adjustment: float = 0.0  # to the ticked items' points
    marker: str = ""
    source: str = ""  # the browser or the spreadsheet that it came from
    time: float = 0.0  # by the marker's clock
    flag: str = ""  # a note to the instructor, which the student never sees
    dispute: str = ""  # what another marker gave


@dataclass
class Mark:
    automatic: float | None = None
    score: float | None = None  # None until a person has marked it
    cause: str = ""  # empty unless the cell is a test
    mistake: str | None = None
    is_for_another_answer: bool = False
    earlier_maximum: float | None = None  # what a person marked it out of, if that has changed
    is_unsure: bool = False  # which answer or points it was given for
    manual: float | None = None
    extra_credit: float = 0.0
    answer: str | None = None  # the digest of the work; None where only stock nbgrader has graded it
    marking: Marking | None = None
    unjudged: list[str] = field(default_factory=list)  # rubric items that are newer than the mark

    @property
    def is_outdated(self) -> bool:
        """Whether the answer or its points have changed since the mark was given."""
        return self.is_for_another_answer or self.is_unsure or self.earlier_maximum is not None

    @property
    def is_questioned(self) -> bool:
        return self.is_outdated or bool(self.unjudged)

    @property
    def is_referred(self) -> bool:
        """Whether it waits for the instructor."""
        return bool(self.marking and (self.marking.flag or self.marking.dispute))

    @property
    def ticks(self) -> dict[str, bool] | None:
        """If they explain the score."""
        return self.marking.ticks if self.marking and not self.is_questioned else None


@dataclass(frozen=True)
class Lateness:
    by: timedelta | None  # None where only the LMS's mark is known

    def __str__(self) -> str:
        if self.by is None:
            return "marked late"
        hours, minutes = divmod(-(-self.by // timedelta(minutes=1)), 60)
        parts = {"d": hours // 24, "h": hours % 24, "min": minutes}
        return " ".join(f"{count} {unit}" for unit, count in parts.items() if count)


@dataclass(frozen=True)
class Adjustment:
    part: str  # an exercise, or empty for the whole homework
    score: float | None  # None for an excuse
    reason: str
    time: datetime

    def __str__(self) -> str:
        if self.score is None:
            return f"You were excused from this homework on {self.time:%Y-%m-%d}. {self.reason}"
        what = f"Your score for {self.part or 'this homework'}"
        return f"{what} was set to {self.score:g} on {self.time:%Y-%m-%d}. {self.reason}"


@dataclass
class Standing:
    student: str
    name: str = ""
    email: str = ""
    status: str = "missing"
    reasons: list[str] = field(default_factory=list)
    marks: dict[CellKey, Mark] = field(default_factory=dict)
    comments: dict[CellKey, str] = field(default_factory=dict)
    repairs: list[str] = field(default_factory=list)
    timestamp: datetime | None = None
    due: datetime | None = None  # with the student's extension
    late: Lateness | None = None
    penalty: float = 0.0
    page: str | None = None  # the digest of the stored pages
    needs_grading: bool = False
    is_acceptable: bool = False  # `course accept` can settle the reasons
    work: str = ""  # the digest of the files in submitted/
    filed_under: str = ""  # the teammate whose work, marks and pages these are
    adjustments: list[Adjustment] = field(default_factory=list)

    @property
    def holder(self) -> str:
        """The student under whom the work is filed."""
        return self.filed_under or self.student

    @property
    def set_score(self) -> float | None:
        """What the instructor gave for the whole homework."""
        return next((each.score for each in self.adjustments if not each.part), None)

    @property
    def reason(self) -> str:
        return "; ".join(self.reasons)

    @property
    def has_scores(self) -> bool:
        return any(mark.score is not None for mark in self.marks.values())

    @property
    def points_so_far(self) -> float:
        return sum(mark.score or 0 for mark in self.marks.values())

    @property
    def total_so_far(self) -> float:
        return max(0.0, self.points_so_far - self.penalty) if self.set_score is None else self.set_score

    @property
    def score(self) -> float | None:
        """The final score. Unfinished work has none."""
        return self.total_so_far if self.status == "graded" else None

    def score_in(self, cells: list[CellKey]) -> float | None:
        scores = [self.marks.get(cell, Mark()).score for cell in cells]
        return None if None in scores else sum(filter(None, scores))


@dataclass
class ClassStanding:
    homework: str
    points: dict[CellKey, float]
    students: list[Standing]
    rubrics: dict[CellKey, Rubric] = field(default_factory=dict)

    @property
    def max_score(self) -> float:
        return sum(self.points.values())

    @property
    def counts(self) -> dict[str, int]:
        """How many students have each status that occurs."""
        counts = Counter(each.status for each in self.students)
        return {status: counts[status] for status in STATUSES if counts[status]}

    def of(self, student: str) -> Standing:
        return next((each for each in self.students if each.student == student), Standing(student))
