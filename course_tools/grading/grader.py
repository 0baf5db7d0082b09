"""The one function that graders map over submissions: a student's files in, their result out."""

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from course_tools.grading.denials import refusals_behind_losses
from course_tools.grading.graded_copy import Outputs
from course_tools.grading.judging import Judge
from course_tools.grading.matching import resemblance
from course_tools.grading.notebook_result import doubtful_losses, notebook_result
from course_tools.grading.rebuild import Rebuilt, rebuild
from course_tools.grading.scoring import Scorer
from course_tools.grading.steps import plan_steps
from course_tools.grading.student_notebooks import StudentCell, find_notebooks, storable
from course_tools.grading.working_files import WorkingFiles, as_file, merged
from course_tools.model.course import Course
from course_tools.model.homework import Homework, Notebook
from course_tools.model.result import Result
from course_tools.sandbox.launcher import Sandbox, launcher_for

RECOGNISED = 0.25  # the resemblance from which a notebook counts as a copy of the homework
NBGRADER_CELL_SECONDS = 30
UNLIMITED_CELL_SECONDS = 3600  # stands for "no limit", so that an endless loop still ends


@dataclass(frozen=True)
class Job:
    homework: Homework
    sandbox: Sandbox
    cell_seconds: float
    editable_files: tuple[str, ...]  # released files of which the student's version counts
    runs_everything: bool = False  # also the given cells that no score needs
    solution_outputs: dict[str, dict[int, Outputs]] = field(default_factory=dict)  # by notebook and cell
    harmless_denials: frozenset[tuple[str, str]] = frozenset()  # the solution meets them too, and passes
    judge: Judge = field(default_factory=Judge)


def make_job(course: Course, homework: Homework, sealed: bool) -> Job:
    config = course.config
    seconds = config.Execute.get("timeout", config.ExecutePreprocessor.get("timeout", NBGRADER_CELL_SECONDS))
    steps = [
        course.layout.source_directory,
        course.layout.submitted_directory,
        course.layout.autograded_directory,
    ]
    secrets = [Path.home(), course.root, *(course.root / step for step in steps)]
    sandbox = Sandbox(
        sealed, _imported_modules(homework), tuple(map(str, secrets)), tuple(map(str, course.shared_data()))
    )
    editable = course.editable_files(homework.name)
    return Job(homework, sandbox, seconds if seconds and seconds > 0 else UNLIMITED_CELL_SECONDS, editable)


def _imported_modules(homework: Homework) -> tuple[str, ...]:
    """The modules that the released notebooks import, unless a released file has that name."""
    shipped = {PurePosixPath(name).parts[0].removesuffix(".py") for name in homework.files}
    modules = set()
    for cell in (cell for cell in homework.cells if cell.is_code):
        for statement in re.findall(r"(?m)^(?:from [\w.]+ import (?:\([^)]*\)|.*)|import .*)", cell.released):
            try:
                node = ast.parse(statement).body[0]
            except SyntaxError:
                continue
            if isinstance(node, ast.ImportFrom):
                modules |= {f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)}
            elif isinstance(node, ast.Import):
                modules |= {alias.name for alias in node.names}
    return tuple(sorted(name for name in modules if name.partition(".")[0] not in shipped))


def grade_submission(job: Job, files: Mapping[str, bytes]) -> Result:
    """Never raises: one submission must not stop the batch."""
    try:
        result = _grade(job, files)
    except Exception as error:
        result = Result.failed(error)
    result.review[:], result.repairs[:] = map(storable, result.review), map(storable, result.repairs)
    return result


def _grade(job: Job, files: Mapping[str, bytes]) -> Result:
    homework = job.homework
    notebooks, faults = find_notebooks(
        {name: data for name, data in files.items() if name not in homework.files}
    )
    if not files:
        return Result("empty", ["the submission holds no file"])
    if not notebooks:
        return Result(
            "unreadable", list(faults.values()) or [f"no notebook among {', '.join(list(files)[:5])}"]
        )
    result = Result("ran", list(faults.values()))
    candidates = _candidates(homework, notebooks, least=RECOGNISED)
    if not any(candidates.values()):
        result.review.append(f"{', '.join(notebooks)} does not look like this homework")
        if faults:
            return Result("unreadable", result.review)
        candidates = _candidates(homework, notebooks, least=0)  # so that there are scores to accept
    copies = {name for theirs in candidates.values() for name in theirs}
    own_files = {name: data for name, data in files.items() if name not in copies and name not in faults}
    absent = [name for name in homework.files if name not in files and name in job.editable_files]
    result.repairs += [f"{name} was not handed in" for name in absent]
    chosen = [_choose(notebook, candidates[notebook.name], result) for notebook in homework.notebooks]
    _run_notebooks(job, chosen, own_files, result)
    return result


def _run_notebooks(
    job: Job, chosen: Sequence[Rebuilt], own_files: Mapping[str, bytes], result: Result
) -> None:
    notebooks, released = job.homework.notebooks, job.homework.files
    parts = [
        (notebook, rebuilt, plan_steps(notebook.cells, rebuilt.pieces, job.runs_everything))
        for notebook, rebuilt in zip(notebooks, chosen)
    ]
    every_step = [step for *_, steps in parts for step in steps if step]
    rebuilt_files = {
        notebook.file_name: as_file(notebook, rebuilt.pieces, steps) for notebook, rebuilt, steps in parts
    }
    files = merged(released, own_files, job.editable_files)
    files = merged(rebuilt_files, files, editable=())
    modules = [name for name, data in files.items() if name.endswith(".py") and data != released.get(name)]
    cells = [step.source for step in every_step if step.by_student and len(notebooks) > 1]
    folder = WorkingFiles(files, files, modules, cells)
    scorer = Scorer(launcher_for(job.sandbox), job.judge, folder, job.cell_seconds, result.review)
    for notebook, rebuilt, steps in parts:
        prefix = f"{notebook.name}: " if len(notebooks) > 1 else ""
        result.repairs += [prefix + repair for repair in rebuilt.repairs]
        scorer.run(list(filter(None, steps)), is_last=notebook is notebooks[-1])
        graded = notebook_result(notebook, rebuilt, steps, job.solution_outputs.get(notebook.name, {}))
        result.notebooks[notebook.name] = graded
        result.review += dict.fromkeys(doubtful_losses(notebook, rebuilt, graded))
    for step in every_step:
        step.denials = [each for each in step.denials if (step.source, each) not in job.harmless_denials]
        result.denials |= {(step.source, each) for each in step.denials}
    result.review += refusals_behind_losses(every_step)


def _candidates(
    homework: Homework, handed_in: Mapping[str, list[StudentCell]], least: float
) -> dict[str, dict[str, Rebuilt]]:
    """For each of the homework's notebooks, the files that are copies of it, rebuilt."""
    slots = {notebook.name: notebook.cells for notebook in homework.notebooks}
    candidates: dict[str, dict[str, Rebuilt]] = {name: {} for name in slots}
    for file_name, cells in handed_in.items():
        stem = PurePosixPath(file_name).stem
        alike = {name: resemblance(slots[name], cells) for name in slots}
        best = max(slots, key=lambda name: (round(alike[name], 1), name == stem))
        if alike[best] >= least:
            candidates[best][file_name] = rebuild(slots[best], cells)
    return candidates


def _choose(notebook: Notebook, copies: Mapping[str, Rebuilt], result: Result) -> Rebuilt:
    expected_name = notebook.file_name
    if not copies:
        result.review.append(f"no copy of {expected_name} was handed in")
        return Rebuilt(rebuild(notebook.cells, []).pieces)
    worked = {name: copy for name, copy in copies.items() if copy.has_answers} or copies
    name = max(worked, key=lambda name: (len(worked[name].work()), name == expected_name, name))
    if any(copy.has_answers and copy.work() != worked[name].work() for copy in worked.values()):
        result.review.append(f"{' and '.join(worked)} are different worked copies; {name} was graded")
    if name != expected_name:
        result.repairs.append(f"graded {name} as {expected_name}")
    return worked[name]
