"""The `course` command. Each command imports what it needs, so that `--help` answers at once."""

import atexit
import gc
import io
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperGroup

from course_tools.cli import authoring, grading, marking, outputs, papers, publishing, term
from course_tools.errors import CourseError
from course_tools.working_folder import require_merged, switch_to_own_code

GROUPS = {
    "The course": "init new sync build handout site slides quiz exam",
    "The class": "roster due extend grade mark accept adjust similar export report gradescope",
}


class GroupedCommands(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for heading, names in GROUPS.items():
            commands = [(name, self.commands[name]) for name in names.split()]
            with formatter.section(heading):
                formatter.write_dl([(name, each.get_short_help_str(100)) for name, each in commands])


app = typer.Typer(
    cls=GroupedCommands,
    help="Build, grade and publish the course. Run it in the course folder.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for group in (grading, marking, term, outputs, authoring, papers, publishing):
    app.add_typer(group.app)


@app.callback()
def before_any_command(context: typer.Context) -> None:
    require_merged(Path.cwd(), context.invoked_subcommand)


def main() -> None:
    if switch_to_own_code(Path.cwd()):
        sys.exit(import_module(__name__).main())
    # Importing nbgrader makes no garbage, but would set off hundreds of collections, and more at the exit.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):  # students' names may lie outside the terminal's encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except CourseError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error}. Check the path and its permissions.")
