"""Compiling a homework's sources into a `Homework`."""

import copy
import os
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from traitlets.utils.importstring import import_item

from course_tools.authoring.by_hand import fill_in
from course_tools.authoring.checks import CompiledExercise, compile_checks
from course_tools.authoring.checks_file import checks_file
from course_tools.authoring.running import load_exercises
from course_tools.errors import CourseError
from course_tools.files import named_files, notebooks_in
from course_tools.model.course import Course, inside
from course_tools.model.homework import Homework, Notebook
from course_tools.model.labels import names_of_tests
from course_tools.model.plan import Seed
from course_tools.model.sources import CHECKS_FILE, EXERCISES, exercise_files, read_notebook


def load_homework(course: Course, name: str) -> tuple[Homework, list[CompiledExercise]]:
    folder = course.source(name)
    sources = compile_sources(folder, course.seed_for(name))
    exercises = [each for _, compiled in sources.values() for each in compiled]
    private = exercise_files(folder)
    ignored = [*course.layout.ignore, *([EXERCISES] if private else [])]
    files = {
        file: path.read_bytes()
        for file, path in named_files(folder, ignored).items()
        if path.suffix != ".ipynb"
        and path not in private
        and any(fnmatch(path.name, glob) for glob in course.layout.include)
    }
    if exercises:
        files[CHECKS_FILE] = checks_file(exercises, course.release(name) / CHECKS_FILE)
    notebooks = [_generate(course, path, *source) for path, source in sources.items()]
    return Homework(name, notebooks, files), exercises


def compile_sources(folder: Path, seed: Seed) -> dict[Path, tuple[NotebookNode, list[CompiledExercise]]]:
    """Each source notebook, with the checks of the exercises that it answers."""
    exercises, sources = load_exercises(folder, seed), {}
    for path in notebooks_in(folder):
        source = read_notebook(path)
        fill_in(source, exercises)
        sources[path] = source, compile_checks(folder, source, exercises)
    answered = {each.exercise.name for _, compiled in sources.values() for each in compiled}
    if unanswered := [each.name for each in exercises if each.name not in answered]:
        raise CourseError(f"{folder.name}: {unanswered[0]} has no answer cell with that grade_id.")
    return sources


def _generate(
    course: Course, path: Path, notebook: NotebookNode, compiled: list[CompiledExercise]
) -> Notebook:
    """Run the configured steps of `nbgrader generate_assignment`, keeping two stages on the way."""
    from nbgrader.converters import GenerateAssignment
    from nbgrader.preprocessors import ClearSolutions, SaveCells

    language = notebook.metadata.get("kernelspec", {}).get("language", "python")
    if language.lower() != "python":
        raise CourseError(f"{path.name} is in {language}. `course` grades Python only: use nbgrader for it.")
    resources: dict[str, Any] = {
        "nbgrader": {"assignment": path.parent.name, "notebook": path.stem},
        "metadata": {"path": os.fspath(path.parent), "name": path.stem},
        "compiled_checks": compiled,
    }
    stages = {}
    with inside(course.root):
        for step in GenerateAssignment(course.layout, config=course.config).preprocessors:
            step = import_item(step) if isinstance(step, str) else step
            for stage, marker in (("solved", ClearSolutions), ("master", SaveCells)):
                if issubclass(step, marker):
                    stages[stage] = copy.deepcopy(notebook)
            try:
                if not issubclass(step, SaveCells):
                    notebook, resources = step(config=course.config)(notebook, resources)
            except CourseError:
                raise
            except Exception as error:
                raise CourseError(f"{path.name}: nbgrader's {step.__name__} refuses it: {error}") from error
    if len(stages) < 2 or len({len(stage.cells) for stage in [notebook, *stages.values()]}) > 1:
        raise CourseError(
            "GenerateAssignment.preprocessors must hold ClearSolutions and SaveCells, "
            "and no step from there on may add or remove cells."
        )
    checks = {
        test: (check, each.exercise.review)
        for each in compiled
        for test, check in zip(names_of_tests(each.exercise.name), (each.visible, each.hidden))
    }
    made = Notebook.of(path.stem, stages["solved"], stages["master"], notebook, checks)
    if checks.keys() - {cell.name for cell in made.cells}:
        raise CourseError(
            "GenerateAssignment.preprocessors must hold AddHiddenChecks, which writes the tests."
        )
    return made
