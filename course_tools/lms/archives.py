"""Listing zips and folders, and reading one student's files from them within the limits."""

import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path, PurePosixPath
from typing import IO

from course_tools.errors import CourseError
from course_tools.files import has_ignored_part
from course_tools.lms.attempts import Entry, Listing
from course_tools.model.submission import CLUTTER, MOST_BYTES, MOST_FILES, RECEIPTS, REFUSAL_FILE

MOST_DOWNLOAD_BYTES = 20 * 2**30
MOST_DOWNLOAD_FILES = 200_000
DEEPEST_ZIP = 3
LONGEST_NAME, LONGEST_PATH = 200, 600  # bytes
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)


class Refused(Exception):
    """The message finishes a sentence about a file."""


def is_clutter(path: str) -> bool:
    return has_ignored_part(path, [*CLUTTER, "Thumbs.db", "desktop.ini"])


@contextmanager
def open_download(path: Path) -> Iterator[list[Entry]]:
    if path.is_dir():
        yield _within_limits(path, folder_entries(path))
    elif not path.exists():
        raise CourseError(f"There is no {path}. Give the path of the zip or folder that you downloaded.")
    else:
        with path.open("rb") as file:
            try:
                entries = _zip_entries(zipfile.ZipFile(file))
            except Refused as reason:
                raise CourseError(f"{path} {reason}, so nothing was collected.") from None
            except DAMAGE:
                raise CourseError(
                    f"{path} is not a whole zip. Download it again, or give a folder."
                ) from None
            yield _within_limits(path, entries)


def _within_limits(path: Path, entries: list[Entry]) -> list[Entry]:
    if len(entries) > MOST_DOWNLOAD_FILES or sum(entry.size for entry in entries) > MOST_DOWNLOAD_BYTES:
        raise CourseError(
            f"{path} passes the limit of {MOST_DOWNLOAD_BYTES // 2**30} GB or {MOST_DOWNLOAD_FILES:,} files, "
            "so nothing was collected. Download it in parts."
        )
    return entries


def folder_entries(folder: Path) -> list[Entry]:
    entries = []
    for parent, folders, names in os.walk(folder):
        for name in sorted([*names, *(name for name in folders if Path(parent, name).is_symlink())]):
            path = Path(parent, name)
            facts = path.lstat()
            opener = partial(_open_file, path) if stat.S_ISREG(facts.st_mode) else _refuse_link
            relative = _tidy(path.relative_to(folder).as_posix())
            entries.append(Entry(relative, facts.st_size, facts.st_mtime, opener))
    return entries


def _zip_entries(archive: zipfile.ZipFile) -> list[Entry]:
    entries = []
    for member in archive.infolist():
        name = member.filename.replace("\\", "/")
        if not member.flag_bits & 0x800:  # macOS writes UTF-8 names without saying so
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        if re.match(r"/|[A-Za-z]:/", name) or ".." in name.split("/"):
            raise Refused(f"holds {name[:80]!r}, which leads out of its folder")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refused("is not an ordinary (deflate) zip, and cannot be expanded within a limit")
        if name.endswith("/") or not PurePosixPath(name).parts:
            continue
        modified = 0.0
        with suppress(ValueError, OverflowError):
            modified = datetime(*member.date_time).timestamp()
        opener = _refuse_link if stat.S_ISLNK(member.external_attr >> 16) else partial(archive.open, member)
        entries.append(Entry(_tidy(PurePosixPath(name).as_posix()), member.file_size, modified, opener))
    return entries


def _open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def _refuse_link() -> IO[bytes]:
    raise Refused("is a link or a device")


def _tidy(path: str) -> str:
    """One spelling of accents, and nothing that a file system or a terminal would act on."""
    return re.sub(r'[\x00-\x1f\x7f\ud800-\udfff\\:*?"<>|]', "_", unicodedata.normalize("NFC", path))


def read_start(entry: Entry, size: int) -> bytes:
    """For a look at what kind of file it is. A fault is reported when the file is read in earnest."""
    with suppress(Refused, *DAMAGE), entry.open() as file:
        return file.read(size)
    return b""


def unwrapped(listing: Listing) -> Listing | None:
    """The listing without the one folder that holds all of it, if there is such a folder."""
    tops = {path.partition("/")[:2] for path in listing}
    if len(tops) != 1 or not tops.pop()[1]:
        return None
    return {path.partition("/")[2]: entry for path, entry in listing.items()}


class Unpacked:
    """A student's files with their own zips opened. What cannot be read is named in REFUSAL_FILE."""

    def __init__(self, files: Mapping[str, Entry]) -> None:
        self.files: dict[str, bytes] = {}
        self.refusals: list[str] = []
        self.receipts: list[str] = []  # the student's files under names that only the collector may write
        self._room = [MOST_BYTES - 2**16, MOST_FILES - 3]  # less what the collector adds
        self._is_folder: dict[str, bool] = {}
        self._add_all(dict(files), depth=0)
        if self.refusals:
            self.files[REFUSAL_FILE] = "; ".join(self.refusals[:5]).encode()

    def _add_all(self, listing: Listing, depth: int) -> None:
        listing = {name: entry for name, entry in listing.items() if not is_clutter(name)}
        while inner := unwrapped(listing):
            listing = inner
        for name, entry in sorted(listing.items(), key=lambda item: (item[1].size, item[0])):
            try:
                self._add(name, entry, depth)
            except Refused as reason:
                self.refusals.append(f"{name[:120]} {reason}, so it was refused")
            except DAMAGE:
                self.refusals.append(f"{name[:120]} is damaged or needs a password, so it was refused")

    def _add(self, name: str, entry: Entry, depth: int) -> None:
        if name.split("/")[0].lower() in (*RECEIPTS, REFUSAL_FILE):
            self.receipts.append(name)
            return
        if max(map(len, name.encode().split(b"/"))) > LONGEST_NAME or len(name.encode()) > LONGEST_PATH:
            raise Refused("has too long a name")
        self._require_room([entry])
        self._room = [self._room[0] - entry.size, self._room[1] - 1]
        with entry.open() as file:
            content = file.read(entry.size + 1)  # a zip may lie about the size
        if not name.lower().endswith(".zip") or content.lstrip()[:1] == b"{":
            self.files[self._free_name(name)] = content
        elif depth == DEEPEST_ZIP:
            raise Refused(f"lies inside {DEEPEST_ZIP} zips")
        else:
            entries = _zip_entries(zipfile.ZipFile(io.BytesIO(content)))
            entries = [each for each in entries if not is_clutter(each.path)]
            self._require_room(entries)
            self._add_all({each.path: each for each in entries}, depth + 1)

    def _require_room(self, entries: list[Entry]) -> None:
        if sum(entry.size for entry in entries) > self._room[0] or len(entries) > self._room[1]:
            raise Refused(f"passes the limit of {MOST_BYTES // 2**20} MB or {MOST_FILES} files")

    def _free_name(self, name: str) -> str:
        """No file replaces another, even where the file system ignores case."""
        for number in count(1):
            path = PurePosixPath(name if number == 1 else f"copy {number}/{name}")
            parts = {str(folder).lower(): True for folder in path.parents}
            if str(path).lower() not in self._is_folder and all(self._is_folder.get(p, True) for p in parts):
                break
        self._is_folder |= parts | {str(path).lower(): False}
        return str(path)
