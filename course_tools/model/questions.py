"""The cells that a person marks, read afresh from the source: a rubric is no part of the digest."""

import re
from contextlib import suppress
from dataclasses import dataclass

from course_tools.errors import CourseError
from course_tools.files import notebooks_in
from course_tools.model.course import Course
from course_tools.model.homework import CellKey
from course_tools.model.labels import Role, label_of
from course_tools.model.rubric import Rubric, split_guide
from course_tools.model.sources import stored_cells

MARK_SCHEME = re.compile(r"BEGIN MARK SCHEME.*\n([\s\S]*?)\n.*END MARK SCHEME")
DELIMITER = re.compile(r"(?m)^.*(BEGIN|END) SOLUTION.*\n?")


@dataclass(frozen=True)
class ManualQuestion:
    is_code: bool
    is_task: bool
    model_answer: str
    rubric: Rubric


def read_questions(course: Course, homework: str) -> dict[CellKey, ManualQuestion]:
    """In the homework's order."""
    questions = {}
    for path in notebooks_in(course.source(homework)):
        with suppress(CourseError, LookupError):  # compiling it will say what is wrong
            for cell in stored_cells(path):
                label, source = label_of(cell), cell["source"]
                if label.role not in (Role.ANSWER, Role.TASK) or label.points is None:
                    continue
                is_task = label.role is Role.TASK
                key = "\n\n".join(MARK_SCHEME.findall(source)) if is_task else DELIMITER.sub("", source)
                is_code = cell["cell_type"] == "code"
                questions[path.stem, label.name] = ManualQuestion(is_code, is_task, *split_guide(key))
    return questions


def sound_rubrics(
    questions: dict[CellKey, ManualQuestion], points: dict[CellKey, float]
) -> dict[CellKey, Rubric]:
    """Those that add up to the `points` in the gradebook."""
    return {
        cell: question.rubric
        for cell, question in questions.items()
        if question.rubric.items and cell in points and not any(question.rubric.faults(points[cell]))
    }


def rubric_faults(questions: dict[CellKey, ManualQuestion], points: dict[CellKey, float]) -> list[str]:
    return [
        f"{cell[1]}: {fault}"
        for cell, question in questions.items()
        if cell in points
        for fault in question.rubric.faults(points[cell])
    ]
