"""Deriving a homework's visible and hidden checks from its solution and its exercise files."""

import inspect
import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from nbformat import NotebookNode

from course_check.borrowing import NOT
from course_check.calls import Outcome, call_all
from course_check.model import Check, ExtraCases, KnownMistake
from course_check.plain import decode, encode
from course_check.questions import slip_fingerprints
from course_tools.authoring.exercise import Case, Exercise, Function, Loaded, Question
from course_tools.authoring.running import in_homework, run_solution_cells
from course_tools.authoring.standalone import standalone_source
from course_tools.errors import CourseError
from course_tools.model.labels import label_of
from course_tools.model.plan import Seed

EXTRA_DRAW = 1000


@dataclass(frozen=True)
class CompiledExercise:
    exercise: Exercise
    solution: Function
    visible: Check
    hidden: Check


def compile_checks(
    folder: Path, notebook: NotebookNode, exercises: Sequence[Exercise]
) -> list[CompiledExercise]:
    """The checks of those of `exercises` that `notebook` answers, in its order."""
    by_name, compiled = {exercise.name: exercise for exercise in exercises}, []
    names = [name for cell in notebook.cells if (name := label_of(cell).name) in by_name]
    has_secret_data = any(path.suffix != ".py" for path in folder.glob("hidden_*"))
    with in_homework(folder):
        solutions = run_solution_cells(notebook) if names else {}
        for name in names:
            exercise, solution = by_name[name], solutions.get(name)
            if not callable(solution):
                raise CourseError(f"{folder.name}: the answer cell {name} defines no function of that name.")
            visible = make_check(exercise, solution, exercise.visible, secret=False)
            hidden = hidden_check(exercise, solution)
            if not has_secret_data and (extra := _extra_cases(exercise, solution, hidden))["cases"]:
                visible["extra_cases"] = extra
            compiled.append(CompiledExercise(exercise, solution, visible, hidden))
    return compiled


def hidden_check(exercise: Exercise, solution: Function, draw: int = 0) -> Check:
    """Draw 0 is the one that grades. Others show whether its verdicts were luck."""
    return make_check(exercise, solution, _drawn(exercise, draw, exercise.seed), secret=True)


def _drawn(exercise: Exercise, draw: int, seed: Seed = None) -> Sequence[Case]:
    term = b"" if seed is None else str(seed).encode()
    try:
        return exercise.hidden(np.random.default_rng([zlib.crc32(exercise.name.encode()), draw, *term]))
    except Exception as error:
        raise CourseError(
            f"The hidden cases of {exercise.name} raise {type(error).__name__}: {error}"
        ) from error


def _extra_cases(exercise: Exercise, solution: Function, hidden: Check) -> ExtraCases:
    """Another draw of the hidden cases, without any that is graded or that holds an author's own value."""
    graded = {json.dumps(inputs) for inputs in hidden["cases"]}
    cases = [
        case
        for case in _drawn(exercise, EXTRA_DRAW)
        if case.expected is None and json.dumps(_inputs(case)) not in graded
    ]
    return ExtraCases(
        cases=[_inputs(case) for case in cases],
        labels=[case.label for case in cases],
        expected=[_expected(exercise, solution, case, _inputs(case)) for case in cases],
    )


def make_check(exercise: Exercise, solution: Function, cases: Sequence[Case], secret: bool) -> Check:
    inputs = [_inputs(case) for case in cases]
    check = Check(
        name=exercise.name,
        secret=secret,
        parameters=list(inspect.signature(solution).parameters),
        cases=inputs,
        expected=[_expected(exercise, solution, case, data) for case, data in zip(cases, inputs)],
        judge=standalone_source(exercise.judge) if exercise.judge else None,
        rtol=exercise.rtol,
        atol=exercise.atol,
        seconds=exercise.seconds,
        allowed=[*exercise.allowed, *(NOT + name for name in exercise.forbidden)],
        mistakes=[],
        form_only=isinstance(exercise, Question) and not secret,
        choices=list(exercise.choices) if isinstance(exercise, Question) else [],
    )
    if any(case.label for case in cases):
        check["labels"] = [case.label for case in cases]
    if exercise.together:
        check["together"] = standalone_source(exercise.together)
    for function, hint in exercise.mistakes:
        known = KnownMistake(name=function.__name__, hint=hint)
        # Where cases give `expected`, as for a trained model, only the judge can name a mistake.
        repeatable = all(case.expected is None for case in cases)
        outcomes = list(map(_essence, call_all(function, inputs, exercise.allowed))) if repeatable else []
        if not isinstance(exercise, Question):
            check["mistakes"].append(known | {"outcomes": outcomes})
        elif secret or not check["choices"]:  # knowing the wrong choices would leave the right one
            parts = slip_fingerprints(check, decode(outcomes[0].get("value")), decode(check["expected"][0]))
            check["mistakes"].append(known | {"parts": parts})
    if check["form_only"]:
        check["expected"] = [encode(_form_of(decode(check["expected"][0])))]
    return json.loads(json.dumps(check))  # type: ignore[no-any-return]


def _inputs(case: Case) -> list[Any]:
    return [_encode_input(value) for value in case.inputs]


def _encode_input(value: Any) -> Any:
    if isinstance(value, Loaded):
        return {"loaded": standalone_source(value.load)}
    return {"function": standalone_source(value)} if callable(value) else encode(value)


def _expected(exercise: Exercise, solution: Function, case: Case, inputs: list[Any]) -> Any:
    if case.expected is not None:
        return encode(case.expected)
    [outcome] = call_all(solution, [inputs], exercise.allowed)
    if "value" not in outcome:
        raise CourseError(f"The solution of {exercise.name} raises {outcome['error']}: {outcome['message']}")
    return outcome["value"]


def _essence(outcome: Outcome) -> Outcome:
    """What identifies a mistake, without its code or its timing."""
    if "value" in outcome:
        return Outcome(value=outcome["value"], modified=outcome["modified"])
    return Outcome(error=outcome.get("error", ""), message=outcome.get("message", ""))


def _form_of(answer: Any) -> Any:
    if isinstance(answer, dict):
        return {key: _form_of(item) for key, item in answer.items()}
    if isinstance(answer, list | tuple):
        return type(answer)(map(_form_of, answer))
    return "" if isinstance(answer, str) else np.zeros(np.shape(answer))
