"""Keeping each notebook and its text source in step, without ever overwriting an edit.

`jupytext --sync` lets the newer file win. Here the notebook remembers a digest of the cells at the last
sync, which shows which side was edited and when both were.
"""

import copy
import hashlib
import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import jupytext
import nbformat
from jupytext.combine import combine_inputs_with_outputs
from jupytext.config import load_jupytext_configuration_file
from nbformat import NotebookNode

from course_tools.errors import CourseError
from course_tools.files import write_atomically
from course_tools.model.cell_text import likeness
from course_tools.model.labels import label_of
from course_tools.model.sources import LESSONS, exercise_files, notebook_bytes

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


def digest(notebook: NotebookNode) -> str:
    cells = [
        (cell.cell_type, cell.source.strip(), [cell.metadata.get(key) or None for key in PAIRED_METADATA])
        for cell in notebook.cells
        if cell.source.strip()
    ]
    return hashlib.sha256(json.dumps(cells, sort_keys=True).encode()).hexdigest()[:16]


def sync(pair: Pair) -> NotebookNode:
    """Carry an edit from either side to the other. Outputs and cell ids stay."""
    stored, written = _read(pair)
    last_synced = stored.metadata.get("synced") if stored else None
    notebook: NotebookNode
    if stored and written and digest(stored) == digest(written):
        notebook = stored
    elif written and (not stored or digest(stored) == last_synced):
        notebook = combine_inputs_with_outputs(written, stored, "md:myst") if stored else written
        _keep_ids(notebook, stored.cells if stored else [])
    elif stored and (not written or digest(written) == last_synced):
        notebook = stored
        config = load_jupytext_configuration_file(str(pair.root / "jupytext.toml"))
        write_atomically(pair.text, jupytext.writes(notebook, fmt="md:myst", config=config).encode())
    else:
        raise CourseError(
            f"{pair.notebook.relative_to(pair.root)} and {pair.text.relative_to(pair.root)} were both "
            "edited. Bring the changes into one, delete the other and run `course sync` again."
        )
    if notebook is not stored or last_synced != digest(notebook):
        _save(pair, notebook)
    return notebook


def is_text_ahead(pair: Pair) -> bool:
    """Whether the text holds an edit that the notebook lacks."""
    stored, written = _read(pair)
    return bool(stored and written and digest(written) not in (digest(stored), stored.metadata.get("synced")))


def _read(pair: Pair) -> tuple[NotebookNode | None, NotebookNode | None]:
    def read(path: Path, parse: Callable[[str], NotebookNode]) -> NotebookNode | None:
        try:
            return parse(path.read_text("utf-8-sig")) if path.exists() else None
        except Exception as error:  # neither reader has one class for its errors
            raise CourseError(f"{path.relative_to(pair.root)} cannot be read: {error}") from error

    stored = read(pair.notebook, lambda text: nbformat.reads(text, 4))
    return stored, read(pair.text, lambda text: jupytext.reads(text, fmt="md:myst"))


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


def store_outputs(pair: Pair, notebook: NotebookNode) -> None:
    """Run a lesson from top to bottom and save it with its outputs."""
    from course_tools.authoring.pictures import keep_same_pictures

    earlier = copy.deepcopy(notebook)
    run_notebook(pair.notebook, notebook)
    keep_same_pictures(notebook, earlier)
    _save(pair, notebook)


def run_notebook(path: Path, notebook: NotebookNode) -> None:
    """Fill in the outputs of `notebook`, as if it lay at `path`."""
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError
    from traitlets.config import Config

    client = NotebookClient(
        notebook,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        config=Config({"KernelManager": {"transport_encryption": "auto"}}),
        resources={"metadata": {"path": str(path.parent)}},
    )
    try:
        client.execute(env=os.environ | {"COURSE_STILLS_ONLY": "1"})  # see course_lib.plots.interactive
    except CellExecutionError as error:
        raise CourseError(f"{path.name} does not run:\n{error}") from None


def _save(pair: Pair, notebook: NotebookNode) -> None:
    language = {"name": "python", "pygments_lexer": "ipython3"}
    notebook.metadata = {"kernelspec": KERNEL, "language_info": language, "synced": digest(notebook)}
    write_atomically(pair.notebook, notebook_bytes(notebook))
