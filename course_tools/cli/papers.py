"""The commands that set quizzes and exams."""

from pathlib import Path
from typing import Annotated

import typer

from course_tools.cli.arguments import this_course

app = typer.Typer()

Output = Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where to write.")]
Seed = Annotated[
    str | None,
    typer.Option(
        metavar="TEXT", help="Fixes the numbers. Default: that of course.toml, or one drawn for this folder."
    ),
]
Replace = Annotated[bool, typer.Option("--replace", help="Replace other papers that were written there.")]
Names = list[str] | None


@app.command(epilog="Example: course quiz 02_knn")
def quiz(
    lesson: Annotated[str, typer.Argument(help="The lesson's name.")],
    output: Output = Path("papers"),
    variants: Annotated[int, typer.Option(min=1, metavar="N", help="Of each problem, in the banks.")] = 20,
    seed: Seed = None,
    replace: Replace = False,
) -> None:
    """Write a recitation sheet, its key, and question banks for Moodle and Canvas."""
    from course_tools.papers.quiz import write_quiz

    print(*write_quiz(this_course(), lesson, output, variants, seed, replace), sep="\n")


@app.command(epilog="Example: course exam --through 06_logistic_regression --versions 3 -o midterm")
def exam(
    through: Annotated[str, typer.Option(metavar="LESSON", help="The last lesson to examine.")],
    first: Annotated[str | None, typer.Option("--from", metavar="LESSON", help="The first one.")] = None,
    versions: Annotated[int, typer.Option(min=1, metavar="N", help="How many different papers.")] = 2,
    output: Output = Path("papers"),
    minutes: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The time to fill. Default: 60, without --problem.")
    ] = None,
    problem: Annotated[Names, typer.Option(metavar="NAME", help="Ask this problem. Repeat for more.")] = None,
    without: Annotated[Names, typer.Option(metavar="NAME", help="Leave out this problem or lesson.")] = None,
    title: Annotated[str, typer.Option(metavar="TEXT", help="The papers' heading.")] = "Exam",
    seed: Seed = None,
    replace: Replace = False,
    mock: Annotated[bool, typer.Option("--mock", help="For practice: numbers that no exam has.")] = False,
    only_list: Annotated[bool, typer.Option("--list", help="Show the problems, and write nothing.")] = False,
) -> None:
    """Write exam papers that ask the same problems with other numbers, each with its key."""
    from course_tools.papers.exam import Request, listing, write_exam
    from course_tools.papers.selection import problems_between

    course = this_course()
    problems = problems_between(course, first, through)
    request = Request(title, versions, minutes, problem or [], without or [], seed, mock)
    print(
        *listing(problems) if only_list else write_exam(course, problems, request, output, replace), sep="\n"
    )
