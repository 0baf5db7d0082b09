"""The commands that write the course out for others."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from course_tools.cli.arguments import this_course

app = typer.Typer()

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="Where to write. It is made if need be.")]
Through = Annotated[
    str | None,
    typer.Option(
        metavar="HW", help="The last homework, `all` or `none`. Default: as last time, at first none."
    ),
]
LessonsThrough = Annotated[
    str | None,
    typer.Option(metavar="LESSON", help="The last lesson, or `all`. Default: as last time, at first all."),
]
Quick = Annotated[
    bool, typer.Option("--quick", help="Run no notebook. A slider that was never drawn stays a still.")
]


@app.command(epilog="Example: course init ml-autumn")
def init(folder: Folder) -> None:
    """Write a working copy of the whole course, solutions included. Nothing is overwritten."""
    from course_tools.publishing.working_copy import write_working_copy

    count = write_working_copy(folder)
    print(f"{folder} holds the course ({count} files). It has the solutions, so keep it from students.")
    print(f"Next: cd {shlex.quote(str(folder))}, then `course handout DIR` or `course grade`.")


@app.command(epilog="Example: course handout ../ml-students --through hw02_knn")
def handout(folder: Folder, through: Through = None, lessons_through: LessonsThrough = None) -> None:
    """Write or update the students' repository. Files that someone changed there are left alone."""
    from course_tools.publishing.handout import write_handout

    print(*write_handout(this_course(), folder, through, lessons_through), sep="\n")


@app.command(epilog="Example: course site --through hw02_knn")
def site(
    folder: Folder = Path("site"),
    through: Through = None,
    lessons_through: LessonsThrough = None,
    quick: Quick = False,
) -> None:
    """Write or update the website: lessons, homework statements and the library's reference."""
    from course_tools.publishing.site import write_site

    lines, warnings = write_site(this_course(), folder, through, lessons_through, draw=not quick)
    sys.stderr.write(warnings)
    print(*lines, sep="\n")


@app.command(epilog="Example: course slides ../ml-slides 02_knn")
def slides(
    folder: Folder,
    lesson: Annotated[str | None, typer.Argument(metavar="LESSON", help="Default: every lesson.")] = None,
    quick: Quick = False,
) -> None:
    """Write each lesson's slides, with speaker's notes, as a page that works offline."""
    from course_tools.publishing.slides.folder import write_slides

    print(*write_slides(this_course(), folder, lesson, draw=not quick), sep="\n")
