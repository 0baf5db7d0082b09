"""The order of steps in grading a class, for `course grade` and for nbgrader's Autograde button."""

import sys
from dataclasses import dataclass

from rich.console import Console
from rich.progress import Progress

from course_tools.errors import CourseError
from course_tools.gradebook.access import Gradebook
from course_tools.gradebook.deadlines import apply_late_policy
from course_tools.gradebook.mark_storage import follow_rubrics
from course_tools.gradebook.registration import register, registered
from course_tools.gradebook.standing import class_standing
from course_tools.model.course import Course
from course_tools.model.digest import Digests
from course_tools.model.sources import exercise_files
from course_tools.model.standing import ClassStanding
from course_tools.model.submission import read_submission
from course_tools.reports.feedback import write_feedback
from course_tools.reports.summary import summary
from course_tools.sandbox.launcher import expect_scipy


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
        register(course, gradebook, homework)
        return []
    job = make_job(course, homework, options.sealed)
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
        recorder = Recorder(course, gradebook, homework, digests.homework)
        submissions = ((student, read_submission(course, student, name)) for student in students)
        work = (((student, submission), submission.files) for student, submission in submissions)
        console = Console(stderr=True)
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            bar = progress.add_task(name, total=len(students))
            for finished in graders.map(solution_check.with_solution_outputs(job, solved), work):
                recorder.store(finished)
                digests.submissions.update({student: read.digest for (student, read), _ in finished})
                progress.advance(bar, len(finished))
    return warnings
