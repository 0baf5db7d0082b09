"""Recording results, each whole or not at all. Manual scores and comments are never touched."""

from collections.abc import Mapping
from typing import Any

from nbgrader.api import Gradebook
from sqlalchemy import bindparam, select

from course_tools.gradebook import mark_validity, pages, rows, tables
from course_tools.gradebook.nbgrader_internals import (
    COMMENTS,
    GRADES,
    HANDED_IN,
    HANDED_IN_NOTEBOOKS,
    STUDENTS,
)
from course_tools.gradebook.registration import register
from course_tools.model.homework import CellKey, Homework
from course_tools.model.result import Result, Shown
from course_tools.model.submission import Submission

SET_TIME = HANDED_IN.update().filter_by(id=bindparam("row"))
SET_SCORE = GRADES.update().where(GRADES.c.id == bindparam("grade"))
SET_COMMENT = COMMENTS.update().filter_by(notebook_id=bindparam("notebook"), cell_id=bindparam("cell"))
A_MARK = (
    select(GRADES.c.id)
    .join_from(HANDED_IN, HANDED_IN_NOTEBOOKS)
    .join_from(HANDED_IN_NOTEBOOKS, GRADES)
    .where(
        HANDED_IN.c.assignment_id == bindparam("assignment"), HANDED_IN.c.student_id == bindparam("student")
    )
    .where(mark_validity.IS_MARKED)
)


class Recorder:
    def __init__(self, gradebook: Gradebook, homework: Homework, homework_digest: str) -> None:
        self.gradebook, self.db = gradebook, gradebook.db
        self.homework, self.homework_digest = homework.name, homework_digest
        self.known = register(gradebook, homework)

    def has_stray_marks(self, student: str, origin: list[str] | None) -> bool:
        """Whether there are marks, and the copy on show, with this origin, is not of the recorded result."""
        if self.db.scalar(A_MARK, {"assignment": self.known.id, "student": student}) is None:
            return False
        recorded = rows.find(self.gradebook, tables.submissions, homework=self.homework, student=student)
        return [[row.digest, row.homework_digest] for row in recorded] != [origin]

    def record(
        self, student: str, submission: Submission, result: Result, shown: Mapping[CellKey, Shown]
    ) -> None:
        """`shown` compares the copy that markers saw with the new one, where there are stray marks."""
        key = {"homework": self.homework, "student": student}
        # Writing first takes the write lock, so that nothing read below can change under us.
        attempt = {"timestamp": submission.timestamp, "state": result.state}
        rows.replace(self.gradebook, tables.attempts, key | {"digest": submission.digest}, [attempt])
        earlier = next(iter(rows.find(self.gradebook, tables.submissions, **key)), None)
        is_new_attempt = not earlier or earlier.digest != submission.digest
        rows.find_or_add(self.gradebook, STUDENTS, id=student)
        # Where nothing ran, what was accepted is an earlier attempt's scores, under the homework as it was.
        is_accepted = bool(
            earlier
            and (earlier.accepted, earlier.digest, earlier.review) == (True, submission.digest, result.review)
            and (result.state == "ran" or earlier.homework_digest == self.homework_digest)
        )
        latest: dict[str, Any] = {"digest": submission.digest, "homework_digest": self.homework_digest}
        latest |= {"state": result.state, "review": result.review, "repairs": result.repairs}
        rows.replace(self.gradebook, tables.submissions, key, [latest | {"accepted": is_accepted}])
        if result.state == "ran":
            handed_in, _ = rows.find_or_add(
                self.gradebook, HANDED_IN, assignment_id=self.known.id, student_id=student
            )
            rows.for_each(self.gradebook, SET_TIME, [{"row": handed_in, "timestamp": submission.timestamp}])
            self._record_scores(key, handed_in, result, shown, is_new_attempt)
            sections = {name: notebook.sections for name, notebook in result.notebooks.items()}
            pages.store(self.gradebook, self.homework, student, pages.Pages(sections, submission.receipts))

    def save(self) -> None:
        self.db.commit()

    def _record_scores(
        self,
        key: dict[str, str],
        handed_in: str,
        result: Result,
        shown: Mapping[CellKey, Shown],
        is_new_attempt: bool,
    ) -> None:
        before = {(row.notebook, row.cell): row for row in rows.find(self.gradebook, tables.results, **key)}
        results: list[dict[str, Any]] = []
        scores, comments = [], []
        for name, notebook in result.notebooks.items():
            notebook_id = self._handed_in_notebook(handed_in, name)
            for grade in rows.find(self.gradebook, GRADES, notebook_id=notebook_id):
                cell_key = self.known.cells[grade.cell_id]
                cell, maximum = notebook.cells[cell_key[1]], self.known.points[cell_key]
                given_for = mark_validity.question(
                    grade, before.get(cell_key), shown.get(cell_key), cell, maximum, is_new_attempt
                )
                is_flagged = bool(given_for) or (cell.score is None and grade.manual_score is None)
                scores.append({"grade": grade.id, "auto_score": cell.score, "needs_manual_grade": is_flagged})
                row: dict[str, Any] = {"notebook": name, "cell": cell_key[1], "maximum": maximum}
                row |= {
                    "answer": cell.answer,
                    "score": cell.score,
                    "cause": cell.cause,
                    "mistake": cell.mistake,
                }
                results.append(row | {"given_for": given_for})
            for cell_id in self.known.commented[name]:
                remark = "No response." if notebook.cells[self.known.cells[cell_id][1]].score == 0 else None
                comments.append({"notebook": notebook_id, "cell": cell_id, "auto_comment": remark})
        rows.for_each(self.gradebook, SET_SCORE, scores)
        rows.for_each(self.gradebook, SET_COMMENT, comments)
        rows.replace(self.gradebook, tables.results, key, results)

    def _handed_in_notebook(self, handed_in: str, name: str) -> str:
        notebook_id, is_new = rows.find_or_add(
            self.gradebook,
            HANDED_IN_NOTEBOOKS,
            assignment_id=handed_in,
            notebook_id=self.known.notebooks[name],
        )
        for table, cells in ((GRADES, self.known.graded), (COMMENTS, self.known.commented)) if is_new else ():
            rows.add(
                self.gradebook, table, [{"cell_id": cell, "notebook_id": notebook_id} for cell in cells[name]]
            )
        return notebook_id
