"""The instructor's files: which of them declare exercises, and how a notebook is read and written."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from course_tools.errors import CourseError

LESSONS = "notebooks"
CHECKS_FILE = "checks.json"
EXERCISES = "exercises"


def exercise_files(folder: Path) -> list[Path]:
    """Those in exercises/, or the one exercises.py. A plain nbgrader course may use both names otherwise."""
    files = [*folder.glob(f"{EXERCISES}.py"), *sorted(folder.glob(f"{EXERCISES}/[!.]*.py"))]
    return files if any(b"course_tools.authoring" in path.read_bytes() for path in files) else []


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # no reader of notebooks has one class for its errors
        raise CourseError(f"{os.path.relpath(path)} cannot be read: {error}") from error


def read_notebook(path: Path) -> NotebookNode:
    with reading(path):
        notebook: NotebookNode = nbformat.reads(path.read_text("utf-8-sig"), 4)
    return notebook


def stored_cells(path: Path) -> list[dict[str, Any]]:
    """Each with its source as one text. nbformat's reader would take far longer, to validate them."""
    with reading(path):
        cells = json.loads(path.read_bytes())["cells"]
        return [cell | {"source": "".join(cell["source"]).replace("\r\n", "\n")} for cell in cells]


def notebook_bytes(notebook: Any) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()
