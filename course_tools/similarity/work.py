"""What each person wrote, by answer, without anything that the homework gave them."""

import os
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from course_tools.errors import CourseError
from course_tools.files import notebooks_in
from course_tools.gradebook.access import Gradebook
from course_tools.gradebook.registration import registered
from course_tools.gradebook.standing import class_standing
from course_tools.gradebook.teams import holders
from course_tools.grading.matching import is_untouched, resemblance
from course_tools.grading.rebuild import rebuild
from course_tools.grading.student_notebooks import StudentCell, find_notebooks
from course_tools.lms.archives import Unpacked, is_clutter, open_download
from course_tools.model.course import Course
from course_tools.model.digest import Digests
from course_tools.model.homework import Homework, Notebook
from course_tools.model.labels import Role, exercise_of
from course_tools.model.sources import LESSONS
from course_tools.model.standing import Standing
from course_tools.model.submission import read_submission

Origin = Literal["class", "earlier", "solution"]
AnswerKey = tuple[str, bool]  # an answer's name, and whether it is code
ADDED = "added cells"
FITTING = 0.3  # of the homework that a notebook must hold to be taken for it
PRIVATE_FOLDERS = {"autograded", "attempts", "feedback", "exchange"}  # more copies of what is in submitted/


@dataclass
class Work:
    author: str
    origin: Origin
    answers: dict[AnswerKey, str]
    team: str = ""  # work of one team is not compared
    name: str = ""
    failed: dict[str, str] | None = None  # once graded, by answer: the known mistake, or empty


def answers_in(homework: Homework, files: Mapping[str, bytes]) -> dict[AnswerKey, str]:
    """Found as grading finds them. Where several files are versions of one notebook, all count."""
    texts: dict[AnswerKey, dict[str, None]] = defaultdict(dict)
    for cells in find_notebooks(files)[0].values():
        fit, notebook = max(((_fit(each, cells), each) for each in homework.notebooks), key=lambda x: x[0])
        for piece in rebuild(notebook.cells, cells).pieces if fit >= FITTING else ():
            slot = None if piece.slot is None else notebook.cells[piece.slot]
            if piece.work and not (slot and is_untouched(slot, piece.work)):
                name = slot.name if slot and slot.role is Role.ANSWER else ADDED
                texts[name, piece.work.is_code][piece.work.source] = None
    return {place: "\n\n".join(sources) for place, sources in texts.items()}


def _fit(notebook: Notebook, cells: list[StudentCell]) -> float:
    names = {cell.name for cell in notebook.cells if cell.role is Role.ANSWER}
    is_whole = names and names <= {cell.label.name for cell in cells}
    return 1.0 if is_whole else resemblance(notebook.cells, cells)


def solution_of(homework: Homework) -> Work:
    cells = [cell for cell in homework.cells if cell.role is Role.ANSWER]
    answers = {(cell.name, cell.is_code): cell.solved for cell in cells}
    return Work("our solution", "solution", answers, failed={})


def lessons_of(course: Course) -> list[StudentCell]:
    """What anyone may have quoted."""
    files = {path.name: path.read_bytes() for path in notebooks_in(course.root / LESSONS)}
    return [cell for cells in find_notebooks(files)[0].values() for cell in cells]


def class_work(course: Course, gradebook: Gradebook, homework: Homework) -> list[Work]:
    name, standings = homework.name, {}
    if registered(gradebook, name):
        students = class_standing(course, gradebook, name, Digests.of(course, name)).students
        standings = {each.student: each for each in students}
    teams, works = holders(gradebook, name), []
    for student in course.submitters(name):
        answers = answers_in(homework, read_submission(course, student, name).files)
        each = standings.get(student) or Standing(student)
        works.append(Work(student, "class", answers, teams.get(student, ""), each.name, _failed(each)))
    return works


def _failed(student: Standing) -> dict[str, str] | None:
    if student.needs_grading or not student.marks:
        return None
    failed: dict[str, str] = {}
    for (_, test), mark in student.marks.items():
        if mark.cause not in ("", "passed", "unattempted"):
            answer = exercise_of(test) or test.rpartition("_")[0]
            failed[answer] = failed.get(answer) or mark.mistake or ""
    return failed


def earlier_work(course: Course, homework: Homework, path: Path) -> list[Work]:
    """Each notebook or zip of this homework in an earlier course folder, a download or any folder."""
    if course.submitted("STUDENT", homework.name).resolve().is_relative_to(path.resolve()):
        raise CourseError(f"{path} holds this class's own work. Give --against an earlier term's.")
    submitted = path / course.layout.submitted_directory
    folder = submitted if submitted.is_dir() else path
    found, others = [], {name.lower() for name in course.homework_names() if name != homework.name}
    with open_download(folder) as entries:
        for entry in entries:
            parts = entry.path.lower().split("/")
            is_work = ".ipynb" in parts[-1] or parts[-1].endswith(".zip")
            if is_work and not is_clutter(entry.path) and (PRIVATE_FOLDERS | others).isdisjoint(parts):
                files = Unpacked({entry.path.rpartition("/")[2]: entry}).files
                if answers := answers_in(homework, files):
                    found.append(
                        Work(f"{os.path.basename(path.resolve())}: {entry.path}", "earlier", answers)
                    )
    if not found:
        raise CourseError(f"{path} holds no worked notebook of {homework.name}. Check the path.")
    return found
