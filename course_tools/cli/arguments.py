"""Arguments that several commands take."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from course_tools.model.course import Course

AnyHomework = Annotated[str | None, typer.Argument(help="The homework's folder name. Default: all.")]
OneHomework = Annotated[str, typer.Argument(help="The homework's folder name.")]


def this_course() -> "Course":
    from course_tools.model.course import Course

    return Course(Path.cwd())


def find_homework(homework: str) -> "tuple[Course, str]":
    """The course in this folder, and the homework's name in it."""
    course = this_course()
    return course, course.chosen_homework(homework)[0]
