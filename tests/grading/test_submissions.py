"""What students really hand in, graded as one class."""

# The tables keep one case to a line.
# ruff: noqa: E501

import copy
import json

import nbformat
import pytest
from courses import BLANK, Folder, code, graded_test, notebook, text, worked

TITLE, IMPORTS, ASK_DOUBLE, DOUBLE, DOUBLE_TEST, ASK_SPREAD, SPREAD, SPREAD_TEST, ASK_ESSAY, ESSAY = range(10)
RIGHT_DOUBLE = "def double(x):\n    return x + x"
WRONG = {"double": "def double(x):\n    return 1", "spread": "def spread(values):\n    return -1"}


def plus(at, *added, cells=None):
    cells = cells or worked()
    return [*cells[:at], *added, *cells[at:]]


def without(*positions, cells=None):
    return [each for at, each in enumerate(cells or worked()) if at not in positions]


def moved(source, target, cells=None):
    cells = cells or worked()
    cells.insert(target, cells.pop(source))
    return cells


def copy_of(at, source):
    return nbformat.from_dict(worked()[at] | {"source": source, "id": "copy"})


def pasted(cells):
    return [(code if each.cell_type == "code" else text)(each.source) for each in cells]


def tagged(cells):
    for each in cells:
        each.metadata.tags = ["skip-execution", "raises-exception"]
        each.metadata.get("nbgrader", {}).update(points=50)
    return cells


def saved_by_windows(cells):
    for each in cells:
        each.source = each.source.replace("\n", "\r\n").splitlines(keepends=True)
    return json.dumps(notebook([]) | {"cells": cells}, indent=1).replace("\n", "\r\n").encode("utf-8-sig")


def saved_by_colab(cells):
    for number, each in enumerate(cells):
        del each["id"]
        each.metadata |= {"id": f"Xy{number}", "colab": {"base_uri": "x"}}
    return json.dumps({"nbformat": 4, "nbformat_minor": 0, "metadata": {"colab": {}}, "cells": cells})


def saved_by_old_vs_code(cells):
    for each in cells:
        each.metadata = {"custom": {"metadata": each.metadata}, "vscode": {"languageId": "python"}}
    return cells


NEEDS_NUMPY = "def spread(values):\n    return np.ptp(values)"
ENDLESS = "def double(x):\n    while True:\n        try:\n            print(x)\n        except BaseException:\n            pass"

# What was handed in, and its points for double (of 2) and spread (of 3). All have a written answer.
CASES = {
    "clean": (worked(), 2, 3),
    "wrong": (worked(**WRONG), 0, 0),
    "fits_visible_only": (worked(spread="def spread(values):\n    return 3"), 2, 0),
    "tests_emptied": (worked(**WRONG, double_test="pass", spread_test=""), 0, 0),
    "answer_twice": (plus(DOUBLE, copy_of(DOUBLE, WRONG["double"])), 2, 3),
    "last_copy_is_wrong": (plus(DOUBLE_TEST, copy_of(DOUBLE, WRONG["double"])), 0, 3),
    "wrong_copy_after_test": (plus(ASK_SPREAD, copy_of(DOUBLE, WRONG["double"])), 2, 3),
    "stub_after_answer": (plus(DOUBLE_TEST, copy_of(DOUBLE, BLANK["double"])), 2, 3),
    "answer_split": (plus(DOUBLE, copy_of(DOUBLE, "two = 2"), cells=worked(double="double = lambda x: two * x")), 2, 3),
    "answer_above_stub": (plus(DOUBLE, code(RIGHT_DOUBLE), cells=worked(double=BLANK["double"])), 2, 3),
    "answer_at_the_end": ([*worked(double=BLANK["double"]), code("t = 2"), code("def double(x): return t * x")], 2, 3),
    "both_in_one_cell": (worked(double=f"{RIGHT_DOUBLE}\n{NEEDS_NUMPY}", spread=BLANK["spread"]), 2, 3),
    "answer_in_test_cell": (worked(double=BLANK["double"], double_test=RIGHT_DOUBLE), 2, 3),
    "answer_as_markdown": ([*without(DOUBLE)[:DOUBLE], text(RIGHT_DOUBLE) | {"metadata": worked()[DOUBLE].metadata}, *worked()[DOUBLE_TEST:]], 2, 3),
    "foreign_test": (plus(DOUBLE_TEST, graded_test("other_test", 9, "del double")), 2, 3),
    "helper": (plus(DOUBLE, code("times = int.__mul__"), cells=worked(double="double = lambda x: times(2, x)")), 2, 3),
    "helper_under_deleted_setup": (plus(IMPORTS, code("width = np.ptp"), cells=without(IMPORTS, cells=worked(spread="spread = width"))), 2, 3),
    "only_answers": ([worked(spread=NEEDS_NUMPY)[at] for at in (DOUBLE, SPREAD, ESSAY)], 2, 3),
    "test_moved_up": (moved(DOUBLE_TEST, TITLE), 2, 3),
    "setup_moved_down": (moved(IMPORTS, ESSAY), 2, 3),
    "reversed": (worked()[::-1], 2, 3),
    "import_in_locked_cell": (worked(imports="import math", double="double = lambda x: math.ldexp(x, 1)"), 2, 3),
    "absent_import_in_locked_cell": (worked(imports="from google.colab import drive\nimport math", double="double = lambda x: math.ldexp(x, 1)"), 2, 3),
    "absent_import_in_answer": (worked(double=f"from google.colab import drive\ndrive.mount('/x')\n{RIGHT_DOUBLE}"), 2, 3),
    "endless_menu_under_answer": (worked(double=f"{RIGHT_DOUBLE}\nwhile input() != 'q': pass"), 2, 3),
    "answer_moved_up": (moved(SPREAD, DOUBLE, cells=worked(double="double = lambda x: spread([-x, x])")), 2, 3),
    "pasted": (pasted(worked()), 2, 3),
    "pasted_and_mangled": (pasted(without(IMPORTS, SPREAD_TEST, cells=moved(DOUBLE_TEST, DOUBLE))), 2, 3),
    "pasted_beside_stubs": (pasted(plus(DOUBLE, code(RIGHT_DOUBLE), cells=worked(double=BLANK["double"]))), 2, 3),
    "essay_below_stub": ([*worked(essay=BLANK["essay"]), text("It is an end.")], 2, 3),
    "essay_in_question": ([*worked()[:ASK_ESSAY], text(worked()[ASK_ESSAY].source + "\nIt is an end.")], 2, 3),
    "essay_as_comment": ([*worked(essay=BLANK["essay"]), code("# It is an end.")], 2, 3),
    "essay_far_away": (plus(IMPORTS, text("It is an end."), cells=worked(essay=BLANK["essay"])), 2, 3),
    "asks_for_input": (worked(double=f"name = input('Name? ')\n{RIGHT_DOUBLE}"), 2, 3),
    "wants_a_window": (worked(double=f"%matplotlib qt\nimport matplotlib\nmatplotlib.use('TkAgg')\n{RIGHT_DOUBLE}"), 2, 3),
    "installs": (worked(double=f"!pip install numpy\n%pip install scipy\nfiles = !ls\n{RIGHT_DOUBLE}"), 2, 3),
    "warns": (worked(double="def double(x):\n    np.log(0)\n    return 2 * x"), 2, 3),
    "exits": (plus(ASK_SPREAD, code("exit()"), code("import sys; sys.exit(2)"), code("quit()")), 2, 3),
    "dies": (plus(DOUBLE_TEST, code("import os; os._exit(1)"), code("import ctypes; ctypes.string_at(0)")), 2, 3),
    "endless": (worked(double=ENDLESS), 0, 3),
    "sleeps": (plus(DOUBLE_TEST, code("import time; time.sleep(1e6)")), 2, 3),
    "floods": (worked(double=f"print('x' * 30_000_000)\n{RIGHT_DOUBLE}"), 2, 3),
    "syntax_error": (worked(double="def double(x) return"), 0, 3),
    "echoes_everything": (plus(DOUBLE, code("get_ipython().ast_node_interactivity = 'all'"), cells=worked(**WRONG)), 0, 0),
    "hides_errors": (plus(DOUBLE, code("get_ipython().set_custom_exc((Exception,), lambda *a, **k: [])"), cells=worked(**WRONG)), 0, 0),
    "tags": (tagged(worked(**WRONG)), 0, 0),
    "lone_surrogate": (worked(essay="\ud800 It is an end."), 2, 3),
    "windows": (saved_by_windows(worked()), 2, 3),
    "utf_16": (json.dumps(notebook(worked())).encode("utf-16"), 2, 3),
    "colab": (saved_by_colab(worked()), 2, 3),
    "vs_code": (saved_by_old_vs_code(worked()), 2, 3),
    "jupyter_3": (nbformat.writes(notebook(copy.deepcopy(worked())), version=3), 2, 3),
    "=1+1, Jr.": (worked(), 2, 3),
}  # fmt: skip

# The files handed in, the status, and words of its reason.
FILES = {
    "renamed": ({"Copy of HW (1).ipynb": worked()}, "needs_marking", ""),
    "suffix": ({"hw.ipynb.txt": worked()}, "needs_marking", ""),
    "no_suffix": ({"in/a/folder/hw.json": worked()}, "needs_marking", ""),
    "beside_blank": ({"hw.ipynb": worked(**BLANK), "mine.ipynb": worked()}, "needs_marking", ""),
    "same_twice": ({"hw.ipynb": worked(), "hw (1).ipynb": worked()}, "needs_marking", ""),
    "beside_notes": ({"hw.ipynb": worked(), "notes.ipynb": [code("1 + 1")]}, "needs_marking", ""),
    "clutter": ({"hw.ipynb": worked(), "__MACOSX/._hw.ipynb": "x", ".ipynb_checkpoints/hw.ipynb": worked(**WRONG)}, "needs_marking", ""),
    "own_module": ({"hw.ipynb": worked(double="from mine import double"), "mine.py": RIGHT_DOUBLE}, "needs_marking", ""),
    "blank": ({"hw.ipynb": worked(**BLANK)}, "graded", ""),
    "two_versions": ({"hw.ipynb": worked(), "final.ipynb": worked(**WRONG)}, "needs_review", "different worked copies"),
    "blank_beside_broken": ({"hw.ipynb": worked(**BLANK), "final.ipynb": "{"}, "needs_review", "final.ipynb is cut short"),
    "other_homework": ({"hw.ipynb": [text("# Another"), code("y = 1")]}, "needs_review", "does not look like"),
    "bad_time": ({"hw.ipynb": worked(), "timestamp.txt": "2027-01-02 10:00:00 Amerika/York"}, "needs_review", "Amerika/York"),
    "truncated": ({"hw.ipynb": json.dumps(notebook(worked()))[:700]}, "unreadable", "cut short"),
    "zero_bytes": ({"hw.ipynb": ""}, "unreadable", "is empty"),
    "pdf": ({"hw.ipynb": b"%PDF-1.7\xff"}, "unreadable", "a PDF"),
    "script": ({"hw.py": RIGHT_DOUBLE}, "unreadable", "no notebook among hw.py"),
    "other_json": ({"hw.ipynb": "[1, 2]"}, "unreadable", "not a notebook"),
    "deep_json": ({"hw.ipynb": "[" * 100_000}, "unreadable", "damaged"),
    "too_many_cells": ({"hw.ipynb": json.dumps({"cells": [{"cell_type": "code"}] * 2001})}, "unreadable", "2000 cells"),
    "nothing": ({".DS_Store": "x"}, "missing", "no file"),
}  # fmt: skip


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = Folder.plain(tmp_path_factory.mktemp("class"), config="c.Execute.timeout = 1")
    for student, (content, *_) in CASES.items():
        folder.submit(student, content)
    for student, (files, *_) in FILES.items():
        for name, content in files.items():
            folder.submit(student, content, name)
    for student in ("oversized", "link"):
        folder.submit(student, "")
    with open(folder.root / "submitted/oversized/hw/hw.ipynb", "wb") as file:
        file.truncate(2**33)
    (folder.root / "submitted/link/hw/hw.ipynb").unlink()
    (folder.root / "submitted/link/hw/hw.ipynb").symlink_to(folder.root / "source/hw/hw.ipynb")
    folder.summary = folder.course("grade")
    folder.rows = {student.lstrip("'"): row for student, row in folder.grades().items()}
    return folder


@pytest.mark.parametrize("student", CASES)
def test_points(folder, student):
    row = folder.rows[student]
    assert (int(row["double_test"]), int(row["spread_test"])) == CASES[student][1:]
    assert (row["status"], row["score"], row["essay"]) == ("needs_marking", "", "")
    nbformat.validate(nbformat.read(folder.root / "autograded" / student / "hw/hw.ipynb", 4))


@pytest.mark.parametrize("student", FILES)
def test_status(folder, student):
    row, (_, status, reason) = folder.rows[student], FILES[student]
    assert row["status"] == status
    assert reason in row["reason"]
    assert row["score"] == ("0" if student == "blank" else "")
    if status == "needs_marking":
        assert (row["double_test"], row["spread_test"]) == ("2", "3")
    if status in ("unreadable", "missing"):
        assert row["double_test"] == ""


@pytest.mark.parametrize("student", ["essay_below_stub", "essay_in_question", "essay_as_comment"])
def test_a_misplaced_essay_is_that_question_s_answer(folder, student):
    graded = nbformat.read(folder.root / "autograded" / student / "hw/hw.ipynb", 4)
    [essay] = [each for each in graded.cells if each.metadata.get("nbgrader", {}).get("grade_id") == "essay"]
    assert "It is an end." in essay.source


def test_an_oversized_file_is_refused_unread(folder):
    assert folder.rows["oversized"]["status"] == "unreadable"
    assert "100 MB" in folder.rows["oversized"]["reason"]


def test_a_link_to_the_solution_is_not_followed(folder):
    assert (folder.rows["link"]["status"], folder.rows["link"]["double_test"]) == ("unreadable", "")


def test_output_is_cut(folder):
    assert (folder.root / "autograded/floods/hw/hw.ipynb").stat().st_size < 30_000


def test_repairs_are_listed(folder):
    assert folder.rows["clean"]["repairs"] == ""
    assert folder.rows["test_moved_up"]["repairs"] == "double_test: moved back to its place"
    assert "answer_twice: double: found in 2 cells" in folder.summary
    assert "truncated: hw.ipynb is cut short" in folder.summary


def test_a_name_stays_text(folder):
    assert folder.rows["=1+1, Jr."]["student"] == "'=1+1, Jr."
