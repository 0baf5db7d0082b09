"""What an author does not write: the test cells, the closing check, and every mention of points."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from course_tools.authoring.checks import CompiledExercise
from course_tools.errors import CourseError
from course_tools.model.cell_text import function_names, words
from course_tools.model.labels import (
    STANDING,
    Label,
    Role,
    exercise_of,
    label_of,
    metadata_for,
    names_of_tests,
)
from course_tools.model.sources import EXERCISES

CLOSING = (
    "## Where you stand\n\n"
    "Before you hand in, save, and choose *Kernel → Restart Kernel and Run All Cells*. "
    "Look at the list below, and save again."
)
HEADING = re.compile(r"(?m)^(#{2,6} .*?)(?: \([\d.]+ points?(?:, written)?\))?$")
TOTAL = re.compile(r"(?<=\*\*Points:\*\* )(?:TOTAL|\d+(?:\.\d+)?)")


def complete(notebook: NotebookNode, exercises: Sequence[CompiledExercise]) -> None:
    notebook.metadata.pop("synced", None)  # it changes with edits that students never see
    _require_exercise_files(notebook.cells, exercises)
    notebook.cells = _with_tests(notebook.cells, exercises)
    labels = [label_of(cell) for cell in notebook.cells]
    for cell, label in zip(notebook.cells, labels):
        if label.role is not Role.TEST:
            continue
        is_hidden = label.name == names_of_tests(exercise_of(label.name) or "")[1]
        if is_hidden and "HIDDEN TESTS" not in cell.source:
            raise CourseError(f"{label.name} would always pass: there is no such exercise.")
        if re.search(r"(?m)^\s*#.*\bAUTOTEST\b", cell.source):
            raise CourseError(
                f"{label.name} would ignore its AUTOTEST. In nbgrader_config.py, put "
                '"nbgrader.preprocessors.InstantiateTests" before AddHiddenChecks.'
            )
    if exercises or any("**Points:** TOTAL" in cell.source for cell in notebook.cells):
        _mention_points(notebook.cells, labels)
    if exercises and STANDING not in (label.name for label in labels):
        standing = _locked(Label(STANDING, Role.GIVEN), "course_check.standing()")
        notebook.cells += [new_markdown_cell(CLOSING, id="closing"), standing]
    if notebook.nbformat_minor < 5:  # before cells had ids
        for cell in notebook.cells:
            cell.pop("id", None)


def _require_exercise_files(cells: list[NotebookNode], exercises: Sequence[CompiledExercise]) -> None:
    """Where tests are generated, an exercise whose file is lost would drop out of every grade unseen."""
    if exercises and not any(each.exercise.points for each in exercises):
        return  # its test cells are typed, and a hidden one without its exercise is refused
    if not any("course_check" in cell.source for cell in cells if cell.cell_type == "code"):
        return
    tested = {each.exercise.name for each in exercises}
    tested.update(*(words(cell.source) for cell in cells if label_of(cell).role is Role.TEST))
    for cell in cells:
        label = label_of(cell)
        is_untested = label.name in function_names(cell.source) - tested
        if is_untested and label.role is Role.ANSWER and label.points is None:
            raise CourseError(
                f"Nothing tests {label.name}. Restore or write {EXERCISES}/{label.name}.py. "
                "If the cell should earn nothing, give it a grade_id that is not its function's name."
            )


def _with_tests(cells: list[NotebookNode], exercises: Sequence[CompiledExercise]) -> list[NotebookNode]:
    """Each exercise's two tests follow its answer, unless the author has placed cells of their names."""
    written = {label_of(cell).name: cell for cell in cells}
    placed: dict[str, list[NotebookNode]] = {}
    for each in exercises:
        name = each.exercise.name
        pair = names_of_tests(name)
        typed = [label_of(written[test]).points if test in written else None for test in pair]
        if each.exercise.points and any(points is not None for points in typed):
            raise CourseError(f"{name} has points both in its file and in test cells. Delete the cells.")
        visible, hidden = each.exercise.points or typed
        if visible is None or hidden is None:
            raise CourseError(f"{name} has no points. Give them in its file, as in points=(4, 8).")
        # The hidden check travels in its cell, since stock autograde copies no unreleased file.
        call = f"course_check.hidden({json.dumps(each.hidden)!r})"
        tests = [
            _locked(Label(pair[0], Role.TEST, visible), f'course_check.visible("{name}")'),
            _locked(
                Label(pair[1], Role.TEST, hidden),
                f"# Graded after you submit: {_points(hidden)}.\n"
                f"### BEGIN HIDDEN TESTS\n{call}\n### END HIDDEN TESTS",
            ),
        ]
        if each.exercise.points:
            placed[name] = [written[name], *tests]
        else:
            placed |= {test: [cell] for test, cell in zip(pair, tests)}
    return [made for cell in cells for made in placed.get(label_of(cell).name, [cell])]


def _locked(label: Label, source: str) -> NotebookNode:
    cell: NotebookNode = new_code_cell(source, metadata=metadata_for(label))
    cell.id = re.sub(r"[^A-Za-z0-9_-]", "-", label.name)[-64:]
    return cell


def _mention_points(cells: list[NotebookNode], labels: list[Label]) -> None:
    """After `**Points:**`, and on each heading that has graded cells beneath it."""
    total = sum(label.points or 0 for label in labels)
    graded_under: dict[int, list[int]] = defaultdict(list)
    heading = None
    for at, (cell, label) in enumerate(zip(cells, labels)):
        if cell.cell_type == "markdown" and label.role is not Role.ANSWER:
            cell.source = TOTAL.sub(f"{total:g}", cell.source)
            heading = at if HEADING.search(cell.source) else heading
        if label.points and heading is not None:
            graded_under[heading].append(at)
    for heading, graded in graded_under.items():
        source = cells[heading].source
        *_, last = HEADING.finditer(source)
        is_written = all(cells[at].cell_type == "markdown" for at in graded)
        worth = _points(sum(labels[at].points or 0 for at in graded)) + ", written" * is_written
        cells[heading].source = f"{source[: last.end(1)]} ({worth}){source[last.end() :]}"


def _points(count: float) -> str:
    return f"{count:g} point{'s' * (count != 1)}"
