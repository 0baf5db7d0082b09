"""Grades as a plain CSV."""

import csv
from typing import TextIO

from course_tools.gradebook.standing import ClassStanding, Mark


def write_csv(standing: ClassStanding, out: TextIO) -> None:
    several = len({notebook for notebook, _ in standing.points}) > 1
    cells = [f"{notebook}/{cell}" if several else cell for notebook, cell in standing.points]
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(
        ["student", "status", "score", "max_score", "late_penalty", *map(as_text, cells), "reason", "repairs"]
    )
    for each in standing.students:
        scores = [each.marks.get(cell, Mark()).score for cell in standing.points]
        numbers = map(as_number, [each.score, standing.max_score, each.penalty or None, *scores])
        writer.writerow(
            [
                as_text(each.student),
                each.status,
                *numbers,
                as_text(each.reason),
                as_text("; ".join(each.repairs)),
            ]
        )


def as_number(value: float | None) -> str:
    return "" if value is None else f"{round(value, 4):.10g}"


def as_text(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from taking the text for a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text
