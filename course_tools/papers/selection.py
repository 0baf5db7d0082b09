"""Which problems an exam asks."""

import difflib
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from course_tools.authoring.problem import Problem
from course_tools.authoring.problem_bank import load_problems, problem_files
from course_tools.errors import CourseError
from course_tools.model.course import Course
from course_tools.model.plan import PLAN_FILE

WORKING_SHARE = 0.8  # of an exam's time. The rest is for reading and checking.


def _position(course: Course, given: str) -> int:
    lessons, name = course.plan.lessons, Path(given).name.removesuffix(".ipynb")  # as the shell completes it
    if name not in lessons:
        taught = [each for each in lessons if problem_files(course.root, each)]
        remedy = f"Choose from: {', '.join(taught)}." if taught else "Run this in the course folder."
        raise CourseError(f"{PLAN_FILE} lists no lesson {given!r}. {remedy}")
    return lessons.index(name)


def problems_between(course: Course, first: str | None, last: str) -> list[Problem]:
    """In the order of teaching."""
    lessons = course.plan.lessons
    start, end = _position(course, first) if first else 0, _position(course, last)
    if start > end:
        raise CourseError(f"{first} comes after {last}. Swap them.")
    problems = [each for lesson in lessons[start : end + 1] for each in load_problems(course.root, lesson)]
    if not problems:
        which = lessons[end] if start == end else f"{lessons[start]} to {lessons[end]}"
        raise CourseError(
            f"There are no problems for {which}. Start one with `course new problem {lessons[end]} NAME`."
        )
    return problems


def problems_named(problems: Sequence[Problem], names: Sequence[str]) -> list[Problem]:
    """A name is a problem's own, LESSON/NAME, or a lesson's, which stands for all its problems."""
    found = []
    for name in names:
        matches = [each for each in problems if name in (each.name, each.full_name, each.lesson)]
        if not matches:
            [nearest] = difflib.get_close_matches(name, [each.name for each in problems], n=1, cutoff=0)
            raise CourseError(
                f"These lessons have no problem {name!r}. The nearest is {nearest}, and --list shows all."
            )
        if len({each.lesson for each in matches}) > 1:
            raise CourseError(
                f"{name} could be {' or '.join(each.full_name for each in matches)}. Say which."
            )
        found += matches
    return list(dict.fromkeys(found))


def topped_up(wanted: Sequence[Problem], others: Sequence[Problem], minutes: int, seed: str) -> list[Problem]:
    """`wanted`, and as many `others` as fit: each from the lesson, kind and difficulty asked least so far."""
    chosen, others = list(wanted), sorted(others, key=lambda each: _lot(seed, each))
    while True:
        room = WORKING_SHARE * minutes - working_minutes(chosen)
        fitting = [each for each in others if each not in chosen and each.minutes <= room]
        if not fitting:
            return chosen
        asked = Counter(trait for each in chosen for trait in _traits(each))
        chosen.append(
            min(
                fitting,
                key=lambda each: (
                    asked[each.lesson],
                    _crowds_out(each, fitting, asked, room),
                    asked[each.kind] + asked[each.difficulty],
                ),
            )
        )


def working_minutes(problems: Sequence[Problem]) -> int:
    return sum(each.minutes for each in problems)


def _traits(problem: Problem) -> tuple[object, ...]:
    return problem.lesson, problem.kind, problem.difficulty


def _crowds_out(problem: Problem, fitting: Sequence[Problem], asked: Counter[object], room: float) -> float:
    """By how many minutes it would leave too little for the lessons that have no problem yet."""
    waiting = {each.lesson for each in fitting if not asked[each.lesson]} - {problem.lesson}
    needed = sum(min(each.minutes for each in fitting if each.lesson == lesson) for lesson in waiting)
    return max(problem.minutes + needed - room, 0)


def _lot(seed: str, problem: Problem) -> float:
    return random.Random(f"{seed} {problem.full_name}").random()
