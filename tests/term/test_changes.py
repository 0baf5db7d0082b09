"""Single changes during a term, with what the instructor is told. test_any_term.py mixes them."""

import json
import os
import shutil
import zipfile
from unittest import mock

import pytest
from courses import (
    BIN,
    RIGHT_MISS,
    ROOT,
    WRONG_MISS,
    Folder,
    code,
    graded_test,
    small_cells,
    source_cells,
    worked,
)

import course_lib
from course_tools.errors import CourseError
from course_tools.gradebook.recording import Recorder
from course_tools.model import digest
from course_tools.model.course import Course

SOURCE = "solutions/hw/hw.ipynb"
UNKNOWN = "it is not known which answer or points essay was marked for: check its mark"
ACTIVATED = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}


def stock(folder, *arguments):
    done = folder.run("nbgrader", *arguments, env=ACTIVATED)
    assert done.returncode == 0, done.stderr


def standing(folder, student="a"):
    row = folder.grades()[student]
    return row["status"], row["score"], row["reason"]


@pytest.fixture(scope="module")
def marked_template(small_template, tmp_path_factory):
    folder = Folder(shutil.copytree(small_template, tmp_path_factory.mktemp("marked") / "course"))
    folder.submit("a", folder.released(mean_miss=RIGHT_MISS, essay="They cancel."))
    folder.course("grade")
    folder.mark("a", "essay", 8)
    return folder.root


@pytest.fixture
def marked(marked_template, tmp_path):
    return Folder(shutil.copytree(marked_template, tmp_path / "marked"))


@pytest.mark.parametrize("points", [2, 12])
def test_a_mark_waits_when_its_points_change_and_is_scaled_when_accepted(marked, points):
    marked.edit(SOURCE, '"points": 8', f'"points": {points}')
    marked.course("grade")
    assert standing(marked) == ("needs_review", "", "essay was marked out of 8, and its points have changed")
    assert f"8 of 8 is now {points} of {points}" in marked.course("accept", "hw", "--reason", "out of 8")
    assert standing(marked) == ("graded", str(3 + points), "")


@pytest.mark.parametrize(
    ("points", "mark", "status", "final"),
    [(16, 16, "graded", "19"), (16, 6, "needs_review", "9"), (5, 5, "needs_review", "8")],
)
def test_a_mark_given_between_build_and_grade_is_never_scaled(marked, points, mark, status, final):
    marked.edit(SOURCE, '"points": 8', f'"points": {points}')
    marked.course("build")
    marked.mark("a", "essay", mark)
    marked.course("grade")
    assert standing(marked)[0] == status
    assert "out of" not in standing(marked)[2]
    if status == "needs_review":
        marked.course("accept", "hw", "a")
    assert standing(marked) == ("graded", final, "")


def test_a_refused_change_is_neither_released_nor_graded_by(marked):
    released = marked.released()
    marked.edit(SOURCE, '"essay"', '"prose"')
    with pytest.raises(CourseError, match="holds marks"):
        marked.course("build")
    assert marked.released() == released
    marked.edit(SOURCE, '"prose"', '"essay"')
    marked.edit(SOURCE, ".mean()", ".sum()")
    with pytest.raises(CourseError, match="the alternative by_loop fails"):
        marked.course("grade")
    assert marked.grades()["a"]["mean_miss"] == "3"


def test_accepting_by_reason_passes_over_those_with_another(marked):
    marked.edit(SOURCE, '"points": 8', '"points": 2')
    marked.submit("a", marked.released(mean_miss=RIGHT_MISS, essay="I have no idea."))
    marked.course("grade")
    with pytest.raises(CourseError, match="No one"):
        marked.course("accept", "hw", "--reason", "out of 8")


def test_an_override_goes_when_its_answer_has_changed_even_through_a_helper(marked):
    def submit(helper):
        cells = marked.released(mean_miss=f"{RIGHT_MISS} * one()", essay="They cancel.")
        marked.submit("a", [code(f"def one(): return {helper}"), *cells])
        marked.course("grade")

    submit(2)
    marked.mark("a", "mean_miss_hidden", 1)
    submit(1)
    assert standing(marked)[2] == "the answer changed after it was marked: mean_miss_hidden"
    assert "the test's 2 counts" in marked.course("accept", "hw", "a")
    assert standing(marked) == ("graded", "11", "")


def test_only_what_can_change_a_score_withdraws_the_grades(marked, tmp_path, monkeypatch):
    notebook = json.loads((marked.root / SOURCE).read_text())
    notebook["cells"][0]["execution_count"] = 7
    notebook["cells"][1]["source"] += " Reworded."
    notebook["cells"][-1]["source"] = "A new marking guide."
    marked.write(SOURCE, json.dumps(notebook, indent=1).replace("\n", "\r\n"))
    marked.edit("solutions/hw/exercises/mean_miss.py", "\n", "\r\n")
    (marked.root / "solutions/hw/checks.json").unlink()
    library = shutil.copytree(ROOT / "course_lib", tmp_path / "course_lib")
    monkeypatch.setattr(course_lib.__spec__, "origin", str(library / "__init__.py"))
    assert standing(marked) == ("graded", "11", "")
    assert "(0 run now)" in marked.course("grade")

    plain = Course(Folder.plain(tmp_path / "plain").root)
    before = digest.homework_digest(plain, "hw")
    with (library / "linear.py").open("a") as file:
        file.write("MENDED = True\n")
    assert standing(marked)[0] == "needs_review"
    assert "(1 run now)" in marked.course("grade")
    assert digest.homework_digest(plain, "hw") == before


def test_the_autograde_button_questions_a_mark_and_release_feedback_sends_the_latest(small):
    def hand_in(day, essay):
        small.submit("a", small.released(mean_miss=RIGHT_MISS, essay=essay))
        small.submit("a", f"2027-03-0{day} 12:00:00.000000 UTC", "timestamp.txt")
        small.submit("a", f"secret{day}", "submission_secret.txt")
        stock(small, "autograde", "hw")

    hand_in(1, "They cancel.")
    small.mark("a", "essay", 8)
    hand_in(2, "I have no idea.")
    assert standing(small) == ("needs_review", "", "the answer changed after it was marked: essay")
    small.submit("0 by hand", small.released())
    small.course("grade", "--force")
    assert standing(small)[0] == "needs_review"
    small.mark("a", "essay", 1)
    stock(small, "release_feedback", "hw")
    [page] = (path.read_text() for path in small.root.glob("exchange/*/feedback/*.html"))
    assert "<strong>4 / 11</strong>" in page
    assert "I have no idea." in page


def test_the_autograde_button_knows_an_extension_from_before_the_work_came(small):
    small.edit("nbgrader_config.py", "percent_per_day = 0", "percent_per_day = 10")
    small.write("roster.csv", "id\na\nb\n")
    small.course("roster", "roster.csv")
    small.course("due", "hw", "2027-03-01 12:00 UTC")
    small.course("extend", "hw", "a", "--days", 2)
    for student in "ab":
        small.submit(student, small.released(mean_miss=RIGHT_MISS))
        small.submit(student, "2027-03-02 11:00:00.000000 UTC", "timestamp.txt")
    stock(small, "autograde", "hw")
    with small.gradebook() as gradebook:
        penalties = [gradebook.find_submission("hw", student).late_submission_penalty for student in "ab"]
    assert penalties == pytest.approx([0, 0.3])


def test_marks_that_only_stock_nbgrader_has_seen(tmp_path):
    folder = Folder.plain(tmp_path)
    stock(folder, "generate_assignment", "hw")
    for student in "ab":
        folder.submit(student, worked())
    stock(folder, "autograde", "hw")
    for student in "ab":
        folder.mark(student, "essay", 4)
    folder.submit("a", worked(essay="I have no idea."))
    stock(folder, "autograde", "hw", "--student", "a", "--force")
    for _ in range(2):
        assert standing(folder)[::2] == ("needs_review", "the answer changed after it was marked: essay")
        assert standing(folder, "b") == ("graded", "9", "")
        folder.course("grade")


def test_a_notebook_can_be_removed_from_a_homework_unless_it_holds_marks(tmp_path):
    folder = Folder.plain(tmp_path)
    folder.write("source/hw/more.ipynb", source_cells())
    folder.submit("a", worked())
    folder.submit("a", worked(essay="A second one."), "more.ipynb")
    folder.course("grade")
    folder.mark("a", "essay", 4)

    def mark_the_second(score):
        with folder.gradebook() as gradebook:
            gradebook.find_grade("essay", "more", "hw", "a").manual_score = score
            gradebook.db.commit()

    mark_the_second(1)
    assert standing(folder) == ("graded", "15", "")
    (folder.root / "source/hw/more.ipynb").unlink()
    with pytest.raises(CourseError, match="'essay' of more is gone from the source, but holds marks"):
        folder.course("grade")
    mark_the_second(None)
    (folder.root / "submitted/a/hw/more.ipynb").unlink()
    folder.course("grade")
    assert standing(folder) == ("graded", "9", "")
    assert [page.name for page in folder.root.glob("feedback/a/hw/*.html")] == ["hw.html"]
    with folder.gradebook() as gradebook:
        handed_in = gradebook.find_submission("hw", "a")
        assert (handed_in.score, handed_in.max_score, len(handed_in.notebooks)) == (9, 9, 1)


def test_a_renamed_folder_is_not_graded_twice(marked):
    (marked.root / "submitted/a").rename(marked.root / "submitted/a2")
    marked.course("grade")
    assert standing(marked) == ("needs_review", "", "its folder is no longer in submitted/")
    with pytest.raises(CourseError, match="There is no student 'ann'"):
        marked.course("accept", "hw", "ann")
    marked.write("roster.csv", "id,email\na,a@example.edu\n")
    marked.course("roster", "roster.csv")
    marked.course("accept", "hw", "a@example.edu")
    assert standing(marked) == ("graded", "11", "")


@pytest.mark.parametrize("removal", [("remove_student", "a"), ("remove_assignment", "hw")])
def test_grading_recovers_from_a_removal(marked, removal):
    with marked.gradebook() as gradebook:
        getattr(gradebook, removal[0])(removal[1])
    assert "(1 run now)" in marked.course("grade")
    assert (standing(marked)[0], marked.grades()["a"]["mean_miss"]) == ("needs_marking", "3")


def test_scores_that_cannot_be_made_again_are_not_accepted_under_new_points(marked):
    marked.submit("a", "{")
    marked.course("grade")
    marked.course("accept", "hw", "a")
    marked.edit(SOURCE, '"points": 8', '"points": 2')
    marked.course("grade")
    assert "put that attempt back" in standing(marked)[2]
    with pytest.raises(CourseError, match="no scores to accept"):
        marked.course("accept", "hw", "a")


def test_feedback_needs_only_the_gradebook(marked):
    older = (marked.root / "gradebook.db").read_bytes()
    marked.submit("a", marked.released(mean_miss=WRONG_MISS, essay="They cancel."))
    marked.course("grade")
    marked.mark("a", "essay", 5)
    assert standing(marked)[1] == "5"
    shutil.rmtree(marked.root / "autograded")
    marked.course("export", "hw", "--feedback", "pages.zip")
    assert b"<strong>5 / 11</strong>" in zipfile.ZipFile(marked.root / "pages.zip").read("a/hw_feedback.html")
    marked.write("gradebook.db", older)
    assert standing(marked)[0] == "needs_review"
    assert "abs(y - y_hat)" in marked.feedback("a")


def test_a_mark_on_the_outdated_copy_that_a_kill_left_waits(marked):
    def die_before_the_new_copy(old, new, replace=os.replace):
        if new == marked.root / "autograded/a/hw/hw.ipynb":
            raise SystemExit(9)
        replace(old, new)

    marked.submit("a", marked.released(mean_miss=RIGHT_MISS, essay="I have no idea."))
    with mock.patch("os.replace", die_before_the_new_copy):
        marked.course("grade", exit_code=9)
    assert "They cancel." in (marked.root / "autograded/a/hw/hw.ipynb").read_text()
    marked.mark("a", "essay", 8)
    shutil.rmtree(marked.root / "autograded")
    marked.course("grade")
    assert standing(marked) == ("needs_review", "", UNKNOWN)


@pytest.mark.parametrize("then", ["grade", "kill", "delete", "button"])
def test_a_mark_on_a_copy_that_is_newer_than_a_restored_gradebook_waits(marked, then):
    older = {name: (marked.root / name).read_bytes() for name in ("gradebook.db", "submitted/a/hw/hw.ipynb")}
    marked.submit("a", marked.released(mean_miss=RIGHT_MISS, essay="I have no idea."))
    marked.course("grade")
    for name, content in older.items():
        marked.write(name, content)
    marked.mark("a", "essay", 1)
    if then == "kill":
        with mock.patch.object(Recorder, "record", side_effect=SystemExit(9)):
            marked.course("grade", exit_code=9)
    elif then == "delete":
        shutil.rmtree(marked.root / "autograded")
    elif then == "button":
        stock(marked, "autograde", "hw", "--force")
    assert standing(marked)[0] == "needs_review"
    for _ in range(2):
        marked.course("grade", "--force")
        assert standing(marked) == ("needs_review", "", UNKNOWN)
    marked.course("accept", "hw", "a")
    assert standing(marked) == ("graded", "4", "")


@pytest.mark.parametrize("then", ["export", "button"])
def test_a_mark_outlives_its_copy_once_a_command_has_seen_both(marked, then):
    if then == "export":
        marked.grades()
    else:  # which deletes the copy before it grades
        stock(marked, "autograde", "hw", "--force")
    shutil.rmtree(marked.root / "autograded")
    assert standing(marked) == ("graded", "11", "")
    assert "(1 run now)" in marked.course("grade")
    assert standing(marked) == ("graded", "11", "")


def test_marks_on_a_copy_that_stock_nbgrader_made_after_ours_stand_if_the_answer_is_the_same(tmp_path):
    folder = Folder.plain(tmp_path)
    stock(folder, "generate_assignment", "hw")
    for student in "ab":
        folder.submit(student, worked())
    folder.course("grade")
    folder.submit("a", worked(essay="I have no idea."))
    stock(folder, "autograde", "hw", "--force")
    folder.submit("a", worked())
    for student in "ab":
        folder.mark(student, "essay", 4)
    folder.course("grade")
    assert standing(folder) == ("needs_review", "", "the answer changed after it was marked: essay")
    assert standing(folder, "b") == ("graded", "9", "")


AUTOTESTS = """python3:
  setup: from hashlib import sha1
  hash: sha1({{snippet}}.encode()+b"{{salt}}").hexdigest()
  dispatch: type({{snippet}})
  normalize: str({{snippet}})
  check: assert {{snippet}} == "{{value}}", "{{message}}"
  success: print('Success!')
  templates:
    default:
      - test: "{{snippet}}"
        fail: wrong
"""


def test_autotest_works_in_this_course_or_is_refused(small):
    test = graded_test("auto", 5, "### AUTOTEST mean_miss(np.zeros(1), np.ones(1))")
    small.write(SOURCE, [*small_cells(), test])
    small.write("autotests.yml", AUTOTESTS)
    for student, source in {"right": RIGHT_MISS, "wrong": WRONG_MISS}.items():
        small.submit(student, small.released(mean_miss=source))
    small.course("grade")
    assert [row["auto"] for row in small.grades().values()] == ["5", "0"]
    small.edit("nbgrader_config.py", '"nbgrader.preprocessors.InstantiateTests",', "")
    with pytest.raises(CourseError, match="would ignore its AUTOTEST"):
        small.course("grade", "--force")


def test_the_configuration_is_loaded_as_nbgrader_loads_it(tmp_path):
    folder = Folder.plain(
        tmp_path, config="from our_places import INBOX\nc.CourseDirectory.submitted_directory = INBOX"
    )
    folder.write("our_places.py", "INBOX = 'inbox'")
    folder.write("nbgrader_config.json", '{"CourseDirectory": {"student_id_exclude": "b"}}')
    for student in "ab":
        folder.write(f"inbox/{student}/hw/hw.ipynb", worked())
    folder.course("grade")
    assert list(folder.grades()) == ["a"]


def test_a_question_mark_in_the_path_keeps_the_gradebook_in_the_course(tmp_path):
    plain = Folder.plain(tmp_path / "ML? 2027")
    plain.submit("a", worked())
    plain.course("grade")
    ours = Folder.small(tmp_path / "AI? 100%25")
    stock(ours, "db", "student", "add", "s1")
    assert list(ours.grades()) == ["s1"]
    assert sorted(tmp_path.iterdir()) == [ours.root, plain.root]
    (plain.root / "gradebook.db").rename(tmp_path / "ML")  # where the first release put it
    with pytest.raises(CourseError, match="outside its folder"):
        plain.course("grade")


def test_stock_nbgrader_does_not_release_the_exercise_files_under_an_earlier_configuration(small):
    small.edit("nbgrader_config.py", '"exercises",', "")
    small.course("build")
    assert not list(small.root.glob("assignments/**/*.py"))
    done = small.run("nbgrader", "generate_assignment", "hw", "--force", env=ACTIVATED)
    assert "The solutions would be released" in done.stderr
    assert not list(small.root.glob("assignments/**/*.py"))
