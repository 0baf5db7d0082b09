"""Recording results, each whole or not at all. Manual scores and comments are never touched."""

import json
from collections.abc import Iterable
from functools import cache, partial
from typing import Any
from uuid import uuid4

from nbgrader.api import Gradebook

from course_tools.files import write_files
from course_tools.gradebook import mark_validity, pages, rows, tables
from course_tools.gradebook.marker_copies import STAMP_FILE, stamp_in, stamp_of
from course_tools.gradebook.nbgrader_internals import (
    COMMENTS,
    GRADES,
    HANDED_IN,
    HANDED_IN_NOTEBOOKS,
    STUDENTS,
)
from course_tools.gradebook.registration import register
from course_tools.grading.graded_copy import compare_copies
from course_tools.model.course import Course
from course_tools.model.homework import Homework
from course_tools.model.result import NotebookResult, Result, Shown
from course_tools.model.submission import Submission, keep_attempt

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg")


class Recorder:
    def __init__(
        self, course: Course, gradebook: Gradebook, homework: Homework, homework_digest: str
    ) -> None:
        self.course, self.gradebook = course, gradebook
        self.homework, self.homework_digest = homework.name, homework_digest
        self.known = register(course, gradebook, homework)
        # Formgrader shows the images that the instructor's text refers to from the copy's folder.
        self.images = {
            file: data for file, data in homework.files.items() if file.lower().endswith(IMAGE_SUFFIXES)
        }

    def store(self, finished: Iterable[tuple[tuple[str, Submission], Result]]) -> None:
        """All in one transaction, so that a slow disk does not keep the graders waiting."""
        folders = {}
        for (student, submission), result in finished:
            if submission.fault:
                result = Result("unreadable", [submission.fault])
            result.review += submission.doubts
            keep_attempt(self.course, student, self.homework, submission)
            self.record(student, submission, result)
            if copies := {f"{name}.ipynb": _as_file(each) for name, each in result.notebooks.items()}:
                folder = self.course.autograded(student, self.homework)
                if stamp_in(folder):  # the new stamp comes last, in case of a kill
                    write_files(folder, {STAMP_FILE: b""})
                stamp = stamp_of(
                    rows.find(self.gradebook, tables.results, homework=self.homework, student=student)
                )
                folders[folder] = copies | self.images | submission.receipts | {STAMP_FILE: stamp}
        self.gradebook.db.commit()
        for folder, files in folders.items():
            write_files(folder, files)

    def record(self, student: str, submission: Submission, result: Result) -> None:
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
            rows.update(self.gradebook, HANDED_IN, {"id": handed_in}, timestamp=submission.timestamp)
            self._record_scores(key, handed_in, result, is_new_attempt)
            sections = {name: notebook.sections for name, notebook in result.notebooks.items()}
            pages.store(self.gradebook, self.homework, student, pages.Pages(sections, submission.receipts))

    def _record_scores(
        self, key: dict[str, str], handed_in: str, result: Result, is_new_attempt: bool
    ) -> None:
        before = {(row.notebook, row.cell): row for row in rows.find(self.gradebook, tables.results, **key)}
        results: list[dict[str, Any]] = []
        scores, comments = [], []
        for name, notebook in result.notebooks.items():
            notebook_id = self._handed_in_notebook(handed_in, name)
            compared = cache(partial(self._shown, key["student"], name, notebook, before.values()))
            for grade in rows.find(self.gradebook, GRADES, notebook_id=notebook_id):
                cell_key = self.known.cells[grade.cell_id]
                cell, maximum = notebook.cells[cell_key[1]], self.known.points[cell_key]
                old, given_for = before.get(cell_key), None
                is_flagged = cell.score is None and grade.manual_score is None
                if mark_validity.is_marked(grade):
                    given_for = mark_validity.noted(grade, old, maximum) or mark_validity.from_copy(
                        grade, old, compared().get(cell_key[1]), cell.answer, maximum
                    )
                    given_for = mark_validity.after_grading(given_for, grade, old, cell, is_new_attempt)
                    is_flagged |= not given_for.fits(cell.answer, maximum)
                # Formgrader saves by id, so a tab that still shows the old answer can no longer mark it.
                is_changed = old and (old.answer, old.maximum) != (cell.answer, maximum)
                values = {"auto_score": cell.score, "needs_manual_grade": is_flagged}
                scores.append(({"id": grade.id}, values | {"id": uuid4().hex if is_changed else grade.id}))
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
                comments.append(({"notebook_id": notebook_id, "cell_id": cell_id}, {"auto_comment": remark}))
        rows.update_each(self.gradebook, GRADES, scores)
        rows.update_each(self.gradebook, COMMENTS, comments)
        rows.replace(self.gradebook, tables.results, key, results)

    def _shown(self, student: str, name: str, new: NotebookResult, old: Iterable[Any]) -> dict[str, Shown]:
        """How the copy that markers saw compares with the `new`. Nothing, if that copy is gone or astray."""
        folder = self.course.autograded(student, self.homework)
        copy = folder / f"{name}.ipynb"
        if not copy.is_file() or stamp_in(folder) not in (None, stamp_of(old)):
            return {}
        return compare_copies(copy.read_bytes(), _as_file(new))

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


def _as_file(notebook: NotebookResult) -> bytes:
    return json.dumps(notebook.graded_copy).encode()
