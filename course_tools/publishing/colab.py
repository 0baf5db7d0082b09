"""What lets a notebook of the handout run alone, in Google Colab and the like."""

import posixpath
from pathlib import Path
from urllib.parse import quote, urlsplit

import nbformat

from course_tools.errors import CourseError
from course_tools.model.plan import PLAN_FILE, Plan
from course_tools.model.sources import notebook_bytes
from course_tools.publishing.released import ReleasedMaterial
from course_tools.publishing.templating import render
from course_update.fetching import GITHUB
from course_update.git import Repository
from course_update.notebooks import digest

FIRST_CELL = "fetch-course"  # its id and its tag


def clone_address(plan: Plan) -> str:
    """`handout_url`, in the form that needs no SSH key."""
    address = plan.handout_url.strip()
    if address.startswith("http") and "@" in urlsplit(address).netloc:
        raise CourseError(f"{PLAN_FILE}: every student can read handout_url, so take the login out of it.")
    if address and ":" not in address and not Path(address).is_absolute():
        raise CourseError(f"{PLAN_FILE}: give handout_url in full, such as https://github.com/OWNER/NAME.")
    return f"https://github.com/{github['project']}.git" if (github := GITHUB.fullmatch(address)) else address


def colab_folder(address: str, handout: Path) -> str:
    """What a notebook's path follows in its Colab link. Colab opens repositories only from GitHub."""
    if not (github := GITHUB.fullmatch(address)):
        return ""
    repository = Repository.at(handout)
    branch = repository.ask("branch", "--show-current") if repository else ""
    return f"https://colab.research.google.com/github/{github['project']}/blob/{quote(branch or 'main')}/"


def lone_notebooks(material: ReleasedMaterial, address: str) -> dict[str, bytes]:
    return {name: _with_first_cell(material, name, address) for name in material.lessons + material.homework}


def _with_first_cell(material: ReleasedMaterial, name: str, address: str) -> bytes:
    folder = posixpath.dirname(name)
    is_homework = name in material.homework
    beside = [
        posixpath.relpath(file, folder)
        for file in material.files
        if is_homework and file.startswith(f"{folder}/") and not file.endswith(".ipynb")
    ]
    source = render(
        "first_cell.py",
        address=address,
        clone=f"course-{digest(address.encode())[:8]}",
        folder=folder if beside else "",
        # One file stands for all, so that the cell stays the same when a homework gains another.
        needed="checks.json" if "checks.json" in beside else min(beside, default=""),
    )
    # Colab folds a cell by `cellView`, and JupyterLab by `source_hidden`.
    metadata = {"cellView": "form", "jupyter": {"source_hidden": True}, "tags": [FIRST_CELL]}
    notebook = material.notebook(name)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(source.strip(), id=FIRST_CELL, metadata=metadata))
    if notebook.nbformat_minor < 5:  # from before cells had ids
        del notebook.cells[0]["id"]
    return notebook_bytes(notebook)
