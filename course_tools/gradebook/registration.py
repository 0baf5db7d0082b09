"""Entering a homework's cells in nbgrader's tables, also when submissions have been graded and marked."""

import json
from dataclasses import dataclass
from typing import Any

from nbgrader import api
from sqlalchemy import delete, select

from course_tools.errors import CourseError
from course_tools.gradebook import tables
from course_tools.gradebook.mark_validity import IS_MARKED, Place
from course_tools.gradebook.marker_copies import note_new_marks
from course_tools.gradebook.nbgrader_internals import GRADES, HANDED_IN, HANDED_IN_NOTEBOOKS
from course_tools.gradebook.rows import find, update
from course_tools.model.course import Course
from course_tools.model.homework import Cell, CellKey, Homework
from course_tools.model.labels import Role, label_of


@dataclass(frozen=True)
class Registered:
    """A homework as the gradebook has it, with the ids of its rows."""

    id: str
    notebooks: dict[str, str]
    cells: dict[str, CellKey]  # by id
    points: dict[CellKey, float]
    graded: dict[str, list[str]]  # each notebook's cells that have a Grade
    commented: dict[str, list[str]]  # and those that have a Comment

    def rows_by_place(self, db: Any, table: Any, *conditions: Any) -> dict[Place, Any]:
        """The whole class's rows in GRADES or COMMENTS."""
        rows = select(HANDED_IN.c.student_id, table).join_from(HANDED_IN, HANDED_IN_NOTEBOOKS).join(table)
        rows = rows.where(HANDED_IN.c.assignment_id == self.id, *conditions)
        return {(row.student_id, self.cells[row.cell_id]): row for row in db.execute(rows)}


def registered(gradebook: api.Gradebook, homework: str) -> Registered | None:
    assignment = gradebook.db.query(api.Assignment).filter_by(name=homework).one_or_none()
    if not assignment or not assignment.notebooks:
        return None
    known = Registered(assignment.id, {}, {}, {}, {}, {})
    for notebook in assignment.notebooks:
        graded, commented = (
            cells + notebook.task_cells for cells in (notebook.grade_cells, notebook.solution_cells)
        )
        known.notebooks[notebook.name] = notebook.id
        known.cells.update({cell.id: (notebook.name, cell.name) for cell in graded + commented})
        known.points.update({(notebook.name, cell.name): cell.max_score for cell in graded})
        known.graded[notebook.name] = [cell.id for cell in graded]
        known.commented[notebook.name] = [cell.id for cell in commented]
    return known


def register(course: Course, gradebook: api.Gradebook, homework: Homework) -> Registered:
    db = gradebook.db
    if known := registered(gradebook, homework.name):
        note_new_marks(course, gradebook, homework.name, known)  # before the points change
        _flag_reweighted_marks(gradebook, homework, known)
    assignment = db.query(api.Assignment).filter_by(name=homework.name).one_or_none()
    if not assignment:
        db.add(assignment := api.Assignment(homework.name, course_id=gradebook.course_id))
    rows = {row.name: row for row in assignment.notebooks}
    for notebook in homework.notebooks:
        row = rows.pop(notebook.name, None) or api.Notebook(name=notebook.name, assignment=assignment)
        row.kernelspec = json.dumps(notebook.release["metadata"].get("kernelspec", {}))
        db.add(row)
        _register_cells(db, row, notebook.cells)
    for row in rows.values():
        _register_cells(db, row, [])
        db.execute(delete(api.SubmittedNotebook).filter_by(notebook_id=row.id))
        db.execute(delete(api.Notebook).filter_by(id=row.id))
    db.commit()
    known = registered(gradebook, homework.name)
    assert known
    return known


def _flag_reweighted_marks(gradebook: api.Gradebook, homework: Homework, known: Registered) -> None:
    points = {(each.name, cell.name): cell.label.points for each in homework.notebooks for cell in each.cells}
    changed = [cell for cell, key in known.cells.items() if known.points.get(key) != points.get(key)]
    is_affected = GRADES.c.cell_id.in_(changed) & GRADES.c.manual_score.is_not(None)
    for place, grade in known.rows_by_place(gradebook.db, GRADES, is_affected).items():
        if find(gradebook, tables.results, **tables.cell_key(homework.name, *place)):
            update(gradebook, GRADES, {"id": grade.id}, needs_manual_grade=True)


def _register_cells(db: Any, notebook: api.Notebook, cells: list[Cell]) -> None:
    present = notebook.grade_cells + notebook.solution_cells + notebook.task_cells + notebook.source_cells
    rows = {(type(row), row.name): row for row in present}

    def row_for(kind: Any, name: str) -> Any:
        row = rows.pop((kind, name), None)
        if row is None:
            db.add(row := kind(name=name, notebook=notebook))
        return row

    added = []
    with db.no_autoflush:
        for cell in (cell for cell in cells if cell.name and cell.role is not Role.PLAIN):
            kinds = [api.SolutionCell] if cell.role is Role.ANSWER else []
            if cell.label.points is not None:
                kinds.append(api.TaskCell if cell.role is Role.TASK else api.GradeCell)
            for row in [row_for(kind, cell.name) for kind in kinds]:
                if not isinstance(row, api.SolutionCell):
                    row.max_score, row.cell_type = cell.label.points, cell.master["cell_type"]
                added += [row] if row.id is None else []
            source = row_for(api.SourceCell, cell.name)
            source.cell_type, source.locked = cell.master["cell_type"], cell.role is not Role.ANSWER
            source.source, source.checksum = cell.master["source"], label_of(cell.master).checksum
    db.flush()
    for row in rows.values():
        _remove_cell(db, row)
    for submitted in notebook.submissions if added else ():
        db.add_all(blank for row in added for blank in _blank_marks(row, submitted.id))
    db.flush()


def _blank_marks(cell: api.BaseCell, submitted_notebook_id: str) -> list[Any]:
    """The Grade and Comment rows that nbgrader expects every submission to have for `cell`."""
    kinds = {
        api.GradeCell: [api.Grade],
        api.SolutionCell: [api.Comment],
        api.TaskCell: [api.Grade, api.Comment],
    }
    return [kind(cell_id=cell.id, notebook_id=submitted_notebook_id) for kind in kinds[type(cell)]]


def _remove_cell(db: Any, cell: Any) -> None:
    marked = select(api.Grade.id).filter_by(cell_id=cell.id).where(IS_MARKED)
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
