"""Keeping each notebook and its text source in step, without ever overwriting an edit.

`jupytext --sync` lets the newer file win. Here the notebook remembers a digest of the cells at the last
sync, which shows which side was edited and when both were.
"""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import jupytext
from jupytext.combine import combine_inputs_with_outputs
from jupytext.config import load_jupytext_configuration_file
from nbformat import NotebookNode

from course_tools.errors import CourseError
from course_tools.files import write_atomically
from course_tools.model.cell_text import likeness
from course_tools.model.labels import label_of
from course_tools.model.sources import LESSONS, exercise_files, notebook_bytes, read_notebook, reading

PAIRED_FOLDERS = {LESSONS: "sources/lessons", "solutions": "sources/homework"}
PAIRED_METADATA = ("nbgrader", "tags", "jupyter")
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


@dataclass(frozen=True)
class Pair:
    root: Path
    notebook: Path
    text: Path

    @property
    def is_lesson(self) -> bool:
        return self.notebook.parent == self.root / LESSONS

    @property
    def name(self) -> str:
        """Of the lesson or the homework."""
        return self.notebook.stem if self.is_lesson else self.notebook.parent.name

    @property
    def is_deleted(self) -> bool:
        """Whether only the text is left of a homework, which must not bring it back."""
        return not (self.is_lesson or self.notebook.exists() or exercise_files(self.notebook.parent))


def find_pairs(root: Path) -> list[Pair]:
    """Every lesson and homework that exists as a notebook, as text, or as both."""
    pairs = []
    for notebook_folder, text_folder in PAIRED_FOLDERS.items():
        notebooks, texts = root / notebook_folder, root / text_folder
        if not texts.is_dir():
            continue
        stems = {path.relative_to(texts).with_suffix("") for path in texts.rglob("*.md")}
        stems |= {path.relative_to(notebooks).with_suffix("") for path in notebooks.rglob("*.ipynb")}
        pairs += [
            Pair(root, notebooks / f"{stem}.ipynb", texts / f"{stem}.md")
            for stem in sorted(stems)
            if not any(part.startswith(".") for part in stem.parts)
        ]
    return pairs


def pair_of(root: Path, notebook: Path) -> Pair | None:
    """A course need not keep text sources."""
    return next((pair for pair in find_pairs(root) if pair.notebook == notebook), None)


def digest(notebook: NotebookNode) -> str:
    cells = [
        (cell.cell_type, cell.source.strip(), [cell.metadata.get(key) or None for key in PAIRED_METADATA])
        for cell in notebook.cells
        if cell.source.strip()
    ]
    return hashlib.sha256(json.dumps(cells, sort_keys=True).encode()).hexdigest()[:16]


def sync(pair: Pair) -> NotebookNode:
    """Carry an edit from either side to the other. Outputs and cell ids stay."""
    stored, written, edited = _read(pair)
    if edited == "both":
        raise CourseError(
            f"{pair.notebook.relative_to(pair.root)} and {pair.text.relative_to(pair.root)} were both "
            "edited. Bring the changes into one, delete the other and run `course sync` again."
        )
    notebook: NotebookNode = stored
    if edited == "text":
        notebook = combine_inputs_with_outputs(written, stored, "md:myst") if stored else written
        _keep_ids(notebook, stored.cells if stored else [])
    elif edited == "notebook":
        config = load_jupytext_configuration_file(str(pair.root / "jupytext.toml"))
        write_atomically(pair.text, jupytext.writes(notebook, fmt="md:myst", config=config).encode())
    if edited or notebook.metadata.get("synced") != digest(notebook):
        save(pair, notebook)
    return notebook


def is_text_ahead(pair: Pair) -> bool:
    """Whether the text holds an edit that the notebook lacks."""
    return _read(pair)[2] in ("text", "both")


def require_synced(pair: Pair) -> None:
    if _read(pair)[2]:
        raise CourseError(
            f"{pair.notebook.relative_to(pair.root)} differs from its text source. Undo the edit, "
            f"or keep it with `course {'sync' if pair.is_lesson else 'build'} {pair.name}`."
        )


def _read(pair: Pair) -> tuple[Any, Any, Literal["text", "notebook", "both", None]]:
    """The notebook and the text, or None for one that is missing, and which has what the other lacks."""
    stored = read_notebook(pair.notebook) if pair.notebook.exists() else None
    if not pair.text.exists():
        return stored, None, "notebook"
    with reading(pair.text):
        written = jupytext.reads(pair.text.read_text("utf-8-sig"), fmt="md:myst")
    if stored and digest(stored) == digest(written):
        return stored, written, None
    if not stored or digest(stored) == stored.metadata.get("synced"):
        return stored, written, "text"
    return stored, written, "notebook" if digest(written) == stored.metadata.get("synced") else "both"


def _keep_ids(notebook: NotebookNode, earlier: list[NotebookNode]) -> None:
    """Students' updates go by a cell's id, so an edited cell keeps it. A new one's is not left to chance."""
    unused = {cell.id: cell for cell in earlier if "id" in cell}
    salt, named = sorted(unused), set()
    for least in (1, 0.5):
        for at, cell in enumerate(notebook.cells):
            alike = {key: _likeness(old, cell) for key, old in unused.items() if at not in named}
            if alike and alike[best := max(alike, key=alike.__getitem__)] >= least:
                cell.id = unused.pop(best).id
                named.add(at)
    for at, cell in enumerate(notebook.cells):
        if at not in named:
            cell.id = hashlib.sha256(json.dumps([at, cell.source, salt]).encode()).hexdigest()[:8]
    notebook.nbformat_minor = max(notebook.nbformat_minor, 5)


def _likeness(old: NotebookNode, new: NotebookNode) -> float:
    if label_of(old).name or label_of(new).name:
        return label_of(old).name == label_of(new).name
    if old.cell_type != new.cell_type:
        return 0
    heading = old.source.partition("\n")[0]
    is_same_section = (
        old.cell_type == "markdown" and heading.startswith("#") and new.source.startswith(f"{heading}\n")
    )
    return max(likeness(old.source, new.source), 0.5 * is_same_section)


def save(pair: Pair, notebook: NotebookNode) -> None:
    language = {"name": "python", "pygments_lexer": "ipython3"}
    notebook.metadata = {"kernelspec": KERNEL, "language_info": language, "synced": digest(notebook)}
    write_atomically(pair.notebook, notebook_bytes(notebook))
