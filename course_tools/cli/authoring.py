"""The commands for writing lessons and homework."""

import os
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from course_tools.cli.arguments import AnyHomework, this_course
from course_tools.errors import CourseError

if TYPE_CHECKING:
    from course_tools.authoring.text_sources import Pair

app = typer.Typer()


class Kind(StrEnum):
    lesson = "lesson"
    homework = "homework"
    exercise = "exercise"
    problem = "problem"


@app.command(epilog="Example: course new exercise hw02_knn mean_miss")
def new(
    kind: Annotated[Kind, typer.Argument(help="What to start.")],
    name: Annotated[str, typer.Argument(help="The lesson or the homework.")],
    function: Annotated[str | None, typer.Argument(help="An exercise's or problem's name.")] = None,
) -> None:
    """Start a lesson, a homework, an exercise or a problem from a small working example."""
    from course_tools.authoring import starters

    course = this_course()
    if bool(function) != (kind in (Kind.exercise, Kind.problem)):
        raise CourseError(
            "Give `lesson NAME`, `homework NAME`, `exercise HOMEWORK FUNCTION` or `problem LESSON NAME`."
        )
    if function and kind is Kind.problem:
        written = starters.new_problem(course, name, function)
    elif function:
        [name] = course.chosen_homework(name)
        written = starters.new_exercise(course, name, function)
    else:
        written = (starters.new_lesson if kind is Kind.lesson else starters.new_homework)(course, name)
    print("Edit " + " and ".join(map(os.path.relpath, written)) + ".")
    print(f"Then run `course {'sync' if kind in (Kind.lesson, Kind.problem) else 'build'} {name}`.")
    if name not in course.plan.lessons + course.plan.homework:
        print(f"To publish it, list {name} in course.toml.")


@app.command(epilog="Example: course sync 02_knn")
def sync(
    name: Annotated[str | None, typer.Argument(help="A lesson or homework. Default: all.")] = None,
) -> None:
    """Bring notebooks and their text sources in step, prove lessons' turns and drills, and store outputs."""
    from course_tools.authoring import stored_outputs, text_sources, turns

    if not (pairs := _chosen_pairs(name)):
        raise CourseError("No such notebook here. In the course folder, give a name such as 02_knn.")
    for pair in pairs:
        notebook = text_sources.sync(pair)
        if pair.is_lesson:
            turns.release_turns(pair.root, pair.name, notebook)
            stored_outputs.store_outputs(pair, notebook)
            _release_drills(pair.name)
        print(pair.notebook.relative_to(pair.root))


@app.command(epilog="Example: course build hw02_knn")
def build(
    homework: AnyHomework = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing; fail if the release is out of date.")
    ] = False,
) -> None:
    """Prove homework and problems sound, then generate what students receive."""
    from course_tools.authoring import build, text_sources
    from course_tools.gradebook.access import open_gradebook
    from course_tools.gradebook.registration import register

    for pair in _chosen_pairs(homework):
        if not pair.is_lesson:
            (text_sources.require_synced if check else text_sources.sync)(pair)
    course = this_course()
    for name in course.chosen_homework(homework):
        proven, exercises = build.proven(course, name)
        if not check:
            with open_gradebook(course) as gradebook:  # first, as it refuses to lose a cell that holds marks
                register(course, gradebook, proven)
            build.release(course, proven, exercises)
        elif stale := build.stale_files(course, proven):
            raise CourseError(f"{stale[0]} is out of date. Run `course build {name}`.")
        print(f"{name} is sound. Its release is in {os.path.relpath(course.release(name))}")
    if not homework:
        _release_drills(None, check)


def _release_drills(only: str | None, check: bool = False) -> None:
    from course_tools.publishing import drills

    for lesson in drills.lessons_with_drills(Path.cwd()):
        if only in (None, lesson):
            count = drills.release_drills(this_course(), lesson, check)
            print(f"{lesson} has drills on {count} sound problem{'s' * (count != 1)}.")


def _chosen_pairs(name: str | None) -> "list[Pair]":
    """Naming a deleted homework restores it from its text."""
    from course_tools.authoring.text_sources import find_pairs

    pairs = find_pairs(Path.cwd())
    if name:
        return [pair for pair in pairs if Path(name).name in (pair.name, pair.notebook.stem)]
    for pair in pairs:
        if pair.is_deleted:
            print(f"Passed over {os.path.relpath(pair.text)}, whose homework was deleted.")
    return [pair for pair in pairs if not pair.is_deleted]
