"""Entering a homework's cells in nbgrader's tables, also when submissions have been graded and marked."""

import json
from typing import Any

from nbformat import NotebookNode
from nbgrader import api, utils
from sqlalchemy import delete, or_, select

from course_tools.errors import CourseError
from course_tools.homework import Homework

CELL_KINDS = {api.GradeCell: utils.is_grade, api.SolutionCell: utils.is_solution, api.TaskCell: utils.is_task}


def register(gradebook: api.Gradebook, homework: Homework) -> None:
    db = gradebook.db
    assignment = db.query(api.Assignment).filter_by(name=homework.name).one_or_none()
    if not assignment:
        db.add(assignment := api.Assignment(homework.name, course_id=gradebook.course_id))
    notebooks = {notebook.name: notebook for notebook in assignment.notebooks}
    for sheet in homework.sheets:
        notebook = notebooks.pop(sheet.name, None) or api.Notebook(name=sheet.name, assignment=assignment)
        notebook.kernelspec = json.dumps(sheet.master.metadata.get("kernelspec", {}))
        db.add(notebook)
        _register_cells(db, notebook, sheet.master.cells)
    for notebook in notebooks.values():
        _register_cells(db, notebook, [])
        db.execute(delete(api.SubmittedNotebook).filter_by(notebook_id=notebook.id))
        db.execute(delete(api.Notebook).filter_by(id=notebook.id))
    db.commit()


def _register_cells(db: Any, notebook: api.Notebook, cells: list[NotebookNode]) -> None:
    named = {
        cell.metadata.nbgrader.grade_id: cell
        for cell in cells
        if "grade_id" in cell.metadata.get("nbgrader", {})
    }
    rows = {(type(row), row.name): row for row in [*notebook._base_cells, *notebook.source_cells]}

    def row_for(kind: Any, name: str) -> Any:
        row = rows.pop((kind, name), None)
        if row is None:
            db.add(row := kind(name=name, notebook=notebook))
        return row

    added = []
    with db.no_autoflush:
        for name, cell in named.items():
            kinds = [kind for kind, applies in CELL_KINDS.items() if applies(cell)]
            for row in [row_for(kind, name) for kind in kinds]:
                if not isinstance(row, api.SolutionCell):
                    row.max_score, row.cell_type = float(cell.metadata.nbgrader.points), cell.cell_type
                added += [row] if row.id is None else []
            if kinds or utils.is_locked(cell):
                source = row_for(api.SourceCell, name)
                source.cell_type, source.locked = cell.cell_type, utils.is_locked(cell)
                source.source, source.checksum = cell.source, cell.metadata.nbgrader.get("checksum")
    db.flush()
    for row in rows.values():
        _remove_cell(db, row)
    for submitted in notebook.submissions if added else ():
        db.add_all(blank for row in added for blank in blank_marks(row, submitted.id))
    db.flush()


def blank_marks(cell: api.BaseCell, submitted_notebook_id: str) -> list[Any]:
    """The Grade and Comment rows that nbgrader expects every submission to have for `cell`."""
    kinds = {
        api.GradeCell: [api.Grade],
        api.SolutionCell: [api.Comment],
        api.TaskCell: [api.Grade, api.Comment],
    }
    return [kind(cell_id=cell.id, notebook_id=submitted_notebook_id) for kind in kinds[type(cell)]]


def _remove_cell(db: Any, cell: Any) -> None:
    marked = select(api.Grade.id).filter_by(cell_id=cell.id)
    marked = marked.where(or_(api.Grade.manual_score.is_not(None), api.Grade.extra_credit != 0))
    commented = select(api.Comment.id).filter_by(cell_id=cell.id).where(api.Comment.manual_comment != "")
    if db.scalar(marked) or db.scalar(commented):
        raise CourseError(
            f"The cell {cell.name!r} of {cell.notebook.name} is gone from the source, but holds marks or "
            "comments. Put it back (0 points will do), or clear those in Formgrader first."
        )
    for kind in (api.Grade, api.Comment):
        db.execute(delete(kind).filter_by(cell_id=cell.id))
    db.delete(cell)
    db.flush()
