"""The record of every attempt that came in a download."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from nbgrader.api import Gradebook
from sqlalchemy import select

from course_tools.gradebook import rows
from course_tools.gradebook.tables import deliveries

Delivery = dict[str, Any]  # a row of tables.deliveries


def history(gradebook: Gradebook, homework: str) -> dict[str, list[Delivery]]:
    """By student, oldest first."""
    found = defaultdict(list)
    query = select(deliveries).filter_by(homework=homework).order_by(deliveries.c.position)
    for row in gradebook.db.execute(query).mappings():
        found[row["student"]].append(dict(row))
    return found


def save_history(gradebook: Gradebook, homework: str, changed: Mapping[str, list[Delivery]]) -> None:
    for student, theirs in changed.items():
        numbered = [row | {"position": at} for at, row in enumerate(theirs)]
        rows.replace(gradebook, deliveries, {"homework": homework, "student": student}, numbered)
    gradebook.db.commit()


def labels(gradebook: Gradebook, homework: str) -> dict[str, str]:
    """By student, the name under which the LMS takes back feedback: the current attempt's, if it has one."""
    query = select(*deliveries.c["student", "label"]).filter_by(homework=homework)
    query = query.where(deliveries.c.label != "").order_by(*deliveries.c["is_current", "position"])
    return dict(gradebook.db.execute(query).all())


def staged_students(gradebook: Gradebook, homework: str) -> list[str]:
    return list(
        gradebook.db.scalars(select(deliveries.c.student).filter_by(homework=homework, is_staged=True))
    )


def note_placed(gradebook: Gradebook, homework: str) -> None:
    gradebook.db.execute(deliveries.update().filter_by(homework=homework).values(is_staged=False))
    gradebook.db.commit()


def participants(gradebook: Gradebook) -> dict[str, set[str]]:
    """Moodle's participant ids, by homework."""
    found = defaultdict(set)
    query = select(*deliveries.c["homework", "participant"]).where(deliveries.c.participant != "")
    for homework, participant in gradebook.db.execute(query):
        found[homework].add(participant)
    return found
