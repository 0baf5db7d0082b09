"""The course's own homework: sound, up to date, and free of answers."""

import json
import zipfile

import jupytext
import nbformat
import pytest
from courses import ROOT

from course_tools.authoring import text_sources
from course_tools.authoring.build import proven, stale_files
from course_tools.authoring.running import load_exercises
from course_tools.authoring.sections import lesson_sections
from course_tools.grading.grader import grade_submission, make_job
from course_tools.model.course import Course
from course_tools.model.labels import Role, label_of
from course_tools.model.rubric import split_guide
from course_tools.simulation import answer_source

COURSE = Course(ROOT)
each_homework = pytest.mark.parametrize("name", COURSE.homework_names())


def released_cells(name):
    return nbformat.read(COURSE.release(name) / f"{name}.ipynb", 4).cells


@each_homework
def test_is_sound_and_its_release_is_up_to_date(name):
    homework, _ = proven(COURSE, name)
    assert stale_files(COURSE, homework) == []
    if COURSE.plan.seed is not None:  # whose purpose is that earlier answers no longer do
        return

    # Right work on the first release still earns every automatic point, with nothing to review.
    worked = zipfile.ZipFile(ROOT / "tests/stored/first_release.zip").read(f"worked/{name}.ipynb")
    result = grade_submission(make_job(COURSE, homework, sealed=True), {f"{name}.ipynb": worked})
    tests = {cell.name: cell.label.points for cell in homework.notebooks[0].cells if cell.role is Role.TEST}
    assert {test: result.notebooks[name].cells[test].score for test in tests} == tests
    assert result.review == []


@pytest.mark.parametrize("pair", text_sources.find_pairs(ROOT), ids=lambda pair: pair.notebook.stem)
def test_notebook_and_text_source_agree(pair):
    stored = nbformat.read(pair.notebook, 4)
    assert text_sources.digest(jupytext.read(pair.text, fmt="md:myst")) == text_sources.digest(stored), (
        "run `course sync`"
    )


@each_homework
def test_the_release_holds_no_answer(name):
    stored_runs = {"runs.json"} if name == "hw09_backprop" else set()
    files = {path.name for path in COURSE.release(name).glob("[!.]*")}
    assert files == {f"{name}.ipynb", "checks.json"} | stored_runs
    for cell in released_cells(name):
        assert not cell.get("outputs")
        assert "Marking guide" not in cell.source
        assert "course_check.hidden" not in cell.source
        if cell.metadata.get("nbgrader", {}).get("solution"):
            assert cell.source == "YOUR ANSWER HERE" or cell.source.endswith("raise NotImplementedError()")
    checks = json.loads((COURSE.release(name) / "checks.json").read_text())["checks"]
    assert not any(check["secret"] for check in checks.values())


@each_homework
def test_is_worth_100_points_and_every_written_question_has_a_marking_guide(name):
    cells = nbformat.read(COURSE.source(name) / f"{name}.ipynb", 4).cells
    assert sum(label_of(cell).points or 0 for cell in released_cells(name)) == 100
    assert "**Points:** 100" in released_cells(name)[0].source
    written = [cell for cell in cells if cell.cell_type == "markdown" and label_of(cell).name]
    assert written
    for cell in written:
        _, rubric = split_guide(cell.source)
        assert not list(rubric.faults(label_of(cell).points))
        assert {item.review for item in rubric.items} <= set(lesson_sections(COURSE))
        # With at most six, any ticks and Enter take four keys: F ticks all, and numbers untick.
        assert 2 <= len(rubric.items) <= 6


@each_homework
def test_a_simulated_student_can_give_every_listed_answer(name):
    for exercise in load_exercises(COURSE.source(name)):
        for function in [*exercise.alternatives, *(mistake.function for mistake in exercise.mistakes)]:
            assert f"def {exercise.name}(" in answer_source(function, exercise.name)


@each_homework
def test_every_exercise_has_two_hints(name):
    cells = released_cells(name)
    positions = {label_of(cell).name: at for at, cell in enumerate(cells)}
    for exercise in load_exercises(COURSE.source(name)):
        statement = next(
            cell for cell in cells[positions[exercise.name] :: -1] if cell.cell_type == "markdown"
        )
        assert statement.source.count("<details>") == 2, exercise.name
