"""course.toml: what this course is called, where its handout lives, and what it teaches in which order."""

import difflib
import math
import tomllib
from dataclasses import dataclass, field, fields
from pathlib import Path

from course_tools.errors import CourseError

PLAN_FILE = "course.toml"
Seed = int | str | None


@dataclass(frozen=True)
class Plan:
    title: str = ""
    term: str = ""
    instructor: str = ""
    handout_url: str = ""
    lessons: list[str] = field(default_factory=list)
    homework: list[str] = field(default_factory=list)
    weights: dict[str, float] = field(default_factory=dict)  # of each homework in the term's total
    drop_lowest: int = 0
    seed: Seed = None  # of the numbers in homework, quizzes and exams


def read_plan(root: Path) -> Plan:
    """A plain nbgrader course has no course.toml, and so lists nothing."""
    if not (root / PLAN_FILE).is_file():
        return Plan()
    try:
        settings = tomllib.loads((root / PLAN_FILE).read_text("utf-8-sig"))
    except ValueError as error:
        raise CourseError(f"{PLAN_FILE} is not TOML in UTF-8: {error}") from None
    names = [each.name for each in fields(Plan)]
    for name, value in settings.items():
        if name not in names:
            meant = difflib.get_close_matches(name.lower(), names) or names
            raise CourseError(f"{PLAN_FILE}: {name} is not a setting. Did you mean {' or '.join(meant)}?")
        if name == "weights":
            if not isinstance(value, dict) or not all(map(_is_amount, value.values())):
                raise CourseError(f"{PLAN_FILE}: write weights as {{ hw1 = 1, hw2 = 2.5 }}, none below 0.")
        elif name == "drop_lowest":
            if not _is_amount(value) or not isinstance(value, int):
                raise CourseError(f"{PLAN_FILE}: drop_lowest must be a whole number, such as 0 or 1.")
        elif name == "seed":
            if type(value) not in (int, str):
                raise CourseError(f"{PLAN_FILE}: seed must be a whole number, or a few words in quotes.")
        elif isinstance(getattr(Plan(), name), str):
            if not isinstance(value, str):
                raise CourseError(f"{PLAN_FILE}: put the value of {name} in quotes.")
        elif not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            raise CourseError(f'{PLAN_FILE}: {name} must be a list of names, such as ["first", "second"].')
    # Also as a lesson and as a homework, since the handout knows what is out by its name.
    listed = [*settings.get("lessons", []), *settings.get("homework", [])]
    if twice := [name for name in listed if listed.count(name) > 1]:
        raise CourseError(f"{PLAN_FILE} lists {twice[0]} twice. Each lesson and homework needs its own name.")
    if settings.get("seed") == "":
        del settings["seed"]
    return Plan(**settings)


def _is_amount(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value < math.inf
