"""The feedback pages in one zip, under the names by which Moodle or Canvas finds each student."""

import json
from collections import defaultdict
from collections.abc import Mapping

from course_tools.files import zipped
from course_tools.gradebook import deliveries
from course_tools.gradebook.access import Gradebook
from course_tools.lms import canvas
from course_tools.model.course import Course
from course_tools.model.standing import ClassStanding, Standing
from course_tools.model.text import listed
from course_tools.reports.feedback import our_pages

WORKSHEET_FIRST = "In Moodle, upload the worksheet BEFORE the feedback zip, or Moodle skips its grades."


def feedback_zip(course: Course, gradebook: Gradebook, standing: ClassStanding) -> tuple[bytes, list[str]]:
    """Only finished grades have their page in it. Work that came from elsewhere gets a folder."""
    labels = deliveries.labels(gradebook, standing.homework)
    readers = defaultdict(list)  # the LMS shows a team's file to all of its members
    for each in standing.students:
        readers[labels.get(each.holder) or f"{each.student}/"].append(each)
    files: dict[str, bytes] = {}
    reached, elsewhere, pageless, apart, misnamed = 0, 0, [], [], []
    for label, team in readers.items():
        if not (chosen := _shown_to_all(team)):
            apart += [each.student for each in team if each.score is not None]
            continue
        folder = course.feedback(chosen.student, standing.homework)
        if not (pages := {f"{page.stem}_feedback.html": page.read_bytes() for page in our_pages(folder)}):
            pageless.append(chosen.student)
            continue
        files |= _for_canvas(label, pages) if canvas.name_in(label) is not None else _named(label, pages)
        if canvas.name_in(label) is not None and not label.endswith((".ipynb", ".zip")):
            misnamed.append(chosen.student)
        others = [each.student for each in team if _own(each) != _own(chosen)]
        reached, apart = reached + len(team) - len(others), apart + others
        elsewhere += label == f"{chosen.student}/"
    notes = [f"The zip has the feedback of {reached} students with a final grade."]
    if elsewhere:
        notes.append(f"{elsewhere} did not come in a Canvas or Moodle download, so you must send theirs.")
    if any("_assignsubmission_" in name for name in files):
        notes.append(WORKSHEET_FIRST)
    return zipped(files), [
        *notes,
        *listed("No page until you run `course grade`:", pageless),
        *listed(
            "Canvas will name their page as their upload, so tell them to end its name in .html:", misnamed
        ),
        *listed("Their page differs from their team's, so send it yourself from feedback/:", apart),
    ]


def _own(each: Standing) -> tuple[float | None, list[str]]:
    return each.score, [adjustment.reason for adjustment in each.adjustments]


def _shown_to_all(team: list[Standing]) -> Standing | None:
    """The reason for one member's own score is not for the others to read."""
    is_alike = all(_own(each) == _own(team[0]) for each in team)
    fit = (each for each in team if each.score is not None and (is_alike or each.set_score is None))
    return next(fit, None)


def _named(label: str, pages: Mapping[str, bytes]) -> dict[str, bytes]:
    return {label + name: page for name, page in pages.items()}


def _for_canvas(label: str, pages: Mapping[str, bytes]) -> dict[str, bytes]:
    """Canvas gives the file the name of the student's upload, so it has to be of the same kind."""
    if label.endswith(".zip"):
        return {label: zipped(pages)}
    if not label.endswith(".ipynb"):
        return _named(label.rpartition("_")[0] + "_", pages)
    outputs = [
        {"output_type": "display_data", "metadata": {}, "data": {"text/html": page.decode()}}
        for page in pages.values()
    ]
    remark = "# This is your feedback, not your work. Running the cell would clear it."
    cell: dict[str, object] = {
        "cell_type": "code",
        "execution_count": None,
        "metadata": {},
        "source": remark,
        "outputs": outputs,
    }
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]}
    return {label: json.dumps(notebook).encode()}
