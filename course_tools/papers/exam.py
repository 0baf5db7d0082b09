"""`course exam`: versions that ask the same problems with other numbers."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from course_tools.authoring.problem import Problem
from course_tools.authoring.problem_bank import Pool, problem_files, varied
from course_tools.authoring.problem_proof import require_sound, sound_variants
from course_tools.errors import CourseError
from course_tools.model.course import Course
from course_tools.papers.folder import PapersFolder
from course_tools.papers.printing import Paper, PosedProblem
from course_tools.papers.selection import WORKING_SHARE, problems_named, topped_up, working_minutes

USUAL_MINUTES = 60


@dataclass(frozen=True)
class Request:
    title: str
    versions: int
    minutes: int | None
    wanted: Sequence[str]
    unwanted: Sequence[str]
    seed: str | None
    is_mock: bool


def write_exam(
    course: Course, problems: Sequence[Problem], request: Request, place: Path, replace: bool
) -> Iterator[str]:
    """Yields the lines to show."""
    folder = PapersFolder(course, place, "exam", request.seed)
    pool = Pool.DRILLS if request.is_mock else _pool(course, problems[-1].lesson)
    # With one seed for the term, a mock or a later exam must still choose and draw otherwise.
    seed = f"{folder.seed} {problems[-1].lesson} {request.title}{' mock' * request.is_mock}"
    chosen, minutes = _chosen(problems, request, seed)
    require_sound(course, chosen)
    rows = [_versions_of(problem, request.versions, pool, seed) for problem in chosen]
    files: dict[str, bytes] = {}
    for version, questions in enumerate(zip(*rows), 1):
        paper = Paper(course.plan, request.title, questions, version, minutes)
        files |= {f"{version}.html": paper.page(), f"{version}-key.html": paper.page(is_key=True)}
    paths = folder.write(files, replace)
    yield from listing(chosen)
    work = working_minutes(chosen)
    yield f"{paper.points} points, and about {work} minutes of work in {minutes}. The seed is {folder.seed}."
    lessons = dict.fromkeys(each.lesson for each in problems)
    if missed := [lesson for lesson in lessons if all(each.lesson != lesson for each in chosen)]:
        yield f"No problem comes from: {', '.join(missed)}."
    yield from map(str, paths)


def listing(problems: Sequence[Problem]) -> Iterator[str]:
    width = max(len(each.full_name) for each in problems)
    yield f"{'Problem':{width}}  Kind         Points  Minutes  Title"
    for each in problems:
        yield f"{each.full_name:{width}}  {each.kind:11}  {each.points:6}  {each.minutes:7}  {each.title}"


def _chosen(problems: Sequence[Problem], request: Request, seed: str) -> tuple[list[Problem], int]:
    """The problems in the order of teaching, and the time allowed."""
    unwanted = problems_named(problems, request.unwanted)
    chosen = [each for each in problems_named(problems, request.wanted) if each not in unwanted]
    if request.wanted and not request.minutes:
        minutes = 5 * math.ceil(working_minutes(chosen) / WORKING_SHARE / 5)
    else:
        minutes = request.minutes or USUAL_MINUTES
        if (work := working_minutes(chosen)) > minutes:
            raise CourseError(f"Those problems take about {work} minutes, and --minutes allows {minutes}.")
        chosen = topped_up(chosen, [each for each in problems if each not in unwanted], minutes, seed)
    if not chosen:
        raise CourseError("No problem is left to ask. Allow more --minutes, or leave fewer out.")
    return sorted(chosen, key=problems.index), minutes


def _pool(course: Course, last_lesson: str) -> Pool:
    """An exam is a final if no later lesson has problems."""
    lessons = course.plan.lessons
    later = lessons[lessons.index(last_lesson) + 1 :]
    return Pool.EXAMS if any(problem_files(course.root, each) for each in later) else Pool.FINALS


def _versions_of(problem: Problem, count: int, pool: Pool, seed: str) -> list[PosedProblem]:
    """Copying should not pay, so answers differ where they can. A further version changes no earlier one."""
    drawn = varied(sound_variants(problem, pool, seed), lambda each: PosedProblem(problem, each).answer)
    taken = [PosedProblem(problem, each) for each in islice(drawn, count)]
    if len(taken) < count:
        raise CourseError(
            f"{problem.full_name} has only {len(taken)} variants for exams. "
            f"Ask for fewer --versions, or add --without {problem.full_name}."
        )
    return taken
