"""What a person's mark was given for, and whether it still stands.

Markers work in Formgrader, out of our sight. So each command notes what the marks that it finds were given
for, as the marker's copy shows it. When a new result differs in its answer or its maximum, the mark is
flagged until a person marks the cell again or accepts it.
"""

from dataclasses import fields
from typing import Any, NamedTuple, Self

from nbgrader.api import Gradebook

from course_tools.gradebook import rows, tables
from course_tools.gradebook.nbgrader_internals import GRADES
from course_tools.model.homework import CellKey
from course_tools.model.result import CellResult, Shown
from course_tools.model.standing import Marking

IS_MARKED = GRADES.c.manual_score.is_not(None) | (GRADES.c.extra_credit != 0)
Place = tuple[str, CellKey]  # the student and the cell
ANOTHER, UNKNOWN = None, "?"  # in place of an answer's digest


class GivenFor(NamedTuple):
    answer: str | None
    maximum: float | None  # None if it may be the old points or the new
    manual_score: float | None
    extra_credit: float

    @classmethod
    def of(cls, grade: Any, answer: str | None, maximum: float | None) -> Self:
        return cls(answer, maximum, grade.manual_score, grade.extra_credit or 0)

    def fits(self, answer: str, maximum: float) -> bool:
        return self.answer == answer and (self.maximum == maximum or self.manual_score is None)


def give(
    gradebook: Gradebook, homework: str, place: Place, grade: Any, mark: GivenFor, is_questioned: bool = False
) -> None:
    """Write a mark into the row `grade`, with the note of what it is for."""
    is_flagged = is_questioned or (mark.manual_score is None and grade.auto_score is None)
    scores = {"manual_score": mark.manual_score, "extra_credit": mark.extra_credit or None}
    rows.update(gradebook, GRADES, {"id": grade.id}, needs_manual_grade=is_flagged, **scores)
    rows.update(gradebook, tables.results, tables.cell_key(homework, *place), given_for=mark)


def is_marked(grade: Any) -> bool:
    return grade.manual_score is not None or bool(grade.extra_credit)


def noted(grade: Any, result: Any, maximum: float) -> GivenFor | None:
    """What the mark in `grade` was given for, unless it is newer than our note. `result` is a stored one."""
    if not result or not result.given_for:
        return None
    given_for = GivenFor(*result.given_for)
    # Saving a questioned mark in Formgrader clears nbgrader's flag.
    is_saved_again = not grade.needs_manual_grade and not given_for.fits(result.answer, maximum)
    return given_for if given_for == GivenFor.of(grade, *given_for[:2]) and not is_saved_again else None


def from_copy(grade: Any, old: Any, shown: Shown | None, new_answer: str, maximum: float) -> GivenFor:
    """What a new mark was given for. `shown` is how its copy compares with the new answer's."""
    # Without a result of ours, stock nbgrader graded it, and that flags a mark whenever it grades again.
    answer = old.answer if old else ANOTHER if grade.needs_manual_grade else new_answer
    answer = UNKNOWN if not shown else answer if shown.is_same_answer else ANOTHER
    earlier = {old.maximum if old else max(maximum, grade.manual_score or 0)}
    earlier |= {shown.maximum} if shown and shown.maximum is not None else set()
    return GivenFor.of(grade, answer, _out_of(grade.manual_score, earlier, maximum))


def after_grading(
    given_for: GivenFor, grade: Any, old: Any, new: CellResult, is_new_attempt: bool
) -> GivenFor:
    # A test can change its verdict through a cell other than its answer's, such as a helper.
    is_rescored = is_new_attempt and new.cause and new.score != (old.score if old else grade.auto_score)
    if is_rescored or (given_for.answer == UNKNOWN and old and old.answer != new.answer):
        return given_for._replace(answer=ANOTHER)
    return given_for


def _out_of(score: float | None, earlier: set[float], maximum: float) -> float | None:
    """Until a reweighted homework is graded again, Formgrader shows the old points but gives the new."""
    if not score or (earlier == {maximum} and score <= maximum):
        return maximum
    possible = [each for each in {*earlier, maximum} if score <= each]
    return possible[0] if len(possible) == 1 else None


def marking_behind(grade: Any, row: Any) -> Marking | None:
    """A stored marking holds until someone gives another score, as in Formgrader."""
    if not row or row.score != grade.manual_score:
        return None
    return Marking(**{each.name: getattr(row, each.name) for each in fields(Marking)})
