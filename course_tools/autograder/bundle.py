"""Writing the autograder zip: the scripts, the grader's code, and the homework ready to grade."""

import pickle
import re
from dataclasses import replace
from importlib import metadata
from pathlib import Path

from course_tools.authoring.homework import load_homework
from course_tools.autograder.results import points_of
from course_tools.autograder.run import JOB_FILE
from course_tools.errors import CourseError
from course_tools.files import read_files, with_lf, zipped
from course_tools.grading.grader import Job, make_job
from course_tools.grading.solution_check import grade_solution, reasons_for_lost_points
from course_tools.model.course import Course
from course_tools.sandbox.launcher import close_launchers
from course_tools.sandbox.limits import MEMORY_BYTES
from course_tools.sandbox.seal import missing_support
from course_tools.working_folder import INSTALLED, NOT_CODE, PACKAGES

GRADER_MEGABYTES = 300  # kept for the grader, its fork server and what is taken between two looks
DISTRIBUTION = "intro-ml-course"
SCRIPTS = ("setup.sh", "run_autograder")


def autograder_zip(course: Course, name: str, megabytes: int, minutes: int) -> tuple[bytes, str]:
    """The zip for a container with these limits, and what to enter in Gradescope."""
    job = make_job(course, load_homework(course, name)[0], sealed=True)
    memory = min(MEMORY_BYTES, (megabytes - GRADER_MEGABYTES) * 2**20)
    job = replace(job, sandbox=replace(job.sandbox, memory_bytes=memory))
    automatic, manual = points_of(job.homework)
    if not automatic:
        raise CourseError(f"{name} has no automatic points, so it needs no autograder.")
    _try_solution(job, megabytes)
    job = replace(job, sandbox=replace(job.sandbox, secrets=()))  # they are paths on this machine
    files = {f"code/{name}": content for name, content in read_files(INSTALLED, NOT_CODE, PACKAGES).items()}
    files |= {script: with_lf(Path(__file__).with_name(script).read_bytes()) for script in SCRIPTS}
    files |= {"requirements.txt": _requirements(job).encode(), JOB_FILE: pickle.dumps((job, 60 * minutes))}
    by_hand = f", and enable manual grading for the other {manual:g}" if manual else ""
    note = f"In Gradescope, set the autograder's points to {automatic:g}{by_hand}."
    if job.sandbox.readable:
        note += (
            f" The zip lacks {', '.join(job.sandbox.readable)}: have setup.sh put there what {name} reads."
        )
    return zipped(files, SCRIPTS), f"{note} The zip holds the solutions: keep it from students."


def _try_solution(job: Job, megabytes: int) -> None:
    """Find out now, and not at the first submission, whether it fits."""
    try:
        solved = grade_solution(replace(job, sandbox=replace(job.sandbox, sealed=not missing_support())))
    finally:
        close_launchers()
    if reasons := reasons_for_lost_points(job.homework, solved):
        raise CourseError(
            "\n".join(
                [f"In {megabytes} MB, the solution of {job.homework.name} itself loses points.", *reasons]
            )
            + "\nIf it lacks memory, give it more in Gradescope, and the same here with --megabytes."
        )


def _requirements(job: Job) -> str:
    """Ours and what the homework imports, each no newer than the version that is installed here."""
    wanted = [line for line in metadata.requires(DISTRIBUTION) or [] if not re.search(r"\bextra *==", line)]
    providers = metadata.packages_distributions()
    imported = {name.partition(".")[0] for name in job.sandbox.modules} - set(PACKAGES)
    wanted += sorted({name for module in imported for name in providers.get(module, [])})
    lines: dict[str, str] = {}
    for line in wanted:
        requirement, _, marker = line.partition(";")
        name = re.split(r"[^\w.-]", requirement)[0]
        try:
            version = metadata.version(name).partition("+")[0]
            requirement = f"{requirement.strip()}{',' * (requirement.strip() != name)}<={version}"
        except metadata.PackageNotFoundError:  # one for Linux alone, where this is not Linux
            pass
        lines.setdefault(name.lower(), f"{requirement};{marker}" if marker else requirement)
    return "".join(f"{line}\n" for line in lines.values())
