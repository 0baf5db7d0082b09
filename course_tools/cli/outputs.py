"""The commands for what goes out after grading."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from course_tools.cli.arguments import OneHomework, find_homework, this_course
from course_tools.errors import CourseError
from course_tools.files import write_atomically
from course_tools.model.people import BRIGHTSPACE, CANVAS, MOODLE
from course_tools.model.text import printable

app = typer.Typer()

Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")]


@app.command(epilog="Example: course export hw02_knn --canvas gradebook.csv -o upload.csv")
def export(
    homework: Annotated[str | None, typer.Argument(help="The homework's folder name.")] = None,
    term: Annotated[bool, typer.Option("--term", help="Instead, all homework and each total.")] = False,
    canvas: Annotated[Path | None, typer.Option(metavar="CSV", help="Fill in this Canvas gradebook.")] = None,
    moodle: Annotated[Path | None, typer.Option(metavar="CSV", help="Fill in this Moodle worksheet.")] = None,
    brightspace: Annotated[
        Path | None, typer.Option(metavar="CSV", help="Fill in this Brightspace gradebook.")
    ] = None,
    column: Annotated[str | None, typer.Option(metavar="TITLE", help="The column to fill in.")] = None,
    scale: Annotated[
        bool | None, typer.Option("--scale/--no-scale", help="Convert to the LMS's maximum, if that differs.")
    ] = None,
    feedback: Annotated[
        Path | None, typer.Option(metavar="ZIP", help="Also zip the feedback for Canvas or Moodle.")
    ] = None,
    output: Output = None,
) -> None:
    """Write the grades as CSV, by default to standard output. Unfinished grades stay empty."""
    from course_tools.class_grading import settle
    from course_tools.gradebook.access import open_gradebook
    from course_tools.lms.feedback_zip import feedback_zip
    from course_tools.lms.uploads import GradeSheet
    from course_tools.reports.export import plain_csv, unfinished_note
    from course_tools.reports.summary import misnamed_note

    files = {CANVAS: canvas, MOODLE: moodle, BRIGHTSPACE: brightspace}
    given = [(kind, path) for kind, path in files.items() if path]
    if term == bool(homework) or (term and (given or feedback)):
        raise CourseError("Name one homework, or give --term, which takes no option but --output.")
    if len(given) > 1 or (not given and (column or scale is not None)):
        raise CourseError(
            "Give one of --canvas, --moodle and --brightspace. --column and --scale apply to that file."
        )
    _require_replaceable(feedback, ".zip")
    _require_replaceable(output, ".csv")
    if not homework:
        return _export_term(output)
    if given and output and given[0][1].resolve() == output.resolve():
        raise CourseError(f"{output} is your record of the grades before. Give --output another name.")
    course, name = find_homework(homework)
    with open_gradebook(course) as gradebook:
        sheet = GradeSheet(course, gradebook, name, *given[0], column) if given else None
        standing = settle(course, gradebook, name)
        content, notes = sheet.fill(standing, scale) if sheet else (plain_csv(standing), [])
        if feedback:
            archive, more_notes = feedback_zip(course, gradebook, standing)
            write_atomically(feedback, archive)
            notes += more_notes
    _deliver(content, output, [unfinished_note(standing), *notes, *misnamed_note(course, name)])


def _export_term(output: Path | None) -> None:
    from course_tools.class_grading import settle
    from course_tools.gradebook.access import open_gradebook
    from course_tools.gradebook.registration import registered
    from course_tools.reports.summary import misnamed_note
    from course_tools.reports.term import term_csv, term_weights

    course = this_course()
    with open_gradebook(course) as gradebook:
        weights = term_weights(course, gradebook)
        graded = {name: settle(course, gradebook, name) for name in weights if registered(gradebook, name)}
        table, notes = term_csv(course, gradebook, weights, graded)
    _deliver(table, output, [*notes, *(line for name in weights for line in misnamed_note(course, name))])


def _deliver(content: str | bytes, output: Path | None, notes: list[str]) -> None:
    if isinstance(content, str):  # Excel needs the byte-order mark, and a pipe is better without
        content = content.encode("utf-8-sig" if output else "utf-8")
    if output:
        write_atomically(output, content)
    else:
        sys.stdout.buffer.write(content)
        sys.stdout.flush()
    print(printable(notes), file=sys.stderr)


@app.command(epilog="Example: course report hw02_knn")
def report(homework: OneHomework, output: Output = None) -> None:
    """Write one page on how the class did, by default into reports/."""
    from course_tools.class_grading import settle
    from course_tools.gradebook.access import open_gradebook
    from course_tools.reports.class_report import report_page

    course, name = find_homework(homework)
    output = _destination(output, course.reports / f"{name}.html")
    with open_gradebook(course) as gradebook:
        standing = settle(course, gradebook, name)
    _write(output, report_page(course, standing).encode(errors="replace"))


@app.command(epilog="Example: course similar hw02_knn --against ../last-term")
def similar(
    homework: OneHomework,
    against: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="Also an earlier term's folder or download. May be repeated."),
    ] = None,
    pairs: Annotated[int, typer.Option(min=1, metavar="N", help="The most pairs to show.")] = 50,
    output: Output = None,
) -> None:
    """Write one page of the most similar submissions, by default into reports/. It changes no grade."""
    from course_tools.authoring.homework import load_homework
    from course_tools.gradebook.access import open_gradebook
    from course_tools.similarity.page import similarity_page
    from course_tools.similarity.work import class_work, earlier_work, lessons_of

    course, name = find_homework(homework)
    output = _destination(output, course.reports / f"{name}_similar.html")
    if not course.submitters(name):
        raise CourseError(f"No one has handed in {name}. Run `course grade {name} --from DOWNLOAD` first.")
    compiled, _ = load_homework(course, name)
    earlier = [work for path in against or () for work in earlier_work(course, compiled, path)]
    with open_gradebook(course) as gradebook:
        works = class_work(course, gradebook, compiled)
    page, note = similarity_page(compiled, works + earlier, lessons_of(course), pairs)
    _write(output, page.encode(errors="replace"), note)


@app.command(epilog="Example: course gradescope hw02_knn")
def gradescope(
    homework: OneHomework,
    output: Output = None,
    megabytes: Annotated[int, typer.Option(min=512, metavar="N", help="The memory that you give it.")] = 768,
    minutes: Annotated[int, typer.Option(min=2, metavar="N", help="The timeout that you give it.")] = 10,
) -> None:
    """Write a Gradescope autograder, by default into reports/. It holds the solutions."""
    from course_tools.autograder.bundle import autograder_zip

    course, name = find_homework(homework)
    output = _destination(output, course.reports / f"{name}_autograder.zip")
    _write(output, *autograder_zip(course, name, megabytes, minutes))


def _write(output: Path, content: bytes, note: str = "") -> None:
    write_atomically(output, content)
    print(os.path.relpath(output))
    if note:
        print(note, file=sys.stderr)


def _destination(output: Path | None, default: Path) -> Path:
    _require_replaceable(output, default.suffix)
    return output or default


def _require_replaceable(path: Path | None, suffix: str) -> None:
    if path and path.exists() and (not path.is_file() or path.suffix.lower() != suffix):
        raise CourseError(f"{path} exists and is no {suffix} file. Give a file name that ends in {suffix}.")
