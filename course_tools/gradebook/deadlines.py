"""Due dates, extensions and late penalties, all in nbgrader's own columns."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from nbgrader import api
from sqlalchemy import func, select

from course_tools.errors import CourseError
from course_tools.gradebook import tables
from course_tools.gradebook.nbgrader_internals import (
    GRADES,
    HANDED_IN,
    HANDED_IN_NOTEBOOKS,
    NOTEBOOKS,
    LatePlugin,
)
from course_tools.gradebook.rows import replace, update_each
from course_tools.gradebook.teams import holders, teams_of
from course_tools.model.course import Course, inside
from course_tools.model.dates import show_time
from course_tools.model.standing import Lateness
from course_tools.model.submission import read_submission


def due_date(gradebook: api.Gradebook, homework: str) -> datetime | None:
    due: datetime | None = gradebook.db.scalar(select(api.Assignment.duedate).filter_by(name=homework))
    return due


def set_due_date(gradebook: api.Gradebook, homework: str, due: datetime | None) -> None:
    # nbgrader fails on an extension without a due date, so those wait in our table.
    for student, length in extensions(gradebook, homework).items() if due is None else ():
        set_extension(gradebook, homework, student, length)
    gradebook.update_or_create_assignment(homework, duedate=due)


def extensions(gradebook: api.Gradebook, homework: str) -> dict[str, timedelta]:
    granted = select(HANDED_IN.c["student_id", "extension"]).where(_of(homework))
    waiting = select(*tables.extensions.c["student", "length"]).filter_by(homework=homework)
    rows = [*gradebook.db.execute(granted), *gradebook.db.execute(waiting)]
    return {student: length for student, length in sorted(rows, key=lambda row: row[0]) if length}


def set_extension(gradebook: api.Gradebook, homework: str, student: str, length: timedelta) -> None:
    """nbgrader keeps an extension on the submission. `apply_late_policy` moves it there once there is one."""
    key = {"homework": homework, "student": student}
    replace(gradebook, tables.extensions, key, [{"length": length}] if length else [])
    gradebook.db.execute(
        HANDED_IN.update().where(_of(homework)).filter_by(student_id=student), {"extension": None}
    )


def require_time(course: Course, gradebook: api.Gradebook, homework: str, student: str) -> None:
    """An extension changes nothing for work that has come without a time."""
    holder = holders(gradebook, homework).get(student, student)
    is_handed_in = course.submitted(holder, homework).exists()
    if is_handed_in and not read_submission(course, holder, homework).timestamp:
        raise CourseError(
            f"{student}'s {homework} came without a time, so it has no late penalty here, and an extension "
            "would change nothing. In Canvas, extend it there. For another LMS's times, set "
            "c.Course.timezone and collect again, with Moodle's worksheet as --roster."
        )


def lateness(gradebook: api.Gradebook, homework: str) -> dict[str, Lateness]:
    """Who is late, after extensions."""
    marked = select(tables.deliveries.c.student).filter_by(
        homework=homework, is_current=True, marked_late=True
    )
    late = dict.fromkeys(gradebook.db.scalars(marked), Lateness(None))
    if due := due_date(gradebook, homework):
        granted = extensions(gradebook, homework)
        for team in teams_of(gradebook, homework).values():  # its longest extension holds for all
            longest = max(granted.get(student, timedelta()) for student in team.members)
            granted |= dict.fromkeys(team.members, longest)
        times = select(HANDED_IN.c["student_id", "timestamp"]).where(_of(homework))
        for student, time in gradebook.db.execute(times):
            if time and (by := time - due - granted.get(student, timedelta())) > timedelta():
                late[student] = Lateness(by)
    return late


def describe(gradebook: api.Gradebook, homework: str, zone: str | None) -> list[str]:
    if not (due := due_date(gradebook, homework)):
        return [f"{homework} has no due date."]
    late, granted = len(lateness(gradebook, homework)), extensions(gradebook, homework)
    return [
        f"{homework} is due at {show_time(due, zone)}.{f' Late so far: {late}.' if late else ''}",
        *(f"  {student} has until {show_time(due + length, zone)}" for student, length in granted.items()),
    ]


def apply_late_policy(course: Course, gradebook: api.Gradebook, homework: str) -> None:
    """Work out every penalty afresh, as a mark, a due date, an extension or the policy may have changed."""
    db = gradebook.db
    if due_date(gradebook, homework):
        waiting = select(*tables.extensions.c["student", "length"]).filter_by(homework=homework)
        for student, length in db.execute(waiting).all():
            grant = HANDED_IN.update().where(_of(homework)).filter_by(student_id=student)
            if db.execute(grant, {"extension": length}).rowcount:
                db.execute(tables.extensions.delete().filter_by(homework=homework, student=student))
    late = {student: each.by for student, each in lateness(gradebook, homework).items() if each.by}
    policy = _configured_policy(course, gradebook, homework) if late else None
    given = func.coalesce(GRADES.c.manual_score, GRADES.c.auto_score)
    points = given + func.coalesce(GRADES.c.extra_credit, 0)
    earned = select(func.coalesce(func.sum(points), 0.0)).where(
        GRADES.c.notebook_id == HANDED_IN_NOTEBOOKS.c.id
    )
    columns = (
        HANDED_IN.c.student_id,
        NOTEBOOKS.c.name,
        *HANDED_IN_NOTEBOOKS.c["id", "late_submission_penalty"],
    )
    notebooks = (
        select(*columns, earned.scalar_subquery())
        .join_from(HANDED_IN, HANDED_IN_NOTEBOOKS)
        .join_from(HANDED_IN_NOTEBOOKS, NOTEBOOKS)
    )
    changes = []
    for student, notebook, row, before, score in db.execute(notebooks.where(_of(homework))).all():
        penalty = policy(student, notebook, score, late[student]) if policy and student in late else None
        if penalty != before:
            changes.append(({"id": row}, {"late_submission_penalty": penalty}))
    update_each(gradebook, HANDED_IN_NOTEBOOKS, changes)
    db.commit()


def _of(homework: str) -> Any:
    return HANDED_IN.c.assignment_id == select(api.Assignment.id).filter_by(name=homework).scalar_subquery()


def _configured_policy(
    course: Course, gradebook: api.Gradebook, homework: str
) -> Callable[[str, str, float, timedelta], float | None]:
    from course_tools.late import LatePolicy

    try:
        with inside(course.root):  # nbgrader finds a plugin in the course folder
            plugin = LatePlugin(course.config, gradebook, homework)
    except Exception as error:
        raise CourseError(f"The late policy in nbgrader_config.py does not load: {error}") from error
    settings = set(course.config.get("LatePolicy", {}))
    if unknown := settings - set(LatePolicy.class_trait_names(config=True)):
        raise CourseError(
            f"c.LatePolicy.{min(unknown)} is not a setting. "
            "Use percent_per_day, grace_minutes or zero_after_days."
        )
    if settings and plugin.is_default:
        raise CourseError(
            'c.LatePolicy needs c.AssignLatePenalties.plugin_class = "course_tools.late.LatePolicy".'
        )

    def policy(student: str, notebook: str, score: float, late: timedelta) -> float | None:
        try:
            return plugin.penalty(student, notebook, score, late.total_seconds())
        except Exception as error:
            raise CourseError(f"The late policy fails on {student}: {error!r}. Mend its plugin.") from error

    return policy
