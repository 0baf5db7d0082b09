"""Filling in the instructor's own files."""

import json
import shutil
import zipfile

import nbformat
import pytest
from term.lms_files import WRONG_DOUBLE, Term, as_canvas_attaches, moodle_path, table, work, worksheet, zipped

from course_tools.errors import CourseError
from course_tools.lms import canvas
from course_tools.lms.spreadsheet import read_spreadsheet

CANVAS = (
    "\ufeffLastName;FirstName;ID;SIS User ID;Section;Quiz (76);HW (77);Current Score\r\n"
    ";;;;;;Manual Posting;\r\n"
    "    Points Possible;;;;;5,00;9,00;(read only)\r\n"
    '=One;"Sim; Jr.";501;0001;A;4,50;{};90,00\r\n'
    "Two;Sim;502;0002;A;EX;EX;\r\n"
    "Three;Sim;503;0003;A;;2,00;\r\n"
    "Four;Sim;504;0004;A;;;\r\n"
    "Student;Test;999;;A;;;\r\n"
)
ROWS = [(11, "Sim Five", "s5@example.edu"), (12, "Sim Six", "s6@example.edu")]


@pytest.fixture(scope="module")
def graded_term(empty_term, tmp_path_factory):
    term = Term(shutil.copytree(empty_term, tmp_path_factory.mktemp("export") / "course"))
    term.collect({f"s_{user}_1_hw.ipynb": work(double=WRONG_DOUBLE) for user in (501, 502, 503)})
    term.course("grade", "hw", "--from", term.save("in.zip", zipped({moodle_path("Sim Five", 11): work()})))
    for student in ("s-501", "s-502", "sim-five-11"):
        term.mark(student, "essay", 3.5)
    return term.root


@pytest.fixture
def graded(graded_term, tmp_path):
    return Term(shutil.copytree(graded_term, tmp_path / "course"))


def test_a_canvas_upload_holds_only_our_finished_grades(graded):
    result = graded.invoke("export", "hw", "--canvas", graded.save("canvas.csv", CANVAS.format("1,00")))
    assert result.stdout_bytes.decode() == (
        "\ufeffLastName;FirstName;ID;SIS User ID;Section;HW (77)\r\n"
        ";;;;;Manual Posting\r\n"
        "    Points Possible;;;;;9,00\r\n"
        '=One;"Sim; Jr.";501;0001;A;6,5\r\n'
    )
    for note in ["1 of 4 rows", "1,00 is now 6,5", "503): 2,00", "502): EX", "canvas.csv:\n  sim-five-11"]:
        assert note in result.stderr


def test_a_canvas_upload_names_its_students_wherever_their_columns_were_moved(graded):
    sheet = "HW (77),Student,Quiz (76),ID,Section\n9,Points Possible,5,,\n,One,4,501,A\n"
    upload = graded.course("export", "hw", "--canvas", graded.save("canvas.csv", sheet))
    assert table(upload)[::2] == [["Student", "ID", "Section", "HW (77)"], ["One", "501", "A", "6.5"]]


def test_the_plain_csv_goes_to_stdout_and_the_count_to_stderr(graded):
    result = graded.invoke("export", "hw")
    assert result.stdout.startswith("student,status,score,max_score,")
    assert [row[2] for row in table(result.stdout)[1:]] == ["6.5", "6.5", "", "8.5"]
    assert result.stderr == "3 of 4 grades are final. Left empty: 1 needs_marking.\n"


def test_another_maximum_is_scaled_only_on_request(graded):
    sheet = graded.save("sheet.csv", worksheet(*ROWS, maximum="100.00"))
    with pytest.raises(CourseError, match="out of 100, but hw is out of 9"):
        graded.course("export", "hw", "--moodle", sheet)
    for option, grade in [("--scale", "94.44"), ("--no-scale", "8.5")]:
        assert [row[4] for row in table(graded.course("export", "hw", "--moodle", sheet, option))[1:]] == [
            grade,
            "",
        ]


def test_a_worksheet_in_another_language_needs_only_the_column_s_name(graded):
    text = 'Kennung,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung\nTeilnehmer/in11,Sim Five,s5@example.edu,-,{},"9,00"\n'  # noqa: E501
    sheet = graded.save("sheet.csv", text.format(""))
    with pytest.raises(CourseError, match=r"--column: .*'Bewertung'"):
        graded.course("export", "hw", "--moodle", sheet)
    assert graded.course("export", "hw", "--moodle", sheet, "--column", "Bewertung") == text.format('"8,5"')
    assert graded.students()["sim-five-11"] == ("Sim", "Five", "s5@example.edu")


@pytest.mark.parametrize(
    ("option", "text", "cause"),
    [
        ("--moodle", worksheet((21, "Sim Five", "s5@example.edu")), "worksheet of another assignment"),
        ("--moodle", CANVAS, "not a Moodle worksheet"),
        ("--canvas", worksheet(*ROWS), "not a Canvas gradebook"),
        ("--canvas", CANVAS.replace("HW", "Essay"), "--column: 'Quiz .76.', 'Essay .77.'"),
    ],
    ids=range(4),
)
def test_the_wrong_file_is_refused(graded, option, text, cause):
    with pytest.raises(CourseError, match=cause):
        graded.course("export", "hw", option, graded.save("sheet.csv", text), "-o", "out.csv")
    assert not (graded.root / "out.csv").exists()


def test_a_canvas_column_is_found_by_the_homework_s_number(term):
    titles = "HW 1 (1),Homework 2: k-NN (2),HW20 (3),HW 2.5 (4),Quiz 2 (5),HW1 redo (6)"
    sheet = read_spreadsheet(term.save("canvas.csv", f"Student,ID,Section,{titles}\n"))
    assert sheet.assignment(sheet.titles(canvas.ASSIGNMENT), "hw02_knn") == 4
    assert sheet.assignment(sheet.titles(canvas.ASSIGNMENT), "hw01_math", "hw 1") == 3
    with pytest.raises(CourseError, match="no one column"):
        sheet.assignment(sheet.titles(canvas.ASSIGNMENT), "hw01_math")


def test_rows_that_moodle_would_skip_are_not_counted_as_filled(graded):
    sheet = worksheet(*ROWS, maximum="8.00")
    result = graded.invoke(
        "export", "hw", "--moodle", graded.save("a.csv", sheet), "--no-scale", "--feedback", "pages.zip"
    )
    assert all(note in result.stderr for note in ("0 of 2 rows", "above its maximum", "worksheet BEFORE"))
    locked = graded.save("b.csv", worksheet(*ROWS).replace("Yes", "No"))
    result = graded.invoke("export", "hw", "--moodle", locked)
    assert "0 of 2 rows" in result.stderr
    assert "locked or overridden in Moodle:\n  Sim Five" in result.stderr
    assert [row[4] for row in table(result.stdout)[1:]] == ["", ""]


def test_canvas_finds_each_page_by_the_latest_upload_and_gets_its_kind_of_file(graded):
    inner = zipped({"hw.ipynb": work("third")})
    again = {"7_501_40_hw-1.ipynb": work("first"), "s_503_41_2_my work.zip": inner}
    graded.course("grade", "hw", "--from", graded.save("again.zip", zipped(again, day=2)))
    graded.mark("s-503", "essay", 1)
    graded.course("export", "hw", "--feedback", "pages.zip")
    files = as_canvas_attaches(graded.root / "pages.zip")
    assert files.keys() == {(501, 40), (502, 1), (503, 41)}
    nbformat.validate(notebook := json.loads(files[501, 40]))
    assert notebook["cells"][0]["outputs"][0]["data"]["text/html"] == graded.feedback("s-501")
    with zipfile.ZipFile(graded.save("inner.zip", files[503, 41])) as archive:
        assert archive.read("hw_feedback.html").decode() == graded.feedback("s-503")


def test_a_page_that_canvas_will_call_a_pdf_is_pointed_out(graded):
    graded.course("grade", "hw", "--from", graded.save("pdf.zip", zipped({"s_509_50_scan.pdf": b"%PDF"})))
    graded.course("adjust", "hw", "s-509", "--score", 5, "--reason", "From your PDF.")
    assert (
        "end its name in .html:\n  s-509\n" in graded.invoke("export", "hw", "--feedback", "pages.zip").stderr
    )


def test_an_ex_in_canvas_is_remembered_until_it_is_taken_back(graded):
    sheet = graded.save("canvas.csv", CANVAS.format(""))
    graded.course("export", "hw", "--canvas", sheet)
    assert graded.grades()["s-502"]["status"] == "excused"
    without = graded.save("older.csv", CANVAS.format("").replace("EX", ""))
    assert "502;0002;A;EX" in graded.course("export", "hw", "--canvas", without)
    graded.course("adjust", "hw", "s-502", "--clear", "--reason", "It was a slip.")
    graded.course("export", "hw", "--canvas", sheet)
    assert graded.grades()["s-502"]["score"] == "6.5"
