"""Bringing the course_* tables of an earlier release up to date. A kill at any step loses nothing."""

import json
from contextlib import suppress

from nbgrader.api import Gradebook
from sqlalchemy import inspect, text

from course_tools.files import digest_of, files_under
from course_tools.gradebook import pages, tables
from course_tools.gradebook.mark_validity import GivenFor, is_marked
from course_tools.gradebook.nbgrader_internals import GRADES
from course_tools.gradebook.registration import registered
from course_tools.model.course import Course
from course_tools.model.digest import homework_digest
from course_tools.model.submission import CLUTTER, RECEIPTS

FIRST_SETTINGS = (
    "Execute",
    "ExecutePreprocessor",
    "ClearSolutions",
    "ClearHiddenTests",
    "IncludeHeaderFooter",
)


def from_version_1(course: Course, gradebook: Gradebook) -> None:
    """Fills the new tables from course_cells and autograded/, and leaves both. The caller commits."""
    db = gradebook.db
    if not inspect(gradebook.engine).has_table("course_cells"):
        return
    cells = {
        (row.homework, row.student, row.notebook, row.cell): row
        for row in db.execute(text("SELECT * FROM course_cells"))
    }
    for homework in {homework for homework, *_ in cells}:
        if not (known := registered(gradebook, homework)):
            continue
        for (student, key), grade in known.rows_by_place(db, GRADES).items():
            if not (old := cells.get((homework, student, *key))):
                continue
            # A mark past the maximum was given when the cell was worth more.
            maximum = max(known.points[key], grade.manual_score or 0)
            is_changed = old.changed_since_marked and grade.needs_manual_grade
            is_doubtful = is_changed or maximum > known.points[key]
            given_for = GivenFor.of(grade, None if is_changed else old.answer, maximum)
            row = {"answer": old.answer, "score": grade.auto_score, "maximum": known.points[key]}
            row |= {
                "cause": old.cause,
                "mistake": old.mistake,
                "given_for": given_for if is_marked(grade) else None,
            }
            db.execute(tables.results.insert(), tables.cell_key(homework, student, key) | row)
            if is_doubtful:
                db.execute(GRADES.update().filter_by(id=grade.id).values(needs_manual_grade=True))
        for student in {student for name, student, *_ in cells if name == homework}:
            _take_in_page(course, gradebook, homework, student)
        if homework in course.homework_names():
            current = {"homework": homework, "homework_digest": _first_digest(course, homework)}
            restamp = tables.submissions.update().filter_by(**current)
            db.execute(restamp.values(homework_digest=homework_digest(course, homework)))


def _take_in_page(course: Course, gradebook: Gradebook, homework: str, student: str) -> None:
    folder = course.autograded(student, homework)
    with suppress(OSError, ValueError):  # the next `course grade` then makes the page
        sections = json.loads((folder / "feedback_sections.json").read_bytes())
        receipts = {name: (folder / name).read_bytes() for name in RECEIPTS if (folder / name).exists()}
        pages.store(gradebook, homework, student, pages.Pages(sections, receipts))


def _first_digest(course: Course, homework: str) -> str:
    folder = course.source(homework)
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in files_under(folder, CLUTTER)}
    settings = [sorted(course.config.get(section, {}).items()) for section in FIRST_SETTINGS]
    return digest_of(files | {"/settings": ascii(settings).encode()})
