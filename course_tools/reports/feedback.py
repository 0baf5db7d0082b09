"""Feedback pages: what the gradebook stores of the scored attempt, with its present marks and comments."""

import marshal
import mimetypes
import os
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

from course_tools.files import digest_of, named_files, read_files, write_files
from course_tools.gradebook import pages
from course_tools.gradebook.access import Gradebook
from course_tools.model.course import Course
from course_tools.model.result import Section
from course_tools.model.standing import ClassStanding, Mark, Standing
from course_tools.reports.explanation import Row, cell_row, closing_rows
from course_tools.reports.templating import template

TEMPLATES = Path(__file__).parent / "templates"
STAMP = b"<!DOCTYPE html><!-- "
MOST_KEPT, LONGEST_KEPT = 2000, 10_000  # rendered sections, and the bytes of one


def write_feedback(course: Course, gradebook: Gradebook, standing: ClassStanding) -> None:
    """Write the pages that are missing or out of date. Each page's first line says what it was made from."""
    homework = standing.homework
    students = [each for each in standing.students if each.page or each.adjustments]
    for holder in set(course.feedback_holders(homework)) - {each.student for each in students}:
        for page in our_pages(course.feedback(holder, homework)):  # the gradebook no longer has its attempt
            page.unlink()
    maker = cache(lambda: PageMaker(course, standing))
    late_rule = [course.config.get(each) for each in ("LatePolicy", "LateSubmissionPlugin")]
    looks = digest_of(read_files(TEMPLATES, []))
    shared = ascii([standing.points, standing.rubrics, late_rule, course.zone, looks])
    shared = digest_of({"": shared.encode()})

    def write(student: Standing, stamp: bytes, stored: pages.Pages) -> None:
        made = {
            f"{notebook}.html": stamp + maker().page(student, notebook, sections)
            for notebook, sections in stored.sections.items()
        }
        _replace_pages(course.feedback(student.student, homework), stored.receipts, made)

    stale = defaultdict(list)  # by whose attempt they show
    for student in students:
        folder = course.feedback(student.student, homework)
        stamp = STAMP + f"{digest_of({'': ascii([student, shared]).encode()})} -->\n".encode()
        notebooks = {notebook for notebook, _ in student.marks} or {homework}
        if all(_first_line(folder / f"{notebook}.html") == stamp for notebook in notebooks):
            continue
        if student.page:
            stale[student.holder].append((student, stamp))
        else:  # no notebook was graded, so there is only the adjustment
            write(student, stamp, pages.Pages({homework: []}, {}))
    for holder, stored in pages.read(gradebook, homework, list(stale)):
        for student, stamp in stale[holder]:
            write(student, stamp, stored)


def _replace_pages(folder: Path, receipts: dict[str, bytes], made: dict[str, bytes]) -> None:
    """Renaming over a file makes ext4 write it out at once, so old pages go first and equal receipts stay."""
    files = receipts | made
    for name in os.listdir(folder) if folder.is_dir() else ():
        path = folder / name
        if name in made or (name.endswith(".html") and _is_ours(path)):
            path.unlink()
        elif name in receipts and path.read_bytes() == receipts[name]:
            del files[name]
    write_files(folder, files)


def our_pages(folder: Path) -> list[Path]:
    return sorted(filter(_is_ours, folder.glob("*.html")))


def _is_ours(page: Path) -> bool:
    """Not one of `nbgrader generate_feedback`, nor what an instructor has put beside them."""
    return _first_line(page).startswith(STAMP)


def _first_line(path: Path) -> bytes:
    try:
        with path.open("rb", buffering=0) as file:
            return b"".join(file.read(100).partition(b"\n")[:2])
    except FileNotFoundError:
        return b""


def source_pictures(course: Course, homework: str) -> dict[str, bytes]:
    return {
        name: path.read_bytes()
        for name, path in named_files(course.source(homework), course.layout.ignore).items()
        if (mimetypes.guess_type(path)[0] or "").startswith("image/")
    }


class PageMaker:
    """Most of a page is the same for most of the class, so each such part is rendered once."""

    def __init__(self, course: Course, standing: ClassStanding) -> None:
        self.course, self.standing = course, standing
        self.pictures = source_pictures(course, standing.homework)
        self.macros: Any = template("feedback_parts.html").module
        self._rendered: dict[tuple[bytes, str], tuple[str, str]] = {}

    def page(self, student: Standing, notebook: str, sections: list[Section]) -> bytes:
        standing, parts = self.standing, []
        for section in sections:
            cell, row = (notebook, section["grade_id"]), None
            if cell in standing.points:
                mark = student.marks.get(cell) or Mark()
                row = cell_row(section, mark, standing.points[cell], standing.rubrics.get(cell))
            parts.append(self._parts(section, row, student.comments.get(cell, "")))
        closing = [
            self.macros.overview_row(row, False) for row in closing_rows(self.course, student, notebook)
        ]
        page = template("feedback.html").render(
            standing=standing,
            student=student,
            notebook=notebook,
            rows="".join([*(row for row, _ in parts), *closing]),
            cells="".join(cell for _, cell in parts),
        )
        return page.encode(errors="replace")

    def _parts(self, section: Section, row: Row | None, comment: str) -> tuple[str, str]:
        """The section's row in the overview, and the section itself."""
        key = marshal.dumps([section, comment], 2), repr(row)  # all that they are made from
        if not (parts := self._rendered.get(key)):
            from course_tools.reports.cell_html import section_html  # it loads nbconvert

            has_points = row and (row.points or row.score)
            is_telling = has_points or (row and row.has_failed)
            parts = (
                self.macros.overview_row(row, bool(comment)) if has_points else "",
                self.macros.cell(section, section_html(section, self.pictures), is_telling and row, comment),
            )
            if len(self._rendered) < MOST_KEPT and len(key[0]) < LONGEST_KEPT:
                self._rendered[key] = parts
        return parts
