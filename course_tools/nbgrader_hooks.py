"""The steps that nbgrader_config.py adds to stock nbgrader's commands."""

import fnmatch
from pathlib import Path
from typing import Any

import nbformat
from nbconvert import NotebookExporter
from nbformat import NotebookNode
from nbgrader.converters import BaseConverter
from nbgrader.exchange.default import ExchangeReleaseFeedback
from nbgrader.preprocessors import ClearHiddenTests, NbGraderPreprocessor
from traitlets.config import Config

from course_tools import class_grading
from course_tools.authoring.by_hand import fill_in
from course_tools.authoring.checks_file import checks_file
from course_tools.authoring.generated_cells import complete
from course_tools.authoring.homework import compile_sources
from course_tools.errors import CourseError
from course_tools.files import write_atomically
from course_tools.gradebook.access import open_gradebook
from course_tools.gradebook.deadlines import apply_late_policy
from course_tools.gradebook.marker_copies import note_new_marks
from course_tools.gradebook.registration import registered
from course_tools.model.course import Course
from course_tools.model.digest import Digests, homework_digest
from course_tools.model.labels import Role, label_of
from course_tools.model.sources import CHECKS_FILE, EXERCISES
from course_tools.model.submission import RECEIPTS

Resources = dict[str, Any]


class AddHiddenChecks(NbGraderPreprocessor):  # type: ignore[misc]
    """Write each exercise's tests and every mention of points. Under stock nbgrader, also checks.json."""

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        if (compiled := resources.get("compiled_checks")) is None:
            folder = Path(resources["metadata"]["path"]).absolute()
            sources = compile_sources(
                folder, Course(Path.cwd()).seed_for(resources["nbgrader"]["assignment"])
            )
            _, compiled = sources[folder / f"{resources['nbgrader']['notebook']}.ipynb"]
            fill_in(nb, [each.exercise for each in compiled])
            if exercises := [each for _, theirs in sources.values() for each in theirs]:
                if (folder / EXERCISES).is_dir() and EXERCISES not in self.config.CourseDirectory.get(
                    "ignore", []
                ):
                    raise CourseError(
                        f'The solutions would be released. Add "{EXERCISES}" to CourseDirectory.ignore.'
                    )
                checks = checks_file(exercises, folder / CHECKS_FILE)
                write_atomically(folder / CHECKS_FILE, checks)
                resources.setdefault("outputs", {})[CHECKS_FILE] = checks
        complete(nb, compiled)
        return nb, resources


class LetRunAllFinish(NbGraderPreprocessor):  # type: ignore[misc]
    """Tag the checks and experiments so that Jupyter's Run All goes on past a failure to the standing."""

    def preprocess_cell(
        self, cell: NotebookNode, resources: Resources, index: int
    ) -> tuple[NotebookNode, Resources]:
        label = label_of(cell)
        if cell.cell_type == "code" and label.role in (Role.GIVEN, Role.TEST) and not label.is_setup:
            cell.metadata.tags = sorted({*cell.metadata.get("tags", []), "raises-exception"})
        return cell, resources


class NoteMarksFirst(NotebookExporter):
    """Autograde deletes the marker's copies. Making its exporter is the only step that comes before that."""

    def __init__(self, parent: BaseConverter, config: Config) -> None:
        super().__init__(parent=parent, config=config)  # type: ignore[no-untyped-call]
        course, homework = Course(Path(parent.coursedir.root)), parent.coursedir.assignment_id
        with open_gradebook(course) as gradebook:
            for name in fnmatch.filter(course.homework_names(), homework):
                if known := registered(gradebook, name):
                    note_new_marks(course, gradebook, name, known)


class SealedExecute(NbGraderPreprocessor):  # type: ignore[misc]
    """In place of nbgrader's Execute and SaveAutoGrades: grade and record as `course grade` does."""

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        homework, student, notebook = (
            resources["nbgrader"][key] for key in ("assignment", "student", "notebook")
        )
        course = Course(Path.cwd())  # nbgrader converts from the course's root
        copy = course.autograded(student, homework) / f"{notebook}.ipynb"
        copy.unlink(missing_ok=True)  # nbgrader has just put it there, so no marker has seen it
        digests = Digests(homework_digest(course, homework), {})
        with open_gradebook(course) as gradebook:
            class_grading.grade_students(
                course, gradebook, homework, [student], digests, class_grading.Options()
            )
            # This hands nbgrader's next step an extension that was granted before the work came.
            apply_late_policy(course, gradebook, homework)
        if not copy.exists():
            raise CourseError(f"{student}'s work could not be graded. `course export {homework}` says why.")
        return nbformat.read(copy, 4), resources


class ReleaseFreshFeedback(ExchangeReleaseFeedback):  # type: ignore[misc]
    """Bring the pages up to date with the latest marks before they go out."""

    def copy_files(self) -> None:
        course, homework = Course(Path(self.coursedir.root)), self.coursedir.assignment_id
        with open_gradebook(course) as gradebook:
            class_grading.settle(course, gradebook, homework)
            # nbgrader would stop at the first of these.
            others = [
                student
                for student in course.feedback_holders(homework)
                if not all((course.feedback(student, homework) / name).exists() for name in RECEIPTS)
            ]
            if others:
                self.log.warning("Not sent, as their work came another way: %s", ", ".join(others))
            excluded = self.coursedir.student_id_exclude
            self.coursedir.student_id_exclude = ",".join([excluded, *others])
            try:
                super().copy_files()
            finally:  # Formgrader keeps this object
                self.coursedir.student_id_exclude = excluded


class ClearHiddenResults(ClearHiddenTests):  # type: ignore[misc]
    """Keep hidden tests, and whatever was printed or raised with their inputs, out of stock feedback."""

    def preprocess_cell(
        self, cell: NotebookNode, resources: Resources, index: int
    ) -> tuple[NotebookNode, Resources]:
        source = cell.source
        cell, resources = super().preprocess_cell(cell, resources, index)
        if cell.source.strip() != source.strip():
            cell.outputs = []
        return cell, resources
