"""Which of nbgrader's students a file means. A name decides only where an LMS gives nothing else."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count

from sqlalchemy import select

from course_tools.errors import CourseError
from course_tools.gradebook import refiling, tables
from course_tools.gradebook.students import KnownStudent, Students, name_key
from course_tools.model.people import BRIGHTSPACE, CANVAS, HANDLES, MOODLE, Person

CHOSEN = "chosen"  # marks an id that we chose, which may give way to one from a roster
LISTED = "listed"  # marks a student whom a roster has named
LASTING = ("id", "login", "number", CANVAS, BRIGHTSPACE)  # an address can change; these cannot


@dataclass
class Identified:
    students: dict[Person, str] = field(default_factory=dict)
    doubts: dict[Person, str] = field(default_factory=dict)  # why each of the others was not identified
    new: list[str] = field(default_factory=list)
    by_name: list[str] = field(default_factory=list)
    namesakes: list[str] = field(default_factory=list)
    moved: list[str] = field(default_factory=list)


class StudentMatcher(Students):
    def identify(self, people: Iterable[Person], homework: str | None, add: bool = True) -> Identified:
        """Match `people` to students, remember their keys, and with `add` enter new ones and refile work."""
        self._may_refile = add
        given, result = list(dict.fromkeys(people)), Identified()
        homework = homework or self._homework_listed(given)
        people = [self._scoped(person, homework or "") for person in given]
        self._names_here = Counter(name_key(person.name) for person in people)
        deliveries = select(tables.deliveries.c.student).where(tables.deliveries.c.participant != "")
        self._taken = set(self.db.scalars(deliveries.filter_by(homework=homework)))
        self._taken |= {
            student for person in people for key in person.keys for student in self._with_key(*key)
        }
        self._unpadded = {
            value.lstrip("0"): student
            for (space, value), students in self._by_key.items()
            for student in students - self._taken
            if space == "handle" and value.isdigit()
        }
        for _ in range(2):  # moving one student's work can make room for another's
            for person, scoped in zip(given, people):
                try:
                    if person not in result.students and (student := self._identify(scoped, add, result)):
                        result.students[person] = student.id
                        self._taken.add(student.id)
                    result.doubts.pop(person, None)
                except refiling.Doubt as doubt:
                    result.doubts[person] = str(doubt)
        self.save()
        result.namesakes = [
            student
            for student in result.new
            if student in self.known
            and not self.known[student].values(*HANDLES, CANVAS)
            and len(self._by_name[name_key(self.known[student].name)]) > 1
        ]
        return result

    @property
    def has_roster(self) -> bool:
        """Students whom nbgrader or an earlier release entered from a list are known by their names."""
        students = self.known.values()
        return any(each.values(LISTED) or (each.name and not each.values(CHOSEN)) for each in students)

    def note_listed(self, students: Iterable[str]) -> None:
        for student in self.known.keys() & set(students):
            self._learn(self.known[student], [(LISTED, student)])
        self.save()

    def has_name(self, name: str) -> bool:
        return bool(self._by_name.get(name_key(name)))

    def has_work(self, student: str, homework: str) -> bool:
        return self.course.submitted(student, homework).exists()

    def participant(self, student: str, homework: str) -> str:
        keys = (key.partition("/") for key in self.known.get(student, KnownStudent("")).values(MOODLE))
        return next((number for name, _, number in keys if name == homework), "")

    def cannot_be_one(self, person: Person, homework: str) -> bool:
        """A Moodle team's folder has no number, or one that can equal a participant's."""
        students = self._with_key(MOODLE, f"{homework}/{person.key(MOODLE)}")
        return not person.keys or any(not self._is_called(student, person) for student in students)

    def forget_participant(self, student: str, homework: str) -> None:
        if number := self.participant(student, homework):
            self._forget(self.known[student], (MOODLE, f"{homework}/{number}"))
            self.save()

    def return_to_team(self, student: str, homework: str, members: list[str]) -> None:
        """Refile a team's work, with its marks, that was taken for one student's."""
        free = [each for each in members if homework not in refiling.homework_of(self.course, self.db, each)]
        if student in members or not free:
            return
        refiling.move_work(self.course, self.db, {homework}, student, free[0], with_extensions=False)
        old = self.known.get(student)
        is_invented = old and old.values(CHOSEN) and not old.values(LISTED, *HANDLES)
        if old and is_invented and not refiling.homework_of(self.course, self.db, student):
            self._remove(old)
        self.save()

    def _scoped(self, person: Person, homework: str) -> Person:
        """A participant id holds for one homework: its key is HOMEWORK/ID, or /ID until that is known."""
        if not (participant := person.key(MOODLE)):
            return person
        loose, key = (MOODLE, f"/{participant}"), (MOODLE, f"{homework}/{participant}")
        for name in list(self._with_key(*loose)) if not self._with_key(*key) else ():
            if self._is_called(name, person):
                self._forget(self.known[name], loose)
                self._learn(self.known[name], [key])
        return Person(
            tuple(key if kind == MOODLE else (kind, value) for kind, value in person.keys), person.name
        )

    def _homework_listed(self, people: list[Person]) -> str | None:
        """The one collected homework whose participants are this worksheet's, by number and by name."""
        rows = {person.key(MOODLE): person for person in people if person.key(MOODLE)}
        agrees: dict[str, bool] = {}
        for row in self.db.execute(select(tables.deliveries)) if rows else ():
            if person := rows.get(row.participant):
                agrees[row.homework] = agrees.get(row.homework, True) and self._is_called(row.student, person)
        fitting = [homework for homework in agrees if agrees[homework]]
        return fitting[0] if len(fitting) == 1 else None

    def _is_called(self, student: str, person: Person) -> bool:
        """A download may put a group's name before the student's."""
        ours, theirs = name_key(self.known.get(student, KnownStudent("")).name), name_key(person.name)
        return ours.endswith(theirs) or theirs.endswith(ours)

    def _identify(self, person: Person, add: bool, result: Identified) -> KnownStudent | None:
        matches = {
            name for kind, value in person.keys if kind != MOODLE for name in self._with_key(kind, value)
        }
        by_number = next((self.known[name] for name in self._with_key(MOODLE, person.key(MOODLE))), None)
        for name in sorted(matches):
            if clash := self._clash(person.keys, self.known[name], LASTING):
                raise refiling.Doubt(f"this shares a key with {name}, whose {clash}")
        if matches:
            student = self._merged([self.known[name] for name in sorted(matches)], result)
        elif by_number and not self._clash(person.keys, by_number, (*LASTING, "email")):
            student = by_number
        elif not by_number and (namesake := self._only_namesake(person)):
            student = namesake
            result.by_name.append(student.id)
        elif add or by_number:
            student = self._new_student(person)
            result.new.append(student.id)
        else:
            return None
        if by_number and by_number is not student and by_number.id in self.known:
            self._hand_over(person.key(MOODLE), by_number, student, result)
        self._learn(student, person.keys)
        # A download's names are squeezed to fit file names, so they never replace a roster's.
        if person.name and (not student.name or len(person.keys) > 1 or "," in person.name):
            self._rename(student, person.name)
        return student

    def _clash(self, keys: Iterable[tuple[str, str]], student: KnownStudent, kinds: tuple[str, ...]) -> str:
        for kind, value in keys:
            if kind in kinds and student.values(kind) and student.id not in self._with_key(kind, value):
                return f"{kind} is {student.values(kind)[-1]}, not {value}"
        return ""

    def _only_namesake(self, person: Person) -> KnownStudent | None:
        name = name_key(person.name)
        if not name or self._names_here[name] > 1:
            return None
        fitting = [self.known[student] for student in self._by_name[name]]
        fitting = [each for each in fitting if not self._clash(person.keys, each, (*LASTING, "email"))]
        if len(fitting) != 1 or fitting[0].id in self._taken:
            return None
        is_by_name = person.key(MOODLE) or person.key(BRIGHTSPACE) or fitting[0].values(MOODLE, BRIGHTSPACE)
        return fitting[0] if is_by_name else None

    def _new_student(self, person: Person) -> KnownStudent:
        handles = [value for kind in HANDLES if (value := person.key(kind))]
        for value in handles:
            if other := self._unpadded.get(value.lstrip("0")):
                raise refiling.Doubt(f"{value} differs only in leading zeros from an id of {other}")
        words = re.findall(r"\w+", person.name.lower())
        number = person.key(CANVAS) or person.key(BRIGHTSPACE) or person.key(MOODLE).partition("/")[2]
        wish = handles[0] if handles else "-".join([*words[:4], number])
        # The id names a folder, and stands in nbgrader's globs and Formgrader's addresses.
        wish = re.sub(r"[^\w @.,=+()-]|^\.|[. ]$", "_", wish).encode()[:100].decode(errors="ignore")
        names = (wish if attempt == 1 else f"{wish}-{attempt}" for attempt in count(1))
        student = self._add(KnownStudent(next(name for name in names if not self._with_key("id", name))))
        if not handles or handles[0] == person.key("email"):
            self._learn(student, [(CHOSEN, student.id)])
        return student

    def _merged(self, students: list[KnownStudent], result: Identified) -> KnownStudent:
        """One row has named them all. Only a student whose id we chose is folded into another."""
        kept, *others = sorted(students, key=lambda each: bool(each.values(CHOSEN)))
        for other in others:
            if not other.values(CHOSEN) or self._clash(other.keys, kept, LASTING):
                raise refiling.Doubt(f"this names both {kept.id} and {other.id}")
            self._move(
                refiling.homework_of(self.course, self.db, other.id), other, kept, result, is_whole=True
            )
            self._learn(kept, [key for key in other.keys if key[0] != CHOSEN])
            self._remove(other)
        return kept

    def _hand_over(
        self, participant: str, old: KnownStudent, student: KnownStudent, result: Identified
    ) -> None:
        """A worksheet says whose work it is that was filed by name alone."""
        others = [key for key in old.keys if key[0] not in (CHOSEN, LISTED) and key != (MOODLE, participant)]
        name, _, number = participant.partition("/")
        delivered = select(tables.deliveries.c.homework).filter_by(homework=name, participant=number)
        homework = set(self.db.scalars(delivered.filter_by(student=old.id)))
        is_whole = not others and refiling.homework_of(self.course, self.db, old.id) <= homework
        self._move(homework, old, student, result, is_whole)
        self._forget(old, (MOODLE, participant))
        self._learn(student, [(MOODLE, participant)])
        if is_whole and old.values(CHOSEN):
            self._remove(old)
        self.save()

    def _move(
        self, homework: set[str], old: KnownStudent, new: KnownStudent, result: Identified, is_whole: bool
    ) -> None:
        refiling.require_room(self.course, self.db, homework, old.id, new.id)
        if homework and not self._may_refile:
            raise CourseError(
                f"This file shows that the work filed under {old.id} is {new.id}'s. "
                f"Refile it with `course grade {min(homework)} --roster FILE`, then export again."
            )
        self._changed.add(new.id)
        self.save()
        refiling.move_work(self.course, self.db, homework, old.id, new.id, with_extensions=is_whole)
        result.moved += [f"{name} from {old.id} to {new.id}" for name in sorted(homework)]
