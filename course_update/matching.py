"""Which release a student's notebook came from, and which new cell each of its cells stands for."""

import re
from collections.abc import Callable, Mapping, Sequence
from difflib import SequenceMatcher

from course_update.notebooks import Cell, exercise, fingerprint, functions, grade_id, label, was_released_as

ALIKE = 0.6  # the share of words that a mended or edited cell has in common with its original


class History:
    """The releases of one notebook, oldest first, as the record keeps them."""

    def __init__(self, releases: Mapping[str, str]) -> None:
        self.releases = {
            release: [(entry.rpartition(":")[0], entry.rpartition(":")[2]) for entry in cells.split()]
            for release, cells in releases.items()
        }
        self.ids = {name for cells in self.releases.values() for name, _ in cells}
        self.fingerprints = {text for cells in self.releases.values() for _, text in cells}

    def is_untouched(self, cell: Cell) -> bool:
        as_released = fingerprint(cell) in self.fingerprints or was_released_as(cell, cell["source"])
        return as_released and not cell.get("attachments")

    def work(self, cells: Sequence[Cell]) -> int:
        """How many characters stand in cells that the student wrote or changed."""
        return sum(len(cell["source"].strip()) for cell in cells if not self.is_untouched(cell))

    def origin(self, cells: Sequence[Cell], recorded: str | None) -> str:
        """The closest release up to the recorded one: git may have moved the record on alone."""
        theirs, releases = set(map(fingerprint, cells)), list(self.releases)
        return min(
            releases[: releases.index(recorded) + 1] if recorded in releases else releases,
            key=lambda each: (len(theirs ^ {text for _, text in self.releases[each]}), each != recorded),
        )


def match(
    mine: Sequence[Cell], new: Sequence[Cell], history: History, origin: Mapping[str, str]
) -> dict[int, int]:
    """From positions in `mine` to those in `new`. `origin` has the released fingerprint for each id."""
    pairs: dict[int, int] = {}
    has_ids = any(cell["id"] in history.ids for cell in mine)  # some editors give every cell a new id
    released = [
        at
        for at, cell in enumerate(mine)
        if not has_ids or cell["id"] in history.ids or label(cell) or history.is_untouched(cell)
    ]

    def pair_up(score: Callable[[Cell, Cell], float]) -> None:
        free = [index for index in range(len(new)) if index not in pairs.values()]
        scores = [
            (-score(mine[at], new[index]), mine[at]["id"] != new[index]["id"], at, index)
            for at in released
            if at not in pairs
            for index in free
        ]
        for negated, _, at, index in sorted(scores):
            if negated and at not in pairs and index not in pairs.values():
                pairs[at] = index

    def given(score: Callable[[Cell, Cell], float]) -> Callable[[Cell, Cell], float]:
        """Stubs look alike, so their text says nothing."""
        return lambda old, cell: not (exercise(cell) or label(old).get("solution")) and score(old, cell)

    # Of two copies of an answer cell, the worked one is the answer.
    pair_up(lambda old, cell: ("" != grade_id(old) == grade_id(cell)) * (2 - history.is_untouched(old)))
    pair_up(given(lambda old, cell: old["source"] == cell["source"]))
    pair_up(given(lambda old, cell: origin.get(old["id"]) == fingerprint(cell)))
    pair_up(lambda old, cell: not label(old) and exercise(cell) in functions(old))
    pair_up(given(_likeness))
    for at in released:  # what remains is known by the cell above it
        index = pairs.get(at - 1, len(new)) + 1
        is_free = at not in pairs and index < len(new) and index not in pairs.values()
        if is_free and _takes_the_place(mine[at], new[index]):
            pairs[at] = index
    return pairs


def _likeness(old: Cell, cell: Cell) -> float:
    if old["cell_type"] != cell["cell_type"]:
        return 0
    before, after = (re.findall(r"\w+", each["source"]) for each in (old, cell))
    comparison = SequenceMatcher(None, before, after, autojunk=False)
    return ratio if comparison.quick_ratio() >= ALIKE and (ratio := comparison.ratio()) >= ALIKE else 0


def _takes_the_place(old: Cell, cell: Cell) -> bool:
    if old["cell_type"] != cell["cell_type"]:
        return False
    if not exercise(cell):
        return cell["cell_type"] == "code" and not label(old).get("solution")
    if not label(cell) or (label(old) and not label(old).get("solution")):
        return False
    # A renamed exercise still takes the same parameters. Any other is a new one.
    parameters = [
        re.findall(rf"(?m)^def {re.escape(grade_id(each))}(\(.*)", each["source"]) for each in (old, cell)
    ]
    return parameters[0][-1:] == parameters[1][-1:] or not label(old)
