"""Where each student stands on a homework. Derived afresh, so marks made in Formgrader count at once."""

from collections import defaultdict
from dataclasses import replace
from datetime import timedelta
from typing import Any

from nbgrader.api import Gradebook
from sqlalchemy import select

from course_tools.errors import CourseError
from course_tools.gradebook import adjustments, mark_validity, tables, teams
from course_tools.gradebook.deadlines import due_date, extensions, lateness
from course_tools.gradebook.marker_copies import note_new_marks, stamp_in, stamp_of
from course_tools.gradebook.nbgrader_internals import (
    COMMENTS,
    GRADES,
    HANDED_IN,
    HANDED_IN_NOTEBOOKS,
    STUDENTS,
)
from course_tools.gradebook.registration import Registered, registered
from course_tools.gradebook.rows import find
from course_tools.model.course import Course
from course_tools.model.digest import Digests
from course_tools.model.homework import CellKey, scored_parts
from course_tools.model.questions import read_questions, sound_rubrics
from course_tools.model.rubric import Rubric
from course_tools.model.standing import NOT_GRADED, ClassStanding, Mark, Standing
from course_tools.model.submission import read_submission

GONE = "its folder is no longer in submitted/"
OUTGROWN = (
    "the scores are from before the points changed: put that attempt back from attempts/ and grade again"
)


def class_standing(course: Course, gradebook: Gradebook, homework: str, digests: Digests) -> ClassStanding:
    db = gradebook.db
    if not (known := registered(gradebook, homework)):
        raise CourseError(f"{homework} has not been graded yet. Run `course grade {homework}`.")
    note_new_marks(course, gradebook, homework, known)
    standings = {student: Standing(student) for student in digests.submissions}
    for row in find(gradebook, STUDENTS):
        name = f"{row.first_name or ''} {row.last_name or ''}".strip()
        standings[row.id] = Standing(row.id, name, row.email or "")
    results: dict[str, dict[CellKey, Any]] = defaultdict(dict)
    for row in find(gradebook, tables.results, homework=homework):
        results[row.student][row.notebook, row.cell] = row
    rubrics = sound_rubrics(read_questions(course, homework), known.points)
    _read_marks(db, homework, known, rubrics, results, defaultdict(lambda: Standing(""), standings))
    latest = {row.student: row for row in find(gradebook, tables.submissions, homework=homework)}
    pages = dict(db.execute(select(*tables.pages.c["student", "digest"]).filter_by(homework=homework)).all())
    late = lateness(gradebook, homework)
    due, granted = due_date(gradebook, homework), extensions(gradebook, homework)
    students = [standings[student] for student in sorted(standings.keys() - course.excluded_students)]
    for each in students:
        if each.marks:
            each.marks = {cell: each.marks.get(cell) or Mark() for cell in known.points}
        each.page, each.late = pages.get(each.student) if each.marks else None, late.get(each.student)
        each.due = due + granted.get(each.student, timedelta()) if due and each.late else None
        # Stock nbgrader's commands can change or remove the scores that we recorded.
        recorded = {cell: (result.score, result.maximum) for cell, result in results[each.student].items()}
        is_intact = recorded == {
            cell: (mark.automatic, known.points[cell]) for cell, mark in each.marks.items()
        }
        row, is_handed_in = latest.get(each.student), each.student in digests.submissions
        stamp = stamp_of(results[each.student].values())
        is_current, each.needs_grading = _freshness(course, homework, each, row, digests, is_intact, stamp)
        _decide_status(each, row, is_handed_in, is_current, is_outgrown=bool(recorded) and not is_intact)
        each.work = digests.submissions.get(each.student, "")
    students = _with_exceptions(gradebook, homework, known.points, students)
    return ClassStanding(homework, known.points, students, rubrics)


def _with_exceptions(
    gradebook: Gradebook, homework: str, points: dict[CellKey, float], students: list[Standing]
) -> list[Standing]:
    """Teammates share the work with its exercises' adjustments. The whole homework's is one student's."""
    entries, parts = adjustments.in_force(gradebook, homework), scored_parts(points)
    standings = {each.student: each for each in students}
    for each in students:
        adjustments.apply_parts(each, entries[each.student], parts)
    for student, holder in teams.holders(gradebook, homework).items():
        own, theirs = standings.get(student), standings.get(holder)
        if own and theirs and student != holder and not own.work and not own.marks:
            standings[student] = replace(
                theirs,
                student=student,
                name=own.name,
                email=own.email,
                filed_under=holder,
                adjustments=list(theirs.adjustments),
                needs_grading=False,
                is_acceptable=False,
            )
    for each in standings.values():
        if entry := entries[each.student].get(adjustments.WHOLE):
            adjustments.apply_whole(each, entry, sum(points.values()))
    return list(standings.values())


def _freshness(
    course: Course, homework: str, each: Standing, row: Any, digests: Digests, is_intact: bool, stamp: bytes
) -> tuple[bool, bool]:
    """Whether the scores are those of what lies on disk, and whether `course grade` has anything to do."""
    digest = digests.submissions.get(each.student, "")
    if not row:  # only stock nbgrader can have graded it, and that goes by the time of handing in
        is_graded = bool(digest) and each.has_scores
        is_current = is_graded and read_submission(course, each.student, homework).timestamp == each.timestamp
        return is_current, bool(digest)
    is_current = (row.digest, row.homework_digest) == (digest, digests.homework) and row.state != "failed"
    if not digest or row.state != "ran":
        return is_current, bool(digest) and not is_current
    has_copy = stamp_in(course.autograded(each.student, homework)) == stamp
    is_current = (
        is_current and is_intact and (has_copy or not any(mark.is_unsure for mark in each.marks.values()))
    )
    return is_current, not (is_current and has_copy)


def _read_marks(
    db: Any,
    homework: str,
    known: Registered,
    rubrics: dict[CellKey, Rubric],
    results: dict[str, dict[CellKey, Any]],
    standings: dict[str, Standing],
) -> None:
    markings = {
        (row.student, (row.notebook, row.cell)): row
        for row in db.execute(select(tables.markings).filter_by(homework=homework))
    }
    ours = select(HANDED_IN.c.student_id).join_from(HANDED_IN, HANDED_IN_NOTEBOOKS)
    ours = ours.where(HANDED_IN.c.assignment_id == known.id)
    times = ours.add_columns(HANDED_IN.c.timestamp, HANDED_IN_NOTEBOOKS.c.late_submission_penalty)
    for student, timestamp, penalty in db.execute(times):
        standings[student].timestamp = timestamp
        standings[student].penalty += penalty or 0
    columns = GRADES.c["cell_id", "auto_score", "manual_score", "extra_credit", "needs_manual_grade"]
    for grade in db.execute(ours.join_from(HANDED_IN_NOTEBOOKS, GRADES).add_columns(*columns)):
        student, cell_id, automatic, manual, extra, is_flagged = grade
        cell, given = known.cells[cell_id], automatic if manual is None else manual
        mark = standings[student].marks[cell] = Mark(
            automatic, None if given is None else given + (extra or 0)
        )
        mark.manual, mark.extra_credit = manual, extra or 0.0
        mark.marking = mark_validity.marking_behind(grade, markings.get((student, cell)))
        if mark.marking and mark.marking.ticks is not None and cell in rubrics:
            mark.unjudged = rubrics[cell].unjudged(mark.marking.ticks)
        if result := results[student].get(cell):
            mark.cause, mark.mistake, mark.answer = result.cause, result.mistake, result.answer
            if given_for := mark_validity.noted(grade, result, known.points[cell]):
                mark.is_for_another_answer = given_for.answer not in (result.answer, mark_validity.UNKNOWN)
                is_rescaled = manual is not None and given_for.maximum != result.maximum
                mark.earlier_maximum = given_for.maximum if is_rescaled else None
                mark.is_unsure = given_for.answer == mark_validity.UNKNOWN or given_for.maximum is None
            else:
                mark.is_unsure = mark_validity.is_marked(grade)
        elif manual is not None:
            mark.is_for_another_answer = is_flagged
            mark.earlier_maximum = manual if manual > known.points[cell] else None
    for (student, cell), row in known.rows_by_place(db, COMMENTS, COMMENTS.c.manual_comment != "").items():
        standings[student].comments[cell] = row.manual_comment


def _decide_status(each: Standing, row: Any, is_handed_in: bool, is_current: bool, is_outgrown: bool) -> None:
    each.repairs = row.repairs if row else []
    reasons = list(row.review) if row and not row.accepted else []
    if is_handed_in and not is_current:
        each.status, each.reasons = "needs_review", [NOT_GRADED]
    elif not each.has_scores and not (is_handed_in and row.state == "ran"):
        each.status = "unreadable" if is_handed_in and row.state == "unreadable" else "missing"
        each.reasons = row.review if is_handed_in else []
    elif is_outgrown:
        each.status, each.reasons = "needs_review", [OUTGROWN]
    else:
        if reasons and row.state != "ran":
            reasons[0] = f"the scores are an earlier attempt's, as {reasons[0]}"
        each.reasons = [*reasons, *([] if is_current else [GONE]), *_questioned_marks(each)]
        each.is_acceptable = bool(each.reasons)
        is_unmarked = any(mark.score is None for mark in each.marks.values())
        each.status = "needs_review" if each.reasons else "needs_marking" if is_unmarked else "graded"


def _questioned_marks(each: Standing) -> list[str]:
    changed = [name for (_, name), mark in each.marks.items() if mark.is_for_another_answer]
    reasons = [f"the answer changed after it was marked: {', '.join(changed)}"] * bool(changed)
    for (_, name), mark in each.marks.items():
        if mark.earlier_maximum is not None:
            reasons.append(f"{name} was marked out of {mark.earlier_maximum:g}, and its points have changed")
        if mark.is_unsure:
            reasons.append(f"it is not known which answer or points {name} was marked for: check its mark")
        if mark.unjudged:
            reasons.append(f"{name} was marked before its rubric gained an item")
        if mark.is_referred:  # the student reads this, so the marker's note stays out
            reasons.append(f"the mark for {name} waits for a second look")
    return reasons
