"""`course new`: a lesson, homework, exercise or problem that works as it is, for its author to rewrite."""

import builtins
import json
import keyword
import re
from importlib import resources
from pathlib import Path
from string import Template

import jupytext
from nbformat import NotebookNode

from course_tools.authoring import text_sources
from course_tools.authoring.problem_bank import PROBLEMS_FOLDER, load_problems
from course_tools.authoring.sections import lesson_sections
from course_tools.errors import CourseError
from course_tools.files import notebooks_in, write_atomically
from course_tools.model.course import Course
from course_tools.model.labels import label_of
from course_tools.model.sources import EXERCISES, LESSONS, notebook_bytes, read_notebook

FIRST_EXERCISE = "mean_miss"


def new_lesson(course: Course, name: str) -> list[Path]:
    return [_new_notebook(course, "lesson", name, course.root / LESSONS / f"{name}.ipynb")]


def new_homework(course: Course, name: str) -> list[Path]:
    if course.source(name).exists():
        raise CourseError(f"{course.source(name)} exists already. Choose another name.")
    _new_notebook(course, "homework", name, course.source(name) / f"{name}.ipynb")
    return new_exercise(course, name, FIRST_EXERCISE)


def new_exercise(course: Course, homework: str, name: str) -> list[Path]:
    """It goes at the end of the homework's last notebook."""
    _require_function_name(name)
    folder = course.source(homework)
    path, file = notebooks_in(folder)[-1], folder / EXERCISES / f"{name}.py"
    if (folder / f"{EXERCISES}.py").exists():
        raise CourseError(f"First move {homework}'s {EXERCISES}.py into a folder {EXERCISES}/ beside it.")
    pair = text_sources.pair_of(course.root, path)
    notebook = text_sources.sync(pair) if pair else read_notebook(path)
    if file.exists() or name in (label_of(cell).name for cell in notebook.cells):
        raise CourseError(f"{homework} has {name} already. Choose another name.")
    review = next(iter(lesson_sections(course)), "LESSON: Heading")
    notebook.cells += _cells("exercise", name).cells
    write_atomically(
        file, _filled("exercise.py.txt", name=name, review=json.dumps(review, ensure_ascii=False)).encode()
    )
    return [_save(course, path, notebook), file]


def new_problem(course: Course, lesson: str, name: str) -> list[Path]:
    _require_function_name(name)
    review = next((each for each in lesson_sections(course) if each.startswith(f"{lesson}: ")), None)
    if not review:
        raise CourseError(f"There is no lesson {lesson!r} with a heading. Give a name such as 02_knn.")
    file = course.root / PROBLEMS_FOLDER / lesson / f"{name}.py"
    if file.exists() or name in (each.name for each in load_problems(course.root, lesson)):
        raise CourseError(f"{lesson} has {name} already. Choose another name.")
    source = _filled("problem.py.txt", name=name, review=json.dumps(review, ensure_ascii=False))
    if re.search(rf"\b{name}\b", source.partition("@")[0]) or hasattr(builtins, name):
        raise CourseError(f"The problem's code may need the name {name}. Choose another.")
    write_atomically(file, source.encode())
    return [file]


def _require_function_name(name: str) -> None:
    if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) or keyword.iskeyword(name):
        raise CourseError(f"{name!r} cannot name a function. Use letters, digits and underscores.")


def _new_notebook(course: Course, kind: str, name: str, path: Path) -> Path:
    if not re.fullmatch(r"\w[\w-]*", name, re.ASCII):
        raise CourseError(f"{name!r} cannot name a {kind}. Use letters, digits and underscores.")
    if path.exists() or text_sources.pair_of(course.root, path):
        raise CourseError(f"There is a {kind} {name} already, or its text in sources/. Choose another name.")
    notebook = _cells(kind, name)
    notebook.metadata = {"kernelspec": text_sources.KERNEL}
    return _save(course, path, notebook)


def _save(course: Course, path: Path, notebook: NotebookNode) -> Path:
    """Returns the file to edit: the text twin, in a course that keeps them."""
    write_atomically(path, notebook_bytes(notebook))
    if pair := text_sources.pair_of(course.root, path):
        text_sources.sync(pair)
    return pair.text if pair else path


def _cells(kind: str, name: str) -> NotebookNode:
    notebook: NotebookNode = jupytext.reads(_filled(f"{kind}.md", name=name), fmt="md:myst")
    return notebook


def _filled(template: str, **values: str) -> str:
    text = resources.files("course_tools.authoring").joinpath("templates", template).read_text("utf-8")
    return Template(text).substitute(values)
