"""What a student's feedback shows of the attempt that was scored. It is stored with the scores."""

import json
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from nbgrader.api import Gradebook
from sqlalchemy import select

from course_tools.files import digest_of
from course_tools.gradebook import rows, tables
from course_tools.model.result import Section

AT_A_TIME = 50


class Pages(NamedTuple):
    sections: dict[str, list[Section]]  # by notebook
    receipts: dict[str, bytes]  # by which nbgrader's exchange knows the attempt


def store(gradebook: Gradebook, homework: str, student: str, pages: Pages) -> None:
    """The caller commits."""
    receipts = {name: content.hex() for name, content in pages.receipts.items()}
    content = zlib.compress(json.dumps([pages.sections, receipts]).encode(), 1)
    key = {"homework": homework, "student": student}
    rows.replace(gradebook, tables.pages, key, [{"digest": digest_of({"": content}), "content": content}])


def read(gradebook: Gradebook, homework: str, students: list[str]) -> Iterator[tuple[str, Pages]]:
    """A query each is slow, and a whole class's pictures may not fit in memory."""
    query = select(*tables.pages.c["student", "content"]).filter_by(homework=homework).order_by("student")
    for start in range(0, len(students), AT_A_TIME):
        chosen = tables.pages.c.student.in_(students[start : start + AT_A_TIME])
        for student, content in gradebook.db.execute(query.where(chosen)).all():
            sections, receipts = json.loads(zlib.decompress(content))
            yield student, Pages(sections, {name: bytes.fromhex(text) for name, text in receipts.items()})
