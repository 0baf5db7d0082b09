"""`course build` refuses an unsound homework, and notebooks and their text sources stay in step."""

import re
import shutil

import nbformat
import pytest
from courses import MANUAL_EXAMPLE, RIGHT_MISS, ROOT, Folder, answer, cell, graded_test, text

from course_tools.authoring import text_sources
from course_tools.errors import CourseError

SOLUTION = "return np.abs(np.subtract(y, y_hat)).mean()"


def cells(setup=""):
    return [
        text("# Misses\n\n**Points:** TOTAL.\n\n## 1. The mean miss"),
        cell("code", f"import numpy as np\nimport course_check\n{setup}", "setup", locked=True),
        answer("mean_miss", "y, y_hat", SOLUTION),
    ]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("built"))
    shutil.copy(ROOT / "nbgrader_config.py", folder.root)
    folder.write("solutions/hw/hw.ipynb", cells())
    folder.write("solutions/hw/exercises/mean_miss.py", MANUAL_EXAMPLE)
    folder.write("notebooks/02_knn.ipynb", [text("## Keeping score")])
    folder.write("solutions/hw/hidden_rows.txt", "secret")
    folder.course("build")
    return folder


def release(folder):
    return {path.name: path.read_bytes() for path in folder.root.glob("assignments/hw/*")}


def test_the_manual_s_example_builds(built):
    assert release(built).keys() == {"hw.ipynb", "checks.json"}
    assert "is sound" in built.course("build", "--check")


UNSOUND = {
    "passes the hidden check": (cells(), ("np.mean(y - y_hat)", "np.mean(abs(y - y_hat))")),
    "does not get its own hint": (cells(), ("np.array([2.0, 0.0])", "np.array([0.0, 0.0])")),
    "the alternative by_norm fails": (cells(), ("y_hat, 1)", "y_hat, 2)")),
    "hard-coded, pass": (cells(), ("lambda rng: [", "lambda rng: miss.visible or [")),
    "mean_miss.py raises NameError": (cells(), ("import numpy as np", "")),
    "hidden cases of mean_miss raise NameError": (cells(), ("for n in", "for m in")),
    "Nothing tests mean_miss": (cells(), (MANUAL_EXAMPLE, "")),
    "Nothing tests other": ([*cells(), answer("other", "", "return 1")], ("", "")),
    "mean_miss has no points": (cells(), ("points=(1, 2),", "")),
    "needs points for its two checks": (cells(), ("(1, 2)", "3")),
    "and in test cells": ([*cells(), graded_test("mean_miss_hidden", 1, "# Later.")], ("", "")),
    "mean_miss has no answer cell": (cells()[:-1], ("", "")),
    "The nearest is '02_knn: Keeping score'": (cells(), ("Keeping score", "Keeping scores")),
    "would always pass": ([*cells(), graded_test("other_hidden", 1, "# Later.")], ("", "")),
    "blank notebook earns points in free": ([*cells(), graded_test("free", 1, "assert True")], ("", "")),
    "It fails wrong": ([*cells(), graded_test("wrong", 1, "assert mean_miss(1, 1)")], ("", "")),
    "mean_miss: it has END SOLUTION without BEGIN": (
        [*cells()[:-1], answer("mean_miss", "y, y_hat", f"pass\n    ### END SOLUTION\n    {SOLUTION}")],
        ("", "")),
    "plain: it has END HIDDEN TESTS without BEGIN": (
        [*cells(), graded_test("plain", 1, "assert mean_miss(1, 3) == 2\n### END HIDDEN TESTS")], ("", "")),
    "with no grade_id: it has END MARK SCHEME": ([*cells(), text("Two.\n=== END MARK SCHEME ===")], ("", "")),
    "line of the solution is in the release": (cells(f"def given(y, y_hat):\n    {SOLUTION}"), ("", "")),
}  # fmt: skip


@pytest.mark.parametrize("reason", UNSOUND)
def test_an_unsound_homework_is_refused_and_the_release_stays(built, tmp_path, reason):
    folder = Folder(shutil.copytree(built.root, tmp_path / "course"))
    changed_cells, edit = UNSOUND[reason]
    folder.write("solutions/hw/hw.ipynb", changed_cells)
    folder.write("solutions/hw/exercises/mean_miss.py", MANUAL_EXAMPLE.replace(*edit))
    with pytest.raises(CourseError, match=reason):
        folder.course("build")
    assert release(folder) == release(built)


@pytest.fixture
def copy(built, tmp_path):
    return Folder(shutil.copytree(built.root, tmp_path / "course"))


def test_a_lost_exercise_file_stops_grading_until_it_is_back(copy):
    copy.submit("right", copy.released(mean_miss=RIGHT_MISS))
    copy.course("grade")
    file = copy.root / "solutions/hw/exercises/mean_miss.py"
    file.rename(file.with_suffix(".bak"))
    with pytest.raises(CourseError, match=r"Restore or write exercises/mean_miss\.py"):
        copy.course("grade")
    assert copy.grades()["right"]["score"] == ""
    file.with_suffix(".bak").rename(file)
    assert copy.grades()["right"]["score"] == "3"


def test_an_answer_needs_no_exercise_file_if_it_is_tested_marked_or_named_as_a_helper(copy):
    helper, marked = answer("half", "x", "return x / 2"), answer("sketch", "", "return 2")
    helper.metadata.nbgrader.grade_id = "helper"
    marked.metadata.nbgrader.update(grade=True, points=2)
    tested = [answer("one", "", "return 1"), graded_test("plain", 1, "assert one() == 1")]
    copy.write("solutions/hw/hw.ipynb", [*cells(), helper, marked, *tested])
    copy.course("build")
    assert b"**Points:** 6." in release(copy)["hw.ipynb"]


def test_a_homework_with_typed_test_cells_may_keep_its_untested_answers(copy):
    typed = [graded_test("mean_miss_visible", 1, ""), graded_test("mean_miss_hidden", 2, "")]
    copy.write("solutions/hw/hw.ipynb", [*cells(), *typed, answer("half", "x", "return x / 2")])
    copy.write("solutions/hw/exercises/mean_miss.py", MANUAL_EXAMPLE.replace("points=(1, 2),", ""))
    assert "is sound" in copy.course("build")


def test_every_mention_of_points_follows_the_one_that_is_typed(copy):
    written = cell("markdown", "As they cancel.", "why", grade=True, solution=True, points=4)
    copy.write("solutions/hw/hw.ipynb", [*cells(), text("### Why? (9 points, written)"), written])
    copy.write("solutions/hw/exercises/mean_miss.py", MANUAL_EXAMPLE.replace("(1, 2)", "(1, 7)"))
    copy.course("build")
    mentions = re.findall(r"Points:\W+\d+|\d+ points?(?:, written)?", release(copy)["hw.ipynb"].decode())
    assert mentions == ["Points:** 12", "8 points", "7 points", "4 points, written"]


def test_a_homework_of_written_answers_alone_gets_its_points_too(copy):
    written = cell("markdown", "As they cancel.", "why", grade=True, solution=True, points=4)
    copy.write("solutions/essay/essay.ipynb", [cells()[0], written])
    copy.course("build", "essay")
    released = (copy.root / "assignments/essay/essay.ipynb").read_text()
    assert "**Points:** 4." in released and "(4 points, written)" in released


def test_what_students_do_not_see_does_not_change_their_files(built, copy):
    edit(copy.root / "solutions/hw/hw.ipynb", "np.subtract(y, y_hat)).mean()", "y - y_hat).mean() + 1e-15")
    edit(copy.root / "solutions/hw/hw.ipynb", '"kernelspec"', '"synced": "other", "kernelspec"')
    edit(copy.root / "solutions/hw/exercises/mean_miss.py", "(1, 5, 20)", "(2, 6, 21)")
    copy.course("build")
    assert release(copy) == release(built)


def test_set_up_may_use_magics_and_the_files_beside_it(copy):
    setup = "%matplotlib inline\n%time from sizes import size\nONE = float(open('one.txt').read())"
    changed = [*cells(setup)[:-1], answer("mean_miss", "y, y_hat", "return ONE * size(y - y_hat).mean()")]
    copy.write("solutions/hw/hw.ipynb", changed)
    copy.write("solutions/hw/sizes.py", "size = abs")
    copy.write("solutions/hw/one.txt", "1")
    copy.course("build")
    assert release(copy).keys() == {"hw.ipynb", "checks.json", "sizes.py", "one.txt"}


@pytest.fixture
def paired(copy):
    shutil.copy(ROOT / "jupytext.toml", copy.root)
    for kind in ("lessons", "homework"):
        (copy.root / "sources" / kind).mkdir(parents=True)
    return copy


def test_what_course_new_starts_builds_at_once(paired):
    assert "list trees in course.toml" in paired.course("new", "homework", "trees")
    assert "sources/homework/trees/trees.md" in paired.course("new", "exercise", "trees", "gini")
    paired.course("build", "trees")
    released = (paired.root / "assignments/trees/trees.ipynb").read_text()
    assert all(part in released for part in ("**Points:** 12", "gini_hidden", "mean_miss_hidden"))
    paired.course("new", "lesson", "forests")
    paired.course("sync", "forests")
    assert "image/png" in (paired.root / "notebooks/forests.ipynb").read_text()
    for taken in (["homework", "trees"], ["exercise", "trees", "gini"], ["lesson", "forests"]):
        with pytest.raises(CourseError, match="already"):
            paired.course("new", *taken)


def test_a_deleted_homework_stays_deleted(paired):
    paired.course("new", "homework", "trees")
    shutil.rmtree(paired.root / "solutions/trees")
    assert "whose homework was deleted" in paired.course("build")
    assert not (paired.root / "solutions/trees").exists()


def test_grading_says_when_the_text_is_ahead_of_the_notebook(paired):
    paired.course("sync", "hw")
    assert "NOT in these grades" not in paired.course("grade", "hw")
    edit(paired.root / "sources/homework/hw/hw.md", "np.abs", "abs")
    assert "hw.md has edits that its notebook lacks" in paired.course("grade", "hw")


def test_checking_a_release_sees_an_edit_that_is_only_in_the_text(paired):
    paired.course("build")
    edit(paired.root / "sources/homework/hw/hw.md", "Misses", "Errors")
    with pytest.raises(CourseError, match=r"differs from its text source.*`course build hw`"):
        paired.course("build", "--check")
    assert b"Misses" in (paired.root / "solutions/hw/hw.ipynb").read_bytes()


def test_a_homework_of_several_notebooks_is_synced_by_its_name(paired):
    paired.write("solutions/hw/extra.ipynb", [text("# More")])
    assert paired.course("sync", "hw").split() == ["solutions/hw/extra.ipynb", "solutions/hw/hw.ipynb"]


def test_a_broken_lesson_is_named(copy):
    copy.write("notebooks/02_knn.ipynb", '{"cells": [')
    with pytest.raises(CourseError, match=r"notebooks/02_knn\.ipynb cannot be read"):
        copy.course("build")


def test_the_same_text_gives_the_same_notebook(pair):
    first = pair.notebook.read_bytes()
    pair.notebook.unlink()
    text_sources.sync(pair)
    assert pair.notebook.read_bytes() == first


def test_a_stale_release_is_noticed(copy):
    copy.write(
        "solutions/hw/exercises/mean_miss.py", MANUAL_EXAMPLE.replace("Use their sizes", "Drop the signs")
    )
    with pytest.raises(CourseError, match=r"checks\.json is out of date"):
        copy.course("build", "--check")


@pytest.fixture
def pair(tmp_path):
    shutil.copy(ROOT / "jupytext.toml", tmp_path)
    Folder(tmp_path).write("sources/lessons/a.md", "# First\n\n```{code-cell} ipython3\nx = 1\n```\n")
    [pair] = text_sources.find_pairs(tmp_path)
    text_sources.sync(pair)
    return pair


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_an_edit_on_either_side_reaches_the_other_and_ids_stay(pair):
    ids = [each.id for each in nbformat.read(pair.notebook, 4).cells]
    edit(pair.notebook, "First", "Second")
    pair.text.touch()  # the newer file must not simply win
    text_sources.sync(pair)
    assert "# Second" in pair.text.read_text()
    edit(pair.text, "x = 1", "x = 2")
    text_sources.sync(pair)
    stored = nbformat.read(pair.notebook, 4).cells
    assert [(each.id, each.source) for each in stored] == list(zip(ids, ["# Second", "x = 2"]))


def test_edits_on_both_sides_are_both_kept(pair):
    edit(pair.notebook, "First", "Second")
    edit(pair.text, "x = 1", "x = 2")
    with pytest.raises(CourseError, match="both edited"):
        text_sources.sync(pair)
    assert "Second" in pair.notebook.read_text()
    assert "x = 2" in pair.text.read_text()


def test_changing_only_a_known_mistake_s_helper_renews_its_results(tmp_path):
    folder, path = Folder.small(tmp_path), "solutions/hw/exercises/mean_miss.py"
    folder.edit(
        path,
        "return np.mean(y - y_hat)",
        "return average(y - y_hat)\n\n\ndef average(v):\n    return np.mean(v)",
    )
    folder.course("build")
    before = release(folder)["checks.json"]
    folder.edit(path, "np.mean(v)", "np.sum(v)")
    folder.course("build")
    assert release(folder)["checks.json"] != before
