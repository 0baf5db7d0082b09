"""`course accept`: settling the reasons for which a submission waits."""

from nbgrader.api import Gradebook

from course_tools.gradebook import rows, tables
from course_tools.gradebook.mark_validity import GivenFor, give
from course_tools.model.digest import Digests
from course_tools.model.standing import Standing


def accept(gradebook: Gradebook, homework: str, standing: Standing, digests: Digests) -> list[str]:
    """Let the scores stand, until the files change. Returns what was done to marks."""
    key, notes = {"homework": homework, "student": standing.student}, []
    for (notebook, cell), mark in standing.marks.items():
        if mark.is_referred or mark.unjudged:
            cleared = {"flag": "", "dispute": ""} | ({"ticks": None} if mark.unjudged else {})
            rows.update(gradebook, tables.markings, key | {"notebook": notebook, "cell": cell}, **cleared)
            notes += [] if mark.manual is None else [f"{cell}: the mark of {mark.manual:g} is accepted"]
        if not mark.is_outdated:
            continue
        grade = gradebook.find_grade(cell, notebook, homework, standing.student)
        given_for = GivenFor.of(grade, mark.answer, grade.max_score)
        if mark.is_for_another_answer and mark.cause:
            notes.append(
                f"{cell}: the override was for another answer, so the test's {mark.automatic:g} counts"
            )
            given_for = given_for._replace(manual_score=None, extra_credit=0)
        elif mark.earlier_maximum:
            scaled = grade.manual_score * grade.max_score / mark.earlier_maximum
            notes.append(
                f"{cell}: {grade.manual_score:g} of {mark.earlier_maximum:g} "
                f"is now {scaled:g} of {grade.max_score:g}"
            )
            given_for = given_for._replace(manual_score=scaled)
        give(gradebook, homework, (standing.student, (notebook, cell)), grade, given_for)
    digest = digests.submissions.get(standing.student, "")
    settled = {"accepted": True, "digest": digest, "homework_digest": digests.homework}
    is_recorded = gradebook.db.execute(tables.submissions.update().filter_by(**key), settled).rowcount
    if not is_recorded and not digest:  # stock nbgrader graded it, and its folder is gone
        gradebook.db.execute(
            tables.submissions.insert(), key | settled | {"state": "ran", "review": [], "repairs": []}
        )
    gradebook.db.commit()
    return notes
