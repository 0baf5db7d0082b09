"""The notebook that is graded: the instructor's cells in their order, with the student's work in place."""

import ast
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from course_tools.grading.matching import Slot, defined_names, gap, match_cells, squeezed
from course_tools.grading.reading import StudentCell


@dataclass(frozen=True)
class Piece:
    slot: int | None  # None for a cell that the student added
    work: StudentCell | None  # None where the instructor's text stands


@dataclass
class Rebuilt:
    pieces: list[Piece] = field(default_factory=list)
    repairs: list[str] = field(default_factory=list)
    likeness: float = 0.0  # the share of the instructor's cells that the student's notebook has
    has_named_answer: bool = False  # it defines a function or class that the homework asks for

    def work(self) -> list[str]:
        return [squeezed(piece.work.source) for piece in self.pieces if piece.work]


def rebuild(slots: Sequence[Slot], cells: Sequence[StudentCell]) -> Rebuilt:
    return _Rebuilder(slots, cells).result


class _Rebuilder:
    def __init__(self, slots: Sequence[Slot], cells: Sequence[StudentCell]) -> None:
        self.slots, self.result = slots, Rebuilt()
        self.cells = [cell for cell in cells if cell.source.strip() or cell.grade_id]
        self.matches = match_cells(slots, self.cells)
        self._split_off_added_text()
        self.dropped: set[int] = set()
        self._drop_strays()
        for index in range(len(slots)):
            self._keep_one_copy(index)
        self.result.likeness = len(set(self.matches) - {None}) / max(1, len(slots))
        self.result.has_named_answer = any(map(self._answers_something, self.cells))
        for index, slot in enumerate(slots):
            if slot.role == "answer" and self._answer(index) is None:
                self._find_answer_by_name(index)
        for index, slot in enumerate(slots):
            if slot.role == "answer" and self._answer(index) is None:
                self._find_answer_by_position(index)
        self._assemble(self._place_own_cells())

    def _repair(self, index: int, what: str) -> None:
        if self.slots[index].grade_id or self.slots[index].is_code:
            self.result.repairs.append(f"{self.slots[index].grade_id or f'cell {index + 1}'}: {what}")

    def _own(self) -> list[int]:
        return [at for at, match in enumerate(self.matches) if match is None and at not in self.dropped]

    def _copies(self, index: int) -> list[int]:
        return [at for at, match in enumerate(self.matches) if match == index]

    def _drop(self, at: int) -> None:
        self.matches[at] = None
        self.dropped.add(at)

    def _answer(self, index: int) -> StudentCell | None:
        worked = (self.cells[at] for at in self._copies(index))
        return next((cell for cell in worked if not self.slots[index].is_untouched(cell)), None)

    def _split_off_added_text(self) -> None:
        """Lines typed into the instructor's text become a cell of the student's: they may be an answer."""
        for at, index in reversed(list(enumerate(self.matches))):
            if index is not None and not self.slots[index].is_code and self.slots[index].role != "answer":
                known = set(map(squeezed, self.slots[index].released.splitlines()))
                lines = [line for line in self.cells[at].source.splitlines() if squeezed(line) not in known]
                if "".join(lines).strip():
                    self.cells.insert(
                        at + 1, StudentCell(False, "\n".join(lines), attachments=self.cells[at].attachments)
                    )
                    self.matches.insert(at + 1, None)

    def _drop_strays(self) -> None:
        """Leave out other homework's tests, and spare copies of stubs, tests and the instructor's text."""
        ids = {slot.grade_id for slot in self.slots}
        spare = {
            squeezed(slot.released)
            for slot in self.slots
            if slot.role in ("answer", "test") or not slot.is_code
        }
        for at in self._own():
            cell = self.cells[at]
            if cell.is_test and cell.grade_id not in ids and not self._answers_something(cell):
                self.result.repairs.append(
                    f"left out the test {cell.grade_id[:60]!r}, which is not in this homework"
                )
                self._drop(at)
            elif squeezed(cell.source) in spare | {""}:
                self._drop(at)

    def _answers_something(self, cell: StudentCell) -> bool:
        return any(defined_names(cell) & slot.names for slot in self.slots)

    def _keep_one_copy(self, index: int) -> None:
        """Of a duplicated or split cell, one copy takes the slot; worked others run where they stand."""
        slot, copies = self.slots[index], self._copies(index)
        if len(copies) < 2:
            return
        self._repair(index, f"found in {len(copies)} cells")
        worked = [at for at in copies if not slot.is_untouched(self.cells[at])]
        nearby = gap(self.matches, index)
        kept = max(worked or copies, key=lambda at: (at in nearby, at))
        for at in set(copies) - {kept}:
            self.matches[at] = None
            if at not in worked:
                self.dropped.add(at)
        if slot.role == "answer" and not slot.is_code and worked:
            self._take(index, worked)

    def _take(self, index: int, positions: Sequence[int]) -> None:
        """Make these cells, joined, the answer in slot `index`."""
        parts = [self.cells[at] for at in positions]
        for at in {*self._copies(index), *positions}:
            self._drop(at)
        self.dropped.remove(positions[-1])
        self.matches[positions[-1]] = index
        self.cells[positions[-1]] = replace(
            parts[-1],
            source="\n\n".join(part.source for part in parts),
            attachments={name: image for part in parts for name, image in part.attachments.items()},
        )

    def _find_answer_by_name(self, index: int) -> None:
        names = self.slots[index].names
        defining = [at for at in self._own() if defined_names(self.cells[at]) & names]
        if defining:
            nearby = gap(self.matches, index)
            self._take(index, [max(defining, key=lambda at: (at in nearby, at))])
            self._repair(index, "answer found by the name that it defines")

    def _find_answer_by_position(self, index: int) -> None:
        settled = _longest_ordered_run(self.matches, self.slots)
        landmarks = [match if at in settled else None for at, match in enumerate(self.matches)]
        slot, nearby = self.slots[index], gap(landmarks, index)
        own = [at for at in self._own() if at in nearby]
        code = [at for at in own if self.cells[at].is_code]
        if slot.is_code:
            # Beside an untouched stub of a function, other code is an experiment.
            found = code[-1:] if not (slot.names and self._copies(index)) else []
        else:
            found = [at for at in own if at not in code]
            found = found or [at for at in code if _is_only_comments(self.cells[at].source)]
        if not found:
            return
        following = self.slots[index + 1 : index + 2]
        if following and following[0].role == "answer" and not self._copies(index + 1):
            found = [at for at in own if self.cells[at].is_code == slot.is_code][:1] or found
        self._take(index, found)
        self._repair(index, "answer found by its position")

    def _place_own_cells(self) -> dict[int, list[StudentCell]]:
        """The student's own cells, by the slot that they follow."""
        settled = _longest_ordered_run(self.matches, self.slots)
        present = {self.matches[at] for at in settled}
        own = set(self._own())
        after: dict[int, list[StudentCell]] = defaultdict(list)
        previous = -1
        for at, match in enumerate(self.matches):
            if match is not None and at in settled:
                previous = match
            elif match is not None:
                self._repair(match, "moved back to its place")
            elif at in own:
                # A restored set-up cell runs first; a helper stays ahead of an answer that moves up.
                restored = takewhile(
                    lambda index: index not in present and self.slots[index].role in ("locked", "plain"),
                    range(previous + 1, len(self.slots)),
                )
                place = max(restored, default=previous)
                following = next((other for other in self.matches[at:] if other is not None), None)
                if following is not None and self.slots[following].role == "answer":
                    place = min(place, following - 1)
                after[place].append(self.cells[at])
        return after

    def _assemble(self, after: dict[int, list[StudentCell]]) -> None:
        pieces = self.result.pieces
        pieces += [Piece(None, cell) for cell in after[-1]]
        for index, slot in enumerate(self.slots):
            copy = next((self.cells[at] for at in self._copies(index)), None)
            edited = copy if copy and not slot.is_untouched(copy) else None
            if copy is None:
                self._repair(index, "restored")
            if edited and (slot.role == "answer" or (slot.role == "plain" and slot.is_code)):
                pieces.append(Piece(index, replace(edited, is_code=slot.is_code)))
            elif edited:
                self._repair(index, "edited, so the instructor's version is used")
                added = _added_code(slot, edited.source) if slot.is_code else ""
                extra = [Piece(None, StudentCell(True, added))] if added else []
                pieces += (
                    [*extra, Piece(index, None)] if slot.role == "test" else [Piece(index, None), *extra]
                )
            else:
                pieces.append(Piece(index, None))
            pieces += [Piece(None, cell) for cell in after[index]]


def _longest_ordered_run(matches: Sequence[int | None], slots: Sequence[Slot]) -> set[int]:
    """The positions of the cells that stayed in place. In doubt, the answer stayed, the other moved."""
    found = {at: match for at, match in enumerate(matches) if match is not None}
    if list(found.values()) == sorted(found.values()):
        return set(found)
    best: dict[int, tuple[float, list[int]]] = {}
    for at, match in found.items():
        weight, run = max((best[earlier] for earlier in best if found[earlier] < match), default=(0.0, []))
        best[at] = (weight + (1.5 if slots[match].role == "answer" else 1), [*run, at])
    return set(max(best.values())[1])


def _is_only_comments(source: str) -> bool:
    return all(line.lstrip().startswith("#") for line in source.splitlines() if line.strip())


def _added_code(slot: Slot, edited: str) -> str:
    """What is worth keeping from an edit of a locked cell: new imports, functions and classes."""
    given = defined_names(StudentCell(True, slot.released))
    return imports_and_definitions(edited, except_for=given, known=set(slot.released.splitlines()))


def imports_and_definitions(source: str, except_for: set[str], known: set[str]) -> str:
    """The imports of `source` that are no `known` line, and its definitions not in `except_for`."""
    try:
        statements = ast.parse(re.sub(r"(?m)^([ \t]*)[%!].*", r"\1pass", source)).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        lines = re.findall(r"(?m)^(?:import|from) [\w., *]+$", source)
        return "\n".join(line for line in lines if line not in known)
    return "\n".join(
        ast.unparse(node)
        for node in statements
        if (isinstance(node, ast.Import | ast.ImportFrom) and ast.unparse(node) not in known)
        or (isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name not in except_for)
    )
