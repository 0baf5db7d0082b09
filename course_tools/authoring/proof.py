"""The proof that a homework is sound, which `course build` demands before it releases anything."""

import json
from collections.abc import Iterator, Sequence
from itertools import product
from textwrap import shorten

from course_check.calls import Outcome, call_all
from course_check.model import Check, Verdict
from course_check.verdicts import examine_with_extras, judge
from course_tools.authoring.by_hand import ByHand
from course_tools.authoring.checks import CompiledExercise
from course_tools.authoring.exercise import Function, Question
from course_tools.authoring.running import in_homework
from course_tools.authoring.sections import lesson_sections, review_faults
from course_tools.grading.grader import Job, grade_submission
from course_tools.grading.solution_check import (
    cell_errors,
    grade_solution,
    reasons_for_lost_points,
    tests_passed,
)
from course_tools.model.cell_text import unspaced
from course_tools.model.course import Course
from course_tools.model.homework import Cell, Homework
from course_tools.model.labels import Role
from course_tools.model.rubric import GUIDE, split_guide

FEWEST_ALTERNATIVES = 2
TELLING_LENGTH = 30  # characters from which a line of a solution counts as giving it away
PRIVATE_REGIONS = ("SOLUTION", "HIDDEN TESTS", "MARK SCHEME")


def faults(course: Course, job: Job, exercises: Sequence[CompiledExercise]) -> list[str]:
    homework = job.homework
    found = [
        f"{cell.name} checks only the form, so it must be worth 0 points."
        for cell in homework.cells
        if cell.check and cell.check["form_only"] and cell.label.points
    ]
    found += [*_unopened_regions(homework), *_leaks(homework, exercises)]
    sections = lesson_sections(course) if exercises else []
    found += _rubric_faults(homework, sections)
    with in_homework(course.source(homework.name)):
        for each in exercises:
            theirs = [*exercise_faults(each), *review_faults(each.exercise.review, sections)]
            theirs += each.exercise.faults() if isinstance(each.exercise, ByHand) else []
            found += [f"{each.exercise.name}: {fault}" for fault in theirs]
    solved, blank = grade_solution(job), grade_submission(job, homework.handed_in(solved=False))
    reasons = reasons_for_lost_points(homework, solved) or (cell_errors(solved) if exercises else [])
    found += [f"The solution does not run cleanly. {reason}" for reason in reasons]
    return found + [f"The blank notebook earns points in {name}." for name in tests_passed(homework, blank)]


def verdict_on(function: Function, check: Check) -> Verdict:
    return judge(check, call_all(function, check["cases"], check["allowed"]))


def _rubric_faults(homework: Homework, sections: list[str]) -> Iterator[str]:
    for cell in homework.cells:
        _, rubric = split_guide(cell.solved)
        found = list(rubric.faults(cell.label.points or 0))
        if rubric.items and GUIDE in cell.released:
            found.append("its marking guide would be released. Put it inside the solution.")
        for review in dict.fromkeys(item.review for item in rubric.items if item.review):
            found += review_faults(review, sections)
        yield from (f"{_named(cell)}: {fault}" for fault in found)


def _named(cell: Cell) -> str:
    return cell.name or f'The cell "{shorten(cell.solved, 40, placeholder="…")}", with no grade_id'


def exercise_faults(each: CompiledExercise) -> Iterator[str]:
    exercise, visible, hidden = each.exercise, each.visible, each.hidden
    is_question = isinstance(exercise, Question)
    if not exercise.mistakes:
        yield "it has no known mistake."
    if not is_question and len(exercise.alternatives) < FEWEST_ALTERNATIVES:
        yield f"it needs {FEWEST_ALTERNATIVES} alternative right answers."
    yield from _failing_alternatives(each)
    for function, _ in exercise.mistakes:
        name, on_hidden = function.__name__, verdict_on(function, hidden)
        if on_hidden.passed:
            yield f"the mistake {name} passes the hidden check."
        hinting = on_hidden if visible["form_only"] and visible["choices"] else verdict_on(function, visible)
        if hinting.mistake != name:
            yield f"the mistake {name} does not get its own hint, but: {hinting.message}"
    if not is_question and _passes_by_rote(visible, hidden):
        yield "the visible cases' answers, hard-coded, pass the hidden check."


def disagreements(course: Course, homework: str, exercises: Sequence[CompiledExercise]) -> list[str]:
    """Where the author's other right answers contradict the solution, from which the checks are made."""
    # Where the cases give the results, the solution does not matter; and those are the slow ones.
    derived = [each for each in exercises if all(case.expected is None for case in each.exercise.visible)]
    with in_homework(course.source(homework)):
        return [f"{each.exercise.name}: {fault}" for each in derived for fault in _failing_alternatives(each)]


def _failing_alternatives(each: CompiledExercise) -> Iterator[str]:
    for function in each.exercise.alternatives:
        for kind, check in (("visible", each.visible), ("hidden", each.hidden)):
            if not (verdict := examine_with_extras(check, function)).passed:
                yield f"the alternative {function.__name__} fails the {kind} check: {verdict.message}"


def _passes_by_rote(visible: Check, hidden: Check) -> bool:
    learnt = {json.dumps(case): answer for case, answer in zip(visible["cases"], visible["expected"])}
    return any(
        judge(hidden, [Outcome(value=learnt.get(json.dumps(case), guess)) for case in hidden["cases"]]).passed
        for guess in visible["expected"]
    )


def _unopened_regions(homework: Homework) -> Iterator[str]:
    """nbgrader drops a stray END line without a word, and may release what stands above it."""
    for cell, region in product(homework.cells, PRIVATE_REGIONS):
        if cell.solved.count(f"END {region}") > cell.solved.count(f"BEGIN {region}"):
            yield f"{_named(cell)}: it has END {region} without BEGIN {region}."


def _leaks(homework: Homework, exercises: Sequence[CompiledExercise]) -> Iterator[str]:
    """Lines that were cut from an answer cell but stand in another cell, or in a check's code."""
    cells = homework.cells
    modules = [data.decode(errors="ignore") for name, data in homework.files.items() if name.endswith(".py")]
    shipped = [unspaced(text) for text in [*(cell.released for cell in cells), *modules]]
    for cell in cells if exercises else ():
        if cell.role is not Role.ANSWER:
            continue
        if cell.solved == cell.released:
            yield f"{cell.name}: the released cell is the solved one."
        for line in set(cell.solved.splitlines()) - set(cell.released.splitlines()):
            if len(unspaced(line)) >= TELLING_LENGTH and any(unspaced(line) in text for text in shipped):
                yield f"{cell.name}: this line of the solution is in the release: {line.strip()}"
    for each in exercises:
        code = json.dumps([each.visible["judge"], each.visible["cases"]])
        for function in [
            *each.exercise.alternatives,
            *(mistake.function for mistake in each.exercise.mistakes),
        ]:
            if f"def {function.__name__}(" in code:
                yield f"{each.exercise.name}: its visible check would ship the code of {function.__name__}."
