"""What every download and roster comes down to: people, and their attempts."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import IO

# The kinds of key that name a student, in the order in which one is chosen as a new student's id.
HANDLES = ("id", "login", "number", "email")
CANVAS = "canvas"  # the user's id, the same all term
MOODLE = "moodle"  # the participant's id, which differs from one assignment to the next


@dataclass(frozen=True)
class Person:
    """What one file says about one student."""

    keys: tuple[tuple[str, str], ...]
    name: str = ""  # "Given Family" or "Family, Given"

    @classmethod
    def of(cls, name: str = "", **keys: str) -> "Person":
        return cls(tuple((kind, value) for kind, value in keys.items() if value), " ".join(name.split()))

    def key(self, kind: str) -> str:
        return dict(self.keys).get(kind, "")

    def __str__(self) -> str:
        return f"{self.name} ({', '.join(value for _, value in self.keys)})".strip()


@dataclass(frozen=True, eq=False)
class Entry:
    """A file of a download, not yet read."""

    path: str  # within the download
    size: int
    modified: float  # puts two downloads in order, but is never taken for the time of handing in
    open: Callable[[], IO[bytes]]


@dataclass
class Attempt:
    person: Person
    files: dict[str, Entry] = field(default_factory=dict)  # by the name that the student gave them
    time: datetime | None = None  # UTC
    serial: int | None = None  # rises with each upload
    marked_late: bool = False
    label: str = ""  # what the LMS wants before the name of a file that goes back to this student


@dataclass
class Download:
    kind: str
    attempts: list[Attempt]
    records: list[Entry] = field(default_factory=list)  # the LMS's own files
    left_out: dict[Entry, str] = field(default_factory=dict)  # with the reason

    def claimed(self) -> set[Entry]:
        return {entry for attempt in self.attempts for entry in attempt.files.values()} | set(self.records)


Listing = dict[str, Entry]  # by path, less any folder that wraps the whole download
