"""Getting the newest handout: from a git address, a zip file or a folder."""

import io
import re
import shutil
import zipfile
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from course_update import UpdateError
from course_update.git import Repository
from course_update.record import RECORD, Record

GITHUB = re.compile(r"(?:https://|ssh://git@|git@)github\.com[:/](?P<project>[\w.-]+/[\w.-]+?)(?:\.git)?/?")
BY_HAND = "Download the handout as a zip file, and give its path: python -m course_update FILE.zip"


@dataclass(frozen=True)
class Release:
    place: str
    files: dict[str, bytes]
    is_fetched: bool = False  # into the student's own git repository


def newest(source: str | None, recorded: str, repository: Repository | None) -> Release:
    """From `source`, or else from the recorded address, or else from where the folder was cloned."""
    if source and Path(source).is_file():
        return Release(source, _unzipped(Path(source).read_bytes(), source))
    if source and (Path(source) / RECORD).is_file() and not (Path(source) / ".git").exists():
        names = [RECORD, *Record.read(Path(source) / RECORD).files]
        paths = {name: Path(source) / name for name in names}
        return Release(source, {name: path.read_bytes() for name, path in paths.items() if path.is_file()})
    if source and not Path(source).exists() and ":" not in source[2:]:
        raise UpdateError(f"There is no file or folder {source}.")
    is_clone = repository and repository.ask("remote", "get-url", "origin")
    addresses = [source] if source else [each for each in (recorded, "origin" if is_clone else "") if each]
    reason = "This folder does not know where the handout is published"
    for address in addresses:
        try:
            return _downloaded(address, repository)
        except (UpdateError, OSError, HTTPException) as error:
            reason = f"Could not get the handout from {address} ({error})"
    raise UpdateError(f"{reason}. Nothing was changed.\n{BY_HAND}")


def _downloaded(address: str, repository: Repository | None) -> Release:
    if repository:
        return Release(address, _unzipped(repository.fetch(address), address), is_fetched=True)
    if github := GITHUB.fullmatch(address):  # needs no git
        with urlopen(f"https://github.com/{github['project']}/archive/HEAD.zip", timeout=60) as response:
            return Release(address, _unzipped(response.read(), address))
    if not shutil.which("git"):
        raise UpdateError("git is not installed")
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        borrowed = Repository(Path(scratch))
        borrowed.run("init", "--quiet")
        place = str(Path(address).resolve()) if Path(address).exists() else address
        return Release(address, _unzipped(borrowed.fetch(place, "--depth=1"), address))


def _unzipped(content: bytes, place: str) -> dict[str, bytes]:
    """The handout's files, be they at the top of the archive or in a folder."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = {each.filename.replace("\\", "/"): each for each in archive.infolist()}
            records = [name for name in entries if name.rpartition("/")[2] == RECORD]
            if not records:
                raise UpdateError(f"{place} holds no {RECORD}, so it is not the course's handout.")
            top = min(records, key=len).removesuffix(RECORD)
            return {
                name.removeprefix(top): archive.read(entry)
                for name, entry in entries.items()
                if name.startswith(top) and not name.endswith("/") and not _is_litter(name.removeprefix(top))
            }
    except UpdateError:
        raise
    except Exception as error:  # each kind of damage has an exception of its own
        raise UpdateError(f"{place} is not a whole zip file. Download it again.") from error


def _is_litter(name: str) -> bool:
    litter = {".git", ".venv", "__pycache__", ".ipynb_checkpoints", "__macosx", ".ds_store"}
    return not litter.isdisjoint(name.lower().split("/"))
