"""The marker's copies in autograded/, which alone can tell what a mark from Formgrader was given for.

A copy may be older or newer than the recorded result, as after a kill or a restored gradebook, so a stamp
beside it says which answers and points it shows.
"""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nbgrader.api import Gradebook
from sqlalchemy import select

from course_tools.files import digest_of
from course_tools.gradebook import mark_validity, rows, tables
from course_tools.gradebook.nbgrader_internals import GRADES
from course_tools.model.course import Course
from course_tools.model.result import Shown

if TYPE_CHECKING:
    from course_tools.gradebook.registration import Registered

STAMP_FILE = "answers_shown.txt"
SAME = Shown(is_same_answer=True, maximum=None)


def stamp_of(results: Iterable[Any]) -> bytes:
    shown = sorted((row.notebook, row.cell, row.answer, row.maximum) for row in results)
    return digest_of({"": ascii(shown).encode()}).encode()


def stamp_in(folder: Path) -> bytes | None:
    """None if the copies there are not ours. It is empty while they are being replaced."""
    try:
        return (folder / STAMP_FILE).read_bytes()
    except FileNotFoundError:
        return None


def note_new_marks(course: Course, gradebook: Gradebook, homework: str, known: "Registered") -> None:
    """From then on a mark needs no copy. One on any copy but the result's is left for the next grading."""
    db, new = gradebook.db, defaultdict(list)
    marks = known.rows_by_place(db, GRADES, mark_validity.IS_MARKED)
    marked_cells = tables.results.c.cell.in_({cell for _, (_, cell) in marks})
    for result in db.execute(select(tables.results).filter_by(homework=homework).where(marked_cells)).all():
        grade = marks.get((result.student, cell := (result.notebook, result.cell)))
        if grade and not mark_validity.noted(grade, result, known.points[cell]):
            new[result.student].append((cell, grade, result))
    for student, theirs in new.items():
        results = rows.find(gradebook, tables.results, homework=homework, student=student)
        if stamp_in(course.autograded(student, homework)) == stamp_of(results):
            for cell, grade, result in theirs:
                given_for = mark_validity.from_copy(grade, result, SAME, result.answer, known.points[cell])
                key = tables.cell_key(homework, student, cell)
                rows.update(gradebook, tables.results, key, given_for=given_for)
                if not given_for.fits(result.answer, known.points[cell]):
                    rows.update(gradebook, GRADES, {"id": grade.id}, needs_manual_grade=True)
    db.commit()
