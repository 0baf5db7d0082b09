"""What a marker needs to see of each answer."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from pathlib import Path

from course_tools.gradebook import pages
from course_tools.gradebook.access import Gradebook
from course_tools.grading.sanitising import OutputFilter
from course_tools.model.course import Course
from course_tools.model.homework import CellKey
from course_tools.model.questions import ManualQuestion
from course_tools.model.result import Section
from course_tools.model.standing import ClassStanding, Mark, Standing
from course_tools.reports.cell_html import code_html, outputs_html, section_html


@dataclass
class Answer:
    student: Standing
    cell: CellKey
    text: str  # by which similar answers are found
    work: tuple[str, ...]  # this and the rest are pieces of HTML
    loose: list[str]  # text that the student put elsewhere
    context: list[str]  # the code and results that the question is about
    statement: list[str]
    earlier: list[str]  # the instructor's text that leads up to the statement

    @property
    def likeness(self) -> tuple[str, ...]:
        """Answers that agree in this are marked together, if none has a mark yet."""
        is_fresh = (
            self.mark.manual is None and not self.mark.marking and self.cell not in self.student.comments
        )
        alone = [] if is_fresh else [self.student.student]
        return tuple(
            " ".join(piece.split()) if "<pre" not in piece else piece
            for piece in [*self.work, *self.loose, *alone]
        )

    @property
    def mark(self) -> Mark:
        return self.student.marks[self.cell]


def read_answers(
    course: Course,
    gradebook: Gradebook,
    standing: ClassStanding,
    questions: Mapping[CellKey, ManualQuestion],
    is_wanted: Callable[[Mark], bool],
    files: Mapping[str, bytes],
) -> Iterator[Answer]:
    students = {
        each.student: each for each in standing.students if not (each.needs_grading or each.filed_under)
    }
    cells = {
        name: [cell for cell in questions if cell in each.marks and is_wanted(each.marks[cell])]
        for name, each in students.items()
    }
    for holder, stored in pages.read(gradebook, standing.homework, [name for name in cells if cells[name]]):
        student, wanted = students[holder], cells[holder]
        for notebook, sections in stored.sections.items():
            _add_saved_outputs(sections, course.autograded(student.student, standing.homework), notebook)
            graded = {name for each, name in standing.points if each == notebook}
            asked = {name for each, name in questions if each == notebook}
            for at, section in enumerate(sections):
                if (cell := (notebook, section["grade_id"])) in wanted:
                    yield _answer(student, cell, questions[cell], sections, at, graded, asked, files)


def _add_saved_outputs(sections: list[Section], folder: Path, notebook: str) -> None:
    """Of the experiments that grading did not run. The graded copy has them, cell for cell."""
    with suppress(OSError, ValueError):
        cells = json.loads((folder / f"{notebook}.ipynb").read_bytes())["cells"]
        output_filter = OutputFilter()
        for section, cell in zip(sections, cells):
            if section.get("outputs") == [] and "message" not in section:
                section["outputs"] = output_filter.saved(cell.get("outputs"))


def _answer(
    student: Standing,
    cell: CellKey,
    question: ManualQuestion,
    sections: list[Section],
    at: int,
    graded: set[str],
    asked: set[str],
    files: Mapping[str, bytes],
) -> Answer:
    def html(some: list[Section]) -> list[str]:
        return [section_html(each, files) for each in some]

    end = next((n for n in range(at + 1, len(sections)) if not _is_added(sections[n])), len(sections))
    work = sections[at + question.is_task : end]
    loose = [each for each in sections[:at] + sections[end:] if _is_added(each) and "text" in each]
    # The statement starts at the last heading, and its context at the last main heading.
    start = _last(sections, at, lambda each: _has_heading(each, 6), graded)
    opening = min(start, _last(sections, at, lambda each: _has_heading(each, 2), asked))
    statement = [each for each in sections[start:at] if _is_prose(each)] + [sections[at]] * question.is_task
    earlier = [each for each in sections[opening:start] if _is_prose(each)]
    context = [piece for each in sections[opening:at] if "message" not in each for piece in _folded(each)]
    text = " ".join(each.get("text") or each.get("code", "") for each in work)
    return Answer(
        student, cell, text, tuple(html(work)), html(loose), context, html(statement), html(earlier)
    )


def _last(sections: list[Section], at: int, is_start: Callable[[Section], bool], stops: set[str]) -> int:
    """Going back from `at`: the first start, or the place after one of the cells named in `stops`."""
    while at and not is_start(sections[at]) and sections[at - 1]["grade_id"] not in stops:
        at -= 1
    return at


def _folded(section: Section) -> list[str]:
    if "code" not in section:
        return []
    title = f"{'The student’s' if section['is_work'] else 'Given'} code {escape(section['grade_id'])}"
    code = f"<details><summary>{title}</summary>{code_html(section['code'])}</details>"
    return [code, *(outputs_html([output]) for output in section["outputs"])]


def _is_added(section: Section) -> bool:
    return section["is_work"] and not section["grade_id"]


def _is_prose(section: Section) -> bool:
    return not section["is_work"] and "code" not in section and "message" not in section


def _has_heading(section: Section, deepest: int) -> bool:
    return _is_prose(section) and bool(re.search(rf"(?m)^#{{1,{deepest}}} ", section.get("text", "")))
