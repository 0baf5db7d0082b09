"""`course mark --from`, and what becomes of a mark afterwards."""

import sqlite3

import pytest
from courses import small_cells
from marking.classes import GUIDE, SOURCE, essay_cells

from course_tools.errors import CourseError
from course_tools.model.course import Course
from course_tools.model.digest import homework_digest

HEADER = "student,question,points,comment\n"
SECOND_LOOK = "needs_review", "the mark for essay waits for a second look"


def dump(folder):
    return sorted(sqlite3.connect(folder.root / "gradebook.db").iterdump())


def test_importing_twice_changes_nothing_even_after_formgrader(graded):
    file = graded.saved("ta1", "a", ["ends"], points=0.5, comment="Nearly.")
    assert "1 taken in" in graded.take(file)
    before = dump(graded)
    assert "0 taken in, 1 already there" in graded.take(file, file)
    assert dump(graded) == before
    with graded.gradebook() as gradebook:
        assert gradebook.find_submission("hw", "a").score == 3.5
        assert gradebook.find_comment("essay", "hw", "hw", "a").comment == "Nearly."
    graded.mark("a", "essay", 2)
    assert "since then Formgrader gave 2" in graded.take(file)
    assert graded.standing() == ("graded", "2")
    assert "Earned" not in graded.feedback("a")
    graded.take(file, "--replace")
    assert graded.standing() == ("graded", "3.5")


@pytest.mark.parametrize("order", [[["new.json", "old.json"]], [["new.json"], ["old.json"]]])
def test_a_marker_s_later_file_wins(graded, order):
    graded.saved("ta1", "a", ["ends"], "old.json")
    graded.saved("ta1", "a", ["unbounded"], "new.json", time=2)
    for files in order:
        graded.take(*files)
    assert graded.standing() == ("graded", "1")


@pytest.mark.parametrize("is_together", [True, False])
def test_markers_who_disagree_are_named_and_the_grade_waits(graded, is_together):
    files = [graded.saved("ta1", "a", ["ends"]), graded.saved("ta2", "a", ["unbounded"])]
    later = graded.saved("ta1", "a", ["ends"], "later.json", time=2, comment="More.")
    if not is_together:
        graded.take(files[0])
    for _ in range(2):
        assert "ta1 gave 3 for ends. But ta2 gave 1 for unbounded." in graded.take(*files, is_clean=False)
    graded.take(later)
    assert graded.standing() == SECOND_LOOK
    graded.take(graded.saved("instructor", "a", ["ends"]))
    graded.take(*files)
    assert graded.standing() == ("graded", "3")


def test_replacing_does_not_choose_between_two_files(graded):
    files = [graded.saved("ta1", "a", ["ends"]), graded.saved("ta2", "a", [])]
    assert "But ta2 gave 0" in graded.take(*files, "--replace", is_clean=False)


def test_markers_who_agree_keep_both_comments(graded):
    graded.take(
        *[graded.saved(marker, "a", ["ends"], comment=f"From {marker}.") for marker in ("ta1", "ta2")]
    )
    assert graded.standing() == ("graded", "3")
    assert all(f"From {marker}." in graded.feedback("a") for marker in ("ta1", "ta2"))


def test_a_flag_holds_the_grade_and_its_note_stays_with_the_staff(graded):
    file = graded.saved("ta1", "a", ["ends"], flag="Copied?")
    assert "Copied?" in graded.take(file)
    assert graded.standing() == SECOND_LOOK
    assert "Copied?" not in graded.feedback("a")
    assert "Copied?" in (graded.root / graded.course("report", "hw").strip()).read_text()
    assert "2 answers to essay" in graded.course("mark", "hw", "--markers", "ta2")
    assert "3 answers to essay" in graded.course("mark", "hw")
    graded.course("accept", "hw", "a")
    graded.take(file)
    assert graded.standing() == ("graded", "3")


def test_a_mark_for_an_answer_that_has_changed(graded):
    graded.write("sheet.csv", f"{HEADER}b,essay,1,")
    graded.take("sheet.csv")
    file = graded.saved("ta1", "a", ["ends"])
    for student in "ab":
        graded.submit(student, essay_cells("Another thought."))
    graded.course("grade")
    printed = graded.take(file, "sheet.csv", is_clean=False)
    assert "a, hw/essay (ta1.json): The answer has changed" in printed
    assert "b, essay (sheet.csv, row 2): 1 was taken in before, and since then the answer" in printed
    assert [graded.standing(student)[0] for student in "ab"] == ["needs_marking", "needs_review"]
    graded.take(graded.saved("ta1", "b", []))
    assert graded.standing("b") == ("graded", "0")


@pytest.mark.parametrize(
    ("row", "named"),
    [
        ("nobody,essay,1,", "There is no student 'nobody'"),
        ("a,esay,1,", "no such question"),
        ("a,essay,4.5,", "4.5 points is outside 0 to 4"),
        ("a,essay,-1,", "-1 points is outside"),
        ("a,essay,nan,", "'nan' is not a number"),
        ('a,essay,"1,000",', "'1,000' is not a number"),
        ("a,essay,1,\na,essay,2,", "sheet gave 1. But sheet gave 2."),
    ],
)
def test_a_bad_row_is_named_and_the_rest_are_taken(graded, row, named):
    graded.write("sheet.csv", f"{HEADER}{row}\nb,essay,2,\n")
    assert named in graded.take("sheet.csv", is_clean=False)
    assert graded.standing()[0] != "graded"
    assert graded.standing("b") == ("graded", "2")


def test_a_spreadsheet_as_excel_saves_it_in_denmark(graded):
    graded.write(
        "sheet.csv",
        '\ufeffStudent;Question;Points;Comments\r\nA;Essay;2,5;"Så;\r\nså"\r\nb;essay;;\r\n;;;\r\nTotal;;2,5;\r\n',
    )
    assert graded.take("sheet.csv").splitlines()[:-1] == ["hw: 1 taken in, 0 already there."]
    assert graded.standing() == ("graded", "2.5")
    assert "Så;\nså" in graded.feedback("a")


def test_a_spreadsheet_s_mark_waits_if_its_marker_may_have_read_an_earlier_attempt(graded):
    graded.submit("a", essay_cells("I have no idea."))
    graded.course("grade")
    graded.write("sheet.csv", HEADER + "a,essay,4,\nb,essay,1,")
    assert "a, essay (sheet.csv, row 2): This student handed in more than once" in graded.take("sheet.csv")
    assert [graded.standing(), graded.standing("b")] == [SECOND_LOOK, ("graded", "1")]
    graded.course("accept", "hw", "a")
    assert "0 taken in, 2 already there" in graded.take("sheet.csv")
    assert graded.standing() == ("graded", "4")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", '{"format": "course marks 1", "homework": "hw2"}', "holds marks for 'hw2'"),
        ("a.json", '{"format": "course', "is damaged"),
        ("a.html", "<html>", "press S"),
        ("a.csv", "student,points\na,1", "no column question"),
    ],
)
def test_a_wrong_file_is_refused(graded, name, content, message):
    graded.write(name, content)
    with pytest.raises(CourseError, match=message):
        graded.take(name)


def test_new_points_for_an_item_reach_every_mark_with_no_regrading(graded):
    graded.take(graded.saved("ta1", "a", ["ends"]), graded.saved("ta2", "b", ["unbounded"], points=0.5))
    graded.edit(SOURCE, "(3)", "(2.5)")
    with pytest.raises(CourseError, match=r"add up to 3\.5, but it is worth 4"):
        graded.course("mark", "hw")
    assert "Marks keep their earlier points" in graded.run("course", "export", "hw").stderr
    graded.edit(SOURCE, "(1): Says", "(1.5): Explains")
    assert [graded.standing(student)[1] for student in "ab"] == ["2.5", "2"]
    assert "Explains that nothing limits it." in graded.feedback("a")
    assert "(0 run now)" in graded.course("grade")
    graded.edit(SOURCE, "(2.5)", "(6.5)")
    graded.edit(SOURCE, '"points": 4', '"points": 8')
    graded.course("grade")
    assert [graded.standing(student)[1] for student in "ab"] == ["6.5", "2.5"]


def test_a_new_item_sends_the_marks_back(graded):
    graded.take(graded.saved("ta1", "a", ["ends"]))
    late = graded.saved("ta2", "b", ["ends"])
    graded.edit(SOURCE, "- `ends` (3)", "- `new` (1): New.\\n- `ends` (2)")
    assert graded.standing() == ("needs_review", "essay was marked before its rubric gained an item")
    assert "The rubric has other items" in graded.take(late, is_clean=False)
    assert "3 answers to essay" in graded.course("mark", "hw", "--markers", "ta1")
    graded.course("accept", "hw", "a")
    assert graded.standing() == ("graded", "3")


def test_the_build_checks_a_rubric_which_changes_neither_digest_nor_release(small):
    def build(guide):
        cells[-1].source = guide
        small.write("solutions/hw/hw.ipynb", cells)
        small.course("build")
        return homework_digest(Course(small.root), "hw"), (
            small.root / "assignments/hw/hw.ipynb"
        ).read_bytes()

    cells, guide = small_cells(), GUIDE.replace("(3)", "(7)")
    assert build("No guide.") == build(guide)
    for broken, message in [
        (GUIDE, "add up to 4, but it is worth 8"),
        (guide.replace("`ends`", "`unbounded`"), "2 items named unbounded"),
        (guide.replace("(7):", "(7 points)"), "write a rubric item as"),
        (f"BEGIN SOLUTION\nSecret.\nEND SOLUTION\n{guide}", "would be released"),
    ]:
        with pytest.raises(CourseError, match=message):
            build(broken)
