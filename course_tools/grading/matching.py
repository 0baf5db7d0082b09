"""Recognising which of the instructor's cells each of a student's cells is a copy of."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from course_tools.grading.reading import StudentCell
from course_tools.homework import Sheet

SIMILAR = 0.6  # share of words that an edited cell has in common with its original


@dataclass(frozen=True)
class Slot:
    """One of the instructor's cells."""

    is_code: bool
    released: str
    grade_id: str
    role: str  # "answer", "test", "locked" or "plain"
    names: frozenset[str]  # the functions and classes that an answer defines

    def is_untouched(self, cell: StudentCell) -> bool:
        return squeezed(cell.source) in (squeezed(self.released), "") and not cell.attachments


def slots_of(sheet: Sheet) -> list[Slot]:
    slots = []
    for solved, released in zip(sheet.solved.cells, sheet.released.cells):
        marks = released.metadata.get("nbgrader", {})
        roles = {"solution": "answer", "grade": "test", "locked": "locked"}
        role = next((role for mark, role in roles.items() if marks.get(mark)), "plain")
        is_code = released.cell_type == "code"
        names = (_definitions(released.source) or _definitions(solved.source)) if is_code else set()
        slots.append(
            Slot(
                is_code,
                released.source,
                marks.get("grade_id", ""),
                role,
                frozenset(names if role == "answer" else ()),
            )
        )
    return slots


def squeezed(source: str) -> str:
    return "".join(source.split())


def _definitions(source: str) -> set[str]:
    return set(re.findall(r"^(?:def|class)[ \t]+(\w+)", source, re.MULTILINE))


def defined_names(cell: StudentCell) -> set[str]:
    if not cell.is_code:
        return set()
    return _definitions(cell.source) | set(re.findall(r"^(\w+)[ \t]*=(?!=)", cell.source, re.MULTILINE))


def match_cells(slots: Sequence[Slot], cells: Sequence[StudentCell]) -> list[int | None]:
    """For each cell its slot, or None for the student's own: by grade_id, then by text, then by likeness."""
    by_id = {slot.grade_id: index for index, slot in enumerate(slots) if slot.grade_id}
    answer_names = frozenset().union(*(slot.names for slot in slots))
    matches = [by_id.get(cell.grade_id) for cell in cells]
    copies = Counter(matches)
    for position, (cell, index) in enumerate(zip(cells, matches)):
        # A cell split off or copied from a locked one carries its grade_id, but may hold the student's work.
        if index is not None and copies[index] > 1 and slots[index].role != "answer":
            matches[position] = index if _likeness(slots[index].released, cell.source) >= SIMILAR else None

    slot_texts = [squeezed(slot.released) for slot in slots]
    cell_texts = [
        squeezed(cell.source) if index is None else slot_texts[index] for cell, index in zip(cells, matches)
    ]
    taken = set(matches)
    for first_slot, first_cell, size in SequenceMatcher(
        None, slot_texts, cell_texts, False
    ).get_matching_blocks():
        for index, position in zip(
            range(first_slot, first_slot + size), range(first_cell, first_cell + size)
        ):
            if matches[position] is None and index not in taken:
                matches[position] = index
                taken.add(index)

    for index, slot in enumerate(slots):
        if index in taken or slot.role == "answer":
            continue
        nearby = gap(matches, index)
        likeness = {
            position: _likeness(slot.released, cells[position].source)
            for position in range(len(cells))
            if matches[position] is None
            and cells[position].is_code == slot.is_code
            and (position in nearby or cell_texts[position] == slot_texts[index])
            and not defined_names(cells[position]) & answer_names
        }
        if likeness and likeness[best := max(likeness, key=likeness.__getitem__)] >= SIMILAR:
            matches[best] = index
    return matches


def gap(matches: Sequence[int | None], index: int) -> range:
    """The positions between the student's copies of the cells that come before and after slot `index`."""
    found = [(match, position) for position, match in enumerate(matches) if match is not None]
    start = max((pair for pair in found if pair[0] < index), default=(0, -1))[1] + 1
    end = next((position for match, position in found if position >= start and match > index), len(matches))
    return range(start, end)


def _likeness(original: str, edited: str) -> float:
    if squeezed(original) and squeezed(edited).startswith(squeezed(original)):
        return 1.0 if squeezed(original) == squeezed(edited) else 0.9
    ours, theirs = (Counter(re.findall(r"\w+", text)) for text in (original, edited))
    return 2 * (ours & theirs).total() / max(1, ours.total() + theirs.total())
