"""`course adjust`: scores set by hand and excuses, in a log of which the latest entries count.

An exercise's score is written as ordinary marks, so mark_validity.py questions it like any other when the
answer or the points change. The homework's score and an excuse belong to one student, and stand only in
the log.
"""

import math
from collections import defaultdict
from typing import Any

from nbgrader.api import Gradebook

from course_tools.errors import CourseError
from course_tools.gradebook.mark_validity import GivenFor, give
from course_tools.gradebook.rows import find
from course_tools.gradebook.tables import adjustments
from course_tools.gradebook.teams import holders
from course_tools.model.dates import now, show_time
from course_tools.model.homework import CellKey, scored_parts
from course_tools.model.standing import NOT_GRADED, Adjustment, ClassStanding, Standing

SET, EXCUSE, CLEAR = "set", "excuse", "clear"
WHOLE = ""


def log(gradebook: Gradebook, homework: str) -> list[Any]:
    return sorted(find(gradebook, adjustments, homework=homework), key=lambda entry: entry.id)


def describe(gradebook: Gradebook, homework: str, student: str, zone: str | None) -> list[str]:
    """The log, of one student or of all."""
    lines, holder = [], holders(gradebook, homework).get(student)
    for each in log(gradebook, homework):
        if student in ("", each.student) or (each.part and each.student == holder):
            what = {EXCUSE: "excused", CLEAR: "cleared"}.get(each.action)
            what = what or f"set to {each.score:g} of {each.maximum:g}"
            when = show_time(each.time, zone)
            lines.append(f"{when}  {each.student}: {each.part or homework} {what}. {each.reason}")
    return lines or [f"Nothing has been adjusted in {homework}{f' for {student}' if student else ''}."]


def in_force(gradebook: Gradebook, homework: str) -> dict[str, dict[str, Any]]:
    """By student and part."""
    found: dict[str, dict[str, Any]] = defaultdict(dict)
    for entry in log(gradebook, homework):
        found[entry.student].pop(entry.part, None)
        if entry.action != CLEAR:
            found[entry.student][entry.part] = entry
    return found


def excused(gradebook: Gradebook, homework: str) -> set[str]:
    entries = in_force(gradebook, homework).items()
    return {student for student, theirs in entries if WHOLE in theirs and theirs[WHOLE].action == EXCUSE}


def excuse(gradebook: Gradebook, homework: str, student: str, reason: str) -> None:
    _enter(gradebook, homework, student, WHOLE, EXCUSE, reason)


def set_score(
    gradebook: Gradebook, standing: ClassStanding, student: str, part: str, score: float, reason: str
) -> None:
    each, homework = standing.of(student), standing.homework
    if NOT_GRADED in each.reasons:
        raise CourseError(f"{student}'s work or {homework} has changed. Run `course grade {homework}` first.")
    cells = _cells(standing, each, part) if part else list(standing.points)
    maximum = sum(standing.points[cell] for cell in cells)
    if not 0 <= score <= maximum:
        raise CourseError(f"{part or homework} is out of {maximum:g}. Give a score from 0 to that.")
    if part:
        if WHOLE in in_force(gradebook, homework)[student]:
            raise CourseError(
                f"{student}'s whole {homework} is set or excused, so an exercise's score would not count. "
                "Take that back with --clear first."
            )
        _write_marks(gradebook, homework, each, _shared_out(score, cells, each, standing.points))
        student = each.holder
    earned = _automatic(each, cells) if part else each.points_so_far
    given_for = {"work": each.work, "maximum": maximum, "earned": earned}
    _enter(gradebook, homework, student, part, SET, reason, score=score, **given_for)


def clear_whole(gradebook: Gradebook, homework: str, student: str, reason: str) -> None:
    if WHOLE not in in_force(gradebook, homework)[student]:
        raise CourseError(
            f"{student}'s whole {homework} is neither set nor excused. For one exercise, add --exercise NAME."
        )
    _enter(gradebook, homework, student, WHOLE, CLEAR, reason)


def clear_part(gradebook: Gradebook, standing: ClassStanding, student: str, part: str, reason: str) -> None:
    """Its tests count again, and a written answer waits for a mark."""
    each = standing.of(student)
    cells = _cells(standing, each, part)
    if all(adjustment.part != part for adjustment in each.adjustments):
        raise CourseError(f"No adjustment of {student}'s {part} is in force.")
    _write_marks(gradebook, standing.homework, each, dict.fromkeys(cells))
    _enter(gradebook, standing.homework, each.holder, part, CLEAR, reason)


def apply_parts(each: Standing, entries: dict[str, Any], parts: dict[str, list[CellKey]]) -> None:
    """An exercise's adjustment holds until someone gives it another mark."""
    for part, entry in entries.items():
        score = each.score_in(parts[part]) if part in parts else None
        if score is not None and math.isclose(score, entry.score):
            each.adjustments.append(Adjustment(part, entry.score, entry.reason, entry.time))
            if _is_overtaken(entry, _automatic(each, parts[part])):
                _question(each, f"{part} was set to {entry.score:g}, but its tests now give more")


def apply_whole(each: Standing, entry: Any, maximum: float) -> None:
    """A score for the whole homework is final, whatever the marks, the doubts and the late penalty."""
    if entry.action == EXCUSE:
        each.status, each.reasons = "excused", []
    elif NOT_GRADED in each.reasons:
        return
    elif entry.work != each.work:
        return _question(each, f"the score was set to {entry.score:g} before the files changed")
    elif not math.isclose(entry.maximum, maximum):
        return _question(each, f"the score was set to {entry.score:g} out of {entry.maximum:g}")
    elif _is_overtaken(entry, each.points_so_far):
        return _question(each, f"the score was set to {entry.score:g}, but the work now earns more")
    else:
        each.status, each.reasons = "graded", []
    each.penalty, each.is_acceptable = 0.0, False
    each.adjustments.append(Adjustment(WHOLE, entry.score, entry.reason, entry.time))


def _is_overtaken(entry: Any, earned: float) -> bool:
    return bool(earned > max(entry.earned, entry.score) + 1e-9)


def _question(each: Standing, reason: str) -> None:
    each.status = "needs_review"
    each.reasons = [*each.reasons, f"{reason} (`course adjust` sets it again or clears it)"]


def _automatic(each: Standing, cells: list[CellKey]) -> float:
    return sum(each.marks[cell].automatic or 0 for cell in cells)


def _cells(standing: ClassStanding, each: Standing, part: str) -> list[CellKey]:
    parts = scored_parts(standing.points)
    if part not in parts:
        raise CourseError(f"{standing.homework} has no exercise {part!r}. Choose from: {', '.join(parts)}.")
    if not each.marks:
        raise CourseError(f"{each.student} has no graded notebook. Leave out --exercise, and set the total.")
    return parts[part]


def _shared_out(
    score: float, cells: list[CellKey], each: Standing, points: dict[CellKey, float]
) -> dict[CellKey, float | None]:
    """Each cell keeps what it earned as far as the score allows, and the rest goes where there is room."""
    shares = dict.fromkeys(cells, 0.0)
    for limits in ({cell: min(each.marks[cell].score or 0, points[cell]) for cell in cells}, points):
        for cell in cells:
            shares[cell] += max(0.0, min(limits[cell] - shares[cell], score - sum(shares.values())))
    return dict(shares)


def _write_marks(
    gradebook: Gradebook, homework: str, each: Standing, scores: dict[CellKey, float | None]
) -> None:
    for (notebook, cell), score in scores.items():
        grade = gradebook.find_grade(cell, notebook, homework, each.holder)
        mark = GivenFor(each.marks[notebook, cell].answer, grade.max_score, score, 0)
        give(gradebook, homework, (each.holder, (notebook, cell)), grade, mark)


def _enter(
    gradebook: Gradebook, homework: str, student: str, part: str, action: str, reason: str, **more: Any
) -> None:
    entry = {"homework": homework, "student": student, "part": part, "action": action, "reason": reason}
    gradebook.db.execute(adjustments.insert(), entry | more | {"time": now()})
    gradebook.db.commit()
