"""The commands for running a term: the roster, due dates, and exceptions for single students."""

from pathlib import Path
from typing import Annotated

import typer

from course_tools.cli.arguments import AnyHomework, OneHomework, find_homework, this_course
from course_tools.errors import CourseError
from course_tools.model.people import CANVAS
from course_tools.model.text import printable

app = typer.Typer()


@app.command(epilog="Example: course roster students.csv")
def roster(
    file: Annotated[Path, typer.Argument(help="An LMS's gradebook or worksheet, or a plain CSV.")],
) -> None:
    """Enter the students of a roster, so that grading shows who is missing."""
    from course_tools.gradebook.access import open_gradebook
    from course_tools.lms.enrolment import enrol
    from course_tools.lms.roster import read_roster

    course, listing = this_course(), read_roster(file)
    with open_gradebook(course) as gradebook:
        lines, is_complete = enrol(course, gradebook, listing)
    print(printable(lines))
    if not is_complete:
        raise typer.Exit(1)


@app.command(epilog='Example: course due hw02_knn "2027-03-01 23:59:59 Europe/Copenhagen"')
def due(
    homework: AnyHomework = None,
    time: Annotated[
        list[str] | None, typer.Argument(help="Date, time and zone, or `none` to clear it.")
    ] = None,
) -> None:
    """Set a due date, or list the due dates and extensions."""
    from course_tools.gradebook import deadlines
    from course_tools.gradebook.access import open_gradebook
    from course_tools.model.dates import parse_deadline

    course = this_course()
    names, zone, text = course.chosen_homework(homework), course.zone, " ".join(time or [])
    moment = parse_deadline(text, zone) if text not in ("", "none") else None
    with open_gradebook(course) as gradebook:
        for name in names:
            if text:
                deadlines.set_due_date(gradebook, name, moment)
                deadlines.apply_late_policy(course, gradebook, name)
            print(printable(deadlines.describe(gradebook, name, zone)))


@app.command(epilog="Example: course extend hw02_knn s0042 --days 2")
def extend(
    homework: OneHomework,
    student: Annotated[str, typer.Argument(help="The student's id, email address or name.")],
    days: Annotated[
        float | None, typer.Option(min=0, max=1000, metavar="N", help="Past the due date. 0 revokes.")
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="TIME", help="The student's own due date.")] = None,
) -> None:
    """Give one student more time, before or after they hand in. It replaces any earlier extension."""
    from course_tools.gradebook import deadlines
    from course_tools.gradebook.access import open_gradebook
    from course_tools.gradebook.students import Students
    from course_tools.model.dates import days_later, parse_deadline, show_time

    course, name = find_homework(homework)
    zone = course.zone
    if (days is None) == (until is None):
        raise CourseError('Give either --days 2 or --until "2027-03-03 23:59:59 Europe/Copenhagen".')
    with open_gradebook(course) as gradebook:
        if not (usual := deadlines.due_date(gradebook, name)):
            raise CourseError(f"{name} has no due date to extend. Set one with `course due {name} TIME`.")
        students = Students(course, gradebook)
        student = students.find(student)
        if until is None:
            own = days_later(usual, days or 0, zone)
        elif (own := parse_deadline(until, zone)) < usual:
            raise CourseError(f"That is before the due date, {show_time(usual, zone)}. Give a later time.")
        if own != usual:
            deadlines.require_time(course, gradebook, name, student)
        deadlines.set_extension(gradebook, name, student, own - usual)
        deadlines.apply_late_policy(course, gradebook, name)
    print(f"{name} is due from {student} at {show_time(own, zone)}.")
    if own != usual and students.known[student].values(CANVAS):
        print("Canvas's downloads have no times. If Canvas applies a late policy, extend it there too.")


@app.command(epilog='Example: course adjust hw02_knn s0042 --score 80 --reason "Marked from your PDF."')
def adjust(
    homework: OneHomework,
    student: Annotated[str | None, typer.Argument(help="The student's id, email address or name.")] = None,
    score: Annotated[float | None, typer.Option(metavar="POINTS", help="The score that counts.")] = None,
    exercise: Annotated[str, typer.Option(metavar="NAME", help="Of this, not of the whole homework.")] = "",
    excuse: Annotated[bool, typer.Option("--excuse", help="Leave the homework out of the total.")] = False,
    clear: Annotated[bool, typer.Option("--clear", help="Take back a score or an excuse.")] = False,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why. The student reads it.")] = "",
) -> None:
    """Set a score by hand, or excuse a student. With none of the options, show the log."""
    from course_tools.class_grading import settle
    from course_tools.gradebook import adjustments
    from course_tools.gradebook.access import open_gradebook
    from course_tools.gradebook.registration import registered
    from course_tools.gradebook.students import Students
    from course_tools.reports.summary import adjusted_lines

    course, name = find_homework(homework)
    actions, reason = (score is not None) + excuse + clear, " ".join(reason.split())
    if (actions or reason or exercise) and not (actions == 1 and student and reason):
        raise CourseError("Name a student, give one of --score, --excuse and --clear, and give a --reason.")
    if excuse and exercise:
        raise CourseError("Only a whole homework can be excused. Give the exercise a --score.")
    with open_gradebook(course) as gradebook:
        who = Students(course, gradebook).find(student) if student else ""
        if not actions:
            print(printable(adjustments.describe(gradebook, name, who, course.zone)))
            return
        if who in course.excluded_students:
            raise CourseError(f"{who} is in CourseDirectory.student_id_exclude, and so gets no grades.")
        if excuse:
            adjustments.excuse(gradebook, name, who, reason)
        elif score is not None:
            adjustments.set_score(gradebook, settle(course, gradebook, name), who, exercise, score, reason)
        elif exercise:
            adjustments.clear_part(gradebook, settle(course, gradebook, name), who, exercise, reason)
        else:
            adjustments.clear_whole(gradebook, name, who, reason)
        if registered(gradebook, name):
            print(printable(adjusted_lines(settle(course, gradebook, name), who)))
        else:
            print(printable(adjustments.describe(gradebook, name, who, course.zone)))
