"""The drills that students get: a few variants of each problem, as data with no generator."""

import json
from collections.abc import Mapping, Sequence
from html import escape
from itertools import islice
from pathlib import Path
from typing import Any

from course_tools.authoring.problem import Problem, Variant
from course_tools.authoring.problem_bank import PROBLEMS_FOLDER, Pool, load_problems, problem_files, varied
from course_tools.authoring.problem_proof import require_sound, sound_variants
from course_tools.errors import CourseError
from course_tools.files import digest_of, write_atomically
from course_tools.model.course import Course
from course_tools.publishing.contents import portable

DRILLS = "course_check/drills/{}.json"
VARIANTS = 6


def lessons_with_drills(root: Path) -> list[str]:
    """Those with problems, and those whose drills have outlived theirs."""
    paths = [*root.glob(f"{PROBLEMS_FOLDER}/[!._]*/"), *root.glob(DRILLS.format("[!.]*"))]
    return sorted({path.name.removesuffix(".json") for path in paths})


def release_drills(course: Course, lesson: str, check: bool = False) -> int:
    """Prove the lesson's problems and write its drills, or with `check` only compare. Counts the problems.

    Pixels and MathML vary with the libraries' versions, so a file that asks the same questions is kept.
    """
    path, problems = course.root / DRILLS.format(lesson), load_problems(course.root, lesson)
    require_sound(course, problems)
    drawn = {each: drilled(each) for each in problems}
    asked = [[each.question, each.responses, each.solution] for some in drawn.values() for each in some]
    questions = digest_of({"": json.dumps(asked).encode()})
    stored = _current_drills(course.root, lesson)
    if (stored.get("questions") == questions) if problems else not path.exists():
        return len(problems)
    if check:
        raise _out_of_date(lesson)
    if problems:
        content = {"questions": questions, "problems": [_problem(*each) for each in drawn.items()]}
        sealed = {"seal": _seal(course.root, lesson, content)} | content
        write_atomically(path, f"{json.dumps(sealed, ensure_ascii=False, separators=(',', ':'))}\n".encode())
    else:
        path.unlink()
    return len(problems)


def drilled(problem: Problem) -> list[Variant]:
    """Their answers differ, or a student would learn that some option is never right."""
    drawn = varied(sound_variants(problem, Pool.DRILLS), lambda each: each.shown(each.answer))
    return list(islice(drawn, VARIANTS))


def require_current_drills(root: Path, lesson: str) -> None:
    """Quick enough for every handout, as it draws nothing."""
    has_any = problem_files(root, lesson) or (root / DRILLS.format(lesson)).exists()
    if has_any and not _current_drills(root, lesson):
        raise _out_of_date(lesson)


def _out_of_date(lesson: str) -> CourseError:
    return CourseError(f"{DRILLS.format(lesson)} is out of date or was changed. Run `course sync {lesson}`.")


def _current_drills(root: Path, lesson: str) -> dict[str, Any]:
    """The stored drills, if they were made from the problems' files as these are now."""
    try:
        stored = dict(json.loads((root / DRILLS.format(lesson)).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}
    return stored if stored.pop("seal", None) == _seal(root, lesson, stored) else {}


def _seal(root: Path, lesson: str, content: Mapping[str, Any]) -> str:
    sources = {path.name: portable(path.name, path.read_bytes()) for path in problem_files(root, lesson)}
    return digest_of(sources | {"": json.dumps(content).encode()})


def _problem(problem: Problem, drawn: Sequence[Variant]) -> dict[str, Any]:
    return {
        "title": escape(problem.title),
        "review": escape(problem.review.partition(":")[2].strip()),
        "variants": list(map(as_drill, drawn)),
    }


def as_drill(variant: Variant) -> dict[str, Any]:
    """What course_check/drills/widget.js reads."""
    # A handout that only copies its drills need not load Matplotlib.
    from course_tools.authoring.problem_figures import picture_of
    from course_tools.reports.cell_html import text_html

    drill: dict[str, Any] = {"question": text_html(variant.question), "solution": text_html(variant.solution)}
    if variant.figure:
        drill["figure"] = picture_of(variant.figure).tag()
    marked = [(text, margin, hint and text_html(hint)) for text, margin, hint in variant.responses]
    if variant.is_choice:
        return drill | {"options": [[text_html(text), hint] for text, _, hint in marked]}
    return drill | {"numbers": [[float(text), margin, hint] for text, margin, hint in marked]}
