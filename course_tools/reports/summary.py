"""What `course grade` prints at the end: the counts, then what needs a person."""

import os

from course_tools.model.course import Course
from course_tools.model.standing import ClassStanding
from course_tools.model.text import MOST_NAMED, listed, printable


def misnamed_note(course: Course, homework: str) -> list[str]:
    heading = "NOT GRADED. Rename these folders, whose names start with a dot or are not UTF-8:"
    return listed(heading, course.misnamed_submitters(homework))


def adjusted_lines(standing: ClassStanding, student: str) -> list[str]:
    """Where the student stands now, and any teammates."""
    holder = standing.of(student).holder
    return [
        f"{each.student}: {each.status}"
        + ("" if each.score is None else f", {each.score:g} of {standing.max_score:g}")
        + (f" ({each.reason})" if each.reasons else "")
        for each in standing.students
        if each.holder == holder
    ]


def summary(course: Course, standing: ClassStanding, ran: list[str]) -> str:
    name, students = standing.homework, standing.students
    totals = ", ".join(f"{count} {status}" for status, count in standing.counts.items())
    lines = [f"{name}: {totals or 'no submissions'} ({len(ran)} run now)"]
    repaired = [
        f"{each.student}: {'; '.join(each.repairs)}"
        for each in students
        if each.repairs and each.student in ran
    ]
    lines += listed(f"Repaired (all are in `course export {name}`):", repaired)
    advice = {
        "unreadable": f"Unreadable, so ask for another copy, or give a score with `course adjust {name}`:",
        "needs_review": f"To review. Mend the files and grade again, or run `course accept {name} STUDENT`:",
    }
    for status, heading in advice.items():
        theirs = [f"{each.student}: {each.reason}" for each in students if each.status == status]
        lines += listed(heading, theirs)
    lines += misnamed_note(course, name)
    missing = [each.student for each in students if each.status == "missing"]
    if missing:
        lines.append(f"Missing: {', '.join(missing[:MOST_NAMED])}{', …' * (len(missing) > MOST_NAMED)}")
    if "needs_marking" in standing.counts:
        lines.append(f"Written answers wait for marks: run `course mark {name}`.")
    if any(each.marks for each in students):
        lines.append(f"Feedback is in {os.path.relpath(course.feedback('STUDENT', name))}")
    return printable(lines)
