"""Only what a score or a marker needs is run, and no score depends on that."""

import json
import re

import nbformat
import pytest
from courses import RIGHT_MISS, Folder, cell, code, small_cells

from course_tools.grading.dependencies import computing, names_in, needed_by

ENDLESS = "def mean_miss(y, y_hat):\n    while True:\n        pass"
SLOW = "import time\nwhile time.process_time() < 1: pass\n"


@pytest.mark.parametrize(
    ("students", "needed"),
    [
        ("def f(table): return table", set()),
        ("print(len(table))", {0, 1}),
        ("def f(): return [size() for _ in 'ab']", {0, 1, 2}),
        ("%time print(table)", {0, 1}),
        ("globals()['tab' + 'le']", {0, 1, 2, 3}),
    ],
)
def test_the_given_cells_that_a_student_s_code_needs(students, needed):
    given = ["table = []", "table.append(1)", "def size(): return len(table)", "figure = draw()"]
    assert needed_by([names_in(students)], list(map(names_in, given))) == needed


def test_the_cells_that_an_answer_needs_to_finish():
    cells = [
        "rows = load()",
        "model = Model()",
        "model.fit(rows)",
        "%%time\ndef f(x): return model(x)\nf(1)",
        "y = f(2)",
    ]
    assert computing(["f"], list(map(names_in, cells))) == {0, 1, 2}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = Folder.small(tmp_path_factory.mktemp("course"))
    folder.edit("solutions/hw/exercises/mean_miss.py", "points=", "seconds=0.5, points=")
    cells = small_cells()
    cells.insert(2, cell("code", "ONE = float(np.ones(1).sum())", "one", locked=True))
    folder.write("solutions/hw/hw.ipynb", cells)
    folder.course("build")
    saved = folder.released(mean_miss=RIGHT_MISS)
    saved[6].outputs = [
        nbformat.v4.new_output("stream", text="trial: as I saw it"),
        nbformat.v4.new_output("display_data", {"text/plain": "a page", "text/html": "<script>"}),
    ]
    submissions = {
        "saved": saved,
        "unsaved": folder.released(mean_miss=RIGHT_MISS),
        "uses_given": [*folder.released(mean_miss=f"{RIGHT_MISS} * ONE"), code("print('mine:', trial + 1)")],
        "same_name": folder.released(mean_miss=f"trial = 1\n{RIGHT_MISS} * trial"),
        "slow_value": folder.released(mean_miss=f"{SLOW}one = time.process_time() > 0\n{RIGHT_MISS} * one"),
        "slow_trial": folder.released(mean_miss=f"{RIGHT_MISS}\nwhile True: pass"),
        "slow_file": folder.released(
            mean_miss=f"{SLOW}open('one', 'w').write('1')\n{RIGHT_MISS} * int(open('one').read())"
        ),
        "endless": [*folder.released(mean_miss=ENDLESS), code("mean_miss(1, 1)"), code("mean_miss(2, 2)")],
    }
    for student, content in submissions.items():
        folder.submit(student, content)
    folder.course("grade")
    return folder


def test_scores(folder):
    students = ["saved", "unsaved", "uses_given", "same_name", "slow_value", "slow_trial"]
    right = dict.fromkeys(students, ("graded", "3"))
    found = {student: (row["status"], row["mean_miss"]) for student, row in folder.grades().items()}
    assert found == right | {"endless": ("graded", "0"), "slow_file": ("needs_review", "0")}


def test_a_marker_sees_the_experiment_without_its_being_run(folder):
    saved, unsaved = (
        (folder.root / "autograded" / each / "hw/hw.ipynb").read_text() for each in ("saved", "unsaved")
    )
    assert all(part in saved for part in ("saved in the student's notebook", "trial: as I saw it", "a page"))
    assert "<script>" not in saved
    assert all(part in unsaved for part in ("this is the solution's", "trial: 1.0"))
    assert "trial: 1.0" not in folder.feedback("unsaved")


def test_a_student_s_own_cell_runs_with_the_given_cells_that_it_uses(folder):
    assert "mine: 2.0" in folder.feedback("uses_given")


def test_an_experiment_below_the_last_check_is_not_run_for_a_name_that_an_answer_shares(folder):
    assert "Not run" in (folder.root / "autograded/same_name/hw/hw.ipynb").read_text()


def test_after_one_endless_loop_the_next_gets_a_tenth_of_the_time(folder):
    page = folder.feedback("endless")
    assert (page.count("limit of 0.5 s"), page.count("limit of 0.05 s")) == (1, 1)
    assert "0.05 s of CPU time" in page


def test_a_visible_check_worth_nothing_runs_only_to_explain_a_failure(tmp_path):
    folder = Folder.small(tmp_path)
    folder.edit("solutions/hw/exercises/mean_miss.py", "points=(1, 2)", "points=(0, 3)")
    folder.course("build")
    counts_calls = (
        "import os\n"
        "def mean_miss(y, y_hat):\n"
        "    with open('calls', 'a') as file:\n"
        "        file.write('x')\n"
        "    mean_miss.calls = getattr(mean_miss, 'calls', 0) + 1\n"
        "    raise ValueError(f'call {mean_miss.calls} and file {os.path.getsize(\"calls\")}.')"
    )
    folder.submit("right", folder.released(mean_miss=RIGHT_MISS))
    folder.submit("wrong", folder.released(mean_miss=counts_calls))
    folder.course("grade")
    assert {student: row["mean_miss"] for student, row in folder.grades().items()} == {
        "right": "3",
        "wrong": "0",
    }
    copy = (folder.root / "autograded/right/hw/hw.ipynb").read_text()
    assert "Not run: it carries no points" in copy
    # Nothing that the hidden cases left in memory or on disk reaches the visible ones, which count from 1.
    [(calls, size)] = set(re.findall(r"call (\d+) and file (\d+)\.", folder.feedback("wrong")))
    visible_cases = json.loads((folder.root / "assignments/hw/checks.json").read_text())["checks"][
        "mean_miss"
    ]
    assert int(calls) == int(size) <= len(visible_cases["cases"])
