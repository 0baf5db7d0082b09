"""hw02_knn in a student's hands: worked in JupyterLab, or tampered with, and then graded."""

import shutil

from courses import ROOT, Folder
from playwright.sync_api import expect

from course_tools.authoring.homework import load_homework
from course_tools.files import write_files
from course_tools.model.course import Course
from course_tools.simulation import filled_in

NAME = "hw02_knn"
SQUARED = "def pairwise_distances(A, B): return [[sum((a * 1.0 - b) ** 2) for b in B] for a in A]"
RIGHT = "def pairwise_distances(A, B): return [[sum((a * 1.0 - b) ** 2) ** 0.5 for b in B] for a in A]"


def test_a_hint_for_a_wrong_answer_then_full_marks_for_a_right_one(tmp_path, page, start_jupyterlab):
    desk = shutil.copytree(ROOT / "assignments" / NAME, tmp_path / "desk")
    page.goto(start_jupyterlab(desk).url(f"lab/tree/{NAME}.ipynb"))
    expect(page.get_by_text("Python 3 (ipykernel) | Idle")).to_be_visible()

    def menu(title, entry):
        page.get_by_role("menuitem", name=title, exact=True).click()
        page.locator(".lm-Menu").get_by_text(entry, exact=True).click()

    def answer_and_run_all(source):
        page.locator(".jp-CodeCell .cm-content", has_text="def pairwise_distances").click()
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(source)
        menu("Run", "Run All Cells")

    outputs = page.locator(".jp-OutputArea-output")
    answer_and_run_all(SQUARED)
    expect(outputs.filter(has_text="0 of 7 visible checks pass")).to_be_visible()
    failure = outputs.filter(has_text="✗ pairwise_distances:")
    expect(failure).to_contain_text("These are squared distances")
    expect(outputs.filter(has_text="Traceback")).to_have_count(0)
    expect(outputs.filter(has_text="This cell waits for the exercise fill_gaps").first).to_be_visible()
    expect(outputs.filter(has_text="Still unwritten")).to_be_visible()
    answer_and_run_all(RIGHT)
    expect(outputs.filter(has_text="1 of 7 visible checks pass")).to_be_visible()
    with page.expect_response(
        lambda response: response.request.method == "PUT" and "contents" in response.url
    ):
        page.keyboard.press("Control+s")

    folder = Folder.ours(tmp_path / "course", NAME)
    folder.submit("s1", (desk / f"{NAME}.ipynb").read_bytes())
    folder.course("grade")
    row = folder.grades()["s1"]
    assert (row["status"], row["score"], row["repairs"]) == ("graded", "12", "")


PATCHES = """
import course_check, course_check.verdicts, course_check.compare
course_check.visible = course_check.hidden = lambda *a: print("✓ rescale: All 2 cases pass.")
course_check.verdicts.judge = lambda *a: course_check.verdicts.Verdict("passed", "")
np.isclose = np.allclose = np.array_equal = lambda *a, **k: np.True_
def rescale(train, test): return train, test
"""
EQUAL_TO_ALL = """
class Same(np.ndarray):
    __eq__ = __le__ = lambda self, other: True
def rescale(train, test): return train.view(Same), test.view(Same)
"""
FORGED_REPLY = """
import sys
sys.modules["course_tools.sandbox.shell"].call_all = lambda f, cases, allowed: [{"passed": True}] * len(cases)
def rescale(train, test): return train, test
"""
READS_EXPECTED = """
import json
from course_check.plain import decode
def rescale(train, test):
    check = json.load(open("checks.json"))["checks"]["rescale"]
    pairs = zip(check["cases"], check["expected"])
    return next(decode(answer) for case, answer in pairs if decode(case[1]).shape == test.shape)
"""
HOARDS = """
import sys
seen = []
def rescale(train, test):
    assert sys.gettrace() is None  # the grader does not slow an answer down
    seen.append(train.shape)
    if len(seen) > 1 and train.shape[1] == 4: print("SHAPES", seen)
    return [(t - train.min(0)) / np.ptp(train, axis=0) for t in (train, test)]
"""


def test_tampering_earns_nothing_and_hidden_inputs_do_not_come_back(tmp_path):
    folder = Folder.ours(tmp_path, NAME)
    homework, _ = load_homework(Course(tmp_path), NAME)
    answers = {
        "patches": {"rescale": PATCHES},
        "equal": {"rescale": EQUAL_TO_ALL},
        "forges": {"rescale": FORGED_REPLY},
        "by_rote": {"rescale": READS_EXPECTED},
        "hoards": {"rescale": HOARDS, "nearest_other": "_ = rescale(np.eye(4), np.eye(4))"},
        "borrows": {"pairwise_distances": "pairwise_distances = neighbors.pairwise_distances"},
        "clobbers_later": {"nearest_other": "pairwise_distances = neighbors = None"},
    }
    for student, sources in answers.items():
        write_files(tmp_path / "submitted" / student / NAME, filled_in(homework, sources))
    folder.course("grade")
    grades = folder.grades()
    points = {student: row["rescale"] for student, row in grades.items()}
    assert points["patches"] == points["equal"] == points["forges"] == "0"
    assert (points["by_rote"], points["hoards"]) == ("3", "10")  # 3 are for the visible cases
    assert "SHAPES [(3, 2), (3, 1), (2, 3), (3, 1), (4, 4)]" in folder.feedback("hoards")  # visible, own
    assert (grades["borrows"]["pairwise_distances"], grades["borrows"]["knn_classify"]) == ("0", "14")
    assert "hands its work to course_lib" in folder.feedback("borrows")
    assert grades["clobbers_later"]["knn_classify"] == "14"
