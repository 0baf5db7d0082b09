"""Grades as a plain CSV."""

import csv
import io

from course_tools.model.homework import scored_parts
from course_tools.model.standing import ClassStanding
from course_tools.model.text import as_number


def plain_csv(standing: ClassStanding) -> str:
    parts = scored_parts(standing.points)
    last_columns = ["late", "name", "email", "reason", "repairs"]
    rows = [["student", "status", "score", "max_score", "late_penalty", *map(as_text, parts), *last_columns]]
    for each in standing.students:
        numbers = [each.score, standing.max_score, each.penalty or None, *map(each.score_in, parts.values())]
        words = [str(each.late or ""), each.name, each.email, each.reason, "; ".join(each.repairs)]
        rows.append([as_text(each.student), each.status, *map(as_number, numbers), *map(as_text, words)])
    return as_csv(rows)


def as_csv(rows: list[list[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def unfinished_note(standing: ClassStanding) -> str:
    counts = standing.counts
    note = f"{counts.pop('graded', 0)} of {len(standing.students)} grades are final."
    causes = ", ".join(f"{count} {status}" for status, count in counts.items())
    return f"{note} Left empty: {causes}." if counts else note


def as_text(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from taking the text for a formula."""
    text = text.replace("\r", " ")  # which would end the row
    return f"'{text}" if text.lstrip(" ").startswith(("=", "+", "-", "@", "\t")) else text
