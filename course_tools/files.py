"""Listing, fingerprinting, zipping and safely writing files."""

import hashlib
import io
import os
import re
import stat
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fnmatch import translate
from functools import cache
from pathlib import Path


def files_under(folder: Path, ignore: Sequence[str]) -> Iterator[Path]:
    """Every file below `folder` with no ignored name on its path. Linked folders are not entered."""
    is_ignored = _any_of(tuple(ignore)).match
    for parent, folders, names in os.walk(folder):
        for listing in (folders, names):
            listing[:] = sorted(name for name in listing if not is_ignored(os.path.normcase(name)))
        yield from (Path(parent, name) for name in names)


def named_files(root: Path, ignore: Sequence[str], within: Iterable[str] = (".",)) -> dict[str, Path]:
    """By their paths from `root`. `within` names the files and folders to take."""
    return {
        path.relative_to(root).as_posix(): path
        for entry in (root / name for name in within)
        for path in ([entry] if entry.is_file() else files_under(entry, ignore))
    }


def read_files(root: Path, ignore: Sequence[str], within: Iterable[str] = (".",)) -> dict[str, bytes]:
    """A link that leads nowhere, as some editors' locks do, is passed over."""
    return {
        name: path.read_bytes() for name, path in named_files(root, ignore, within).items() if path.is_file()
    }


def with_lf(content: bytes) -> bytes:
    return content.replace(b"\r\n", b"\n")


def has_ignored_part(path: str, ignore: Sequence[str]) -> bool:
    """Whether `files_under` would pass over it."""
    return any(_any_of(tuple(ignore)).match(os.path.normcase(name)) for name in path.split("/"))


def notebooks_in(folder: Path) -> list[Path]:
    """Not the hidden ones, which macOS and Jupyter leave beside real ones."""
    return sorted(folder.glob("[!.]*.ipynb"))


@cache
def _any_of(globs: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(translate(os.path.normcase(glob)) for glob in globs) or "(?!)")


def digest_of(files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(f"{name!a} {len(content)}\n".encode())
        digest.update(content)
    return digest.hexdigest()[:32]


def write_atomically(path: Path, content: bytes) -> None:
    """An interruption leaves either the old file or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name[:40]}.partial")  # a name may be as long as the system allows
    partial.write_bytes(content)
    os.replace(partial, path)


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        write_atomically(folder / name, content)


def zipped(files: Mapping[str, bytes], programs: Collection[str] = ()) -> bytes:
    """The same files always give the same bytes, as their dates are fixed. `programs` may be run."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, or the modes would be ignored
            member.external_attr = (stat.S_IFREG | (0o755 if name in programs else 0o644)) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return content.getvalue()
