"""`course mark`: one self-contained page for each marker."""

import base64
import hashlib
import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from importlib.resources import files as package_files
from itertools import groupby
from typing import Any

from course_tools.errors import CourseError
from course_tools.files import digest_of, write_atomically
from course_tools.gradebook.access import Gradebook
from course_tools.marking.answers import Answer, read_answers
from course_tools.marking.entries import FORMAT, state_of
from course_tools.marking.ordering import Group, divide, in_marking_order
from course_tools.model.course import Course
from course_tools.model.homework import CellKey
from course_tools.model.questions import ManualQuestion, read_questions
from course_tools.model.standing import ClassStanding, Mark
from course_tools.model.text import listed
from course_tools.reports.cell_html import code_html, text_html
from course_tools.reports.feedback import source_pictures
from course_tools.reports.templating import template

INSTRUCTOR = "instructor"
SCRIPTS = ("store.js", "view.js", "keys.js")


def marker_names(text: str) -> list[str]:
    names = [name.strip() for name in text.split(",")]
    for name in names:
        if not re.fullmatch(r"\w[\w .'-]{0,39}", name):
            raise CourseError(f"{name!r} cannot name a marker's file. Write, say, --markers ta1,ta2.")
    if twice := [name for name, count in Counter(map(str.casefold, names)).items() if count > 1]:
        raise CourseError(f"--markers names {twice[0]} twice.")
    return names


def write_pages(
    course: Course, gradebook: Gradebook, standing: ClassStanding, markers: list[str], with_marked: bool
) -> list[str]:
    """Without `markers`, the instructor's page, which also has what is flagged. Returns what to print."""

    def is_wanted(mark: Mark) -> bool:
        if mark.is_referred:
            return with_marked or not markers
        return mark.score is None or mark.is_questioned or (with_marked and bool(mark.answer or mark.manual))

    name, pictures = standing.homework, source_pictures(course, standing.homework)
    questions = read_questions(course, name)
    groups = in_marking_order(
        read_answers(course, gradebook, standing, questions, is_wanted, pictures), questions
    )
    waiting = [each.student for each in standing.students if each.needs_grading]
    lines = listed(f"Left out until you run `course grade {name}`:", waiting)
    if not groups:
        return lines or [f"No answer of {name} waits for a mark. With --all, a page holds the marked ones."]
    for marker, share in zip(markers or [INSTRUCTOR], divide(groups, len(markers) or 1)):
        if not share:
            lines.append(f"Nothing is left for {marker}.")
            continue
        path = course.reports / f"{name}_marking_{marker}.html"
        write_atomically(path, _Page(course, standing, questions, pictures).render(marker, share))
        counts = Counter(answer.cell[1] for group in share for answer in group)
        answers = [f"{count} answer{'s' * (count > 1)} to {cell}" for cell, count in counts.items()]
        lines.append(f"{os.path.relpath(path)}: {', '.join(answers)}")
    return [*lines, f"Open a page in a browser, mark, and save. Then run `course mark {name} --from FILE`."]


class _Page:
    def __init__(
        self,
        course: Course,
        standing: ClassStanding,
        questions: Mapping[CellKey, ManualQuestion],
        pictures: Mapping[str, bytes],
    ) -> None:
        self.course, self.standing, self.questions, self.pictures = course, standing, questions, pictures
        self.pieces: dict[str, int] = {}  # a figure that the whole class shares is in the page once

    def render(self, marker: str, groups: Sequence[Group]) -> bytes:
        by_cell = groupby(groups, lambda group: group[0].cell)
        data = {
            "format": FORMAT,
            "course": digest_of({str(self.course.root): self.course.plan.term.encode()}),
            "homework": self.standing.homework,
            "marker": marker,
            "questions": [self._question(cell, list(theirs)) for cell, theirs in by_cell],
        }
        folder = package_files(__package__) / "templates"
        script = "\n".join((folder / name).read_text("utf-8") for name in SCRIPTS)
        allowed = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        page = template("marking.html", __package__)
        return page.render(data=data, pieces=self.pieces, script=script, allowed=allowed).encode(
            errors="replace"
        )

    def _numbers(self, pieces: Sequence[str]) -> list[int]:
        return [self.pieces.setdefault(piece, len(self.pieces)) for piece in pieces]

    def _question(self, cell: CellKey, groups: list[Group]) -> dict[str, Any]:
        question, first = self.questions[cell], groups[0][0]
        model = question.model_answer
        model = code_html(model) if question.is_code else text_html(model, files=self.pictures)
        return {
            "notebook": cell[0],
            "cell": cell[1],
            "maximum": self.standing.points[cell],
            "statement": self._numbers(first.statement),
            "earlier": self._numbers(first.earlier),
            "model": self._numbers([model] if question.model_answer else []),
            "notes": self._numbers([text_html(question.rubric.notes)]),
            "items": [
                {"name": item.name, "points": item.points, "text": self._numbers([text_html(item.sentence)])}
                for item in question.rubric.items
            ],
            "groups": [list(map(self._answer, group)) for group in groups],
        }

    def _answer(self, answer: Answer) -> dict[str, Any]:
        mark, comment = answer.mark, answer.student.comments.get(answer.cell, "")
        marking, notices = mark.marking, []
        if mark.is_unsure and not mark.is_for_another_answer:
            notices.append(
                f"It was given {mark.score or 0:g}, maybe for another answer or maximum. Check it."
            )
        elif mark.is_questioned:
            change = "answer" if mark.is_for_another_answer else "rubric" if mark.unjudged else "maximum"
            notices.append(f"It was given {mark.score or 0:g} before the {change} changed. Mark it again.")
        elif mark.manual is not None:
            notices.append(
                f"Marked {mark.manual:g} by {(marking and marking.marker) or 'a marker in Formgrader'}."
            )
        notices += [marking.dispute] if marking and marking.dispute else []
        ticks, points = None, None if mark.is_questioned else mark.manual
        if marking and mark.ticks is not None and answer.cell in self.standing.rubrics:
            ticks, points = mark.ticks, marking.adjustment
        given = {
            "ticks": ticks,
            "points": points,
            "comment": comment,
            "flag": marking.flag if marking else "",
        }
        return {
            "student": answer.student.student,
            "name": answer.student.name,
            "answer": mark.answer,
            "replaces": state_of(mark, comment),
            "given": given,
            "notice": " ".join(notices),
            "work": self._numbers(answer.work),
            "loose": self._numbers(answer.loose),
            "context": self._numbers(answer.context),
        }
