"""Writing generated files into a folder that people also work in, without losing their work."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from course_tools.errors import CourseError
from course_tools.files import write_atomically
from course_tools.publishing.contents import MATERIAL, PACKAGES


@dataclass
class Changes:
    written: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)  # someone's own version, in place of the new one
    lingering: list[str] = field(default_factory=list)  # someone's own version of a withdrawn file

    def describe(self) -> str:
        return "\n".join(
            [
                f"Files written: {len(self.written)}. Removed: {len(self.removed)}.",
                *(f"Left {name}: someone changed it. Delete it to get the course's." for name in self.left),
                *(f"Left {name}: someone changed it, but it no longer belongs." for name in self.lingering),
            ]
        )


def require_folder(folder: Path) -> None:
    for path in (folder, *folder.parents):
        if os.path.lexists(path) and not path.is_dir():
            raise CourseError(f"{path} is not a folder. Choose another place.")


def require_apart(folder: Path, course_root: Path) -> None:
    """What students get must neither hold a course, with its solutions, nor mix with this one's files."""
    require_folder(folder)
    place, root = folder.resolve(), course_root.resolve()
    if root.is_relative_to(place) or (place / "nbgrader_config.py").exists():
        raise CourseError(f"{folder} holds a course, with its solutions. Choose a folder of its own.")
    if any(place.is_relative_to(root / name) for name in (*MATERIAL, *PACKAGES)):
        raise CourseError(f"{folder} lies among the course's own files. Choose a folder of its own.")


def is_vacant(folder: Path, name: str) -> bool:
    return _is_within(folder, name) and not os.path.lexists(folder / name)


def update_folder(folder: Path, files: Mapping[str, bytes], record: str) -> Changes:
    """Make `folder` hold `files`. The file `record` remembers what was written, and only that is replaced."""
    known, changes = _read_record(folder / record), Changes()
    for name in sorted({*files, *known}):
        path, vacant = folder / name, is_vacant(folder, name)
        is_plain_file = _is_within(folder, name) and path.is_file() and not path.is_symlink()
        present = _digest(path.read_bytes()) if is_plain_file else None
        is_ours = present is not None and present == known.get(name)
        if name in files:
            if present != (wanted := _digest(files[name])):
                if not (vacant or is_ours):
                    changes.left.append(name)
                    continue
                write_atomically(path, files[name])
                changes.written.append(name)
            known[name] = wanted
        elif vacant:
            del known[name]
        elif is_ours:
            _remove(folder, name)
            changes.removed.append(name)
            del known[name]
        else:
            changes.lingering.append(name)
    write_atomically(folder / record, f"{json.dumps(known, indent=0, sort_keys=True)}\n".encode())
    return changes


def _is_within(folder: Path, name: str) -> bool:
    """Whether `name` is reached through plain folders alone: no link, no file and no `..` on the way."""
    if Path(name).anchor or ".." in Path(name).parts:
        return False
    steps = [folder / step for step in Path(name).parents[:-1]]
    return not any(step.is_symlink() or step.is_file() for step in steps)


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def _read_record(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes())) if path.exists() else {}
    except (ValueError, TypeError):
        raise CourseError(f"{path} is damaged. Restore it, or delete it to keep every old file.") from None


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink()
    with suppress(OSError):  # stops at the first folder that holds something
        for step in Path(name).parents[:-1]:
            (folder / step).rmdir()
