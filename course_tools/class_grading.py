"""The order of steps in grading a class, for `course grade` and for nbgrader's Autograde button."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console
from rich.progress import Progress

from course_tools.errors import CourseError
from course_tools.files import write_files
from course_tools.gradebook.access import Gradebook
from course_tools.gradebook.deadlines import apply_late_policy
from course_tools.gradebook.mark_storage import follow_rubrics
from course_tools.gradebook.registration import register, registered
from course_tools.gradebook.standing import class_standing
from course_tools.model.course import Course
from course_tools.model.digest import ORIGIN_FILE, Digests, origin_of_copy
from course_tools.model.homework import CellKey
from course_tools.model.result import NotebookResult, Result, Shown
from course_tools.model.sources import exercise_files
from course_tools.model.standing import ClassStanding
from course_tools.model.submission import Submission, keep_attempt, read_submission
from course_tools.reports.feedback import write_feedback
from course_tools.reports.summary import summary
from course_tools.sandbox.launcher import expect_scipy

if TYPE_CHECKING:
    from course_tools.gradebook.recording import Recorder

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg")


@dataclass(frozen=True)
class Options:
    sealed: bool = True
    scheduler: str | None = None
    jobs: int | None = None
    force: bool = False
    despite_solution: bool = False


def grade_homework(course: Course, gradebook: Gradebook, name: str, options: Options) -> str:
    """Returns the summary for the instructor."""
    digests = Digests.of(course, name)
    students = list(digests.submissions)
    if not options.force and registered(gradebook, name):
        standings = class_standing(course, gradebook, name, digests).students
        students = [each.student for each in standings if each.needs_grading]
    warnings = []
    if students or not digests.submissions:
        warnings = grade_students(course, gradebook, name, students, digests, options)
    return "\n".join([summary(course, settle(course, gradebook, name, digests), students), *warnings])


def settle(course: Course, gradebook: Gradebook, name: str, digests: Digests | None = None) -> ClassStanding:
    """The class's standing, with ticked marks, late penalties and feedback pages brought up to date."""
    for fault in follow_rubrics(course, gradebook, name):
        print(f"Marks keep their earlier points until this is mended and graded. {fault}", file=sys.stderr)
    apply_late_policy(course, gradebook, name)
    standing = class_standing(course, gradebook, name, digests or Digests.of(course, name))
    write_feedback(course, gradebook, standing)
    return standing


def grade_students(
    course: Course, gradebook: Gradebook, name: str, students: list[str], digests: Digests, options: Options
) -> list[str]:
    """Returns warnings about the homework itself."""
    if exercise_files(course.source(name)):  # so it is likely to use course_lib
        expect_scipy()
    # These load nbconvert and NumPy, which a run with nothing to grade does without.
    from course_tools.authoring.homework import load_homework
    from course_tools.authoring.proof import disagreements
    from course_tools.gradebook.recording import Recorder
    from course_tools.grading import pools, solution_check
    from course_tools.grading.grader import make_job

    homework, exercises = load_homework(course, name)
    if not students:
        register(gradebook, homework)
        return []
    job = make_job(course, homework, options.sealed)
    # Formgrader shows the images that the instructor's text refers to from the graded copy's folder.
    images = {file: data for file, data in homework.files.items() if file.lower().endswith(IMAGE_SUFFIXES)}
    scheduler = options.scheduler
    with (
        pools.cluster_graders(job, scheduler)
        if scheduler
        else pools.local_graders(job, options.jobs) as graders
    ):
        blank = graders.submit(*solution_check.blank_as_submission(job))
        solving = graders.submit(*solution_check.solution_as_submission(job))
        reasons, solved = disagreements(course, name, exercises)[:1], solving.result()
        reasons += solution_check.reasons_for_lost_points(homework, solved)
        if reasons and not (options.despite_solution and solved.state == "ran"):
            raise CourseError(
                "\n".join(
                    [
                        f"Nothing was graded: the solution of {name} itself loses points, or is in doubt.",
                        *reasons,
                    ]
                )
                + f"\nMend it, or go on with `course grade {name} --despite-solution`."
            )
        warnings = [f"Check the solution of {name}. {reasons[0]}"] if reasons else []
        if passed := solution_check.tests_passed(homework, blank.result()):
            warnings.append(
                f"Check the tests of {name}. The blank release earns points in {', '.join(passed)}."
            )
        recorder = Recorder(gradebook, homework, digests.homework)
        submissions = ((student, read_submission(course, student, name)) for student in students)
        work = (((student, submission), submission.files) for student, submission in submissions)
        console = Console(stderr=True)
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            bar = progress.add_task(name, total=len(students))
            for finished in graders.map(solution_check.with_solution_outputs(job, solved), work):
                _store(course, recorder, digests, images, finished)
                progress.advance(bar, len(finished))
    return warnings


def _store(
    course: Course,
    recorder: "Recorder",
    digests: Digests,
    images: dict[str, bytes],
    finished: list[tuple[tuple[str, Submission], Result]],
) -> None:
    """All in one transaction, so that a slow disk does not keep the graders waiting."""
    name, folders = recorder.homework, {}
    for (student, submission), result in finished:
        if submission.fault:
            result = Result("unreadable", [submission.fault])
        result.review += submission.doubts
        digests.submissions[student] = submission.digest
        keep_attempt(course, student, name, submission)
        is_stray = recorder.has_stray_marks(student, origin_of_copy(course, student, name))
        shown = {}
        if copies := {f"{each}.ipynb": _as_file(notebook) for each, notebook in result.notebooks.items()}:
            # Until the origin is written, a kill leaves the submission as not graded.
            folder = course.autograded(student, name)
            write_files(folder, {ORIGIN_FILE: b""})
            shown = _withdraw_copies(folder, result, is_stray)
            origin = {ORIGIN_FILE: " ".join(digests.origin(student)).encode()}
            folders[folder] = copies | images | submission.receipts | origin
        recorder.record(student, submission, result, shown)
    recorder.save()
    for folder, files in folders.items():
        write_files(folder, files)


def _withdraw_copies(folder: Path, result: Result, is_stray: bool) -> dict[CellKey, Shown]:
    """Take the old copies from Formgrader before the commit, or after a kill they could still be marked.

    They alone tell what stray marks were given for, so then they are only hidden, and compared with the new.
    """
    from course_tools.grading.graded_copy import compare_copies

    shown: dict[CellKey, Shown] = {}
    for name, notebook in result.notebooks.items():
        copy, hidden = folder / f"{name}.ipynb", folder / f".{name}.marked"
        if not is_stray:
            copy.unlink(missing_ok=True)
            hidden.unlink(missing_ok=True)
        elif copy.is_file():
            copy.replace(hidden)
        if is_stray and hidden.is_file():
            compared = compare_copies(hidden.read_bytes(), _as_file(notebook))
            shown |= {(name, cell): each for cell, each in compared.items()}
    return shown


def _as_file(notebook: NotebookResult) -> bytes:
    return json.dumps(notebook.graded_copy).encode()
