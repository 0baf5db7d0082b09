"""The table that ends a term: one row for each student, with a weighted average of all homework."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta

from course_tools.errors import CourseError
from course_tools.gradebook import adjustments, deadlines
from course_tools.gradebook.access import Gradebook
from course_tools.gradebook.registration import registered
from course_tools.gradebook.students import Students
from course_tools.model.course import Course
from course_tools.model.dates import now
from course_tools.model.plan import PLAN_FILE
from course_tools.model.standing import ClassStanding, Standing
from course_tools.model.text import as_number, listed
from course_tools.reports.export import as_csv, as_text

LEFT_OUT = ("excused", "not due")


@dataclass
class TermRow:
    name: str = ""
    email: str = ""
    results: dict[str, float | str] = field(default_factory=dict)  # a percentage, or why there is none
    missing: list[str] = field(default_factory=list)


def term_weights(course: Course, gradebook: Gradebook) -> dict[str, float]:
    """The homework that counts. A draft does not: one that is neither listed nor handed in."""
    plan, present = course.plan, course.homework_names()
    if unknown := {*plan.weights, *plan.homework} - set(present):
        raise CourseError(f"{PLAN_FILE} names {min(unknown)}, which is no homework here.")
    listed_names = {*(plan.homework or present), *plan.weights}
    names = [
        name
        for name in present
        if name in listed_names or registered(gradebook, name) or course.submitters(name)
    ]
    if plan.weights and (unweighted := [name for name in names if name not in plan.weights]):
        raise CourseError(f"{PLAN_FILE} gives {unweighted[0]} no weight. Give it one, or 0 to leave it out.")
    weights = {name: weight for name in names if (weight := plan.weights.get(name, 1))}
    if plan.drop_lowest >= len(weights):
        raise CourseError(
            f"{PLAN_FILE}: {len(weights)} homework count, so drop_lowest = {plan.drop_lowest} leaves none."
        )
    return weights


def term_csv(
    course: Course, gradebook: Gradebook, weights: dict[str, float], graded: dict[str, ClassStanding]
) -> tuple[str, list[str]]:
    """The table, and notes for the instructor."""
    rows = {student: TermRow(each.name) for student, each in Students(course, gradebook).known.items()}
    rows = {student: rows[student] for student in sorted(rows.keys() - course.excluded_students)}
    for homework in weights:
        _enter(course, gradebook, homework, graded.get(homework), rows)
    table = [["student", "name", "email", "total", *map(as_text, weights), "dropped", "missing", "waits_for"]]
    waits: Counter[str] = Counter()
    for student, row in rows.items():
        waiting = [
            f"{name}: {why}"
            for name, why in row.results.items()
            if isinstance(why, str) and why not in LEFT_OUT
        ]
        waits.update(waiting)
        total, dropped = (None, []) if waiting else _average(row, weights, course.plan.drop_lowest)
        shown = [
            each if isinstance(each, str) else as_number(round(each, 2)) for each in row.results.values()
        ]
        table.append(
            [
                *map(as_text, (student, row.name, row.email)),
                as_number(total and round(total, 2)),
                *shown,
                *(as_text("; ".join(items)) for items in (dropped, row.missing, waiting)),
            ]
        )
    early = [name for name in weights if any(row.results[name] == "not due" for row in rows.values())]
    return as_csv(table), [
        f"{sum(bool(row[3]) for row in table[1:])} of {len(rows)} students have a total, in percent.",
        *listed("Totals stay empty for:", [f"{why} ({count})" for why, count in sorted(waits.items())]),
        *listed("Not due from everyone yet, so these totals can still change:", early),
    ]


def _enter(
    course: Course,
    gradebook: Gradebook,
    homework: str,
    standing: ClassStanding | None,
    rows: dict[str, TermRow],
) -> None:
    due, granted = deadlines.due_date(gradebook, homework), deadlines.extensions(gradebook, homework)
    excused = adjustments.excused(gradebook, homework)
    standings = {each.student: each for each in standing.students} if standing else {}
    handed_in = set(course.submitters(homework))
    is_begun = bool(handed_in) or any(each.has_scores for each in standings.values())
    if standing and not standing.max_score:
        raise CourseError(f"{homework} has no points. Give it the weight 0 in {PLAN_FILE}.")
    for student, row in rows.items():
        each = standings.get(student) or Standing(student)
        row.email = row.email or each.email
        is_due = due and due + granted.get(student, timedelta()) < now()
        result: float | str
        if student in excused:
            result = "excused"
        elif standing and each.score is not None:
            result = 100 * each.score / standing.max_score
        elif each.status != "missing":
            result = each.status
        elif not (standing and is_begun):  # its download may not have been collected, so no one gets 0
            result = "not graded" if is_due or student in handed_in else "not due"
        elif is_due:
            result = 0.0
            row.missing.append(homework)
        else:
            result = "not due" if due else "missing with no due date"
        row.results[homework] = result


def _average(row: TermRow, weights: dict[str, float], drop: int) -> tuple[float | None, list[str]]:
    """The total and what was dropped. One score always stays."""
    scores = {name: score for name, score in row.results.items() if not isinstance(score, str)}
    if not scores:
        return None, []
    ranked = sorted(scores, key=lambda name: (scores[name], -weights[name]))
    drop = min(drop, len(ranked) - 1)
    kept = ranked[drop:]
    total = sum(scores[name] * weights[name] for name in kept) / sum(weights[name] for name in kept)
    return total, ranked[:drop]
