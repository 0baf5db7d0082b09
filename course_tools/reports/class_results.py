"""The numbers of the class report."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from course_tools.authoring.exercise import Exercise
from course_tools.authoring.running import load_exercises
from course_tools.files import notebooks_in
from course_tools.model.course import Course
from course_tools.model.homework import CellKey, scored_parts
from course_tools.model.labels import label_of
from course_tools.model.rubric import Item
from course_tools.model.sources import stored_cells
from course_tools.model.standing import ClassStanding, Mark, Standing

BINS = 10
LOW_SHARE = 0.5


@dataclass
class PartResult:
    """How the class did on one exercise: its visible and hidden tests together, or one other graded cell."""

    name: str
    exercise: Exercise | None
    cells: list[CellKey]
    points: float
    scores: list[float] = field(default_factory=list)
    unmarked: int = 0
    unattempted: int = 0
    failing: set[str] = field(default_factory=set)
    mistakes: Counter[str] = field(default_factory=Counter)

    @property
    def passed(self) -> int:
        return len(self.scores) - len(self.failing)


class CommonMistake(NamedTuple):
    students: int
    exercise: str
    hint: str
    review: str


class MissedItem(NamedTuple):
    students: int
    marked: int
    question: str
    item: Item


def part_results(course: Course, standing: ClassStanding) -> list[PartResult]:
    """In the homework's order."""
    folder = course.source(standing.homework)
    exercises = {exercise.name: exercise for exercise in load_exercises(folder, course.plan.seed)}
    order = [
        f"{path.stem}/{label_of(cell).name}" for path in notebooks_in(folder) for cell in stored_cells(path)
    ]
    results = []
    for name, cells in scored_parts(standing.points).items():
        short = name.rpartition("/")[2]
        place = next((at for at, cell in enumerate(order) if cell == f"{cells[0][0]}/{short}"), len(order))
        result = PartResult(name, exercises.get(short), cells, sum(standing.points[cell] for cell in cells))
        for student in (each for each in standing.students if each.marks):
            _count(result, student)
        results.append((place, result))
    return [result for _, result in sorted(results, key=lambda pair: pair[0]) if result.points]


def _count(result: PartResult, student: Standing) -> None:
    if (score := student.score_in(result.cells)) is None:
        result.unmarked += 1
        return
    result.scores.append(score)
    if score < result.points - 1e-9:
        marks = [student.marks[cell] for cell in result.cells]
        result.failing.add(student.student)
        result.unattempted += any(mark.cause == "unattempted" for mark in marks)
        result.mistakes.update([mark.mistake for mark in marks if mark.mistake][:1])


def common_mistakes(results: list[PartResult]) -> list[CommonMistake]:
    mistakes = [
        CommonMistake(count, each.name, hint, each.exercise.review)
        for each in results
        if each.exercise
        for function, hint in each.exercise.mistakes
        if (count := each.mistakes[function.__name__])
    ]
    return sorted(mistakes, key=lambda mistake: -mistake.students)


def sections_to_review(results: list[PartResult]) -> list[tuple[str, int, list[str]]]:
    """Each lesson section, with how many students lost points on it and in which exercises."""
    taught: dict[str, list[PartResult]] = defaultdict(list)
    for each in results:
        if each.exercise and each.failing:
            taught[each.exercise.review].append(each)
    sections = [
        (review, len(set().union(*(each.failing for each in group))), [each.name for each in group])
        for review, group in taught.items()
    ]
    return sorted(sections, key=lambda section: -section[1])


def missed_items(standing: ClassStanding) -> list[MissedItem]:
    """The most often missed first."""
    missed = []
    for cell, rubric in standing.rubrics.items():
        ticked = [ticks for each in standing.students if (ticks := each.marks.get(cell, Mark()).ticks)]
        for item in rubric.items:
            if count := sum(not ticks[item.name] for ticks in ticked):
                missed.append(MissedItem(count, len(ticked), cell[1], item))
    return sorted(missed, key=lambda each: -each.students / each.marked)


def marker_means(standing: ClassStanding) -> list[tuple[str, str, int, float, float]]:
    """The question, the marker, their count and mean, and the maximum. Questions differ too much to mix."""
    given = defaultdict(list)
    for each in standing.students:
        for cell, mark in each.marks.items():
            if mark.manual is not None and not mark.cause and not mark.is_questioned:
                given[cell, mark.marking.marker if mark.marking else ""].append(mark.manual)
    return [
        (cell[1], marker or "in Formgrader", len(scores), sum(scores) / len(scores), standing.points[cell])
        for (cell, marker), scores in sorted(given.items())
    ]


def comparable_points(standing: ClassStanding) -> tuple[dict[str, float], float]:
    """Points on the cells that are scored for most, of those who have them all, and those cells' worth."""
    ran = [each for each in standing.students if each.has_scores and each.status != "excused"]
    scored = Counter(
        cell
        for each in ran
        for cell in standing.points
        if each.score_in([cell]) is not None or each.set_score is not None  # which waits for no mark
    )
    cells = [cell for cell in standing.points if 2 * scored[cell] > len(ran)]
    points = {each.student: score for each in ran if (score := each.score_in(cells)) is not None}
    if len(cells) == len(standing.points):
        points |= {each.student: each.set_score for each in standing.students if each.set_score is not None}
    return points, sum(standing.points[cell] for cell in cells)


def histogram(points: list[float], most: float) -> list[int]:
    """Counts by tenths of `most`. The last includes full marks."""
    bins = Counter(max(0, min(BINS - 1, int(BINS * each / most + 1e-9))) for each in points)
    return [bins[number] for number in range(BINS)]


def who_needs_attention(standing: ClassStanding) -> dict[str, list[tuple[str, str]]]:
    """Students, each with a remark, by the reason."""

    def with_status(status: str) -> list[tuple[str, str]]:
        return [(each.student, each.reason) for each in standing.students if each.status == status]

    low = []
    for each in standing.students:  # by what is scored of their own work
        most = sum(standing.points[cell] for cell, mark in each.marks.items() if mark.score is not None)
        if each.points_so_far < LOW_SHARE * most and each.set_score is None and each.status != "excused":
            low.append((each.points_so_far, each.student, most))
    referred = [
        (each.student, f"{name}: {mark.marking.flag} {mark.marking.dispute}")
        for each in standing.students
        for (_, name), mark in each.marks.items()
        if mark.marking and mark.is_referred
    ]
    groups = {
        "To review": with_status("needs_review"),
        "Flagged, or markers disagree": referred,
        "Unreadable: ask for another copy": with_status("unreadable"),
        "Under half of the points": [
            (student, f"{value:.4g} of {most:g}") for value, student, most in sorted(low)
        ],
        "Nothing handed in": with_status("missing"),
        "Late": [
            (each.student, f"{each.late}" + (f", penalty {each.penalty:.4g}" if each.penalty else ""))
            for each in standing.students
            if each.late
        ],
    }
    return {reason: students for reason, students in groups.items() if students}
