"""Which of a rebuilt notebook's cells run, and for how long.

Where the course's checks give all the automatic points, only answers can earn any. So a given experiment
runs only if the student's code uses its names, and a cell that no answer depends on gets a shorter time.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from course_check.model import Check, Verdict
from course_tools.grading import dependencies
from course_tools.grading.rebuild import Piece
from course_tools.model.cell_text import definitions, function_names
from course_tools.model.homework import Cell
from course_tools.model.labels import Role


@dataclass
class Step:
    """A code cell to run, and then what came of it."""

    source: str
    public_source: str  # without hidden tests
    points: float | None = None  # of a test
    check: Check | None = None
    name: str = ""  # of a test
    is_own: bool = False  # a cell that the student added
    by_student: bool = False
    given_functions: list[str] = field(default_factory=list)  # the instructor's, within the student's cell
    is_skipped: bool = False
    short_limit: float | None = None  # CPU seconds, if no answer needs the cell to finish
    reaches: set[str] = field(default_factory=set)  # the names that a check may come to use
    reply: dict[str, Any] = field(default_factory=dict)
    public_reply: dict[str, Any] = field(default_factory=dict)
    verdict: Verdict | None = None
    score: float | None = None
    is_tainted: bool = False  # a plain hidden test has run by its end
    denials: list[str] = field(default_factory=list)  # what the sandbox refused it

    @property
    def loses_points(self) -> bool:
        return (self.score or 0) < (self.points or 0)

    @property
    def only_explains(self) -> bool:
        """A function's visible check that is worth nothing, and can only say why the hidden one failed."""
        return bool(self.check and self.check["parameters"] and not self.check["secret"] and not self.points)


def plan_steps(slots: Sequence[Cell], pieces: Sequence[Piece], everything: bool) -> list[Step | None]:
    """One for each piece; None for text."""
    misplaced = misplaced_names(slots, pieces)
    steps = [_step(slots, piece, misplaced) for piece in pieces]
    reporters = {text for slot in slots if slot.is_code for text in _reporting_functions(slot.released)}
    for piece, step in zip(pieces, steps):
        if step and piece.work and any(function_names(text) & piece.work.names for text in reporters):
            step.given_functions = sorted(
                function_names("\n".join(reporters.intersection(definitions(step.source))))
            )
        if step and piece.slot is not None and step.points is None:  # a skipped test would pass anything
            step.is_skipped = "skip-execution" in slots[piece.slot].master["metadata"].get("tags", ())
    checks = [slot.check for slot in slots if slot.role is Role.TEST]
    if everything or not checks or not all(checks):
        return steps
    given, kept, students = list[Step](), list[Step](), list[Step]()
    in_time = 0  # how many given cells stand above the last check or cell that is kept, and so can matter
    for piece, step in zip(pieces, steps):
        slot = None if piece.slot is None else slots[piece.slot]
        is_given = slot and not piece.work and slot.role is not Role.ANSWER and not slot.label.is_setup
        if step and not step.check:
            (given if is_given else kept).append(step)
            students += [step] if piece.work else []
        if step and (step.check or not is_given):
            in_time = len(given)
    needed = dependencies.needed_by(_names(kept), _names(given[:in_time]))
    for at, step in enumerate(given):
        step.is_skipped |= at not in needed
    running = students + [given[at] for at in needed]
    names = _names(running)
    essential = dependencies.computing({name for slot in slots for name in slot.asks_for}, names)
    for at, step in enumerate(running):
        step.short_limit = None if at in essential else max(check["seconds"] for check in checks if check)
    for step in steps:
        if step and step.check:
            step.reaches = dependencies.reached_from([step.check["name"]], names)
    return steps


def misplaced_names(slots: Sequence[Cell], pieces: Sequence[Piece]) -> set[str]:
    """The names that the student defines outside the answer cell that asks for them."""
    names: set[str] = set()
    for piece in pieces:
        if piece.work:
            names |= piece.work.names - (set() if piece.slot is None else slots[piece.slot].asks_for)
    return names


@lru_cache(maxsize=1024)
def _reporting_functions(released: str) -> list[str]:
    """The instructor's helpers that may report a failure on stderr, in a cell that students can edit."""
    return [text for text in definitions(released) if re.search(r"stderr|log|traceback|unittest", text)]


def _names(steps: Sequence[Step]) -> list[dependencies.Names]:
    return [dependencies.names_in(step.source) for step in steps]


def _step(slots: Sequence[Cell], piece: Piece, misplaced: set[str]) -> Step | None:
    if piece.work:
        source = piece.work.source
        return (
            Step(source, source, is_own=piece.slot is None, by_student=True) if piece.work.is_code else None
        )
    assert piece.slot is not None
    slot = slots[piece.slot]
    if not slot.is_code:
        return None
    if slot.role is Role.TEST:
        return Step(slot.master["source"], slot.released, slot.label.points, slot.check, slot.name)
    if slot.asks_for & misplaced:  # an untouched stub must not override work in another cell
        source = "\n".join(definitions(slot.released, except_for=misplaced))
        return Step(source, source)
    return Step(slot.master["source"], slot.released)
