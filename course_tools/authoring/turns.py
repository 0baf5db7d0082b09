"""The "Your turn" cells of a lesson: deriving their checks from the folded solutions, and proving them."""

import ast
import inspect
import json
import re
import runpy
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from course_check.calls import Outcome
from course_check.model import Check
from course_check.turns import CHECKS_FOLDER
from course_check.verdicts import judge
from course_tools.authoring.checks import make_check
from course_tools.authoring.checks_file import kept_if_same
from course_tools.authoring.exercise import Case, Exercise, Function
from course_tools.authoring.proof import verdict_on
from course_tools.errors import CourseError, require_no_faults
from course_tools.files import write_atomically

CASES_FOLDER = "sources/turns"
RELEASE_FOLDER = f"course_check/{CHECKS_FOLDER.name}"
CHECK_CALL = re.compile(r"(?m)^check_turn\((\w+)\)")
FOLDED_SOLUTION = re.compile(r"(?ms)<summary>Solution</summary>.*?^```python\n(.+?)^```")


class Turn(Exercise):
    """An exercise inside a lesson. All its cases are visible, and it earns no points."""

    def __init__(self, name: str, *cases: Case, **settings: Any) -> None:
        super().__init__(name, review="", visible=cases, hidden=lambda rng: [], **settings)


class TurnCell(NamedTuple):
    name: str
    position: int  # among the lesson's cells
    solution: str


def turn_cells(notebook: NotebookNode) -> list[TurnCell]:
    found = []
    for position, cell in enumerate(notebook.cells):
        if cell.cell_type == "code" and (call := CHECK_CALL.search(cell.source)):
            following = "".join(each.source for each in notebook.cells[position + 1 : position + 2])
            if not (solution := FOLDED_SOLUTION.search(following)):
                raise CourseError(
                    f"After the turn {call[1]}, add a fold named Solution, with a python block."
                )
            found.append(TurnCell(call[1], position, solution[1]))
    return found


def release_turns(root: Path, lesson: str, notebook: NotebookNode) -> None:
    path = root / RELEASE_FOLDER / f"{lesson}.json"
    if content := proven_checks(root, lesson, notebook):
        write_atomically(path, content)
    else:
        path.unlink(missing_ok=True)


def proven_checks(root: Path, lesson: str, notebook: NotebookNode) -> bytes:
    """The content of the lesson's file of checks: empty, if it has no turns."""
    cells, cases_file = turn_cells(notebook), f"{CASES_FOLDER}/{lesson}.py"
    checks, faults = {}, []
    try:
        declared = runpy.run_path(str(root / cases_file)) if (root / cases_file).is_file() else {}
        turns = {turn.name: turn for turn in declared.values() if isinstance(turn, Turn)}
        for cell in cells:
            if not (turn := turns.pop(cell.name, None)) or not turn.visible:
                faults.append(f"{cell.name}: it needs a Turn of its own, with cases, in {cases_file}.")
                continue
            solution = _define(cell, cell.solution, notebook)
            checks[cell.name] = check = make_check(turn, solution, turn.visible, secret=False)
            if set(check["parameters"]) - _names_in(cell.solution):
                check["spare_parameters"] = True
            found = [*_check_faults(turn, solution, check), *_cell_faults(cell, solution, check, notebook)]
            faults += [f"{cell.name}: {fault}" for fault in found]
    except CourseError:
        raise
    except Exception as error:
        raise CourseError(f"{lesson}: its code or {cases_file} raises {error!r}.") from error
    faults += [f"{name}: no cell calls check_turn({name})." for name in turns]
    binding = f'turn_checker("{lesson}")'
    if cells and not any(binding in cell.source for cell in notebook.cells[: cells[0].position]):
        faults.append(f"The first code cell needs: check_turn = course_check.{binding}")
    require_no_faults(f"The turns of {lesson} are not sound:", faults)
    lines = ",\n".join(f'"{name}": {json.dumps(check)}' for name, check in checks.items())
    stored = root / RELEASE_FOLDER / f"{lesson}.json"
    return kept_if_same(stored, f"{{\n{lines}\n}}\n".encode()) if checks else b""


def _parse(source: str) -> ast.Module:
    return ast.parse(TransformerManager().transform_cell(source))


def _names_in(source: str) -> set[str]:
    return {node.id for node in ast.walk(_parse(source)) if isinstance(node, ast.Name)}


def _define(cell: TurnCell, source: str, notebook: NotebookNode) -> Function:
    """The turn's function in `source`. It sees the definitions and CONSTANTS above it, but no data."""
    above = [each.source for each in notebook.cells[: cell.position] if each.cell_type == "code"]
    statements = [node for code in above if not CHECK_CALL.search(code) for node in _parse(code).body]
    variables: dict[str, Any] = {"__name__": "__main__", "check_turn": lambda function: None}
    for node in statements:
        constant = isinstance(node, ast.Assign) and re.fullmatch("[A-Z_]{3,}", ast.unparse(node.targets[0]))
        if constant or isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef):
            with suppress(NameError):  # a default argument may be data
                exec(ast.unparse(node), variables)
    exec(source, variables)
    if not inspect.isfunction(function := variables.get(cell.name)):
        raise CourseError(f"The turn {cell.name} and its solution must each define a function of that name.")
    return function


def _check_faults(turn: Turn, solution: Function, check: Check) -> Iterator[str]:
    for function in (solution, *turn.alternatives):
        if not (verdict := verdict_on(function, check)).passed:
            yield f"the right answer {function.__name__} fails: {verdict.message}"
    if not turn.mistakes:
        yield "it has no known mistake."
    for function, _ in turn.mistakes:
        if (verdict := verdict_on(function, check)).mistake != function.__name__:
            yield f"the mistake {function.__name__} does not get its own hint, but: {verdict.message}"
    constant = [Outcome(value=check["expected"][0])] * len(check["cases"])
    if check["parameters"] and judge(check, constant).passed:
        yield "a constant answer passes. Add a case with another result."


def _cell_faults(cell: TurnCell, solution: Function, check: Check, notebook: NotebookNode) -> Iterator[str]:
    stub = _define(cell, notebook.cells[cell.position].source, notebook)
    if verdict_on(stub, check).cause != "unattempted":
        yield "its cell must be left unfilled, with `raise NotImplementedError()`."
    if inspect.signature(stub) != inspect.signature(solution):
        yield "its cell and its solution have different parameters."
    for position, other in enumerate(notebook.cells):
        if other.cell_type == "code" and position != cell.position:
            nodes = ast.walk(_parse(other.source))
            if any(cell.name in (getattr(node, "id", ""), getattr(node, "name", "")) for node in nodes):
                yield f"another cell uses that name: {other.source.splitlines()[0]}"
