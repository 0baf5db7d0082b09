"""Which of nbgrader's students a file means. A name decides only where Moodle gives nothing else."""

import difflib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count

from nbgrader import api
from sqlalchemy import bindparam, select

from course_tools.course import Course
from course_tools.errors import CourseError
from course_tools.gradebook import tables
from course_tools.lms import moving
from course_tools.lms.model import CANVAS, HANDLES, MOODLE, Person
from course_tools.lms.spreadsheet import squashed

STUDENTS = api.Student.__table__
CHOSEN = "chosen"  # marks an id that we chose, which may give way to one from a roster
LASTING = ("id", "login", "number", CANVAS)  # an address can change; these cannot
INERT = str.maketrans('<>"', "‹›”")  # Formgrader puts names in its pages unescaped


@dataclass
class Known:
    id: str
    first_name: str = ""
    last_name: str = ""
    keys: list[tuple[str, str]] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    def values(self, *kinds: str) -> list[str]:
        return [value for kind, value in self.keys if kind in kinds]


@dataclass
class Identified:
    students: dict[Person, str] = field(default_factory=dict)
    doubts: dict[Person, str] = field(default_factory=dict)  # why each of the others was not identified
    new: list[str] = field(default_factory=list)
    by_name: list[str] = field(default_factory=list)
    namesakes: list[str] = field(default_factory=list)
    moved: list[str] = field(default_factory=list)


class Register:
    """The students, with every key that has been seen for each."""

    def __init__(self, course: Course, gradebook: api.Gradebook) -> None:
        self.course, self.db = course, gradebook.db
        self.known: dict[str, Known] = {}
        self._by_key: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._by_name: dict[str, set[str]] = defaultdict(set)
        self._changed: set[str] = set()
        rows = self.db.execute(
            select(STUDENTS.c["id", "first_name", "last_name", "email", "lms_user_id"])
        ).all()
        for row in rows:
            self._add(Known(row.id, row.first_name or "", row.last_name or ""))
        for row in self.db.execute(select(tables.aliases).order_by(tables.aliases.c.position)):
            if row.student in self.known:
                self._learn(self.known[row.student], [(row.kind, row.value)])
        for row in rows:
            self._learn(self.known[row.id], [("email", row.email), (CANVAS, row.lms_user_id)])
        self._changed.clear()
        self._stored = set(self.known)
        for name in {name for homework in course.homework_names() for name in course.submitters(homework)}:
            if name not in self.known:
                self._add(Known(name))

    def find(self, text: str) -> str:
        """The student whom the instructor means by an id, an address or a name."""
        found = self._holders("id", text) or self._holders(CANVAS, text) or self._by_name[_name_key(text)]
        if len(found) == 1:
            return next(iter(found))
        if found:
            raise CourseError(f"{text!r} may be {' or '.join(sorted(found))}. Give one of these ids.")
        close = difflib.get_close_matches(text, self.known, n=3)
        hint = f"Did you mean {' or '.join(close)}?" if close else "Load a roster with `course roster FILE`."
        raise CourseError(f"There is no student {text!r}. {hint}")

    def identify(self, people: Iterable[Person], homework: str | None, add: bool = True) -> Identified:
        """Match `people` to students, remember their keys, and with `add` enter those who are new."""
        people, result = list(dict.fromkeys(people)), Identified()
        self._names_here = Counter(_name_key(person.name) for person in people)
        deliveries = select(tables.deliveries.c.student).where(tables.deliveries.c.participant != "")
        self._taken = set(self.db.scalars(deliveries.filter_by(homework=homework)))
        self._taken |= {
            student for person in people for key in person.keys for student in self._holders(*key)
        }
        self._unpadded = {
            value.lstrip("0"): student
            for (space, value), students in self._by_key.items()
            for student in students - self._taken
            if space == "handle" and value.isdigit()
        }
        for _ in range(2):  # moving one student's work can make room for another's
            for person in people:
                try:
                    if person not in result.students and (student := self._identify(person, add, result)):
                        result.students[person] = student.id
                        self._taken.add(student.id)
                    result.doubts.pop(person, None)
                except moving.Doubt as doubt:
                    result.doubts[person] = str(doubt)
        self.save()
        result.namesakes = [
            student
            for student in result.new
            if student in self.known
            and not self.known[student].values(*HANDLES, CANVAS)
            and len(self._by_name[_name_key(self.known[student].name)]) > 1
        ]
        return result

    def save(self) -> None:
        changed = [self.known[student] for student in sorted(self._changed) if student in self.known]
        if new := [{"id": each.id} for each in changed if each.id not in self._stored]:
            self.db.execute(STUDENTS.insert(), new)
        if changed:
            self.db.execute(
                STUDENTS.update().filter_by(id=bindparam("who")), list(map(_student_row, changed))
            )
            self.db.execute(
                tables.aliases.delete().filter_by(student=bindparam("who")),
                [{"who": each.id} for each in changed],
            )
        if aliases := [
            {"student": each.id, "position": position, "kind": kind, "value": value}
            for each in changed
            for position, (kind, value) in enumerate(each.keys)
        ]:
            self.db.execute(tables.aliases.insert(), aliases)
        self.db.commit()
        self._stored |= self._changed
        self._changed.clear()

    def _identify(self, person: Person, add: bool, result: Identified) -> Known | None:
        matches = {
            name for kind, value in person.keys if kind != MOODLE for name in self._holders(kind, value)
        }
        holder = next((self.known[name] for name in self._holders(MOODLE, person.key(MOODLE))), None)
        for name in sorted(matches):
            if clash := self._clash(person.keys, self.known[name], LASTING):
                raise moving.Doubt(f"this shares a key with {name}, whose {clash}")
        if matches:
            student = self._merged([self.known[name] for name in sorted(matches)], result)
        elif holder and not self._clash(person.keys, holder, (*LASTING, "email")):
            student = holder
        elif not holder and (namesake := self._only_namesake(person)):
            student = namesake
            result.by_name.append(student.id)
        elif add or holder:
            student = self._new_student(person)
            result.new.append(student.id)
        else:
            return None
        if holder and holder is not student and holder.id in self.known:
            self._hand_over(person.key(MOODLE), holder, student, result)
        self._learn(student, person.keys)
        # A download's names are squeezed to fit file names, so they never replace a roster's.
        if person.name and (not student.name or len(person.keys) > 1 or "," in person.name):
            self._rename(student, person.name)
        return student

    def _holders(self, kind: str, value: str) -> set[str]:
        if kind == "id" and value in self.known:
            return {value}
        return self._by_key.get(_index(kind, value), set())

    def _clash(self, keys: Iterable[tuple[str, str]], student: Known, kinds: tuple[str, ...]) -> str:
        for kind, value in keys:
            if kind in kinds and student.values(kind) and student.id not in self._holders(kind, value):
                return f"{kind} is {student.values(kind)[-1]}, not {value}"
        return ""

    def _only_namesake(self, person: Person) -> Known | None:
        name = _name_key(person.name)
        if not name or self._names_here[name] > 1:
            return None
        fitting = [self.known[student] for student in self._by_name[name]]
        fitting = [each for each in fitting if not self._clash(person.keys, each, (*LASTING, "email"))]
        if len(fitting) != 1 or fitting[0].id in self._taken:
            return None
        return fitting[0] if person.key(MOODLE) or fitting[0].values(MOODLE) else None

    def _new_student(self, person: Person) -> Known:
        handles = [value for kind in HANDLES if (value := person.key(kind))]
        for value in handles:
            if other := self._unpadded.get(value.lstrip("0")):
                raise moving.Doubt(f"{value} differs only in leading zeros from an id of {other}")
        words = re.findall(r"\w+", person.name.lower())
        wish = handles[0] if handles else "-".join([*words[:4], person.key(CANVAS) or person.key(MOODLE)])
        # The id names a folder, and stands in nbgrader's globs and Formgrader's addresses.
        wish = re.sub(r"[^\w @.,=+()-]|^\.|[. ]$", "_", wish).encode()[:100].decode(errors="ignore")
        names = (wish if number == 1 else f"{wish}-{number}" for number in count(1))
        student = self._add(Known(next(name for name in names if not self._holders("id", name))))
        if not handles or handles[0] == person.key("email"):
            self._learn(student, [(CHOSEN, student.id)])
        return student

    def _merged(self, students: list[Known], result: Identified) -> Known:
        """One row has named them all. Only a student whose id we chose is folded into another."""
        kept, *others = sorted(students, key=lambda each: bool(each.values(CHOSEN)))
        for other in others:
            if not other.values(CHOSEN) or self._clash(other.keys, kept, LASTING):
                raise moving.Doubt(f"this names both {kept.id} and {other.id}")
            self._move(moving.homework_of(self.course, self.db, other.id), other, kept, result, is_whole=True)
            self._learn(kept, [key for key in other.keys if key[0] != CHOSEN])
            self._remove(other)
        return kept

    def _hand_over(self, participant: str, holder: Known, student: Known, result: Identified) -> None:
        """A worksheet says whose work it is that was filed by name alone."""
        others = [key for key in holder.keys if key[0] != CHOSEN and key != (MOODLE, participant)]
        delivered = select(tables.deliveries.c.homework).filter_by(student=holder.id, participant=participant)
        homework = set(self.db.scalars(delivered))
        is_whole = not others and moving.homework_of(self.course, self.db, holder.id) <= homework
        self._move(homework, holder, student, result, is_whole)
        holder.keys.remove((MOODLE, participant))
        self._by_key[MOODLE, participant].discard(holder.id)
        self._changed.add(holder.id)
        self._learn(student, [(MOODLE, participant)])
        if is_whole and holder.values(CHOSEN):
            self._remove(holder)
        self.save()

    def _move(self, homework: set[str], old: Known, new: Known, result: Identified, is_whole: bool) -> None:
        self._changed.add(new.id)
        self.save()
        moving.move_work(self.course, self.db, homework, old.id, new.id, with_extensions=is_whole)
        result.moved += [f"{name} from {old.id} to {new.id}" for name in sorted(homework)]

    def _add(self, student: Known) -> Known:
        self.known[student.id] = student
        self._by_key[_index("id", student.id)].add(student.id)
        if student.name:
            self._by_name[_name_key(student.name)].add(student.id)
        return student

    def _remove(self, student: Known) -> None:
        for key in [("id", student.id), *student.keys]:
            self._by_key[_index(*key)].discard(student.id)
        self._by_name[_name_key(student.name)].discard(student.id)
        del self.known[student.id]
        self._stored.discard(student.id)
        self._changed.discard(student.id)
        self.db.execute(tables.aliases.delete().filter_by(student=student.id))
        self.db.execute(STUDENTS.delete().filter_by(id=student.id))

    def _learn(self, student: Known, keys: Iterable[tuple[str, str]]) -> None:
        for key in keys:
            if key[1] and key not in student.keys:
                student.keys.append(key)
                self._by_key[_index(*key)].add(student.id)
                self._changed.add(student.id)

    def _rename(self, student: Known, name: str) -> None:
        if (names := _first_and_last(name.translate(INERT)[:128])) != (student.first_name, student.last_name):
            self._by_name[_name_key(student.name)].discard(student.id)
            student.first_name, student.last_name = names
            self._by_name[_name_key(student.name)].add(student.id)
            self._changed.add(student.id)


def _index(kind: str, value: str) -> tuple[str, str]:
    """One system's login is another's id, so the handles share one space."""
    return "handle" if kind in HANDLES else kind, value.casefold()


def _first_and_last(name: str) -> tuple[str, str]:
    last, _, first = name.rpartition(", ")
    if not last or squashed(first) in ("jr", "sr", "ii", "iii"):
        first, _, last = name.rpartition(" ")
    return first, last


def _name_key(name: str) -> str:
    return squashed(name if ", " not in name else "".join(_first_and_last(name)))


def _student_row(student: Known) -> dict[str, str | None]:
    email, canvas_id = ([None, *student.values(kind)][-1] for kind in ("email", CANVAS))
    names = {"first_name": student.first_name or None, "last_name": student.last_name or None}
    return {"who": student.id, "email": email, "lms_user_id": canvas_id} | names
