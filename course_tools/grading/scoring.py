"""Running a rebuilt notebook and scoring its tests.

Once a hidden input has entered a process, anything that the process shows could carry it. So the course's
hidden checks run last. Other hidden tests must run in place, and what later cells show the student comes
from a second run without them.
"""

import builtins
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from course_check.model import Check, Verdict
from course_check.verdicts import too_slow
from course_tools.grading.judging import Judge
from course_tools.grading.plain_tests import score_test
from course_tools.grading.steps import Step
from course_tools.grading.student_notebooks import storable
from course_tools.grading.working_files import Files, WorkingFiles
from course_tools.model.cell_text import definitions
from course_tools.sandbox.launcher import Launcher
from course_tools.sandbox.process import Stopped
from course_tools.sandbox.replay import ReplayingProcess

OWN_CELLS_BUDGET = 6  # all the cells that a student adds may take this many cell limits together
CHECKER_ALLOWANCE = 2.0  # seconds on top of a check's limit, for loading and copying its inputs
SECOND_CHANCE = 0.1  # of its limit, for what follows an endless loop and is likely to repeat it
OUT_OF_TIME = "some of the student's own cells were skipped for time"
NOT_NEEDED = "Not run: it carries no points, and the hidden check passes."


@dataclass
class Scorer:
    """Runs the notebooks of one submission, in order."""

    launcher: Launcher
    judge: Judge
    files: WorkingFiles
    seconds: float  # of CPU for each cell
    review: list[str] = field(default_factory=list)
    too_slow: set[str] = field(default_factory=set)  # the answers that have passed their limit
    shortages: list[str] = field(default_factory=list)  # of this machine, which have cost no points so far

    def run(self, steps: Sequence[Step], is_last: bool) -> None:
        steps = [step for step in steps if not step.is_skipped]
        before = self.files.graded
        with ReplayingProcess(self.launcher, before) as process:
            # The student's own words on stderr fail no test.
            process.tell("claim", files=self.files.students_modules, cells=self.files.students_cells)
            self._graded_run(process, steps)
            if not is_last:
                if any(step.check and step.check["secret"] for step in steps):
                    process.discard_process()  # the replay leaves out checks, and so what hidden inputs wrote
                self.files.graded, self.files.students_modules = self._files_left(process)
        self.shortages += process.shortages
        if any(step.loses_points for step in steps):
            self.review += [f"a cell {shortage}" for shortage in dict.fromkeys(self.shortages)]
            self.shortages.clear()
        was_cut_short = any(step.short_limit and "stopped" in step.reply for step in steps)
        if was_cut_short and any(step.verdict and step.verdict.cause == "error" for step in steps):
            self.review.append("an answer raises an error, and may need a cell that was stopped")
        if before != self.files.public or any(step.is_tainted for step in steps):
            self._public_run(steps, changes_files=self.files.graded != before)
        else:
            self.files.public = self.files.graded

    def _graded_run(self, process: ReplayingProcess, steps: Sequence[Step]) -> None:
        """Score every test."""
        is_tainted = self.files.graded != self.files.public
        budget, patience = OWN_CELLS_BUDGET * self.seconds, 1.0
        for step in steps:
            step.is_tainted = is_tainted = is_tainted or (
                step.source != step.public_source and not step.check
            )
            if step.check:
                if step.check["secret"] or step.only_explains:
                    process.tell("remember", label=step.check["name"])
                else:
                    self._check(process, step, step.check, label=None)
                continue
            if step.is_own and budget <= 0:
                step.reply = _stopped("was skipped, as earlier cells had used up the time")
                self.review += [] if OUT_OF_TIME in self.review else [OUT_OF_TIME]
            else:
                seconds = min(self.seconds, patience * step.short_limit) if step.short_limit else None
                step.reply = self._run_cell(process, step, step.source, draw=not is_tainted, seconds=seconds)
                patience = SECOND_CHANCE if seconds and process.seconds_used > seconds else patience
                cost = max(process.seconds_used, (seconds or self.seconds) / 4 * ("stopped" in step.reply))
                budget -= cost if step.is_own else 0
                step.denials = step.reply.get("denials", [])
                self._salvage(process, step)
            if not is_tainted or "stopped" in step.reply:
                step.public_reply = step.reply
            if step.points is not None and (doubt := score_test(step, step.points)):
                self.review.append(doubt)
        self._last_checks(process, steps)

    def _last_checks(self, process: ReplayingProcess, steps: Sequence[Step]) -> None:
        passed = set()
        for step in steps:
            if step.check and step.check["secret"]:
                self._check(process, step, step.check, label=step.check["name"])
                passed |= {step.check["name"]} if step.verdict and step.verdict.passed else set()
        explaining = [(step, step.check) for step in steps if step.check and step.only_explains]
        if any(check["name"] not in passed for _, check in explaining):
            process.discard_process()  # it has seen hidden inputs, and a visible check's message shows values
        for step, check in explaining:
            if check["name"] in passed:
                step.score, step.verdict = 0.0, Verdict("passed", NOT_NEEDED)
            else:
                self._check(process, step, check, label=check["name"])

    def _public_run(self, steps: Sequence[Step], changes_files: bool) -> None:
        """Without the hidden tests, as far as is needed for the student's page and for the next notebook."""
        shown = [
            at
            for at, step in enumerate(steps)
            if step.is_tainted and step.points is None and _shows(step.reply)
        ]
        if not shown and not changes_files:
            return
        with ReplayingProcess(self.launcher, self.files.public) as process:
            for step in steps if changes_files else steps[: shown[-1] + 1]:
                if not step.check:
                    if "stopped" not in step.reply:
                        step.public_reply = self._run_cell(process, step, step.public_source, draw=True)
                    self._salvage(process, step)
            if changes_files:
                self.files.public, _ = self._files_left(process)

    def _files_left(self, process: ReplayingProcess) -> tuple[Files, list[str]]:
        """The folder for the next notebook, and the student's modules in it."""
        try:
            modules = _texts(process.request("finish", self.seconds))
            files = process.final_files()
        except Stopped as reason:
            self.review.append(f"a notebook's files did not reach the next, as its process {reason}")
            return process.files, self.files.students_modules
        return files, [name for name in modules if name in files]

    def _salvage(self, process: ReplayingProcess, step: Step) -> None:
        """Keep the definitions of a cell that was stopped, or that imports what is not installed here."""
        cause = step.reply.get("error", {}).get("kind")
        if step.points is None and cause in ("Stopped", "ModuleNotFoundError"):
            attempt = "try:\n    exec({!r}, globals())\nexcept Exception:\n    pass\n"
            if source := "".join(map(attempt.format, definitions(step.public_source))):
                self._run_cell(process, step, source, draw=False)

    def _run_cell(
        self, process: ReplayingProcess, step: Step, source: str, draw: bool, seconds: float | None = None
    ) -> dict[str, Any]:
        try:
            reply = process.request(
                "run",
                seconds or self.seconds,
                source=source,
                draw=draw,
                by_student=step.by_student,
                given=step.given_functions,
            )
        except Stopped as reason:
            return _stopped(str(reason))
        match reply:
            case {"error": {"kind": "MemoryError"}}:  # what it did get could starve the later cells
                process.undo_last()
                return _stopped("used too much memory")
            case {
                "outputs": list() as outputs,
                "error": {"kind": str(kind), "text": str(text), "line": int(line)},
            }:
                kind = kind if isinstance(getattr(builtins, kind, None), type) else "Exception"
                error = {"kind": kind, "text": storable(text), "line": line}
                return {"outputs": outputs, "error": error, "denials": _texts(reply.get("denials"))}
            case {"outputs": list() as outputs} if "error" not in reply:
                return {
                    "outputs": outputs,
                    "value": str(reply.get("value")),
                    "complaint": reply.get("complaint"),
                    "denials": _texts(reply.get("denials")),
                }
        process.undo_last()
        return _stopped("broke its link to the grader")

    def _check(self, process: ReplayingProcess, step: Step, check: Check, label: str | None) -> None:
        share = SECOND_CHANCE if step.reaches & self.too_slow else 1
        check = check | {"seconds": share * check["seconds"]}
        seconds = check["seconds"] + share * CHECKER_ALLOWANCE
        try:
            outcomes = process.request(
                "call",
                seconds,
                name=check["name"],
                cases=check["cases"],
                allowed=check["allowed"],
                label=label,
                seconds=check["seconds"],
            )
        except Stopped as reason:
            slow = process.seconds_used > seconds
            step.verdict = too_slow(check) if slow else Verdict("stopped", f"Your function {reason}.")
        else:
            step.verdict = self.judge.verdict(check, outcomes)
            match outcomes:
                case [{"denials": denials}, *_]:
                    step.denials = _texts(denials)
        step.score = step.points if step.verdict.passed else 0.0
        if step.verdict.cause == "slow":
            self.too_slow.add(check["name"])


def _stopped(reason: str) -> dict[str, Any]:
    return {
        "outputs": [],
        "stopped": True,
        "error": {"kind": "Stopped", "text": f"This cell {reason}.", "line": 0},
    }


def _shows(reply: dict[str, Any]) -> bool:
    return "stopped" not in reply and bool(reply["outputs"] or "error" in reply)


def _texts(untrusted: Any) -> list[str]:
    return [storable(str(each)) for each in untrusted] if isinstance(untrusted, list) else []
