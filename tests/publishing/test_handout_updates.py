"""What `course handout` refuses, leaves out and leaves alone, on a small course."""

import json

import nbformat
import pytest
from courses import Folder, code
from publishing.people import edit, refusal

LESSON = "notebooks/01_sizes.ipynb"
ALL = ("--through", "all")


def test_through_withholds_later_homework_and_says_so(small, out):
    said = small.course("handout", out, "--through", "hw1")
    assert [path.name for path in (out / "assignments").iterdir()] == ["hw1"]
    assert "Not out yet" in said and "hw2" in said
    assert "**Not out yet:** `hw2`" in (out / "README.md").read_text()


def test_releasing_more_changes_no_notebook_that_students_have(small, out, contents):
    small.course("handout", out, "--through", "hw1")
    before = contents(out)
    small.course("handout", out, *ALL)
    changed = {name for name, content in contents(out).items() if before.get(name) != content}
    assert changed == {"assignments/hw2/hw2.ipynb", "README.md", ".handout.json"}


def test_writing_again_updates_only_what_nobody_changed(small, out):
    small.write("course_lib/other.py", "old = 1\n")
    small.course("handout", out, *ALL)
    (out / "course_lib/__init__.py").write_text("mine")
    (out / "notes.txt").write_text("mine")
    for name in ("__init__", "other"):
        small.write(f"course_lib/{name}.py", "new = 1\n")
    for _ in range(2):  # having been left once must not make a file ours
        assert "Left course_lib/__init__.py" in small.course("handout", out, *ALL)
    assert (out / "course_lib/other.py").read_text() == "new = 1\n"
    assert (out / "course_lib/__init__.py").read_text() == (out / "notes.txt").read_text() == "mine"
    (out / "course_lib/__init__.py").unlink()
    assert "Left" not in small.course("handout", out, *ALL)
    assert (out / "course_lib/__init__.py").read_text() == "new = 1\n"


def test_withdrawn_homework_is_removed_unless_it_was_changed(small, out):
    small.course("handout", out, *ALL)
    small.course("handout", out, "--through", "hw1")
    assert not (out / "assignments/hw2").exists()
    small.course("handout", out, *ALL)
    (out / "assignments/hw2/hw2.ipynb").write_text("mine")
    assert "Left assignments/hw2/hw2.ipynb" in small.course("handout", out, "--through", "hw1")
    assert (out / "assignments/hw2/hw2.ipynb").read_text() == "mine"


def test_what_was_there_first_is_left(small, out, tmp_path, contents):
    Folder(out).write("README.md", "mine")
    Folder(out).write("assignments", "a file where a folder should be")
    (tmp_path / "elsewhere").mkdir()
    (out / "notebooks").symlink_to(tmp_path / "elsewhere")
    said = small.course("handout", out, *ALL)
    assert all(f"Left {name}:" in said for name in ("README.md", LESSON, "assignments/hw1/hw1.ipynb"))
    assert (out / "README.md").read_text() == "mine"
    assert contents(tmp_path / "elsewhere") == {}


def test_the_record_cannot_name_a_file_outside(small, out):
    small.course("handout", out, *ALL)
    known = json.loads((out / ".handout.json").read_text())
    known["files"]["../course/LICENSE"] = known["files"]["LICENSE"]
    (out / ".handout.json").write_text(json.dumps(known))
    small.course("handout", out, *ALL)
    assert (small.root / "LICENSE").exists()
    (out / ".handout.json").write_text("<<<<<<< HEAD")
    assert "damaged" in refusal(small, "handout", out, *ALL)


def test_strays_stay_behind(small, out, tmp_path, contents):
    small.course("handout", tmp_path / "clean", *ALL)
    solved = (small.root / "solutions/hw1/hw1.ipynb").read_bytes()
    for stray in (
        "assignments/hw1/solved.ipynb",
        "assignments/hw1/.ipynb_checkpoints/hw1-checkpoint.ipynb",
        "assignments/exam/exam.ipynb",
        "notebooks/Untitled.ipynb",
        "notebooks/01_sizes-Copy1.ipynb",
        "notebooks/.ipynb_checkpoints/01_sizes-checkpoint.ipynb",
        "notebooks/grades.csv",
        "course_lib/answers.ipynb",
        "course_lib/.ipynb_checkpoints/linear-checkpoint.py",
        "submitted/s1/hw1/hw1.ipynb",
    ):
        small.write(stray, solved)
    small.course("handout", out, *ALL)
    assert contents(out) == contents(tmp_path / "clean")


def test_exercises_and_hidden_files_stay_behind_whatever_nbgrader_ignores(small, out):
    small.write(
        "nbgrader_config.py",
        (small.root / "nbgrader_config.py").read_text() + "c.CourseDirectory.ignore = []\n",
    )
    for name in ("exercises/notes.txt", "hidden_cases.csv", "data/hidden_more.csv", "data/open.csv"):
        small.write(f"solutions/hw1/{name}", "x")
    small.course("build", "hw1")
    small.course("handout", out, "--through", "hw1")
    assert {path.name for path in out.glob("assignments/**/*.*")} == {"hw1.ipynb", "open.csv"}


def fail(cells):
    cells[1].outputs = [nbformat.v4.new_output("error", ename="NameError", evalue="", traceback=[])]


@pytest.mark.parametrize(
    ("path", "change", "remedy"),
    [
        ("assignments/hw1/hw1.ipynb", lambda cells: cells[3].update(source="answer = 2"), "course build hw1"),
        ("assignments/hw1/hw1.ipynb", lambda cells: cells[1].update(execution_count=1), "course build hw1"),
        ("solutions/hw2/hw2.ipynb", lambda cells: cells[0].update(source="# New"), "course build hw2"),
        (LESSON, lambda cells: cells.append(code("shown_in_class = 2")), "course sync 01_sizes"),
        (LESSON, lambda cells: cells[1].update(execution_count=7), "course sync 01_sizes"),
        (LESSON, fail, "course sync 01_sizes"),
    ],
)
def test_a_changed_notebook_stops_the_handout(small, out, path, change, remedy):
    edit(small.root / path, change)
    assert f"`{remedy}`" in refusal(small, "handout", out, *ALL)
    assert not out.exists()


def test_an_edited_text_source_needs_a_build(small, out):
    source = small.root / "sources/homework/hw2/hw2.md"
    source.write_text(source.read_text().replace("twice", "two times"))
    assert "`course build hw2`" in refusal(small, "handout", out, *ALL)
    small.course("handout", out, "--through", "hw1")  # unfinished later homework holds nothing up
    small.course("build", "hw2")
    small.course("handout", out, *ALL)
    assert "two times" in (out / "assignments/hw2/hw2.ipynb").read_text()


@pytest.mark.parametrize(
    "link", ["[x](02_missing.ipynb)", "[x](../solutions/hw1/hw1.ipynb#top)", '<img alt="x" src="gone.png">']
)
def test_a_dangling_link_is_refused(small, out, link):
    small.write_lesson(f"# Sizes\n\n{link}")
    assert f"{LESSON} links to" in refusal(small, "handout", out, *ALL)


def test_a_linked_picture_comes_along_and_code_is_not_a_link(small, out):
    small.write("notebooks/pictures/a b.png", b"picture")
    small.write_lesson("# Sizes\n\n![x](pictures/a%20b.png) `f[0](x)` $[a](b)$ [y](https://example.org)")
    small.course("handout", out, *ALL)
    assert (out / "notebooks/pictures/a b.png").read_bytes() == b"picture"


@pytest.mark.parametrize("command", ["handout", "site"])
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["."], "holds a course"),
        ([".."], "holds a course"),
        (["assignments/out"], "among the course's own files"),
        (["LICENSE/out"], "not a folder"),
        (["out", "--through", "hw9"], "Choose from: hw1, hw2"),
    ],
)
def test_a_wrong_place_or_name_gets_one_line(small, contents, command, arguments, cause):
    before = contents(small.root)
    assert cause in refusal(small, command, *arguments)
    assert contents(small.root) == before


def test_a_text_source_may_start_with_a_byte_order_mark(small, out):
    source = small.root / "sources/lessons/01_sizes.md"
    source.write_text(source.read_text("utf-8"), "utf-8-sig")
    assert "Lessons: 1" in small.course("handout", out)
