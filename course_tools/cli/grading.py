"""The commands for grading a class."""

import os
from pathlib import Path
from typing import Annotated

import typer

from course_tools.cli.arguments import AnyHomework, OneHomework, find_homework, this_course
from course_tools.errors import CourseError
from course_tools.model.text import printable

app = typer.Typer()


@app.command(epilog="Example: course grade hw02_knn --from submissions.zip")
def grade(
    homework: AnyHomework = None,
    download: Annotated[
        Path | None,
        typer.Option(
            "--from",
            metavar="DOWNLOAD",
            help="First collect this zip or folder: from an LMS, from Gradescope, or plain.",
        ),
    ] = None,
    roster: Annotated[
        Path | None,
        typer.Option(metavar="CSV", help="First enter these students. It may also give teams and times."),
    ] = None,
    sandbox: Annotated[
        bool, typer.Option(help="--no-sandbox lets students' code read and change all that you can.")
    ] = True,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Grade on a Dask cluster.")] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Submissions at a time. Default: cores + 1.")
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Also run submissions that have not changed.")
    ] = False,
    despite_solution: Annotated[
        bool, typer.Option("--despite-solution", help="Grade even if your own solution fails a test.")
    ] = False,
) -> None:
    """Grade what is new or changed in submitted/, and write the gradebook and the feedback."""
    from course_tools.sandbox.launcher import require_support, start_early

    if not scheduler:
        start_early()
    from course_tools.class_grading import Options, grade_homework
    from course_tools.gradebook.access import open_gradebook, undo_unfinished
    from course_tools.lms.collecting import collect
    from course_tools.lms.enrolment import enrol
    from course_tools.lms.roster import read_roster
    from course_tools.lms.staging import place_staged

    course = this_course()
    names = course.chosen_homework(homework)
    if (download or roster) and not homework:
        raise CourseError(
            f"Name the homework that the files are for, as in `course grade {names[0]} --from …`."
        )
    students = read_roster(roster) if roster else None
    if sandbox and not scheduler:
        require_support()
    if not homework:
        names = [name for name in names if course.submitters(name) or course.misnamed_submitters(name)]
    if not names:
        print(f"There is nothing to grade in {os.path.relpath(course.submitted('STUDENT', 'HOMEWORK'))}.")
    failures = []
    with open_gradebook(course) as gradebook:
        if students:
            print(printable(enrol(course, gradebook, students, names[0])[0]))
        if download:
            print(printable(collect(course, gradebook, names[0], download, students)))
        for name in names:
            try:
                _mention_newer_text(course.root, course.source(name))
                place_staged(course, gradebook, name)  # in case collecting was interrupted
                options = Options(sandbox, scheduler, jobs, force, despite_solution)
                print(grade_homework(course, gradebook, name, options))
            except CourseError as error:  # one broken homework does not hold up the others
                undo_unfinished(gradebook)
                failures.append(str(error))
    if failures:
        raise CourseError("\n".join(failures))


@app.command(epilog="Example: course accept hw02_knn s0042")
def accept(
    homework: OneHomework,
    student: Annotated[str | None, typer.Argument(help="The student's id, email address or name.")] = None,
    reason: Annotated[
        str | None,
        typer.Option(metavar="WORDS", help="Instead, everyone whose every reason holds these words."),
    ] = None,
) -> None:
    """Let the scores of a submission that needs review stand. A mark is scaled to its cell's new points."""
    from course_tools.class_grading import settle
    from course_tools.gradebook import accepting
    from course_tools.gradebook.access import open_gradebook
    from course_tools.gradebook.standing import class_standing
    from course_tools.gradebook.students import Students
    from course_tools.model.digest import Digests

    course, name = find_homework(homework)
    if bool(student) == bool(reason):
        raise CourseError(
            f'Name a student, or give words of a reason: `course accept {name} --reason "out of 8"`.'
        )
    with open_gradebook(course) as gradebook:
        digests = Digests.of(course, name)
        standing = class_standing(course, gradebook, name, digests)
        holder = standing.of(Students(course, gradebook).find(student)).holder if student else ""
        chosen = [
            each
            for each in standing.students
            if each.is_acceptable
            and (all(reason in theirs for theirs in each.reasons) if reason else each.student == holder)
        ]
        if not chosen:
            who = student or "No one with only that reason"
            raise CourseError(
                f"{who} has {'no ' * bool(student)}scores to accept in {name}. See `course export {name}`."
            )
        notes = {each.student: accepting.accept(gradebook, name, each, digests) for each in chosen}
        for each in settle(course, gradebook, name, digests).students:
            if each.holder in notes:
                print(
                    printable(
                        [f"{each.student}: {each.status}", *(f"  {note}" for note in notes[each.holder])]
                    )
                )


def _mention_newer_text(root: Path, source: Path) -> None:
    if not (root / "sources").is_dir():  # a plain nbgrader course is spared the import
        return
    from course_tools.authoring.text_sources import find_pairs, is_text_ahead

    for pair in find_pairs(root):
        if pair.notebook.parent == source and is_text_ahead(pair):
            print(
                f"{os.path.relpath(pair.text)} has edits that its notebook lacks, so they are NOT in these "
                f"grades. Run `course build {source.name}`, then grade again."
            )
