"""The figures that a homework gives, which its questions refer to. No solution is run for them."""

import json
import posixpath
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_notebook

from course_tools.authoring.stored_outputs import run_notebook
from course_tools.files import write_files
from course_tools.grading.dependencies import names_in
from course_tools.model.labels import Role, label_of
from course_tools.publishing.drawing_cache import drawn_once

DRAWS = ("plots.show(", "plots.interact(", "plt.show(")
NEEDS_ANSWERS = "This figure is drawn from your answers. Run the notebook to see it."
NOT_DRAWN = "Run the notebook to see this figure."


def add_given_figures(
    name: str, notebook: NotebookNode, files: dict[str, bytes], library: bytes, draw: bool
) -> None:
    """Give each cell that draws its outputs, or else a line that says how to get them."""
    drawing = [at for at, cell in enumerate(notebook.cells) if _draws(cell)]
    free = list(_free_of_answers(notebook))
    last = max(set(free) & set(drawing), default=-1)
    code = {at: notebook.cells[at].source for at in free if at <= last}
    home = f"{posixpath.dirname(name)}/"
    beside = {
        file.removeprefix(home): files[file] for file in files if file.startswith(home) and file != name
    }
    causes = beside | {"/code": json.dumps(code).encode(), "/library": library}
    outputs = {}
    if code and (folder := drawn_once(name, causes, partial(_run, name, code, beside) if draw else None)):
        outputs = json.loads((folder / "outputs.json").read_text())
    for at in drawing:
        note = {"text/html": f'<p class="absent-figure">{NOT_DRAWN if at in free else NEEDS_ANSWERS}</p>'}
        instead = [{"output_type": "display_data", "data": note, "metadata": {}}]
        notebook.cells[at].outputs = from_dict(outputs.get(str(at), instead))


def _draws(cell: NotebookNode) -> bool:
    is_given = cell.cell_type == "code" and label_of(cell).role is not Role.ANSWER
    return is_given and any(call in cell.source for call in DRAWS)


def _free_of_answers(notebook: NotebookNode) -> Iterator[int]:
    """The code cells that use nothing that comes from an answer."""
    from_answers: set[str] = set()
    for at, cell in enumerate(notebook.cells):
        if cell.cell_type == "code":
            names = names_in(cell.source)
            needs = (names.uses | names.uses_later) - names.binds
            if label_of(cell).role in (Role.ANSWER, Role.TEST) or needs & from_answers:
                from_answers |= names.binds
            else:
                from_answers -= names.binds
                yield at


def _run(name: str, code: dict[int, str], beside: dict[str, bytes], folder: Path) -> None:
    """A cell that fails after all is left out, with those after it."""
    may_fail = {"tags": ["raises-exception"]}
    notebook = new_notebook(cells=[new_code_cell(source, metadata=may_fail) for source in code.values()])
    with TemporaryDirectory() as scratch:
        write_files(Path(scratch), beside)
        run_notebook(Path(scratch, posixpath.basename(name)), notebook)
    outputs = {}
    for at, cell in zip(code, notebook.cells):
        if any(output.output_type == "error" for output in cell.outputs):
            break
        outputs[at] = cell.outputs
    (folder / "outputs.json").write_text(json.dumps(outputs))
