"""The update reaches a student however they got the handout, and whatever they have done with git."""

import io
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from courses import ROOT, Folder, code
from publishing.people import (
    SmallCourse,
    cells_of,
    clone,
    commit,
    download,
    edit,
    git,
    named,
    shown,
    unpacked,
    updated,
)

from course_update import UpdateError, fetching, updating

HOMEWORK = "assignments/hw1/hw1.ipynb"
ANSWER = "def double(x):\n    return x + x"


@pytest.fixture
def published(small, out):
    small.course("handout", out, "--through", "hw1")
    commit(out)
    return out


def work(student):
    edit(student / HOMEWORK, lambda cells: named(cells, "double").update(source=ANSWER))
    edit(student / "notebooks/01_sizes.ipynb", lambda cells: None)  # opened, and so saved


@pytest.fixture(scope="module")
def mend(built_small_course, tmp_path_factory):
    """A function that changes the very cell that the student works in, and a lesson, and releases more."""
    course = SmallCourse(shutil.copytree(built_small_course, tmp_path_factory.mktemp("mended") / "course"))
    source = course.root / "sources/homework/hw1/hw1.md"
    source.write_text(source.read_text().replace("double(x):", "double(x, /):").replace("twice", "2 ×"))
    course.write_lesson("# Sizes, mended")
    course.course("build", "hw1")

    def release(published, **settings):
        course.write_plan(**settings)
        course.course("handout", published, "--through", "hw2")
        commit(published)

    return release


def assert_has_both(student, note="double(x, /)"):
    cells = cells_of(student / HOMEWORK)
    assert named(cells, "double").source == ANSWER
    assert all(any(part in cell.source for cell in cells) for part in ("2 ×", note))
    assert cells_of(student / "notebooks/01_sizes.ipynb")[-2].source == "# Sizes, mended"
    assert (student / "assignments/hw2/hw2.ipynb").is_file()


@pytest.mark.parametrize("merges_lines", [False, True], ids=["", "line by line"])
@pytest.mark.parametrize(
    "steps",
    [
        [],
        ["pull"],
        ["add --all"],
        ["commit -am Work"],
        ["commit -am Work", "pull"],
        ["commit -am Work", "pull --no-rebase"],
        ["stash", "pull", "stash pop"],
    ],
    ids=", ".join,
)
def test_a_clone_ends_with_both_sides_and_git_agrees(mend, published, tmp_path, steps, merges_lines):
    student = clone(published, tmp_path / "student")
    if merges_lines:  # as in handouts of the first release
        Folder(student).write(".git/info/attributes", "*.ipynb merge=text")
    work(student)
    mend(published)
    for step in steps:
        git(student, *step.split(), check=False)
    assert "double: its starting text has changed" in updated(student)
    assert_has_both(student)
    assert "Already up to date" in git(student, "pull")
    is_committed = "commit -am Work" in steps
    assert git(student, "status", "--short").splitlines()[:1] == ([] if is_committed else [f" M {HOMEWORK}"])
    assert ("Work" in git(student, "log")) == is_committed
    assert updated(student).startswith("Up to date")


def test_conflict_markers_that_were_committed_are_resolved(mend, published, tmp_path):
    student = clone(published, tmp_path / "student")
    Folder(student).write(".git/info/attributes", "*.ipynb merge=text")
    work(student)
    mend(published)
    for step in ("stash", "pull", "stash pop", "commit -am Work"):
        git(student, *step.split(), check=False)
    assert "<<<<<<<" in git(student, "show", f"HEAD:{HOMEWORK}")
    assert "git had left it in conflict" in updated(student)
    assert_has_both(student, note="")  # git has merged away the checksum that would show the stub's change


def test_an_unfinished_rebase_is_named_and_the_advice_works(mend, published, tmp_path):
    student = clone(published, tmp_path / "student")
    work(student)
    commit(student)
    mend(published)
    git(student, "pull", "--rebase", check=False)
    with pytest.raises(UpdateError, match="`git rebase --abort`"):
        updated(student)
    git(student, "rebase", "--abort")
    updated(student)
    assert_has_both(student)


@pytest.mark.parametrize("way", ["zip", "folder", "address", "github", "own repository"])
def test_a_download_is_updated(small, mend, out, tmp_path, way, monkeypatch):
    address = "git@github.com:simulated/ml.git" if way == "github" else out.as_uri()
    small.write_plan(handout_url=address)
    small.course("handout", out, "--through", "hw1")
    commit(out)
    student = unpacked(out, tmp_path / "student")
    work(student)
    mend(out, handout_url=address)
    served = {"https://github.com/simulated/ml/archive/HEAD.zip": download(out).read_bytes()}
    monkeypatch.setattr(fetching, "urlopen", lambda address, timeout: io.BytesIO(served[address]))
    if way == "own repository":
        commit(student)
    said = updated(student, {"zip": download(out), "folder": unpacked(out, tmp_path / "new")}.get(way))
    assert said.startswith("New      assignments/hw2/hw2.ipynb")
    assert_has_both(student)


def test_what_the_instructor_adds_by_hand_arrives_too(published, tmp_path):
    student = clone(published, tmp_path / "student")
    for week in ("1", "2"):
        Folder(published).write("README.md", week)
        Folder(published).write("slides/notes.txt", week)
        commit(published)
        assert "You had changed it" not in updated(student)
        assert (student / "README.md").read_text() == (student / "slides/notes.txt").read_text() == week


def test_an_update_that_is_cut_short_at_any_file_can_be_run_again(mend, published, tmp_path, monkeypatch):
    work(first := unpacked(published, tmp_path / "first"))
    mend(published)
    archive, write = download(published), updating.write_atomically
    for allowed in range(99):
        student, writes = shutil.copytree(first, tmp_path / str(allowed)), list(range(allowed))
        with monkeypatch.context() as patch:
            patch.setattr(updating, "write_atomically", lambda *what: (writes.pop(), write(*what)))  # noqa: B023
            try:
                updated(student, archive)
                break
            except IndexError:
                pass
        updated(student, archive)
        assert_has_both(student)
        assert len(cells_of(student / HOMEWORK)) == len(cells_of(published / HOMEWORK)) + 1
    assert 5 < allowed < 98


def test_a_wrong_source_gets_its_cause_and_changes_nothing(small, mend, published, tmp_path, contents):
    older = shutil.copy(download(published), tmp_path / "older.zip")
    mend(published)
    student = unpacked(published, tmp_path / "student")
    (tmp_path / "cut.zip").write_bytes(older.read_bytes()[:2000])
    with zipfile.ZipFile(tmp_path / "other.zip", "w") as other:
        other.writestr("essay.txt", "")
    before = contents(student)
    for source, cause in [
        (None, "does not know where the handout is published"),
        (older, "older than the one in this folder"),
        (tmp_path / "cut.zip", "not a whole zip file"),
        (tmp_path / "other.zip", "not the course's handout"),
        (tmp_path / "missing.zip", "There is no file"),
        ((tmp_path / "nowhere").as_uri(), "Could not get the handout"),
    ]:
        with pytest.raises(UpdateError, match=cause):
            updated(student, source)
    for folder, cause in [
        (student / "notebooks", "handout's own folder"),
        (small.root, "instructor's course"),
    ]:
        with pytest.raises(UpdateError, match=cause):
            updated(folder, older)
    assert contents(student) == before


def test_an_archive_cannot_write_outside_the_folder_or_into_git(published, tmp_path):
    student = clone(published, tmp_path / "student")
    with zipfile.ZipFile(archive := download(published), "a") as altered:
        for name in ("../outside", ".git/inside"):
            altered.writestr(f"handout-main/{name}", "")
    updated(student, archive)
    assert not (tmp_path / "outside").exists() and not (student / ".git/inside").exists()


@pytest.mark.parametrize("way", ["git", "zip", "git, from a fresh folder"])
def test_work_in_a_handout_of_the_first_release_is_kept(out, tmp_path, way):
    """first_release/ holds two notebooks of that handout, and their lines of its record."""
    homework, lesson = "assignments/hw02_knn/hw02_knn.ipynb", "notebooks/00_start_here.ipynb"
    for name in (homework, lesson, ".handout.json"):
        stored = Path(__file__).parent / "first_release" / f"{Path(name).stem.lstrip('.')}.json"
        Folder(out).write(name, stored.read_bytes())
    commit(out)
    student = (unpacked if way == "zip" else clone)(out, tmp_path / "student")
    answer = "def pairwise_distances(A, B):\n    return np.linalg.norm(A[:, None] - B, axis=2)"
    edit(student / homework, lambda cells: named(cells, "pairwise_distances").update(source=answer))
    edit(student / lesson, lambda cells: cells.insert(2, code("penguins")))
    if "fresh" in way:
        git(out, "rm", "-r", ".")
    said = Folder(ROOT).course("handout", out, *(["--through", "hw02_knn"] if "fresh" in way else []))
    assert "Homework: 2," in said if "fresh" in way else "Homework: 1," in said
    commit(out)

    if way == "zip":
        shutil.copytree(out / "course_update", student / "course_update")
        commands = f"python -m course_update {download(out)}"
    else:
        commands = shown(ROOT / "CHANGELOG.md", "git fetch")
    bare = commands.replace("python ", f"{sys.executable} -S ")  # no package is installed
    subprocess.run(["sh", "-ec", bare], cwd=student, check=True, capture_output=True)
    expected = cells_of(out / homework)
    named(expected, "pairwise_distances").source = answer
    assert [cell.source for cell in cells_of(student / homework)] == [cell.source for cell in expected]
    theirs = [cell.source for cell in cells_of(student / lesson)]
    theirs.remove("penguins")
    assert theirs == [cell.source for cell in cells_of(out / lesson)]
