"""Grades into the instructor's own Canvas or Brightspace gradebook, or Moodle worksheet."""

import math
import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from course_tools.errors import CourseError
from course_tools.gradebook.access import Gradebook
from course_tools.gradebook.identity import StudentMatcher
from course_tools.lms import brightspace, canvas, moodle
from course_tools.lms.enrolment import canvas_columns, identity_notes, remember_excuses, require_own_worksheet
from course_tools.lms.roster import read_roster
from course_tools.lms.spreadsheet import Spreadsheet, cell
from course_tools.lms.teams import canvas_team_notes, misfiled
from course_tools.model.course import Course
from course_tools.model.people import BRIGHTSPACE, CANVAS, MOODLE
from course_tools.model.standing import ClassStanding, Standing
from course_tools.model.text import as_number, listed

NUMBER = re.compile(r"-?\d+(?:([.,])\d+)?")
EXPECTED = {
    CANVAS: "a Canvas gradebook. In Canvas, use Grades > Export",
    MOODLE: "a Moodle worksheet. In the assignment, use Download grading worksheet",
    BRIGHTSPACE: "a Brightspace gradebook. Use Grades > Enter Grades > Export, with Points grade",
}


class GradeSheet:
    """An LMS's own file, with its rows matched to students."""

    def __init__(
        self, course: Course, gradebook: Gradebook, homework: str, kind: str, path: Path, title: str | None
    ) -> None:
        self.roster, self.kind = read_roster(path), kind
        sheet = self.roster.sheet
        if self.roster.kind != kind:
            raise CourseError(f"{path} is not {EXPECTED[kind]}.")
        if kind == CANVAS:
            self.column = sheet.assignment(sheet.titles(canvas.ASSIGNMENT), homework, title)
            self.maximum = cell(canvas.points_row(sheet) or [], self.column)
        elif kind == BRIGHTSPACE:
            self.column = sheet.assignment(sheet.titles(brightspace.ITEM), homework, title)
            self.maximum = brightspace.maximum(sheet, self.column)
        else:
            if misfiled(gradebook, homework, self.roster):
                raise CourseError(
                    f"{path.name} shows that {homework} was handed in by teams. To give every member the "
                    f"team's work, run `course grade {homework} --from DOWNLOAD --roster {path.name}`."
                )
            require_own_worksheet(gradebook, homework, self.roster.people, path)
            self.column, beside = moodle.grade_columns(sheet, title)
            self.maximum = cell(self.roster.rows[0][1], beside)
        matcher = StudentMatcher(course, gradebook)
        self.identified = matcher.identify(self.roster.people, homework, add=False)
        self.notes = identity_notes(self.identified)
        if kind == CANVAS:
            others = canvas_columns(course, self.roster).items()
            columns = {name: column for name, column in others if column != self.column}
            columns[homework] = self.column
            self.notes += remember_excuses(gradebook, self.roster, self.identified, columns)
            self.notes += canvas_team_notes(gradebook, matcher, homework)

    def fill(self, standing: ClassStanding, scale: bool | None) -> tuple[bytes, list[str]]:
        """The file, and notes for the instructor."""
        sheet, factor = self.roster.sheet, self._factor(standing, scale)
        students = {each.student: each for each in standing.students}
        filled, remarks = [], defaultdict(list)
        for person, row in self.roster.rows:
            each = students.get(self.identified.students.get(person, "")) or Standing("")
            before = cell(row, self.column)
            grade, remark = self._grade(each, row, factor)
            if grade:
                row += [""] * (self.column + 1 - len(row))
                row[self.column] = grade
                filled.append(row)
                if before and _number(before) != _number(grade):
                    remarks["Grades that were replaced:"].append(f"{person}: {before} is now {grade}")
            if remark:
                remarks[remark].append(f"{person}: {grade or before}".rstrip(": "))
        rows = set(self.identified.students.values())
        with_grades = [student for student, each in students.items() if each.marks or each.score is not None]
        title = sheet.header[self.column]
        return self._upload(filled).to_bytes(), [
            f"{len(filled)} of {len(self.roster.rows)} rows are filled in, under {title!r}.",
            *self.notes,
            *(line for heading, items in remarks.items() for line in listed(heading, items)),
            *listed(f"Graded, but with no row in {sheet.path.name}:", sorted(set(with_grades) - rows)),
        ]

    def _grade(self, each: Standing, row: list[str], factor: float) -> tuple[str, str]:
        """What to write in the row, and the heading under which the instructor hears of it."""
        before = cell(row, self.column)
        if before.upper() in ("EX", "N/A"):
            return "", "Excused or not assigned in the file, so left as they are:"
        if each.status == "excused":
            if self.kind == CANVAS:
                return "EX", "Excused here, so EX is written:"
            return "", "Excused here. The file cannot say so, so exclude the grade by hand:"
        if each.score is None:
            return "", "No final grade here, so the LMS's own stays:" if NUMBER.fullmatch(before) else ""
        score = round(each.score * factor, 2)
        grade = as_number(score).replace(".", "," if "," in self.maximum else ".")
        is_above = score > (_number(self.maximum) or math.inf)
        if self.kind == MOODLE and moodle.is_locked(self.roster.sheet, row, self.column):
            return "", "NOT filled in, as the grade is locked or overridden in Moodle:"
        if self.kind == MOODLE and is_above:
            return "", "NOT filled in, as Moodle skips a grade above its maximum. Lower it, or raise that:"
        if self.kind == BRIGHTSPACE and is_above:
            return grade, "Brightspace lowers these to the maximum, unless the item has Can Exceed:"
        return grade, ""

    def _upload(self, filled: list[list[str]]) -> Spreadsheet:
        """A gradebook's import would undo later changes with any old cell, so only ours go back."""
        sheet = self.roster.sheet
        if self.kind == MOODLE:
            return sheet
        columns = (canvas if self.kind == CANVAS else brightspace).upload_columns(sheet, self.column)
        first = next(number for number, row in enumerate(sheet.rows) if row is self.roster.rows[0][1])
        rows = [*sheet.rows[sheet.header_row : first], *filled]
        return replace(sheet, rows=[[row[n] if n < len(row) else "" for n in columns] for row in rows])

    def _factor(self, standing: ClassStanding, scale: bool | None) -> float:
        theirs, ours, name = _number(self.maximum), standing.max_score, self.roster.sheet.path.name
        if scale is False or (theirs and math.isclose(theirs, ours, abs_tol=0.005)):
            return 1.0
        if not theirs or not ours:
            raise CourseError(
                f"{name} gives {self.maximum!r} as the maximum, and ours is {ours:g}. "
                "Grade in points in the LMS, or pass --no-scale to write the points as they are."
            )
        if not scale:
            raise CourseError(
                f"{name} is out of {theirs:g}, but {standing.homework} is out of {ours:g}. "
                "Pass --scale to convert the grades, or --no-scale to write the points as they are."
            )
        return theirs / ours


def _number(text: str) -> float | None:
    """None also for 1,000 and 1.000, which could be one or a thousand."""
    is_plain = NUMBER.fullmatch(text) and not re.fullmatch(r"[1-9]\d{0,2}[.,]000", text)
    return float(text.replace(",", ".")) if is_plain else None
