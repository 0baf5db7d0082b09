"""Entering a roster's students, and saying what came of matching them."""

from contextlib import suppress
from pathlib import Path

from course_tools.errors import CourseError
from course_tools.gradebook import adjustments, deliveries
from course_tools.gradebook.access import Gradebook
from course_tools.gradebook.adjustments import EXCUSE
from course_tools.gradebook.identity import Identified, StudentMatcher
from course_tools.lms import canvas
from course_tools.lms.roster import Roster
from course_tools.lms.spreadsheet import cell
from course_tools.lms.teams import misfiled
from course_tools.model.course import Course
from course_tools.model.people import CANVAS, MOODLE, Person
from course_tools.model.text import listed


def enrol(
    course: Course, gradebook: Gradebook, roster: Roster, homework: str | None = None
) -> tuple[list[str], bool]:
    """The summary's lines, and whether all were entered. Nobody is removed: a roster may list one section."""
    matcher = StudentMatcher(course, gradebook)
    teams = set()
    for name in [homework] if homework else course.homework_names():
        for student in misfiled(gradebook, name, roster):  # its number is a team's, not a participant's
            matcher.forget_participant(student, name)
            teams.add(student)
    identified = matcher.identify(roster.people, homework)
    matcher.note_listed(identified.students.values())
    excuses = remember_excuses(gradebook, roster, identified, canvas_columns(course, roster))
    absent = sorted(matcher.known.keys() - set(identified.students.values()) - teams)
    count = len(set(roster.people))
    return [
        f"{roster.sheet.path.name} lists {count} student{'s' * (count > 1)} ({len(identified.new)} new).",
        *identity_notes(identified),
        *excuses,
        *listed("In the gradebook, but not matched to this roster:", absent),
    ], not identified.doubts


def canvas_columns(course: Course, roster: Roster) -> dict[str, int]:
    columns = {}
    for homework in course.homework_names() if roster.kind == CANVAS else ():
        with suppress(CourseError):
            columns[homework] = roster.sheet.assignment(roster.sheet.titles(canvas.ASSIGNMENT), homework)
    return columns


def remember_excuses(
    gradebook: Gradebook, roster: Roster, identified: Identified, columns: dict[str, int]
) -> list[str]:
    """Each `EX` is entered once, so that an old file cannot bring back an excuse that was taken back."""
    entered = []
    for homework, column in columns.items():
        seen = {each.student for each in adjustments.log(gradebook, homework) if each.action == EXCUSE}
        for person, row in roster.rows:
            student = identified.students.get(person)
            if student and student not in seen and cell(row, column).upper() == "EX":
                adjustments.excuse(gradebook, homework, student, "As entered in Canvas.")
                entered.append(f"{student}: {homework}")
    return listed("Excused in Canvas, and from now on here:", entered)


def identity_notes(identified: Identified) -> list[str]:
    doubts = [f"{person}: {reason}" for person, reason in identified.doubts.items()]
    lines = [
        *listed("Not identified, so passed over. Mend the file and run this again:", doubts),
        *listed("Refiled, marks included, now that it is known whose work it is:", identified.moved),
        *listed(
            "Namesakes, kept apart as new students until Moodle's worksheet (--roster) says who is who:",
            identified.namesakes,
        ),
    ]
    if identified.by_name:
        is_moodle = any(person.key(MOODLE) for person in identified.students)
        check = " Moodle's worksheet checks that by email address." * is_moodle
        lines.append(f"Matched by a name that no one else has: {len(identified.by_name)}.{check}")
    return lines


def require_own_worksheet(gradebook: Gradebook, homework: str, people: list[Person], path: Path) -> None:
    """Moodle's participant ids belong to one assignment, so they show a file that is another's."""
    participants = {person.key(MOODLE) for person in people} - {""}
    if not participants:
        return
    delivered = deliveries.participants(gradebook)
    others = {name for name in delivered if delivered[name] & participants}
    if homework not in others and (homework in delivered or others):
        raise CourseError(
            f"{path.name} is the worksheet of {min(others, default='another assignment')}. "
            f"Download the one of {homework}."
        )
