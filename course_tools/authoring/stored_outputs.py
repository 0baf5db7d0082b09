"""Running a lesson, and storing its outputs."""

import base64
import copy
import io
import os
from pathlib import Path

import numpy as np
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from PIL import Image
from traitlets.config import Config

from course_tools.authoring.text_sources import Pair, save
from course_tools.errors import CourseError

UNSEEN_DIFFERENCE = 32  # of 255, in any pixel


def store_outputs(pair: Pair, notebook: NotebookNode) -> None:
    """Run a lesson from top to bottom and save it with its outputs."""
    earlier = copy.deepcopy(notebook)
    run_notebook(pair.notebook, notebook)
    keep_same_pictures(notebook, earlier)
    save(pair, notebook)


def run_notebook(path: Path, notebook: NotebookNode) -> None:
    """Fill in the outputs of `notebook`, as if it lay at `path`."""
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


def keep_same_pictures(notebook: NotebookNode, earlier: NotebookNode) -> None:
    """A stored figure stays while it looks the same: its palette depends on the machine's last digits."""
    for cell, old_cell in zip(notebook.cells, earlier.cells):
        for output, old in zip(cell.get("outputs", []), old_cell.get("outputs", [])):
            data, old_data = output.get("data", {}), old.get("data", {})
            png, old_png = data.get("image/png"), old_data.get("image/png")
            if png and old_png and _look_alike(png, old_png):
                data.update(
                    {kind: text.replace(png, old_png) for kind, text in data.items() if isinstance(text, str)}
                )


def _look_alike(one: str, other: str) -> bool:
    """Both are PNG files in base64."""
    a, b = (
        np.asarray(Image.open(io.BytesIO(base64.b64decode(each))).convert("RGBA"), int)
        for each in (one, other)
    )
    return a.shape == b.shape and bool(np.abs(a - b).max() <= UNSEEN_DIFFERENCE)
