"""`course quiz`: a lesson's recitation sheet with its key, and question banks for Moodle and Canvas."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from course_tools.authoring.problem_bank import Pool
from course_tools.authoring.problem_proof import require_sound, sound_variants
from course_tools.authoring.sections import lesson_sections
from course_tools.errors import CourseError
from course_tools.model.course import Course
from course_tools.papers.banks import Bank, canvas_zip, moodle_xml
from course_tools.papers.folder import PapersFolder
from course_tools.papers.printing import Paper, PosedProblem
from course_tools.papers.selection import problems_between, working_minutes


def write_quiz(
    course: Course, lesson: str, place: Path, count: int, seed: str | None, replace: bool
) -> Iterator[str]:
    """Yields the lines to show. The sheet's variants are not in the banks, as its key is shown in class."""
    problems = problems_between(course, lesson, lesson)
    lesson = problems[0].lesson
    folder = PapersFolder(course, place, f"quiz-{lesson}", seed)
    require_sound(course, problems)
    drawn = {
        each: list(islice(sound_variants(each, Pool.QUIZZES, folder.seed), count + 1)) for each in problems
    }
    if short := [each.name for each in problems if len(drawn[each]) < 2]:
        raise CourseError(f"{short[0]} has too few variants for a quiz. Let it draw from more numbers.")
    title = _title(course, lesson)
    sheet = Paper(course.plan, title, [PosedProblem(each, drawn[each][0]) for each in problems])
    bank = Bank(lesson, title, {each: drawn[each][1:] for each in problems})
    files = {
        "sheet.html": sheet.page(),
        "key.html": sheet.page(is_key=True),
        "moodle.xml": moodle_xml(bank),
        "canvas.zip": canvas_zip(bank),
    }
    paths = folder.write(files, replace)
    yield f"{sheet.points} points, and about {working_minutes(problems)} minutes. The seed is {folder.seed}."
    for problem, variants in bank.groups.items():
        if len(variants) < count:
            yield f"{problem.name} has only {len(variants)} variants for the banks."
    yield from map(str, paths)


def _title(course: Course, lesson: str) -> str:
    headings = (each.partition(": ") for each in lesson_sections(course))
    return next((heading for name, _, heading in headings if name == lesson), lesson)
