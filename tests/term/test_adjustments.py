"""Scores that are set by hand, excuses, and the table that ends the term."""

import csv
import io
import re
import shutil

import pytest
from courses import source_cells
from term.lms_files import BLANK_ESSAY, WRONG_DOUBLE, Term, work

from course_tools.errors import CourseError


@pytest.fixture(scope="module")
def graded_term(empty_term, tmp_path_factory):
    """In hw, a has 3 of 9, b waits for a mark, pdf is unreadable and absent is missing."""
    term = Term(shutil.copytree(empty_term, tmp_path_factory.mktemp("adjust") / "course"))
    term.enrol("id,name\na,=Sim A\nb,Sim B\npdf,Sim P\nabsent,Sim Z\n")
    term.submit("a", work(double=WRONG_DOUBLE, essay=BLANK_ESSAY))
    term.submit("a", "2020-03-01 12:00:00 UTC", "timestamp.txt")
    term.submit("b", work())
    term.submit("pdf", b"%PDF-1.7")
    term.write("submitted/a/hw2/hw2.ipynb", work(essay=BLANK_ESSAY))
    term.course("grade")
    return term.root


@pytest.fixture
def graded(graded_term, tmp_path):
    return Term(shutil.copytree(graded_term, tmp_path / "course"))


def adjust(term, student, *options, reason="As we agreed."):
    return term.course("adjust", "hw", student, *options, "--reason", reason)


def totals(term):
    return {row["student"]: row for row in csv.DictReader(io.StringIO(term.course("export", "--term")))}


def test_an_exercise_s_score_survives_regrading_and_is_penalised_like_the_rest(graded):
    graded.course("due", "hw", "2020-03-01 11:00 UTC")
    reason = "=<b>It is</b> right."
    assert (
        adjust(graded, "a", "--exercise", "double_test", "--score", 2, reason=reason)
        == "a: graded, 4.5 of 9\n"
    )
    graded.course("grade", "hw", "--force")
    assert graded.grades()["a"]["score"] == "4.5"
    assert "=&lt;b&gt;It is&lt;/b&gt; right." in graded.feedback("a")
    assert adjust(graded, "a", "--exercise", "double_test", "--clear") == "a: graded, 2.7 of 9\n"
    assert "It is" not in graded.feedback("a")
    log = r"(20\d\d-\S+ \S+ America/New_York  a: double_test (set to 2 of 2|cleared)\. .+\n){2}"
    assert re.fullmatch(log, graded.course("adjust", "hw"))


def test_a_pdf_gets_a_score_and_a_page_until_other_files_come(graded):
    assert (
        adjust(graded, "Sim P", "--score", 7.5, reason="Marked from the <PDF>.") == "pdf: graded, 7.5 of 9\n"
    )
    graded.course("grade", "hw", "--force")
    assert all(part in graded.feedback("pdf") for part in ("7.5 / 9", "Marked from the &lt;PDF&gt;."))
    graded.course("report", "hw")
    graded.submit("pdf", work())
    assert "pdf: the score was set to 7.5 before the files changed" in graded.course("grade", "hw")
    assert graded.grades()["pdf"]["score"] == ""
    assert adjust(graded, "pdf", "--clear") == "pdf: needs_marking\n"


@pytest.mark.parametrize("options", [("--score", 4), ("--score", 1, "--exercise", "double_test")])
def test_a_score_waits_when_a_mended_test_gives_more(graded, options):
    adjust(graded, "a", *options)
    cells = source_cells()
    cells[4].source = "assert double(0) == 0"
    graded.write("source/hw/hw.ipynb", cells)
    assert re.search("now (give|earns) more", graded.course("grade", "hw"))
    assert graded.grades()["a"]["score"] == ""
    assert adjust(graded, "a", *options) == "a: graded, 4 of 9\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("a --score 10", "out of 9"),
        ("a --score nan", "out of 9"),
        ("a --score 1 --excuse", "one of --score"),
        ("a --score 1 --exercise triple", "Choose from: .*double_test"),
        ("a --clear", "neither set nor excused"),
        ("pdf --score 1 --exercise essay", "no graded notebook"),
        ("nobody --excuse", "no student"),
    ],
)
def test_a_faulty_adjustment_is_refused(graded, arguments, cause):
    with pytest.raises(CourseError, match=cause):
        adjust(graded, *arguments.split())
    assert "Nothing has been adjusted" in graded.course("adjust", "hw")


def test_the_term_s_total(graded):
    graded.write("course.toml", "weights = { hw = 1, hw2 = 3 }")
    assert {student: (row["total"], row["waits_for"]) for student, row in totals(graded).items()} == {
        "a": ("50", ""),  # (3/9 + 3 * 5/9) / 4
        "absent": ("", "hw: missing with no due date; hw2: missing with no due date"),
        "b": ("", "hw: needs_marking; hw2: missing with no due date"),
        "pdf": ("", "hw: unreadable; hw2: missing with no due date"),
    }
    for homework in ("hw", "hw2"):
        graded.course("due", homework, "2020-06-01 12:00")
    graded.mark("b", "essay", 4)
    graded.course("extend", "hw2", "b", "--until", "2999-01-01 12:00")
    adjust(graded, "pdf", "--score", 9)
    adjust(graded, "a", "--excuse")
    rows = totals(graded)
    assert [row["total"] for row in rows.values()] == ["55.56", "0", "100", "25"]
    assert (rows["a"]["name"], rows["a"]["hw"], rows["b"]["hw2"]) == ("'=Sim A", "excused", "not due")
    assert "Excused" in graded.feedback("a")
    graded.write("course.toml", "drop_lowest = 1")
    rows = totals(graded)
    assert [(row["total"], row["dropped"]) for row in rows.values()] == [
        ("55.56", ""),
        ("0", "hw"),
        ("100", ""),
        ("100", "hw2"),
    ]


def test_homework_that_was_never_collected_gives_no_one_a_zero(graded):
    graded.write("source/hw3/hw3.ipynb", source_cells())
    assert totals(graded)["a"]["total"] == "44.44"
    graded.course("due", "hw3", "2020-06-01 12:00")
    assert (totals(graded)["a"]["total"], totals(graded)["a"]["waits_for"]) == ("", "hw3: not graded")
    graded.course("adjust", "hw3", "a", "--excuse", "--reason", "Ill.")
    assert totals(graded)["a"]["total"] == "44.44"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("weights = { hw = 1 }", "gives hw2 no weight"),
        ("weights = { hw = 1, hw22 = 1 }", "names hw22"),
        ("weights = { hw = -1 }", "none below 0"),
        ("drop_lowest = 2", "leaves none"),
        ("drop_lowest = 0.5", "whole number"),
    ],
)
def test_faulty_weights_are_refused(term, settings, cause):
    term.write("course.toml", settings)
    with pytest.raises(CourseError, match=cause):
        term.course("export", "--term")


def test_the_report_waits_for_no_mark_where_the_total_was_set(term):
    for student in "ab":
        term.submit(student, work())
    term.course("grade", "hw")
    term.mark("a", "essay", 4)
    term.course("adjust", "hw", "b", "--score", 7, "--reason", "Marked on paper.")
    report = (term.root / term.course("report", "hw").strip()).read_text()
    assert "<strong>8 of 9</strong> and the mean 8, over 2 submissions" in report
