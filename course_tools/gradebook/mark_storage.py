"""Storing the marks that `course mark` takes in. Scores and comments go where Formgrader keeps its own."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import NamedTuple

from nbgrader.api import Gradebook
from sqlalchemy import and_, func, select

from course_tools.gradebook import mark_validity, rows, tables
from course_tools.gradebook.mark_validity import UNKNOWN, GivenFor, Place
from course_tools.gradebook.marker_copies import note_new_marks
from course_tools.gradebook.nbgrader_internals import COMMENTS, GRADES
from course_tools.gradebook.registration import registered
from course_tools.model.course import Course
from course_tools.model.questions import read_questions, rubric_faults, sound_rubrics
from course_tools.model.standing import Marking


class Change(NamedTuple):
    marking: Marking
    comment: str
    mark: (
        GivenFor | None
    )  # without one, only a comment, a flag or a dispute is added to the mark that is there


def entries_seen(gradebook: Gradebook, homework: str) -> set[str]:
    return set(gradebook.db.scalars(select(tables.entries.c.digest).filter_by(homework=homework)))


def resubmitters(gradebook: Gradebook, homework: str) -> set[str]:
    """Work that was collected again to add its time has another digest, but the same content."""
    attempts, deliveries = tables.attempts, tables.deliveries
    is_same = and_(*(attempts.c[name] == deliveries.c[name] for name in ("homework", "student", "digest")))
    versions = func.count(func.coalesce(deliveries.c.content, attempts.c.digest).distinct())
    students = (
        select(attempts.c.student).filter_by(homework=homework, state="ran").outerjoin(deliveries, is_same)
    )
    return set(gradebook.db.scalars(students.group_by(attempts.c.student).having(versions > 1)))


def store(gradebook: Gradebook, homework: str, changes: Mapping[Place, Change], seen: Iterable[str]) -> None:
    """In one transaction. `seen` are the digests of entries that were not seen before."""
    db, known = gradebook.db, registered(gradebook, homework)
    assert known
    grades, comments = (known.rows_by_place(db, table) for table in (GRADES, COMMENTS))
    for place, change in changes.items():
        rows.replace(gradebook, tables.markings, tables.cell_key(homework, *place), [asdict(change.marking)])
        rows.update(gradebook, COMMENTS, {"id": comments[place].id}, manual_comment=change.comment or None)
        if change.mark:
            mark_validity.give(gradebook, homework, place, grades[place], change.mark)
    rows.add(gradebook, tables.entries, [{"homework": homework, "digest": digest} for digest in seen])
    db.commit()


def follow_rubrics(course: Course, gradebook: Gradebook, homework: str) -> list[str]:
    """Work out every ticked mark afresh. Returns the faults of the rubrics that could not be followed."""
    db = gradebook.db
    stored = rows.find(gradebook, tables.markings, homework=homework)
    if not stored or not (known := registered(gradebook, homework)):
        return []
    questions = read_questions(course, homework)
    rubrics = sound_rubrics(questions, known.points)
    note_new_marks(course, gradebook, homework, known)
    grades = known.rows_by_place(db, GRADES)
    for row in stored:
        cell = row.notebook, row.cell
        key, grade = tables.cell_key(homework, row.student, cell), grades.get((row.student, cell))
        if not grade or not (marking := mark_validity.marking_behind(grade, row)):
            db.execute(tables.markings.delete().filter_by(**key))
            continue
        if marking.ticks is None or cell not in rubrics or rubrics[cell].unjudged(marking.ticks):
            continue
        maximum = known.points[cell]
        adjustment = marking.adjustment * maximum / marking.maximum if marking.maximum else 0.0
        score = max(0.0, min(maximum, rubrics[cell].score(marking.ticks, adjustment)))
        if (score, maximum) == (marking.score, marking.maximum):
            continue
        result = db.execute(select(tables.results).filter_by(**key)).one_or_none()
        if not result or result.maximum != maximum:  # it is still to be graded under the new points
            continue
        rows.update(gradebook, tables.markings, key, score=score, maximum=maximum, adjustment=adjustment)
        # Ticks fit any maximum, so only their answer can keep the mark in question.
        noted = mark_validity.noted(grade, result, maximum)
        mark = GivenFor(noted.answer if noted else UNKNOWN, maximum, score, grade.extra_credit or 0)
        mark_validity.give(
            gradebook, homework, (row.student, cell), grade, mark, mark.answer != result.answer
        )
    db.commit()
    return rubric_faults(questions, known.points)
