"""What students may see: the lessons and homework that are out, and the students' packages."""

import re
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course_tools.authoring import build
from course_tools.authoring.homework import load_homework
from course_tools.authoring.polls import Poll, read_polls
from course_tools.authoring.text_sources import find_pairs, pair_of, require_synced
from course_tools.errors import CourseError
from course_tools.model.course import Course
from course_tools.model.plan import PLAN_FILE, Plan
from course_tools.model.sources import LESSONS, notebook_bytes, read_notebook
from course_tools.publishing.choice import Choice
from course_tools.publishing.contents import files_of, portable
from course_tools.publishing.drills import DRILLS, require_current_drills
from course_tools.publishing.links import link_targets

STUDENT_PACKAGES = ("course_lib", "course_check", "course_update")
PACKAGE_FILES = ("*.py", "*/py.typed", "course_lib/data/*", "course_check/drills/widget.*")
TURN_CHECKS = "course_check/turn_checks/{}.json"
# Whatever nbgrader_config.py says, these files of a homework's folder are the instructor's.
PRIVATE = ("exercises.py", "exercises/*", "hidden_*", "*/hidden_*")


@dataclass(frozen=True)
class ReleasedMaterial:
    plan: Plan
    choice: Choice
    files: dict[str, bytes]  # by their path from the course's root
    lessons: list[str]  # the notebooks' paths
    homework: list[str]
    polls: dict[str, Poll]  # by lesson

    def notebook(self, name: str) -> NotebookNode:
        notebook: NotebookNode = nbformat.reads(self.files[name].decode(), 4)
        return notebook

    def title(self, name: str) -> str:
        prose = "\n".join(cell.source for cell in self.notebook(name).cells if cell.cell_type == "markdown")
        return heading[1] if (heading := re.search(r"(?m)^# (.+)", prose)) else Path(name).stem


def released_material(course: Course, choice: Choice) -> ReleasedMaterial:
    """Nothing in the course is changed."""
    lessons = [f"notebooks/{name}.ipynb" for name in choice.lessons]
    for path in [*(course.root / name for name in lessons), *map(course.source, choice.homework)]:
        if not path.exists():
            raise CourseError(f"{path} does not exist. Run `course sync`, or take it off {PLAN_FILE}.")
    files = {name: _stored_lesson(course.root, name) for name in lessons}
    for name in choice.lessons:
        require_current_drills(course.root, name)
    for name in choice.homework:
        for file, content in _current_release(course, name).items():
            if not any(fnmatch(file, pattern) for pattern in PRIVATE):
                files[f"assignments/{name}/{file}"] = portable(file, content)
    homework = [name for name in files if name.endswith(".ipynb") and name not in lessons]
    wanted = [
        *PACKAGE_FILES,
        *(each.format(name) for each in (TURN_CHECKS, DRILLS) for name in choice.lessons),
    ]
    for name, path in files_of(course.root, STUDENT_PACKAGES).items():
        if any(fnmatch(name, pattern) for pattern in wanted):
            files[name] = portable(name, path.read_bytes())

    polls = {name: poll for name, poll in read_polls(course.root).items() if name in choice.lessons}
    material = ReleasedMaterial(course.plan, choice, files, lessons, homework, polls)
    beside_lessons = files_of(course.root, [LESSONS])
    for name in lessons + homework:
        for target in link_targets(name, material.notebook(name)):
            if target in beside_lessons and not target.endswith(".ipynb"):
                files[target] = portable(target, beside_lessons[target].read_bytes())
            elif target not in files and not choice.withholds(target):
                raise CourseError(f"{name} links to {target}, which students do not get. Mend the link.")
    return material


def _stored_lesson(root: Path, name: str) -> bytes:
    """The lesson as `course sync` leaves it. Whatever was typed or run in it since stays private."""
    path = root / name
    if pair := pair_of(root, path):
        require_synced(pair)
    notebook = read_notebook(path)
    code = [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]
    if any(
        cell.execution_count != number or any(output.output_type == "error" for output in cell.outputs)
        for number, cell in enumerate(code, 1)
    ):
        raise CourseError(f"{name} was not run cleanly from top to bottom. Run `course sync {path.stem}`.")
    for private in ("widgets", "synced"):
        notebook.metadata.pop(private, None)
    return notebook_bytes(notebook)


def _current_release(course: Course, name: str) -> dict[str, bytes]:
    """The files that `course build` proved and released, and nothing that has strayed in beside them."""
    for pair in find_pairs(course.root):
        if pair.notebook.parent == course.source(name):
            require_synced(pair)
    homework, _ = load_homework(course, name)
    paths = {file: course.release(name) / file for file in build.release_files(homework)}
    for path in build.stale_files(course, homework):
        if path in paths.values():
            raise CourseError(
                f"{path.relative_to(course.root)} is out of date or was changed. Run `course build {name}`."
            )
    return {file: path.read_bytes() for file, path in paths.items()}
