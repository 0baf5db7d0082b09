"""Stock nbgrader as the oracle, and its commands on this course."""

import os
import shutil
from pathlib import Path

import nbgrader
import pytest
from courses import BIN, Folder
from playwright.sync_api import expect

from course_tools.authoring.homework import load_homework
from course_tools.files import write_files
from course_tools.model.course import Course
from course_tools.simulation import filled_in, simulate_class

ACTIVATED = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
STOCK_RUNNER = "\ndel c.Autograde['autograde_preprocessors']\n"


def stock(folder, *arguments):
    done = folder.run("nbgrader", *arguments, env=ACTIVATED)
    assert done.returncode == 0, done.stderr


def automatic_scores(folder):
    with folder.gradebook() as gradebook:
        return {
            (submission.student_id, sheet.name, grade.name): (grade.auto_score, grade.needs_manual_grade)
            for submission in gradebook.assignment_submissions(folder.homework)
            for sheet in submission.notebooks
            for grade in sheet.grades
        }


def test_nbgrader_s_example_course_gets_the_same_scores_and_opens_in_formgrader(
    tmp_path, page, start_jupyterlab
):
    ours, theirs = (Folder(tmp_path / name, "ps1") for name in ("ours", "theirs"))
    for folder in (ours, theirs):
        for part in ("source", "submitted"):
            shutil.copytree(
                Path(nbgrader.__file__).parent / "docs/source/user_guide" / part, folder.root / part
            )
        folder.write("nbgrader_config.py", "c.CourseDirectory.course_id = 'example'")
    stock(theirs, "generate_assignment", "ps1")
    stock(theirs, "autograde", "ps1")
    ours.course("grade")
    assert automatic_scores(ours) == automatic_scores(theirs)
    assert len({score for score, _ in automatic_scores(ours).values()}) > 2

    with ours.gradebook() as gradebook:
        submission = gradebook.find_submission_notebook("problem1", "ps1", "hacker").id
    page.goto(start_jupyterlab(ours.root).url(f"formgrader/submissions/{submission}/"))
    expect(page.locator("body")).to_contain_text("def squares")
    expect(page.locator("input.score").first).to_be_visible()


@pytest.fixture
def knn(tmp_path):
    folder = Folder.ours(tmp_path / "ours", "hw02_knn")
    simulate_class(Course(folder.root), "hw02_knn", 3)
    return folder


def test_stock_nbgrader_releases_and_scores_our_homework_as_we_do(knn, tmp_path):
    theirs = Folder(shutil.copytree(knn.root, tmp_path / "theirs"), "hw02_knn")
    theirs.write("nbgrader_config.py", (knn.root / "nbgrader_config.py").read_text() + STOCK_RUNNER)
    stock(theirs, "generate_assignment", "hw02_knn")
    stock(theirs, "autograde", "hw02_knn")
    stock(theirs, "generate_feedback", "hw02_knn", "--student", "simulated-2")
    knn.course("build")
    knn.course("grade")
    assert automatic_scores(knn) == automatic_scores(theirs)
    assert {0, 8} <= {score for score, _ in automatic_scores(knn).values()}
    released = [
        {p.name: p.read_text().strip() for p in f.root.glob("assignments/*/*")} for f in (knn, theirs)
    ]
    assert released[0].keys() == released[1].keys() == {"hw02_knn.ipynb", "checks.json"}
    assert released[0]["hw02_knn.ipynb"] == released[1]["hw02_knn.ipynb"]
    assert "Your sums run over the rows of B" in theirs.feedback("simulated-2")
    assert '"secret"' not in theirs.feedback("simulated-2").replace("&quot;", '"')


def test_nbgrader_autograde_is_sealed_in_this_course(knn):
    homework, _ = load_homework(Course(knn.root), "hw02_knn")
    secret = knn.root / "solutions/hw02_knn/exercises/rescale.py"
    peek = f"open('{secret}').read()\ndef rent_by_hand(): return 4.24, 190"
    write_files(knn.root / "submitted/curious/hw02_knn", filled_in(homework, {"rent_by_hand": peek}))
    stock(knn, "generate_assignment", "hw02_knn")
    stock(knn, "autograde", "hw02_knn", "--student", "curious")
    row = knn.grades()["curious"]
    assert (row["status"], row["rent_by_hand"], row["rescale"]) == ("needs_review", "0", "10")
    assert "exercises/rescale.py" in row["reason"]
    assert "PermissionError" in (knn.root / "autograded/curious/hw02_knn/hw02_knn.ipynb").read_text()

    # `course grade` takes over, and questions the one mark whose answer has changed since.
    for question in ("slip_of_the_pen", "trust_the_verdicts"):
        knn.mark("curious", question, 1)
    write_files(knn.root / "submitted/curious/hw02_knn", filled_in(homework, {"slip_of_the_pen": "New."}))
    knn.course("grade")
    assert knn.grades()["curious"]["reason"] == "the answer changed after it was marked: slip_of_the_pen"
