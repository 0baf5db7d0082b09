"""`course build`: prove a homework sound, then generate its release."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from course_tools.authoring import proof
from course_tools.authoring.by_hand import worked_solutions
from course_tools.authoring.checks import CompiledExercise
from course_tools.authoring.homework import load_homework
from course_tools.errors import require_no_faults
from course_tools.files import files_under, write_atomically, write_files
from course_tools.grading.grader import make_job
from course_tools.model.course import Course
from course_tools.model.homework import Homework
from course_tools.model.sources import CHECKS_FILE, notebook_bytes
from course_tools.sandbox.seal import missing_support


def release(course: Course, homework: Homework, exercises: Sequence[CompiledExercise]) -> None:
    name = homework.name
    if checks := homework.files.get(CHECKS_FILE):  # stock autograde copies it from here; git ignores it
        write_atomically(course.source(name) / CHECKS_FILE, checks)
    _swap_in(course.release(name), release_files(homework))
    if worked := worked_solutions([each.exercise for each in exercises]):
        write_atomically(course.reports / f"{name}_by_hand.md", worked.encode())


def proven(course: Course, name: str) -> tuple[Homework, list[CompiledExercise]]:
    homework, exercises = load_homework(course, name)
    # Only the instructor's own code runs here, so a system without a sandbox may build too.
    faults = proof.faults(course, make_job(course, homework, sealed=not missing_support()), exercises)
    require_no_faults(f"{name} is not sound, so its release stays as it was:", faults)
    return homework, exercises


def release_files(homework: Homework) -> dict[str, bytes]:
    return {each.file_name: notebook_bytes(each.release) for each in homework.notebooks} | homework.files


def stale_files(course: Course, homework: Homework) -> list[Path]:
    """The files that building would change, other than in their line endings."""
    folder = course.release(homework.name)
    wanted = {folder / name: content for name, content in release_files(homework).items()}
    present = {path: path.read_bytes() for path in files_under(folder, [".ipynb_checkpoints", "__pycache__"])}
    return sorted(
        path
        for path in {*wanted, *present}
        if (path in wanted) != (path in present) or wanted[path].splitlines() != present[path].splitlines()
    )


def _swap_in(folder: Path, files: Mapping[str, bytes]) -> None:
    new, old = (folder.with_name(f".{folder.name}.{which}") for which in ("new", "old"))
    for leftover in (new, old):
        shutil.rmtree(leftover, ignore_errors=True)
    write_files(new, files)
    if folder.exists():
        folder.rename(old)
    new.rename(folder)
    shutil.rmtree(old, ignore_errors=True)
