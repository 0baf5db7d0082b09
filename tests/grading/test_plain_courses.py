"""Habits of other nbgrader courses: answers that are variables, and tests that use IPython's magics."""

import os

import pytest
from courses import Folder, cell, code, graded_test, text

STUB = "# YOUR CODE HERE\nraise NotImplementedError()"
TESTS = {
    "plain": "assert total == 12",
    "captured": "%%capture\nassert total == 12",
    "run": "%run -i check_total.py",
    "stderr": "import sys\nif total != 12: print('Wrong', file=sys.stderr)",
    "history": "def f(x: Undefined): pass\nassert In[-1].startswith('def f') and total == 12",
}


def cells(total="total = sum(data)", given="data = [1, 2, 3, 6]"):
    return [
        code(f"from __future__ import annotations\n{given}"),
        text("Set `total` to the sum of the data."),
        cell("code", total, "q1", solution=True),
        *(graded_test(name, 1, source) for name, source in TESTS.items()),
        graded_test("mended", 1, "assert math.isfinite(total) and total > 1"),
    ]


CLASS = {
    "earlier_release": (cells(), "6"),
    "wrong": (cells("total = 1"), "0"),
    "blank": (cells(STUB), "0"),
    "looks_like_the_test": ([code("total = 12")], "6"),
    "below_the_tests": ([*cells(STUB), code("total = sum(data)")], "6"),
    "last_week": ([text("# Week 1"), cell("code", "name = 'x'", "q1", solution=True)], ""),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = Folder.plain(tmp_path_factory.mktemp("course"), cells(given="import math\ndata = [1, 2, 3, 6]"))
    folder.write("source/hw/check_total.py", "assert total == 12")
    for student, (content, _) in CLASS.items():
        folder.submit(student, content)
    folder.submit("long_name", cells(), "題" * 82 + ".ipynb")
    folder.submit(os.fsdecode(b"m\xfcller"), cells())
    folder.summary = folder.course("grade")
    folder.rows = folder.grades()
    return folder


@pytest.mark.parametrize("student", CLASS)
def test_score(folder, student):
    assert folder.rows[student]["score"] == CLASS[student][1]


def test_odd_names_do_not_stop_the_batch(folder):
    assert folder.rows["long_name"]["score"] == "6"
    assert "not UTF-8:\n  m?ller" in folder.summary
