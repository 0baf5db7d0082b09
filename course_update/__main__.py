"""The command, and what it tells the student."""

import argparse
import io
import sys
from collections.abc import Iterator
from pathlib import Path

from course_update import UpdateError
from course_update.fetching import newest
from course_update.git import Repository
from course_update.updating import Update, own_record


def update(folder: Path, source: str | None = None) -> Iterator[str]:
    """Update `folder`, and yield the lines to show."""
    if (folder / "solutions").is_dir() and (folder / "nbgrader_config.py").exists():
        raise UpdateError("This is the instructor's course. The update is for the students' handout.")
    if not (folder / "notebooks").is_dir():
        raise UpdateError("Run this in the handout's own folder, the one that holds notebooks/.")
    if repository := Repository.at(folder):
        repository.require_no_rebase()
    release = newest(source, own_record(folder).address, repository)
    change = Update(folder, release.files, repository)
    copies = change.apply()
    yield from _described(change) if change.contents or change.news else [f"Up to date with {release.place}."]
    if copies:
        yield f"\nCopies of what was replaced are in {copies.relative_to(folder)}."
        yield "If a changed notebook is open in JupyterLab, choose File > Reload Notebook from Disk."
    if "pyproject.toml" in change.contents:
        yield "The list of packages may have changed, so repeat the README's install step."
    if repository and release.is_fetched:
        try:
            repository.conclude(release.files)
        except UpdateError as error:
            yield f"Your files are up to date, but git does not know it yet ({error})."


def _described(change: Update) -> Iterator[str]:
    named = {name for name in change.contents if name.endswith(".ipynb")}
    named |= {name for name, news in change.news.items() if news}
    for name in sorted(named, key=lambda name: (name not in change.added, name)):
        if name in change.added:
            verb = "New"
        elif name in change.contents:
            verb = "Removed" if change.contents[name] is None else "Updated"
        else:
            verb = "Kept"
        yield f"{verb:8} {name}"
        yield from (f"{'':8}   {line}" for line in change.news.get(name, []))
    if others := len(change.contents.keys() - named):
        yield f"{'Updated':8} {others} supporting file{'s' * (others > 1)}. Restart any running kernel."


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m course_update", description="Bring in new and mended material. Your work is kept."
    )
    parser.add_argument(
        "source",
        nargs="?",
        help="a zip file, folder or git address; by default, where the handout is published",
    )
    if isinstance(sys.stdout, io.TextIOWrapper):  # a quoted cell may lie outside the terminal's encoding
        sys.stdout.reconfigure(errors="replace")
    try:
        for line in update(Path.cwd(), parser.parse_args().source):
            print(line)
    except UpdateError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error}. Close any program that uses the file, then update again.")


if __name__ == "__main__":
    main()
