"""Why a student has each of their points."""

from dataclasses import dataclass, field

from course_tools.model.course import Course
from course_tools.model.dates import show_time
from course_tools.model.result import Section
from course_tools.model.rubric import Item, Rubric
from course_tools.model.standing import Mark, Standing
from course_tools.model.text import as_number

MOST_FINDINGS = 3


@dataclass
class Row:
    name: str
    score: float | None
    points: float | None = None  # None where the row is no cell's
    why: list[str] = field(default_factory=list)
    items: list[tuple[Item, bool]] = field(default_factory=list)  # each with whether it was earned
    reread: list[str] = field(default_factory=list)
    message: str = ""  # a test's whole verdict
    has_failed: bool = False

    @property
    def verdict(self) -> str:
        if self.score is None:
            return "waiting"
        is_lost = self.score < (self.points or 0) or (self.has_failed and not self.points)
        return "lost" if is_lost else "full"


def cell_row(section: Section, mark: Mark, points: float, rubric: Rubric | None) -> Row:
    row = Row(section["grade_id"], mark.score, points, message=section.get("message", ""))
    row.has_failed = mark.cause not in ("", "passed")
    if row.has_failed and row.message:
        findings = row.message.split("\n\n")[0].splitlines()  # its case, or a test's code, comes after
        row.why += [line for line in findings if not line.startswith(" ")][:MOST_FINDINGS]
    if mark.is_questioned:
        row.why.append("This mark was given before the answer or its points changed, so it may change too.")
    elif mark.manual is not None and mark.cause:
        row.why.append(
            f"A marker changed the test's {as_number(mark.automatic)} to {as_number(mark.manual)}."
        )
    elif mark.manual is None and mark.automatic == 0 and not mark.cause:
        row.why.append("No answer was found in your notebook.")
    elif mark.ticks is not None and rubric:
        row.items = [(item, mark.ticks[item.name]) for item in rubric.items]
        if adjustment := round((mark.manual or 0) - rubric.score(mark.ticks), 4):
            row.why.append(f"The marker adjusted the items' points by {adjustment:+g}.")
    elif mark.manual is not None:
        row.why.append(f"A marker gave {as_number(mark.manual)} of {as_number(points)}.")
    if mark.extra_credit and mark.score is not None:
        row.why.append(f"This includes {as_number(mark.extra_credit)} of extra credit.")
    if row.verdict == "lost":
        missed = [item for item, is_earned in row.items if not is_earned] or (rubric.items if rubric else ())
        sections = [section.get("review", ""), *(item.review for item in missed)]
        row.reread = list(dict.fromkeys(filter(None, sections)))
    return row


def closing_rows(course: Course, student: Standing, notebook: str) -> list[Row]:
    """What leads from the scores of this notebook's cells to the total."""
    others: dict[str, float] = {}
    for (name, _), mark in student.marks.items():
        if name != notebook:
            others[name] = others.get(name, 0.0) + (mark.score or 0)
    rows = [Row(name, score, why=["That notebook has its own page."]) for name, score in others.items()]
    if student.late or student.penalty:
        rows.append(Row("Late", 0 - student.penalty, why=_lateness(course, student)))
    unfloored = student.points_so_far + sum(row.score or 0 for row in rows[len(others) :])
    if student.set_score is not None:
        rows.append(Row("Adjustment", student.set_score - unfloored, why=["The instructor set the total."]))
    elif (lifted := student.total_so_far - unfloored) > 1e-9:
        rows.append(Row("Floor", lifted, why=["A score is never below 0."]))
    return rows


def _lateness(course: Course, student: Standing) -> list[str]:
    from course_tools.late import LatePolicy  # it loads all of nbgrader's plugins

    if not (student.due and student.timestamp and student.late and student.late.by):
        return ["The learning platform marked it as late."]
    due, time = (show_time(each, course.zone) for each in (student.due, student.timestamp))
    why = [f"It was due at {due}. You handed it in at {time}, which is {student.late} late."]
    plugin = course.config.AssignLatePenalties.get("plugin_class", LatePolicy)  # ours extends the default
    if plugin in (LatePolicy, "course_tools.late.LatePolicy"):
        return [*why, LatePolicy(config=course.config).describe()]
    return [*why, "The course's own late rule sets the penalty."] if student.penalty else why
