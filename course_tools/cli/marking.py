"""The command for marking by hand."""

from pathlib import Path
from typing import Annotated

import typer

from course_tools.cli.arguments import OneHomework, find_homework
from course_tools.errors import CourseError, require_no_faults
from course_tools.model.text import printable

app = typer.Typer()


@app.command(epilog="Example: course mark hw02_knn --markers ta1,ta2")
def mark(
    homework: OneHomework,
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="FILE", help="The markers' files, for --from.")
    ] = None,
    markers: Annotated[
        str | None, typer.Option(metavar="NAME,NAME", help="Divide the answers among these markers' pages.")
    ] = None,
    with_marked: Annotated[bool, typer.Option("--all", help="Also the answers that have a mark.")] = False,
    taking: Annotated[
        bool, typer.Option("--from", help="Take in the marks of these files: saved by a page, or CSV.")
    ] = False,
    overrule: Annotated[
        bool, typer.Option("--replace", help="With --from: these files win over the marks that are there.")
    ] = False,
) -> None:
    """Write pages for marking the written answers offline, into reports/. Or take the marks in."""
    from course_tools.class_grading import settle
    from course_tools.gradebook.access import open_gradebook
    from course_tools.marking.entries import read_entries
    from course_tools.marking.intake import take_in
    from course_tools.model.questions import read_questions, rubric_faults
    from course_tools.reports.export import unfinished_note

    course, name = find_homework(homework)
    if taking != bool(files) or (taking and (markers or with_marked)) or (overrule and not taking):
        raise CourseError(
            f"Either write pages, as in `course mark {name} --markers ta1,ta2`, "
            f"or take marks in, as in `course mark {name} --from FILE`."
        )
    entries = [entry for file in files or () for entry in read_entries(file, name)]
    with open_gradebook(course) as gradebook:
        standing = settle(course, gradebook, name)
        faults = rubric_faults(read_questions(course, name), standing.points)
        require_no_faults(f"Mend the rubrics, then build and grade {name}:", faults)
        if not taking:
            from course_tools.marking.page import marker_names, write_pages

            names = [] if markers is None else marker_names(markers)
            print(printable(write_pages(course, gradebook, standing, names, with_marked)))
            return
        summary = take_in(course, gradebook, standing, entries, overrule)
        print(printable([*summary.lines(name), unfinished_note(settle(course, gradebook, name))]))
    if not summary.is_clean:
        raise typer.Exit(1)
