"""A copy of the course that its instructor has changed."""

import os
import shutil
import subprocess

import pytest
from courses import BIN, ROOT, Folder, code, worked
from publishing.people import git, refusal, shown

from course_tools.working_folder import PACKAGES

MANUAL = ROOT / "docs/publishing.md"


@pytest.fixture
def copy(small):
    """The small course with the packages that `course init` gives it."""
    for name in PACKAGES:
        shutil.copytree(ROOT / name, small.root / name, dirs_exist_ok=True)
    return small


def append(path, text):
    path.write_text(path.read_text() + text)


def test_a_copy_publishes_and_grades_with_its_own_library_and_templates(copy, out):
    append(copy.root / "course_lib/__init__.py", "OURS = 2\n")
    append(copy.root / "course_tools/publishing/templates/README.md.jinja", "Our own line.\n")
    assert copy.run("course", "handout", out).stderr == ""
    assert (out / "README.md").read_text().endswith("Our own line.\n")
    assert (out / "course_lib/__init__.py").read_text().endswith("OURS = 2\n")
    copy.homework = "hw1"
    cells = [code("from course_lib import OURS"), *worked(double="def double(x):\n    return OURS * x")]
    for student, command in [("s1", ["course", "grade"]), ("s2", ["nbgrader", "autograde"])]:
        copy.submit(student, cells)
        assert copy.run(*command, "hw1").returncode == 0
        with copy.gradebook() as gradebook:
            assert gradebook.find_submission("hw1", student).code_score == 5


def test_a_copy_with_other_tools_says_that_they_are_not_running(copy, out):
    assert copy.run("course", "handout", out).stderr == ""
    append(copy.root / "course_lib/__init__.py", "OURS = 2\n")
    append(copy.root / "course_tools/errors.py", "# another version\n")
    said = copy.run("course", "handout", out).stderr
    assert "course_tools/errors.py" in said and "`pip install -e .`" in said


@pytest.mark.parametrize("command", ["handout out", "site", "grade", "sync", "build"])
@pytest.mark.parametrize(
    ("name", "remedy"),
    [
        ("notebooks/01_sizes.ipynb", "`course sync`"),
        ("solutions/hw1/hw1.ipynb", "`course sync`"),
        ("sources/lessons/01_sizes.md", "Edit it"),
        ("course_lib/__init__.py", "Edit it"),
        ("course.toml", "Edit it"),
    ],
)
def test_conflict_markers_get_one_line(small, command, name, remedy):
    small.write(name, "<<<<<<< HEAD\r\na\r\n=======\r\nb\r\n>>>>>>> original\r\n")
    said = refusal(small, *command.split())
    assert said.startswith(f"{name} holds git's conflict markers") and remedy in said


def test_the_advice_on_conflict_markers_works(small, out):
    for name in ("solutions/hw1/hw1.ipynb", "assignments/hw1/hw1.ipynb"):
        append(small.root / name, "<<<<<<< HEAD\n=======\nb\n>>>>>>> original\n")
    assert "delete it, and run `course sync`" in refusal(small, "handout", out)
    (small.root / "solutions/hw1/hw1.ipynb").unlink()
    small.course("sync", "hw1")
    assert "run `course build`" in refusal(small, "handout", out)
    small.course("build")
    assert "Homework: 2" in small.course("handout", out, "--through", "all")


def test_sync_renews_drills_that_hold_conflict_markers(small, out):
    small.write("course_check/drills/01_sizes.json", "<<<<<<< HEAD\n=======\nb\n>>>>>>> original\n")
    assert "It is generated: run `course sync`" in refusal(small, "handout", out)
    small.course("sync", "01_sizes")
    assert "Lessons: 1" in small.course("handout", out)


def test_the_documented_merge_keeps_both_sides(small, out, tmp_path):
    for name in (".gitattributes", ".gitignore"):
        small.write(name, (ROOT / name).read_bytes())
    shutil.rmtree(small.root / "course_update")  # so that the installed tools run without a word
    new = Folder(shutil.copytree(small.root, tmp_path / "ml-new"))
    people = {
        f"GIT_{role}_{part}": "simulated" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")
    }

    def follow(first_command):
        variables = os.environ | people | {"PATH": f"{BIN}:{os.defpath}"}
        command = ["sh", "-ec", shown(MANUAL, first_command)]
        return subprocess.run(command, cwd=small.root, env=variables, capture_output=True, text=True)

    small.write("dropped.txt", "The new version lacks this file.")
    assert follow("git init").returncode == 0
    for course, old, changed in [
        (small, "# Shapes and sizes", "# Our title"),
        (new, "wild value", "outlier"),
    ]:
        source = course.root / "sources/homework/hw1/hw1.md"
        source.write_text(source.read_text().replace(old, changed))
        course.course("build", "hw1")
    git(small.root, "commit", "--all", "--message=Ours")
    assert "CONFLICT" in follow("git switch original").stdout
    assert (finished := follow("course sync")).returncode == 0, finished.stderr
    small.course("handout", out, "--through", "hw1")
    released = (out / "assignments/hw1/hw1.ipynb").read_text()
    assert "Our title" in released and "outlier" in released
    assert not (small.root / "dropped.txt").exists()
    assert git(small.root, "status", "--short") == ""


def test_git_ignores_the_students_data_that_the_manual_leaves_in_the_course_folder(tmp_path):
    shutil.copy(ROOT / ".gitignore", tmp_path)
    for name in ("submissions.zip", "grades.csv", "hw02_knn_marks_ta1.json"):
        (tmp_path / name).touch()
    git(tmp_path, "init")
    assert git(tmp_path, "status", "--short").split() == ["??", ".gitignore"]


def test_a_crlf_checkout_gives_the_same_handout(out, tmp_path, contents):
    Folder(tmp_path).course("init", "course")
    course = Folder(tmp_path / "course")
    course.course("handout", tmp_path / "expected", "--through", "hw02_knn")
    for name, content in contents(course.root).items():
        if b"\0" not in content:
            course.write(name, content.replace(b"\n", b"\r\n"))
    course.course("handout", out, "--through", "hw02_knn")
    assert contents(out) == contents(tmp_path / "expected")
    course.course("build", "hw02_knn", "--check")
    course.course("build", "hw02_knn")
    assert "Changed: 0" in course.course("handout", out)


def test_the_hidden_files_that_macos_leaves_beside_notebooks_are_passed_over(small, out):
    for name in ("notebooks/._01_sizes.ipynb", "solutions/hw1/._hw1.ipynb", "sources/homework/hw1/._hw1.md"):
        small.write(name, b"\0\5\26\7\0\2\0\0Mac OS X\xff")
    small.homework = "hw1"
    small.submit("s1", worked())
    small.course("build", "hw1")
    small.course("grade", "hw1")
    assert small.course("report", "hw1") == "reports/hw1.html\n"
    assert "Homework: 1" in small.course("handout", out, "--through", "hw1")
    assert "second.py" in small.course("new", "exercise", "hw1", "second")
