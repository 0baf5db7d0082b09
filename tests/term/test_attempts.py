"""Collecting again: the latest attempt counts, and nothing is ever lost."""

import itertools
import os
import shutil

import pytest
from term.lms_files import Term, contents, moodle_path, work, worksheet

from course_tools.lms import staging

VERSIONS = [work(f"version {number}") for number in range(3)]
PATHS = {
    "Canvas": lambda number: f"one_501_{90 + number}_hw.ipynb",
    "Blackboard": lambda number: f"HW_s1_attempt_2027-01-0{number + 1}-12-00-00_hw.ipynb",
    "Moodle": lambda number: moodle_path("Sim One", 4711),
    "plain": lambda number: "s1/hw.ipynb",
}


@pytest.mark.parametrize("order", [(0, 1, 2, 0), (2, 0, 1), (1, 2, 2, 1, 0)], ids=str)
@pytest.mark.parametrize("kind", PATHS)
def test_the_newest_counts_in_whatever_order_the_downloads_come(term, kind, order):
    for step, number in enumerate(order):
        term.collect({PATHS[kind](number): VERSIONS[number]}, day=1 + number)
        [(student, files)] = term.submitted().items()
        assert files["hw.ipynb"] == VERSIONS[max(order[: step + 1])]
    assert term.kept(student) >= set(VERSIONS[:2])


def test_a_released_file_that_comes_back_is_not_taken_for_the_instructor_s_edit(term):
    term.write("source/hw/data.txt", "given")
    for number in range(2):
        summary = term.collect({"s1/hw.ipynb": VERSIONS[number], "s1/data.txt": b"given"}, day=1 + number)
    assert "1 newer" in summary
    assert "what you had put" not in summary


def test_attempts_in_one_download_are_all_kept(term):
    term.collect({PATHS["Blackboard"](number): VERSIONS[number] for number in (1, 2, 0)})
    assert term.submitted()["s1"]["hw.ipynb"] == VERSIONS[2]
    assert term.kept("s1") >= set(VERSIONS[:2])


def test_an_old_download_with_fresh_file_dates_does_not_come_back(term):
    for number, day in [(0, 1), (1, 2), (0, 3)]:
        summary = term.collect({"s1/hw.ipynb": VERSIONS[number]}, day=day)
    assert term.submitted()["s1"] == {"hw.ipynb": VERSIONS[1]}
    assert "repeats an earlier attempt" in summary


def test_a_fresh_worksheet_does_not_make_an_old_zip_new(term):
    for number, day in [(0, 1), (1, 2), (0, 3)]:
        sheet = worksheet((4711, "Sim One", "s1@example.edu", f"Friday, {day} January 2027, 1:19 PM"))
        term.collect({PATHS["Moodle"](number): VERSIONS[number]}, day=1 + number, roster=sheet)
    assert term.submitted()["sim-one-4711"] == {
        "hw.ipynb": VERSIONS[1],
        "timestamp.txt": b"2027-01-02 18:19:00.000000 UTC",
    }


def test_files_mended_by_hand_survive_the_same_download_and_are_kept_after_a_newer(term):
    term.collect({PATHS["Canvas"](0): VERSIONS[0]})
    term.submit("one-501", b"mended")
    term.submit("one-501", b"a note", ".note")
    assert "1 unchanged" in term.collect({PATHS["Canvas"](0): VERSIONS[0]})
    assert term.submitted()["one-501"] == {"hw.ipynb": b"mended", ".note": b"a note"}
    assert "what you had put in submitted/ is replaced" in term.collect({PATHS["Canvas"](1): VERSIONS[1]})
    assert term.submitted()["one-501"] == {"hw.ipynb": VERSIONS[1]}
    assert term.kept("one-501") == {b"mended", b"a note"}


@pytest.mark.parametrize("is_recent", [True, False])
def test_files_placed_by_hand_give_way_only_to_newer_ones(term, is_recent):
    term.submit("s1", VERSIONS[0])
    if not is_recent:
        os.utime(term.root / "submitted/s1/hw/hw.ipynb", (0, 0))
    assert "s1: " in term.collect({"s1/hw.ipynb": VERSIONS[1]})
    counted, kept = VERSIONS[:2] if is_recent else VERSIONS[1::-1]
    assert (term.submitted()["s1"], term.kept("s1")) == ({"hw.ipynb": counted}, {kept})


def test_collecting_twice_changes_nothing(term):
    files = {PATHS["Blackboard"](number): VERSIONS[number] for number in range(3)}
    term.collect(files)
    before = [contents(term.root / step) for step in ("submitted", "attempts")]
    term.collect(files)
    assert [contents(term.root / step) for step in ("submitted", "attempts")] == before


def test_a_deleted_submission_is_collected_again(term):
    term.collect({"s1/hw.ipynb": VERSIONS[0]})
    shutil.rmtree(term.root / "submitted")
    term.collect({"s1/hw.ipynb": VERSIONS[0]})
    assert term.submitted() == {"s1": {"hw.ipynb": VERSIONS[0]}}


def test_an_interruption_at_any_step_loses_and_mixes_nothing(term, tmp_path, monkeypatch):
    def download(number):
        names = itertools.product((501, 502), enumerate(["hw.ipynb", "b.py"]))
        return {f"s_{user}_{10 * number + n + 1}_{name}": VERSIONS[number] for user, (n, name) in names}

    def interrupting(function):
        def call(*arguments):
            if next(steps) == last_step:
                raise KeyboardInterrupt
            return function(*arguments)

        return call

    term.collect(download(0))
    monkeypatch.setattr(shutil, "move", interrupting(shutil.move))
    monkeypatch.setattr(staging, "stage", interrupting(staging.stage))
    for last_step in range(6):  # two students, each staged, set aside and placed
        copy, steps = Term(shutil.copytree(term.root, tmp_path / str(last_step))), itertools.count()
        with pytest.raises(KeyboardInterrupt):
            copy.collect(download(1))
        assert all(len(set(files.values())) == 1 and len(files) == 2 for files in copy.submitted().values())
        copy.collect(download(1))
        latest = {"hw.ipynb": VERSIONS[1], "b.py": VERSIONS[1]}
        assert copy.submitted() == {"s-501": latest, "s-502": latest}
        assert copy.kept("s-501") == copy.kept("s-502") == {VERSIONS[0]}


def test_work_that_is_collected_again_for_its_time_is_no_second_attempt(term):
    def waits(files, points, **options):
        term.collect(files, **options)
        term.course("grade", "hw")
        marks = term.save("marks.csv", f"student,question,points\nSim One,essay,{points}")
        term.course("mark", "hw", "--from", marks)
        return any("second look" in row["reason"] for row in term.grades().values())

    path = moodle_path("Sim One", 4711)
    times = worksheet((4711, "Sim One", "s1@example.edu", "Monday, 1 March 2027, 1:00 PM"))
    assert not waits({path: VERSIONS[0]}, 1)
    assert not waits({path: VERSIONS[0]}, 2, roster=times)
    [files] = term.submitted().values()
    assert "timestamp.txt" in files
    assert waits({path: VERSIONS[1]}, 3, day=2)
