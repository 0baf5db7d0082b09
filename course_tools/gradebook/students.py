"""nbgrader's students, with every key that has been seen for each."""

import difflib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from nbgrader import api
from sqlalchemy import select

from course_tools.errors import CourseError
from course_tools.gradebook import rows, tables
from course_tools.gradebook.nbgrader_internals import STUDENTS
from course_tools.model.course import Course
from course_tools.model.people import CANVAS, HANDLES
from course_tools.model.text import match_key

LOOKALIKES = str.maketrans('<>"', "‹›”")  # Formgrader puts names in its pages unescaped


@dataclass
class KnownStudent:
    id: str
    first_name: str = ""
    last_name: str = ""
    keys: list[tuple[str, str]] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    def values(self, *kinds: str) -> list[str]:
        return [value for kind, value in self.keys if kind in kinds]


class Students:
    def __init__(self, course: Course, gradebook: api.Gradebook) -> None:
        self.course, self.gradebook, self.db = course, gradebook, gradebook.db
        self.known: dict[str, KnownStudent] = {}
        self._by_key: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._by_name: dict[str, set[str]] = defaultdict(set)
        self._changed: set[str] = set()
        stored = rows.find(gradebook, STUDENTS)
        for row in stored:
            self._add(KnownStudent(row.id, row.first_name or "", row.last_name or ""))
        for row in self.db.execute(select(tables.aliases).order_by(tables.aliases.c.position)):
            if row.student in self.known:
                self._learn(self.known[row.student], [(row.kind, row.value)])
        for row in stored:
            self._learn(self.known[row.id], [("email", row.email), (CANVAS, row.lms_user_id)])
        self._changed.clear()
        self._stored = set(self.known)
        for name in {name for homework in course.homework_names() for name in course.submitters(homework)}:
            if name not in self.known:
                self._add(KnownStudent(name))

    def find(self, text: str) -> str:
        """The student whom the instructor means by an id, an address or a name."""
        found = self._with_key("id", text) or self._with_key(CANVAS, text) or self._by_name[name_key(text)]
        if len(found) == 1:
            return next(iter(found))
        if found:
            raise CourseError(f"{text!r} may be {' or '.join(sorted(found))}. Give one of these ids.")
        close = difflib.get_close_matches(text, self.known, n=3)
        hint = f"Did you mean {' or '.join(close)}?" if close else "Load a roster with `course roster FILE`."
        raise CourseError(f"There is no student {text!r}. {hint}")

    def save(self) -> None:
        changed = [self.known[student] for student in sorted(self._changed) if student in self.known]
        rows.add(
            self.gradebook, STUDENTS, [{"id": each.id} for each in changed if each.id not in self._stored]
        )
        rows.update_each(self.gradebook, STUDENTS, [({"id": each.id}, _details(each)) for each in changed])
        for each in changed:
            aliases = [
                {"position": at, "kind": kind, "value": value} for at, (kind, value) in enumerate(each.keys)
            ]
            rows.replace(self.gradebook, tables.aliases, {"student": each.id}, aliases)
        self.db.commit()
        self._stored |= self._changed
        self._changed.clear()

    def _with_key(self, kind: str, value: str) -> set[str]:
        if kind == "id" and value in self.known:
            return {value}
        return self._by_key.get(_index(kind, value), set())

    def _add(self, student: KnownStudent) -> KnownStudent:
        self.known[student.id] = student
        self._by_key[_index("id", student.id)].add(student.id)
        if student.name:
            self._by_name[name_key(student.name)].add(student.id)
        return student

    def _remove(self, student: KnownStudent) -> None:
        for key in [("id", student.id), *student.keys]:
            self._by_key[_index(*key)].discard(student.id)
        self._by_name[name_key(student.name)].discard(student.id)
        del self.known[student.id]
        self._stored.discard(student.id)
        self._changed.discard(student.id)
        self.db.execute(tables.aliases.delete().filter_by(student=student.id))
        self.db.execute(STUDENTS.delete().filter_by(id=student.id))

    def _learn(self, student: KnownStudent, keys: Iterable[tuple[str, str]]) -> None:
        for key in keys:
            if key[1] and key not in student.keys:
                student.keys.append(key)
                self._by_key[_index(*key)].add(student.id)
                self._changed.add(student.id)

    def _forget(self, student: KnownStudent, key: tuple[str, str]) -> None:
        student.keys.remove(key)
        self._by_key[_index(*key)].discard(student.id)
        self._changed.add(student.id)

    def _rename(self, student: KnownStudent, name: str) -> None:
        names = _first_and_last(name.translate(LOOKALIKES)[:128])
        if names != (student.first_name, student.last_name):
            self._by_name[name_key(student.name)].discard(student.id)
            student.first_name, student.last_name = names
            self._by_name[name_key(student.name)].add(student.id)
            self._changed.add(student.id)


def _index(kind: str, value: str) -> tuple[str, str]:
    """One system's login is another's id, so the handles share one space."""
    return "handle" if kind in HANDLES else kind, value.casefold()


def _first_and_last(name: str) -> tuple[str, str]:
    last, _, first = name.rpartition(", ")
    if not last or match_key(first) in ("jr", "sr", "ii", "iii"):
        first, _, last = name.rpartition(" ")
    return first, last


def name_key(name: str) -> str:
    return match_key(name if ", " not in name else "".join(_first_and_last(name)))


def _details(student: KnownStudent) -> dict[str, str | None]:
    email, canvas_id = ([None, *student.values(kind)][-1] for kind in ("email", CANVAS))
    names = {"first_name": student.first_name or None, "last_name": student.last_name or None}
    return {"email": email, "lms_user_id": canvas_id} | names
