"""What goes out is what course.toml lists and the instructor chose, now or last time."""

import json
import shutil

import pytest
from publishing.people import cells_of, git, refusal

from course_tools.publishing import destination


def homework_in(folder):
    return sorted(path.name for path in folder.glob("assignments/*"))


def lessons_in(folder):
    return sorted(path.stem for path in folder.glob("notebooks/*"))


def test_a_new_folder_gets_no_homework_and_an_old_one_keeps_its_own(small, out):
    assert "Homework: none" in small.course("handout", out)
    assert homework_in(out) == [] and "None is out yet" in (out / "README.md").read_text()
    for option, expected in [("hw1", ["hw1"]), ("all", ["hw1", "hw2"]), ("none", [])]:
        small.course("handout", out, "--through", option)
        assert "Files added: 0. Changed: 0. Removed: 0." in small.course("handout", out)
        assert homework_in(out) == expected


def test_homework_that_is_listed_later_waits_to_be_released(small, out):
    small.write_plan(homework=["hw2"])
    small.course("handout", out, "--through", "all")
    small.write_plan(homework=["hw1", "hw2"])
    small.course("handout", out)
    assert homework_in(out) == ["hw2"]


def test_withdrawn_homework_that_someone_changed_does_not_count_as_out(small, out):
    small.course("handout", out, "--through", "hw2")
    (out / "assignments/hw2/hw2.ipynb").write_text("mine")
    small.course("handout", out, "--through", "hw1")
    said = small.course("handout", out)
    assert "Homework: 1," in said and said.count("Left assignments/hw2/hw2.ipynb") == 1


def test_a_record_of_the_first_release_keeps_its_choice_and_its_files(small, out):
    small.course("handout", out, "--through", "hw1")
    record = out / ".handout.json"
    record.write_text(json.dumps(json.loads(record.read_text())["files"], indent=0))
    small.write_lesson("# Mended")
    said = small.course("handout", out)
    assert homework_in(out) == ["hw1"] and cells_of(out / "notebooks/01_sizes.ipynb")[0].source == "# Mended"
    assert "\n  changed README.md\n  changed notebooks/01_sizes.ipynb\n" in said


def test_the_order_is_the_plans_and_what_it_omits_is_named(small, out):
    shutil.copytree(small.root / "solutions/hw1", small.root / "solutions/exam")
    for name in ("trees", "02_draft"):
        small.write_lesson(f"# {name}", name)
    small.write_plan(lessons=["trees", "01_sizes"], homework=["hw2", "hw1"])
    said = small.course("handout", out, "--through", "hw2")
    assert (lessons_in(out), homework_in(out)) == (["01_sizes", "trees"], ["hw2"])
    assert "course.toml does not list them: 02_draft, exam." in said
    readme = (out / "README.md").read_text()
    assert "--notebook-dir . notebooks/trees.ipynb" in readme and "exam`" not in readme
    assert "lists no homework 'exam'" in refusal(small, "handout", out, "--through", "exam")


def test_lessons_go_out_week_by_week_with_the_checks_of_their_turns(small, out):
    small.write_lesson("# Sizes\n\n[Next](02_shapes.ipynb)")
    for name in ("02_shapes", "03_sums"):
        small.write_lesson(f"# {name}", name)
        small.write(f"course_check/turn_checks/{name}.json", "{}")
    small.write_plan(lessons=["01_sizes", "02_shapes", "03_sums"])
    small.course("handout", out, "--lessons-through", "01_sizes")
    assert "02_shapes, 03_sums, hw2" in small.course("handout", out, "--through", "hw1")
    assert lessons_in(out) == ["01_sizes"]
    small.course("handout", out, "--lessons-through", "notebooks/02_shapes.ipynb")
    assert lessons_in(out) == ["01_sizes", "02_shapes"]
    assert [path.name for path in out.glob("course_check/turn_checks/*")] == ["02_shapes.json"]


def test_a_killed_handout_leaves_nothing_unreleased_after_the_next(
    small, out, tmp_path, monkeypatch, contents
):
    small.course("handout", out, "--through", "hw1")
    write = destination.write_atomically

    class Killed(Exception):
        pass

    for fatal in range(99):
        folder, written = shutil.copytree(out, tmp_path / str(fatal)), []

        def write_until_killed(path, content, written=written, fatal=fatal):
            if len(written) == fatal:
                path.parent.mkdir(exist_ok=True)
                destination.partial_of(path).write_bytes(content)
                raise Killed
            written.append(write(path, content))

        with monkeypatch.context() as patch:
            patch.setattr(destination, "write_atomically", write_until_killed)
            try:
                small.course("handout", folder, "--through", "all")
                break
            except Killed:
                pass
        small.course("handout", folder)
        assert contents(folder) == contents(out) and homework_in(folder) == ["hw1"]
    assert 3 < fatal < 98


def test_unreleased_homework_that_someone_copied_in_is_named(small, out):
    shutil.copytree(small.root / "assignments", out / "assignments")
    assert "Left assignments/hw2/hw2.ipynb: it is not out" in small.course("handout", out, "--through", "hw1")


def test_the_heading_comes_from_the_plan(small, out):
    small.write_plan(title="Learning & data: 101", term="Spring 2028", instructor="The teaching team")
    small.course("handout", out)
    small.course("site")
    assert (
        (out / "README.md")
        .read_text()
        .startswith("# Learning & data: 101\n\nSpring 2028 · The teaching team\n")
    )
    page = (small.root / "site/index.html").read_text()
    assert "<h1>Learning &amp; data: 101" in page and "Spring 2028" in page
    assert "101</title>" in (small.root / "site/notebooks/01_sizes.html").read_text()
    assert not list(small.root.glob("site/assignments/*"))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"lessons": ["01_sizes", "02_typo"]}, "02_typo.ipynb does not exist"),
        ({"homework": ["hw1", "hw7"]}, "hw7 does not exist"),
        ({"title": ""}, "with a title"),
        ({"handout_url": "https://me:token@example.edu/ml.git"}, "take the login out"),
        ({"handout_url": "github.com/simulated/ml"}, "in full"),
    ],
)
def test_a_wrong_plan_gets_one_line(small, out, settings, cause):
    small.write_plan(**settings)
    assert cause in refusal(small, "handout", out, "--through", "all")
    assert not out.exists()


@pytest.mark.parametrize("address", ["https://github.com/simulated/ml", "git@github.com:simulated/ml.git"])
def test_the_readme_links_each_notebook_to_colab(small, out, address):
    small.write_plan(handout_url=address)
    git(small.root, "init", "--initial-branch=autumn", out)
    small.course("handout", out, "--through", "hw1")
    for name in ("notebooks/01_sizes.ipynb", "assignments/hw1/hw1.ipynb"):
        link = f"[Colab](https://colab.research.google.com/github/simulated/ml/blob/autumn/{name})\n"
        assert link in (out / "README.md").read_text()
        assert '"https://github.com/simulated/ml.git"' in cells_of(out / name)[0].source
    assert "colab" not in (small.root / "assignments/hw1/hw1.ipynb").read_text().lower()


def test_a_lesson_cannot_take_out_the_homework_of_its_name(small, out):
    small.write_lesson("# Shapes", "hw2")
    small.write_plan(lessons=["hw2"])
    assert "lists hw2 twice" in refusal(small, "handout", out)
