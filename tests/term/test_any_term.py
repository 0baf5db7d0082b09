"""Whatever happens in a term, in any order: a final score is right, all outputs agree, and no mark is lost.

The oracle is a plain model that knows what each student wrote and what each marker was looking at.
"""

import contextlib
import copy
import io
import itertools
import json
import os
import re
import shutil
import tempfile
import zipfile
from dataclasses import dataclass, field
from unittest import mock

import pytest
from courses import ROOT, Folder, answer, cell, text
from hypothesis import HealthCheck, Phase, note, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from marking.classes import save_one_mark
from nbgrader.api import MissingEntry
from nbgrader.converters import Autograde

from course_tools.authoring.homework import load_homework
from course_tools.errors import CourseError
from course_tools.gradebook import recording
from course_tools.model.course import Course
from course_tools.model.labels import label_of
from course_tools.sandbox.launcher import close_launchers

EXERCISE = """
from course_tools.authoring import Case, Exercise
size = Exercise(
    {name!r}, points=(1, {points}), review="", visible=[Case(2)], hidden=lambda rng: [Case({hidden})]
)
"""
CODE = {"right": "abs(x)", "half": "x", "wrong": "0"}  # "half" passes until the hidden case is mended
ESSAYS = ("Sizes cannot cancel.", "I have no idea.")
YES_OR_NO, MOSTLY = (False, True), (False, True, True)
# Each event, how often it comes, and the choices for each of its arguments.
EVENTS = {
    "submit": (6, "ab", list(CODE), ESSAYS, MOSTLY, MOSTLY),
    "grade": (2,),
    "mark": (4, "ab", ("essay", "hidden"), (0.5, 1)),
    "mark_and_lose_the_copy": (2, "ab", ("essay", "hidden"), (0.5, 1), YES_OR_NO),
    "mark_by_rubric": (4, "ab", ((), ("first",), ("first", "second")), YES_OR_NO),
    "take_in": (3, YES_OR_NO),
    "move_points_between_items": (2, (0.25, 0.75)),
    "catch_up": (3, "ab"),
    "accept": (3, "ab"),
    "adjust": (3, "ab", ("essay", "total"), (0.5, 1)),
    "reweight": (3, (2, 5, 12, 20), (3, 6), MOSTLY),
    "mend": (2, YES_OR_NO),
    "rename": (1, YES_OR_NO),
    "press_autograde": (2, "ab"),
    "remove_from_the_gradebook": (1, "ab", MOSTLY),
    "delete": (2, ("autograded", "feedback", "attempts", "submitted/a")),
    "back_up": (1,),
    "restore": (2, YES_OR_NO),
    "kill_while_grading": (2, range(14)),
}


class Killed(BaseException):
    pass


@dataclass(frozen=True)
class Work:
    function: str  # the exercise's name in the student's release
    code: str
    essay: str


@dataclass
class Mark:
    points: float
    given_for: str  # the essay or the code that the marker saw
    maximum: float
    ticks: tuple | None = None  # the rubric items earned, if it was given on a marking page


@dataclass
class Model:
    name: str = "size"
    hidden_points: int = 3
    essay_points: int = 8
    first_item: float = 0.5  # its share of the essay's points
    is_mended: bool = False
    work: dict = field(default_factory=dict)
    marks: dict = field(default_factory=dict)  # by student and "essay" or "hidden"
    totals: dict = field(default_factory=dict)  # set by hand: by student, a Mark for the whole Work
    may_wait: set = field(default_factory=set)  # where the grader cannot know what a mark was for

    def items(self):
        return {
            "first": self.first_item * self.essay_points,
            "second": (1 - self.first_item) * self.essay_points,
        }

    def ticked(self, ticks, essay):
        return Mark(sum(self.items()[name] for name in ticks), essay, self.essay_points, ticks)

    @property
    def maximum(self):
        return 1 + self.hidden_points + self.essay_points

    def automatic(self, work):
        is_right = work.code == "right" or (work.code == "half" and not self.is_mended)
        return int(work.code != "wrong"), self.hidden_points * is_right

    def mark_now(self, student, kind):
        """Ticks are worth what the rubric says today."""
        mark = self.marks.get((student, kind))
        return self.ticked(mark.ticks, mark.given_for) if mark and mark.ticks is not None else mark

    def doubts(self, student):
        """The marks that no longer say what this student's work is worth."""
        work = self.work[student]
        present = {"essay": (work.essay, self.essay_points), "hidden": (work.code, self.hidden_points)}
        marks = {kind: self.mark_now(student, kind) for kind in present}
        return [
            kind for kind, mark in marks.items() if mark and (mark.given_for, mark.maximum) != present[kind]
        ]

    def final_score(self, student):
        """None where there can be none."""
        if total := self.totals.get(student):
            is_same = (total.given_for, total.maximum) == (self.work.get(student), self.maximum)
            return total.points if is_same else None
        if student not in self.work or (student, "essay") not in self.marks or self.doubts(student):
            return None
        visible, hidden = self.automatic(self.work[student])
        override = self.marks.get((student, "hidden"))
        return visible + (override.points if override else hidden) + self.mark_now(student, "essay").points

    def is_beyond_doubt(self, student):
        work = self.work[student]
        has_lost_on_old_release = work.function != self.name and 0 in self.automatic(work)
        return student not in self.may_wait | self.totals.keys() and not has_lost_on_old_release


class AnyTerm(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.deck = []  # the events still to come, so that each one does
        self.stack = contextlib.ExitStack()
        self.folder = Folder(self.stack.enter_context(tempfile.TemporaryDirectory()))
        self.root, self.model, self.backup, self.releases = self.folder.root, Model(), None, {}
        shutil.copy(ROOT / "nbgrader_config.py", self.root)
        self.stack.callback(close_launchers)
        # One fork server for the whole term, in place of one for each command.
        self.stack.enter_context(mock.patch("course_tools.grading.pools.close_launchers"))
        self.stack.enter_context(mock.patch("course_tools.sandbox.launcher.start_early"))
        self.write_homework()
        self.files, self.clock = [], itertools.count(1)

    def teardown(self):
        self.stack.close()

    def write_homework(self):
        model = self.model
        items = "".join(f"\n- `{name}` ({points:g}): Says so." for name, points in model.items().items())
        essay = cell(
            "markdown",
            f"A model answer. **Marking guide.**{items}",
            "essay",
            grade=True,
            solution=True,
            points=model.essay_points,
        )
        setup = cell("code", "import course_check", "setup", locked=True)
        cells = [
            setup,
            text("## Sizes"),
            answer(model.name, "x", "return abs(x)"),
            text("## Why sizes?"),
            essay,
        ]
        self.folder.write("solutions/hw/hw.ipynb", cells)
        source = EXERCISE.format(
            name=model.name, points=model.hidden_points, hidden=-5 if model.is_mended else 5
        )
        self.folder.write("solutions/hw/exercises/size.py", source)
        self.releases.setdefault(model.name, load_homework(Course(self.root), "hw")[0])

    @initialize()
    def start_with_marked_work(self):
        for student in "ab":
            self.submit(student, "half", ESSAYS[0], is_up_to_date=True, then_grade=False)
        self.grade()
        self.mark("a", "essay", 1)
        self.mark_by_rubric("b", ("first",), then_take_in=True)
        self.back_up()

    @rule(random=st.randoms(use_true_random=True))
    def something_happens(self, random):
        """One rule for all: a step is slow, and in a few terms Hypothesis would try only the simplest."""
        self.deck = self.deck or [event for event, (weight, *_) in EVENTS.items() for _ in range(weight)]
        event = self.deck.pop(random.randrange(len(self.deck)))
        arguments = [random.choice(choices) for choices in EVENTS[event][1:]]
        note(f"{event}{arguments}")
        getattr(self, event)(*arguments)

    def catch_up(self, student):
        """Grading and marking again always leads to a final score."""
        self.grade()
        if student in self.model.work:
            if self.model.totals.pop(student, None):
                self.folder.course("adjust", "hw", student, "--clear", "--reason", "Marked again.")
            self.mark(student, "essay", 1)
            if self.model.marks.pop((student, "hidden"), None):
                self.folder.mark(student, f"{self.model.name}_hidden", None)
            self.model.may_wait.discard(student)
            self.grade()

    def submit(self, student, code, essay, is_up_to_date, then_grade):
        name = self.model.name if is_up_to_date else "size"
        earlier = self.model.work.get(student)
        if (student, "hidden") in self.model.marks and earlier != Work(name, code, essay):
            self.model.may_wait.add(student)  # an override stays questioned even if its answer comes back
        answers = {name: f"def {name}(x):\n    return {CODE[code]}  # {code}", "essay": essay}
        self.folder.submit(student, self.releases[name].handed_in(answers)["hw.ipynb"])
        self.model.work[student] = Work(name, code, essay)
        if then_grade:
            self.grade()

    def grade(self):
        self.folder.course("grade", "hw")
        grades = self.folder.grades()
        for student, work in self.model.work.items():
            if (student, "hidden") not in self.model.marks:
                assert grades[student][self.model.name] == str(sum(self.model.automatic(work)))
            if self.model.final_score(student) is not None and self.model.is_beyond_doubt(student):
                assert grades[student]["status"] == "graded", grades[student]

    def mark(self, student, kind, share):
        """As in Formgrader: the marker judges the copy in autograded/, whatever has happened since."""
        path = self.root / "autograded" / student / "hw/hw.ipynb"
        cells = json.loads(path.read_bytes())["cells"] if path.exists() else []
        sources = {label_of(each).name: "".join(each["source"]) for each in cells}
        name = "essay" if kind == "essay" else f"{self.model.name}_hidden"
        if name not in sources:
            return
        maximum = next(label_of(each).points for each in cells if label_of(each).name == name)
        seen = sources["essay"] if kind == "essay" else re.search(r"# (\w+)", sources[self.model.name])[1]
        with contextlib.suppress(MissingEntry):
            is_same_score = self.stored_marks().get((student, kind)) == share * maximum
            with self.folder.gradebook() as gradebook:
                if is_same_score and not gradebook.find_grade(name, "hw", "hw", student).needs_manual_grade:
                    return  # saving changes nothing, so the earlier mark stands as it was given
            self.folder.mark(student, name, share * maximum)
            ticks = self.model.marks[student, kind].ticks if is_same_score else None
            self.model.marks[student, kind] = Mark(share * maximum, seen, maximum, ticks)

    def mark_and_lose_the_copy(self, student, kind, share, by_the_button):
        """In one step, as the export after each step would note what the mark was given for."""
        self.mark(student, kind, share)
        if by_the_button:
            self.press_autograde(student)
        else:
            self.delete("autograded")
            self.model.may_wait.add(student)

    def mark_by_rubric(self, student, ticks, then_take_in):
        """The file that a marking page saves. The term may move on before it is taken in."""
        page = self.root / "reports/hw_marking_instructor.html"
        page.unlink(missing_ok=True)
        with contextlib.suppress(CourseError):  # the points have changed, and it is not graded yet
            self.folder.course("mark", "hw", "--all")
        name = f"{(time := next(self.clock))}.json"
        if page.exists() and (
            shown := save_one_mark(page, self.root / name, "ta", student, ticks, time=time)
        ):
            piece = re.search(rf'"piece-{shown["work"][0]}">.*?<p>(.*?)</p>', page.read_text())
            self.files.append((name, student, ticks, piece[1]))
            if then_take_in:
                self.take_in(overrule=True)

    def take_in(self, overrule):
        """What the command says it took must be right for the answer that its marker read."""
        name, student, ticks, essay = self.files[-1]
        with contextlib.suppress(CourseError):
            printed = self.folder.course(
                "mark", "hw", "--from", name, *["--replace"] * overrule, exit_code=None
            )
            if "DISAGREE" in printed:
                assert self.folder.grades()[student]["status"] != "graded"
                printed = self.folder.course("mark", "hw", "--from", name, "--replace")
            if "1 taken in" in printed:
                self.model.marks[student, "essay"] = self.model.ticked(ticks, essay)

    def move_points_between_items(self, share):
        self.model.first_item = share
        self.write_homework()

    def adjust(self, student, what, share):
        model = self.model
        if student not in model.work or "course grade" in self.folder.grades()[student]["reason"]:
            return
        command, work = ["adjust", "hw", student, "--reason", "On request.", "--score"], model.work[student]
        if what == "total":
            self.folder.course(*command, share * model.maximum)
            model.totals[student] = Mark(share * model.maximum, work, model.maximum)
        elif student not in model.totals:
            self.folder.course(*command, share * model.essay_points, "--exercise", "essay")
            model.marks[student, "essay"] = Mark(share * model.essay_points, work.essay, model.essay_points)

    def accept(self, student):
        if student in self.model.totals:
            return
        if student not in self.model.work or student in self.model.may_wait:
            return
        row = self.folder.grades()[student]
        if row["status"] != "needs_review" or "course grade" in row["reason"]:
            return
        self.folder.course("accept", "hw", student)
        work = self.model.work[student]
        for kind in self.model.doubts(student):
            mark = self.model.mark_now(student, kind)
            del self.model.marks[student, kind]
            maximum = self.model.essay_points if kind == "essay" else self.model.hidden_points
            if kind == "essay" or mark.given_for == work.code:
                about = work.essay if kind == "essay" else work.code
                self.model.marks[student, kind] = Mark(
                    mark.points * maximum / mark.maximum, about, maximum, mark.ticks
                )

    def reweight(self, essay, hidden, then_grade):
        self.model.essay_points, self.model.hidden_points = essay, hidden
        self.change_homework(then_grade)

    def mend(self, then_grade):
        self.model.is_mended = not self.model.is_mended
        self.change_homework(then_grade)

    def rename(self, then_grade):
        """A cell that holds an override cannot be renamed."""
        if all(kind == "essay" for _, kind in [*self.model.marks, *self.backup[1]]):
            self.model.name = "magnitude"
            self.change_homework(then_grade)

    def change_homework(self, then_grade):
        self.write_homework()
        if then_grade:
            self.grade()

    def press_autograde(self, student):
        if student in self.model.work:
            course = Course(self.root)
            course.layout.assignment_id, course.layout.student_id = "hw", student
            with contextlib.chdir(self.root), contextlib.suppress(Exception):  # it refuses an earlier release
                Autograde(course.layout, config=course.config, force=True).start()

    def remove_from_the_gradebook(self, student, then_grade):
        with self.folder.gradebook() as gradebook, contextlib.suppress(MissingEntry):
            gradebook.remove_student(student)
        self.model.marks = {key: mark for key, mark in self.model.marks.items() if key[0] != student}
        if then_grade:
            self.grade()

    def delete(self, folder):
        shutil.rmtree(self.root / folder, ignore_errors=True)
        if folder == "submitted/a":
            self.model.work.pop("a", None)

    def back_up(self):
        self.backed_up_totals, self.backed_up_work = dict(self.model.totals), dict(self.model.work)
        self.backup = (self.root / "gradebook.db").read_bytes(), copy.deepcopy(self.model.marks)

    def restore(self, with_submissions):
        for student, work in self.backed_up_work.items() if with_submissions else ():
            self.submit(student, work.code, work.essay, work.function != "size", then_grade=False)
        self.model.totals = dict(self.backed_up_totals)
        (self.root / "gradebook.db").write_bytes(self.backup[0])
        self.model.marks = copy.deepcopy(self.backup[1])
        self.model.may_wait |= set("ab")

    def kill_while_grading(self, moment):
        """Just before a file is replaced or a result is recorded."""
        moments = itertools.count()

        def dying(function):
            def call(*arguments):
                if next(moments) == moment:
                    raise Killed
                return function(*arguments)

            return call

        with (
            mock.patch("os.replace", dying(os.replace)),
            mock.patch.object(recording.Recorder, "record", dying(recording.Recorder.record)),
            contextlib.suppress(Killed),
        ):
            self.folder.course("grade", "hw", "--force")
        self.model.may_wait |= set("ab")

    @invariant()
    def final_scores_are_right_and_agree(self):
        printed = self.folder.course("export", "hw", "--feedback", "pages.zip")
        pages = zipfile.ZipFile(io.BytesIO((self.root / "pages.zip").read_bytes()))
        self.folder.course("report", "hw")
        report = (self.root / "reports/hw.html").read_text()
        rows = [line.split(",") for line in printed.splitlines()[1:]]
        final = {student: float(score) for student, status, score, *_ in rows if status == "graded"}
        assert final == {student: self.model.final_score(student) for student in final}
        assert pages.namelist() == [f"{student}/hw_feedback.html" for student in final]
        assert (f"{len(final)} graded" in report) == bool(final)
        for student, score in final.items():
            page, work = pages.read(f"{student}/hw_feedback.html").decode(), self.model.work[student]
            assert all(part in page for part in (f"<strong>{score:g} / ", work.essay, f"# {work.code}"))
        if len(final) == 2:
            assert f"the mean {round(sum(final.values()) / 2, 1):g}," in report
        for page in self.root.glob("feedback/*/hw/hw.html"):
            assert ("No final score yet" in page.read_text()) == (page.parts[-3] not in final)

    def stored_marks(self):
        with self.folder.gradebook() as gradebook:
            return {
                (each.student_id, grade.name.rpartition("_")[2]): grade.manual_score
                for each in gradebook.assignment_submissions("hw")
                for grade in each.notebooks[0].grades
                if grade.manual_score is not None
            }

    @invariant()
    def no_mark_is_lost(self):
        """A ticked mark's points follow its rubric, and are checked in the final score."""
        stored = self.stored_marks()
        assert stored.keys() == self.model.marks.keys()
        assert all(stored[key] == mark.points for key, mark in self.model.marks.items() if mark.ticks is None)


TestAnyTerm = seed(int(os.environ.get("TERM_SEED", "0")))(AnyTerm).TestCase
TestAnyTerm.settings = settings(
    max_examples=int(os.environ.get("TERMS", "4")),
    stateful_step_count=40,
    deadline=None,
    database=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


@pytest.mark.parametrize("is_copy_lost", YES_OR_NO)
@pytest.mark.parametrize(("kind", "share"), [("essay", 0.5), ("hidden", 0.5), ("hidden", 1)])
def test_a_mark_on_a_copy_that_is_newer_than_a_restored_gradebook_waits(kind, share, is_copy_lost):
    """Too rare a term to leave to chance."""
    term = AnyTerm()
    with term.stack:
        term.start_with_marked_work()
        term.submit("a", "half", ESSAYS[kind == "essay"], is_up_to_date=True, then_grade=False)
        term.reweight(8, 6, then_grade=True)
        term.restore(with_submissions=True)
        term.mark("a", kind, share)
        if is_copy_lost:
            term.delete("autograded")
        for points in (6, 3):
            term.reweight(8, points, then_grade=True)
            term.final_scores_are_right_and_agree()
        assert term.folder.grades()["a"]["status"] == "needs_review"
