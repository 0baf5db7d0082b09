"""`course mark --from`: deciding what each entry of the markers' files does to the gradebook."""

import copy
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from course_tools.errors import CourseError
from course_tools.gradebook import mark_storage
from course_tools.gradebook.access import Gradebook
from course_tools.gradebook.mark_storage import Change
from course_tools.gradebook.mark_validity import GivenFor, Place
from course_tools.gradebook.students import Students
from course_tools.marking.entries import Entry, state_of
from course_tools.model.course import Course
from course_tools.model.homework import CellKey
from course_tools.model.standing import ClassStanding, Marking, Standing
from course_tools.model.text import match_key

REFUSED = "NOT TAKEN IN:"
DISPUTED = "MARKERS DISAGREE, so these grades wait. Decide on the page of `course mark {homework}`:"
OUTDATED = "Passed over, as something later stands. To use them all the same, add --replace:"
REPLACED = "Replaced:"
FLAGGED = "Flagged for you, on the page of `course mark {homework}`:"
HEADINGS = (REFUSED, DISPUTED, OUTDATED, REPLACED, FLAGGED)
RESUBMITTED = "This student handed in more than once, and a spreadsheet cannot say which answer was marked."


@dataclass
class IntakeSummary:
    taken: int = 0
    unchanged: int = 0
    notes: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    @property
    def is_clean(self) -> bool:
        return not (self.notes.get(REFUSED) or self.notes.get(DISPUTED))

    def lines(self, homework: str) -> list[str]:
        lines = [f"{homework}: {self.taken} taken in, {self.unchanged} already there."]
        for heading in filter(self.notes.get, HEADINGS):
            lines += [heading.format(homework=homework), *(f"  {note}" for note in self.notes[heading])]
        return lines


def take_in(
    course: Course, gradebook: Gradebook, standing: ClassStanding, entries: Sequence[Entry], overrule: bool
) -> IntakeSummary:
    intake = _Intake(course, gradebook, copy.deepcopy(standing), overrule)
    for entry in _latest(entries):
        intake.consider(entry)
    mark_storage.store(gradebook, standing.homework, intake.changes, intake.newly_seen)
    return intake.summary


def _latest(entries: Sequence[Entry]) -> list[Entry]:
    """A page's later file holds all that its earlier ones did."""
    saved = sorted((entry for entry in entries if entry.source), key=lambda entry: entry.time)
    latest = {(each.source, each.marker, each.student, each.question): each for each in saved}
    return [*latest.values(), *(entry for entry in entries if not entry.source)]


class _Intake:
    def __init__(self, course: Course, gradebook: Gradebook, standing: ClassStanding, overrule: bool) -> None:
        self.standing, self.overrule = standing, overrule
        self.students = Students(course, gradebook)
        self.standings = {
            each.student: standing.of(each.filed_under) if each.filed_under else each
            for each in standing.students
        }
        self.seen = mark_storage.entries_seen(gradebook, standing.homework)
        self.resubmitters = mark_storage.resubmitters(gradebook, standing.homework)
        self.newly_seen: set[str] = set()
        self.changes: dict[Place, Change] = {}
        self.met: set[Place] = set()
        self.summary = IntakeSummary()

    def consider(self, entry: Entry) -> None:
        try:
            student, cell = self._locate(entry)
            new = self._marking(entry, student, cell)
        except CourseError as error:
            self._note(REFUSED, entry, str(error))
            return
        self._decide(entry, student, cell, new)
        self.met.add((student.student, cell))
        self.newly_seen |= {entry.digest} - self.seen

    def _locate(self, entry: Entry) -> tuple[Standing, CellKey]:
        student = self.standings.get(self.students.find(entry.student))
        names = {cell: (cell[1], "/".join(cell)) for cell in self.standing.points}
        cells = [cell for cell in names if entry.question in names[cell]] or [
            cell for cell in names if match_key(entry.question) in map(match_key, names[cell])
        ]
        if len(cells) != 1:
            raise CourseError(f"Write NOTEBOOK/{entry.question}." if cells else "There is no such question.")
        if not student or not student.marks or student.marks[cells[0]].answer is None:
            raise CourseError(f"No work of theirs is graded. Run `course grade {self.standing.homework}`.")
        if student.marks[cells[0]].cause:
            raise CourseError("That is a test. Change its score in Formgrader.")
        return student, cells[0]

    def _marking(self, entry: Entry, student: Standing, cell: CellKey) -> Marking:
        maximum, rubric, score = self.standing.points[cell], self.standing.rubrics.get(cell), entry.points
        if entry.fault:
            raise CourseError(f"{entry.fault}.")
        if entry.answer not in (None, student.marks[cell].answer):
            raise CourseError("The answer has changed since the page was made.")
        if entry.points and entry.maximum not in (None, maximum):
            raise CourseError(f"It was marked out of {entry.maximum:g}, but is now worth {maximum:g}.")
        if entry.ticks is not None:
            if not rubric or rubric.unjudged(entry.ticks):
                raise CourseError("The rubric has other items than when the page was made.")
            score = rubric.score(entry.ticks, entry.points or 0)
        if score is not None and not 0 <= score <= maximum:
            raise CourseError(f"{score:g} points is outside 0 to {maximum:g}.")
        adjustment = 0.0 if entry.ticks is None else entry.points or 0.0
        is_unsure = entry.answer is None and score is not None and student.student in self.resubmitters
        flag = RESUBMITTED if is_unsure else entry.flag
        return Marking(score, maximum, entry.ticks, adjustment, entry.marker, entry.source, entry.time, flag)

    def _decide(self, entry: Entry, student: Standing, cell: CellKey, new: Marking) -> None:
        mark, comment = student.marks[cell], student.comments.get(cell, "")
        old = mark.marking or Marking(mark.manual, new.maximum)
        is_repeated = (student.student, cell) in self.met  # in these very files, so neither is the later
        is_own = (old.marker, old.source) == (new.marker, new.source) and (entry.source or not is_repeated)
        was_shown = entry.replaces == state_of(mark, comment)
        agrees = old.score == new.score and (None in (old.ticks, new.ticks) or _ticked(old) == _ticked(new))
        is_there = agrees and not mark.is_questioned and entry.comment in comment
        has_mark, has_score = mark.manual is not None, new.score is not None
        flag = new.flag or old.flag
        both_comments = comment if entry.comment in comment else f"{comment}\n\n{entry.comment}".strip()

        def put(marking: Marking, words: str, is_new_mark: bool) -> None:
            extra_credit = 0 if mark.is_for_another_answer else mark.extra_credit
            given_for = GivenFor(mark.answer, marking.maximum, marking.score, extra_credit)
            self._put(entry, student, cell, Change(marking, words, given_for if is_new_mark else None))

        if entry.digest in self.seen and not self.overrule and (has_mark or mark.marking):
            if is_there or not has_score:
                self.summary.unchanged += 1
            elif entry.marker in old.dispute and old.dispute:
                self._note(DISPUTED, entry, old.dispute)
            else:
                why = "the answer or its points have changed" if mark.is_questioned else _who_gave(old)
                self._note(OUTDATED, entry, f"{new.score:g} was taken in before, and since then {why}.")
        elif is_own and new.time < old.time and not self.overrule:
            self._note(OUTDATED, entry, f"In a later file, {_who_gave(old)}.")
        elif not has_score and (mark.is_questioned or not (entry.source and (is_own or was_shown))):
            put(replace(old if has_mark else new, flag=flag), both_comments, is_new_mark=False)
        elif was_shown or is_own or mark.is_questioned or (self.overrule and not is_repeated):
            if has_mark and not (agrees or mark.is_questioned):
                self._note(REPLACED, entry, f"{_who_gave(old)}, and now {_who_gave(new)}.")
            keeps_comment = not (entry.source or entry.comment or mark.is_for_another_answer)
            is_decision = was_shown or self.overrule or mark.is_questioned
            words = comment if keeps_comment else entry.comment
            put(new if is_decision else replace(new, dispute=old.dispute), words, is_new_mark=True)
        elif not has_mark:
            put(replace(new, flag=flag), both_comments, is_new_mark=True)
        elif agrees:
            fuller = new if old.ticks is None and new.ticks is not None else old
            put(replace(fuller, flag=flag, dispute=old.dispute), both_comments, is_new_mark=False)
        else:
            dispute = f"{old.dispute or _who_gave(old) + '.'} But {_who_gave(new)}."
            self._put(None, student, cell, Change(replace(old, dispute=dispute), comment, None))
            self._note(DISPUTED, entry, dispute)

    def _put(self, entry: Entry | None, student: Standing, cell: CellKey, change: Change) -> None:
        """Later entries are judged against this change."""
        mark, place = student.marks[cell], (student.student, cell)
        if (mark.marking, student.comments.get(cell, "")) == change[:2] and not mark.is_questioned:
            self.summary.unchanged += 1
            return
        self.changes[place] = change._replace(mark=change.mark or self.changes.get(place, change).mark)
        mark.marking, student.comments[cell] = change.marking, change.comment
        if change.mark:
            mark.manual, mark.extra_credit, mark.unjudged = change.marking.score, change.mark.extra_credit, []
            mark.is_for_another_answer, mark.is_unsure, mark.earlier_maximum = False, False, None
        if entry:
            self.summary.taken += 1
            if change.marking.flag:
                self._note(FLAGGED, entry, change.marking.flag)

    def _note(self, heading: str, entry: Entry, text: str) -> None:
        self.summary.notes[heading].append(f"{entry.student}, {entry.question} ({entry.place}): {text}")


def _ticked(marking: Marking) -> list[str]:
    return sorted(name for name, tick in (marking.ticks or {}).items() if tick)


def _who_gave(marking: Marking) -> str:
    items = f" for {', '.join(_ticked(marking))}" if _ticked(marking) else ""
    score = "no mark" if marking.score is None else f"{marking.score:g}"
    return f"{marking.marker or 'Formgrader'} gave {score}{items}"
