"""A new release of a notebook, with the student's answers, own cells and notes in their places."""

import re
from collections.abc import Iterator, Sequence

from course_update.matching import History, match
from course_update.notebooks import (
    Cell,
    digest,
    exercise,
    fingerprint,
    functions,
    grade_id,
    imports,
    label,
    was_released_as,
)

ROLE_METADATA = ("nbgrader", "tags", "editable", "deletable")  # the instructor's to set
STUB_SEEN = "stub_seen"  # in an answer's metadata: the changed stub that the student has been shown


class Merge:
    """`cells` is the result, and `news` is what the student must hear of."""

    def __init__(
        self, mine: Sequence[Cell], new: Sequence[Cell], history: History, origin: str | None
    ) -> None:
        self.history, self.news = history, list[str]()
        before = history.releases[origin] if origin else []
        self.ids_before, self.texts_before = {name for name, _ in before}, {text for _, text in before}
        self.stub_notes: set[str] = set()
        pairs = match(mine, new, history, dict(before))
        new_texts = set(map(fingerprint, new))

        # A group is a released cell with the student's own cells below it.
        top: list[Cell] = []
        groups: dict[int, list[Cell]] = {}
        group = top
        for at, cell in enumerate(mine):
            if at in pairs:
                group = groups[pairs[at]] = self._combined(cell, new[pairs[at]])
                group += self._imports_still_needed(cell, mine, new)
            elif label(cell) and grade_id(cell) not in map(grade_id, new):
                group += self._withdrawn(cell)
            elif fingerprint(cell) in new_texts or not history.is_untouched(cell):
                group.append(cell)
        order = self._order(list(groups), new, [text for _, text in before])
        arrivals = {index: [cell] for index, cell in enumerate(new) if index not in groups}
        groups |= arrivals
        self.news[:0] = self._announced([new[index] for index in arrivals if exercise(new[index])])
        lead = 1 if order[:1] == [0] and 0 not in pairs.values() else 0  # a new first cell stays the first
        cells = [cell for index in order[lead:] for cell in groups[index]]
        self.cells = [cell for cell in [*new[:lead], *top, *cells] if not self._is_outdated_note(cell, mine)]

    def _announced(self, exercises: Sequence[Cell]) -> Iterator[str]:
        for cell in exercises:
            if cell["id"] in self.ids_before and fingerprint(cell) in self.texts_before:
                yield f"{exercise(cell)} was missing, and is back."
            elif label(cell):
                yield f"NEW EXERCISE: {exercise(cell)}."
        turns = [
            exercise(cell)
            for cell in exercises
            if not label(cell) and fingerprint(cell) not in self.texts_before
        ]
        if turns:
            yield f'New "Your turn" cells: {", ".join(turns)}.'

    def _order(self, theirs: list[int], new: Sequence[Cell], before: list[str]) -> list[int]:
        """Cells that the student moved stay there, unless the instructor has moved some too."""
        places = [before.index(text) for text in map(fingerprint, new) if before.count(text) == 1]
        order = theirs if before and places == sorted(places) else sorted(theirs)
        for index in range(len(new)):
            if index not in order:
                order.insert(order.index(index - 1) + 1 if index else 0, index)
        return order

    def _combined(self, old: Cell, new: Cell) -> list[Cell]:
        own_settings = {key: value for key, value in old["metadata"].items() if key not in ROLE_METADATA}
        kept = old | {"id": new["id"], "metadata": own_settings | new["metadata"]}
        if fingerprint(old) == fingerprint(new):
            return [new if new.get("outputs") else kept]
        if self.history.is_untouched(old) or not old["source"].strip():
            return [new]
        if exercise(new):
            return self._answer(old, new, kept)
        if fingerprint(new) in self.texts_before:
            return [kept]
        first_line = new["source"].strip().partition("\n")[0]
        self.news.append(f'The cell "{first_line[:40]}" was mended, and you had edited it. Both are there.')
        if old["cell_type"] == "code":  # theirs runs first, so that the mended definitions hold
            return [_own(old, "# Your version of the cell below, from before it was mended.\n"), new]
        return [new, _own(old, "*Your version of the cell above, from before it was mended:*\n\n")]

    def _answer(self, old: Cell, new: Cell, kept: Cell) -> list[Cell]:
        name, former = exercise(new), grade_id(old)
        if former and former != name:
            self.news.append(f"{former} is now called {name}. Your answer has moved with it.")
            if former in functions(old) and name not in functions(old):
                kept["source"] = f"{old['source'].rstrip()}\n\n\n{name} = {former}  # its new name"
        if checksum := label(old).get("checksum"):
            if was_released_as(old, new["source"]):
                return [kept]
            # By the old checksum the grader knows that this answer was written for an earlier stub.
            kept["metadata"]["nbgrader"] = label(new) | {"checksum": checksum}
            if former != name and was_released_as(old, new["source"].replace(name, former)):
                kept["metadata"][STUB_SEEN] = fingerprint(new)
        elif fingerprint(new) in self.texts_before:
            return [kept]
        if kept["metadata"].get(STUB_SEEN) == fingerprint(new):
            return [kept]
        kept["metadata"][STUB_SEEN] = fingerprint(new)
        self.news.append(f"{name}: its starting text has changed. Your answer is kept, so compare the two.")
        language = "python" if new["cell_type"] == "code" else "text"
        note = (
            "*The starting text of this exercise changed after you began. Check your answer against it:*"
            f"\n\n````{language}\n{new['source']}\n````"
        )
        self.stub_notes.add(note_id := f"stub-{digest(name.encode())}")
        return [{"cell_type": "markdown", "id": note_id, "metadata": {}, "source": note}, kept]

    def _imports_still_needed(self, old: Cell, mine: Sequence[Cell], new: Sequence[Cell]) -> list[Cell]:
        """An answer may rely on an import that the release has dropped."""
        if not self.history.is_untouched(old) or not (dropped := imports(old)):
            return []
        provided = {name for cell in new for name in imports(cell)}
        work = [cell for cell in mine if cell["cell_type"] == "code" and not self.history.is_untouched(cell)]
        used = {word for cell in work for word in re.findall(r"(?<![.\w])\w+", cell["source"])}
        lines = [line for name, line in dropped.items() if name in used - provided]
        source = "\n".join(["# The cell above no longer imports what your code uses.", *lines])
        return [_own(old) | {"source": source, "outputs": [], "execution_count": None}] if lines else []

    def _is_outdated_note(self, cell: Cell, mine: Sequence[Cell]) -> bool:
        is_replaced = cell["id"] in self.stub_notes and any(cell is each for each in mine)
        return is_replaced and cell["source"].endswith("````")  # or else the student has added to it

    def _withdrawn(self, old: Cell) -> list[Cell]:
        is_worked = not self.history.is_untouched(old)
        if label(old).get("solution"):
            fate = " Your answer stays, as a cell of your own." if is_worked else ""
            self.news.append(f"{grade_id(old)} is no longer an exercise.{fate}")
        return [_own(old)] if is_worked else []


def _own(cell: Cell, heading: str = "") -> Cell:
    return cell | {"id": "", "metadata": {}, "source": heading + cell["source"]}
