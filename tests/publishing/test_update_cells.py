"""What the students' update makes of each change to a notebook, by the instructor and by the student."""

import json
import shutil

import nbformat
import pytest
from courses import Folder, cell, code, notebook, stub, text
from hypothesis import given, settings
from hypothesis import strategies as st
from nbgrader.utils import compute_checksum
from publishing.people import cells_of, edit, named, updated

from course_tools.publishing.destination import read_record, update_folder
from course_update.notebooks import was_released_as
from course_update.record import RECORD

HOMEWORK, LESSON = "assignments/hw/hw.ipynb", "notebooks/01_sizes.ipynb"
ANSWER = "def double(x):\n    return x + x"
TURN = "def half(x):\n    raise NotImplementedError()\n\n\ncheck_turn(half)"


def exercise(name, task="gives twice the number that it is handed", parameters="x"):
    return [
        text(f"Write `{name}`, which {task}."),
        cell("code", stub(name, parameters), name, solution=True),
        cell("code", f'check("{name}")', f"{name}_visible", grade=True, locked=True, points=2),
    ]


def essay(name="essay", points=4):
    answer = cell("markdown", "YOUR ANSWER HERE", name, grade=True, solution=True, points=points)
    return [text("Why can one wild value change the spread so much?"), answer]


def homework(*middle):
    setup = cell("code", "import numpy as np\nLIMIT = 10", "setup", locked=True)
    return [
        text("# Shapes and sizes\n\nThis is the frist homework."),
        setup,
        *(middle or exercise("double") + essay()),
    ]


def lesson(turn=TURN, demo="size = 3\nprint(size * size)"):
    return [text("# Sizes"), code(demo), text("**Your turn.** Halve it."), code(turn), text("The end.")]


class Term:
    """A handout and one student's copy. Each release has new cell ids, which is the hard case."""

    def __init__(self, root):
        self.published, self.student, self.files = root / "published", root / "student", {}
        self.release(homework(), lesson())
        shutil.copytree(self.published, self.student)
        self.homework, self.lesson = self.student / HOMEWORK, self.student / LESSON

    def release(self, homework=None, lesson=None):
        for name, cells in ((HOMEWORK, homework), (LESSON, lesson)):
            for each in cells or []:
                if "nbgrader" in each.metadata:
                    each.metadata.nbgrader.checksum = compute_checksum(each)
            self.files |= {name: nbformat.writes(notebook(cells)).encode()} if cells else {}
        update_folder(self.published / RECORD, read_record(self.published / RECORD), self.files, True)

    def update(self, homework=None, lesson=None):
        self.release(homework, lesson)
        said = updated(self.student, self.published)
        assert updated(self.student, self.published).startswith("Up to date")
        return said

    def answer(self, **sources):
        edit(
            self.homework, lambda cells: [named(cells, name).update(source=s) for name, s in sources.items()]
        )


@pytest.fixture
def term(tmp_path):
    return Term(tmp_path)


def sources(path):
    return [each.source for each in cells_of(path)]


def mended(cells):
    cells[0].source = cells[0].source.replace("frist", "first")
    return cells


def test_answers_outputs_own_cells_and_notes_stay_in_their_places(term):
    def work(cells):
        cells[3].update(source=ANSWER, execution_count=2)
        cells[4].outputs = [nbformat.v4.new_output("stream", text="passed")]
        cells[2].source += "\n\nAsk about this."
        cells[6].update(source="![](attachment:a.png)", attachments={"a.png": {"image/png": "AAAA"}})
        cells.insert(3, code("def helper(): ..."))
        cells.insert(0, text("Student s1"))

    edit(term.homework, work)
    before, stored = cells_of(term.homework), term.homework.read_bytes()
    said = term.update(mended(homework()))
    before[1].source = before[1].source.replace("frist", "first")
    assert [each | {"id": ""} for each in cells_of(term.homework)] == [each | {"id": ""} for each in before]
    assert said.startswith(f"Updated  {HOMEWORK}\n\nCopies")
    assert [path.read_bytes() for path in term.student.glob(f"backups/*/{HOMEWORK}")] == [stored]


def test_a_notebook_that_the_release_leaves_alone_keeps_every_byte(term):
    edit(term.lesson, lambda cells: (cells[1].update(source="size = 4"), cells.pop()))
    before = term.lesson.read_bytes()
    assert LESSON not in term.update(mended(homework()))
    assert term.lesson.read_bytes() == before


def test_a_lesson_that_was_only_opened_and_run_becomes_the_new_one(term):
    edit(term.lesson, lambda cells: (cells[1].update(execution_count=9), cells.append(code(""))))
    term.update(lesson=lesson(demo="size = 5"))
    assert term.lesson.read_bytes() == term.files[LESSON]


def test_a_new_exercise_is_announced_and_follows_the_students_experiment(term):
    edit(term.homework, lambda cells: cells.insert(5, code("double(21)")))
    added = exercise("spread", "subtracts the smallest value from the largest", "values")
    assert "NEW EXERCISE: spread." in term.update(homework(*exercise("double"), *added, *essay()))
    assert sources(term.homework)[5:9] == ["double(21)", *(each.source for each in added)]


def test_a_renamed_exercise_takes_its_answer_along(term):
    term.answer(double=ANSWER, essay="It becomes an end.")
    old = named(cells_of(term.homework), "double").metadata.nbgrader.checksum
    said = term.update(homework(*exercise("twice"), *essay("wild_value")))
    assert "double is now called twice" in said and "essay is now called wild_value" in said
    assert "NEW" not in said and "starting text" not in said
    cells, names = cells_of(term.homework), {}
    exec(named(cells, "twice").source, names)
    assert names["twice"](4) == names["double"](4) == 8
    assert named(cells, "twice").metadata.nbgrader.checksum == old
    assert named(cells, "wild_value").source == "It becomes an end."
    assert len(cells) == 7


@pytest.mark.parametrize("parameters", ["x", "values"])
def test_another_exercise_in_the_same_place_is_not_a_renamed_one(term, parameters):
    term.answer(double=ANSWER)
    other = exercise("spread", "subtracts the smallest value from the largest", parameters)
    said = term.update(homework(*other, *essay()))
    assert "NEW EXERCISE: spread." in said and "double is no longer an exercise. Your answer stays" in said
    cells = cells_of(term.homework)
    assert named(cells, "spread").source == stub("spread", parameters)
    assert [each.metadata for each in cells if "double" in each.source] == [{}]


def test_a_removed_exercise_that_was_not_begun_leaves_nothing(term):
    term.answer(essay="It becomes an end.")
    assert "double is no longer an exercise.\n" in term.update(homework(*essay()))
    assert not any("double" in source for source in sources(term.homework))


def test_a_changed_stub_is_shown_once_and_the_answer_keeps_its_old_checksum(term):
    term.answer(double=ANSWER)
    old = named(cells_of(term.homework), "double").metadata.nbgrader.checksum
    for parameters in ("x, times=2", "x, factor=2"):
        said = term.update(homework(*exercise("double", parameters=parameters), *essay()))
        assert "double: its starting text has changed" in said
        *_, note, answer = cells_of(term.homework)[:5]
        assert stub("double", parameters) in note.source
        assert (answer.source, answer.metadata.nbgrader.checksum) == (ANSWER, old)
    said = term.update(mended(homework(*exercise("double", parameters="x, factor=2"), *essay())))
    assert "starting text" not in said
    assert named(cells_of(term.homework), "double").metadata.nbgrader.checksum == old


def test_an_untouched_stub_is_replaced_and_new_points_are_no_new_stub(term):
    term.answer(essay="It becomes an end.")
    new = homework(*exercise("double", parameters="number"), *essay(points=6))
    assert "starting text" not in term.update(new)
    assert named(cells_of(term.homework), "double") == new[3]
    assert named(cells_of(term.homework), "essay").metadata == new[6].metadata


def test_our_checksum_is_nbgraders(term):
    marked = [each for each in cells_of(term.homework) if "nbgrader" in each.metadata]
    assert len(marked) == 4
    assert all(was_released_as(each, each.source) and not was_released_as(each, "other") for each in marked)


def test_a_filled_in_turn_stays_and_a_change_to_it_is_shown(term):
    filled = TURN.replace("raise NotImplementedError()", "return x / 2")
    edit(term.lesson, lambda cells: cells[3].update(source=filled))
    assert "half" not in term.update(lesson=lesson(demo="size = 5\nprint(size * size)"))
    assert sources(term.lesson) == [each.source for each in lesson(filled, "size = 5\nprint(size * size)")]
    assert "half: its starting text has changed" in term.update(lesson=lesson(TURN.replace("(x)", "(x, y)")))
    assert "half(x, y)" in sources(term.lesson)[3] and sources(term.lesson)[4] == filled


def test_a_turn_that_takes_anothers_place_is_new_and_the_old_answer_stays(term):
    filled = TURN.replace("raise NotImplementedError()", "return x / 2")
    edit(term.lesson, lambda cells: cells[3].update(source=filled))
    other = TURN.replace("half", "third")
    assert 'New "Your turn" cells: third.' in term.update(lesson=lesson(other))
    assert {filled, other} < set(sources(term.lesson))


def test_a_cell_that_both_changed_is_kept_twice_and_the_mended_code_runs_last(term):
    def work(cells):
        cells[0].source += " Due on Friday."
        cells[1].source += "\nimport math"

    edit(term.homework, work)
    new = mended(homework())
    new[1].source = new[1].source.replace("10", "20")
    assert term.update(new).count("Both are there") == 2
    title, note, *setup = sources(term.homework)[:4]
    names = {}
    exec("\n".join(setup), names)
    assert "first" in title and "Due on Friday." in note
    assert names["LIMIT"] == 20 and "math" in names


def test_a_dropped_import_stays_if_an_answer_uses_it(term):
    before, after = homework(), homework()
    before[1].source += "\nfrom math import floor, ldexp as scaled"
    term.update(before)
    term.answer(double="def double(x):\n    return scaled(np.floor(x), 1)")
    term.update(after)
    assert sources(term.homework)[2].splitlines()[1:] == ["from math import ldexp as scaled"]


def test_an_answer_that_was_moved_or_copied_stays_so(term):
    def work(cells):
        cells.insert(2, nbformat.from_dict(cells[3] | {"id": "copy", "source": ANSWER}))
        cells.append(cells.pop(1))

    edit(term.homework, work)
    before = sources(term.homework)
    term.update(mended(homework()))
    assert sources(term.homework)[1:] == before[1:]


def test_a_deleted_exercise_comes_back(term):
    edit(term.homework, lambda cells: (cells[6].update(source="Mine."), cells.pop(3)))
    assert "double was missing, and is back" in term.update()
    assert sources(term.homework)[3] == stub("double", "x")


@pytest.mark.parametrize("keeps_metadata", [True, False])
def test_a_notebook_from_an_editor_that_drops_ids(term, keeps_metadata):
    term.answer(double=ANSWER, essay="It becomes an end.")
    stored = json.loads(term.homework.read_text()) | {"nbformat_minor": 0}
    for number, each in enumerate(stored["cells"]):
        del each["id"]
        each["metadata"] = (each["metadata"] if keeps_metadata else {}) | {"id": f"colab_{number}"}
    term.homework.write_text(json.dumps(stored))
    assert "NEW" not in term.update(mended(homework()))
    cells = cells_of(term.homework)
    assert len(cells) == 7 and "first" in cells[0].source
    assert (named(cells, "double").source, named(cells, "essay").source) == (ANSWER, "It becomes an end.")


def test_an_old_version_saved_from_an_open_tab_is_mended_again(term):
    term.answer(double=ANSWER)
    in_the_tab = term.homework.read_bytes()
    term.update(mended(homework()))
    once = sources(term.homework)
    term.homework.write_bytes(in_the_tab)
    term.update()
    assert sources(term.homework) == once


@pytest.mark.parametrize(
    "damaged", [b"", b"{", b"[]", b'{"cells": [1]}', b'{"cells": [{"source": 3}]}', b"\xff"]
)
def test_an_unreadable_notebook_is_copied_and_renewed(term, damaged):
    term.homework.write_bytes(damaged)
    assert "could not be read" in term.update()
    assert term.homework.read_bytes() == term.files[HOMEWORK]
    assert [path.read_bytes() for path in term.student.glob(f"backups/*/{HOMEWORK}")] == [damaged]


def test_other_files_are_replaced_only_where_no_answer_can_be_lost(term):
    names = ["course_lib/a.py", "course_lib/b.py", "assignments/hw/helpers.py", "course_lib/gone.py"]
    term.files |= dict.fromkeys(names, b"old")
    term.update()
    for name in [*names[:3], "notes.txt"]:
        Folder(term.student).write(name, "mine")
    term.files |= {names[0]: b"new", names[2]: b"new"}
    del term.files[names[3]]
    said = term.update()
    assert [(term.student / name).read_text() for name in [*names[:3], f"{names[2]}.new", "notes.txt"]] == [
        "new",
        "mine",
        "mine",
        "new",
        "mine",
    ]
    assert not (term.student / names[3]).exists()
    assert "You had changed it" in said and "helpers.py.new" in said


def test_a_file_that_became_empty_is_not_called_removed(term):
    term.files["errata.txt"] = b"old"
    term.update()
    Folder(term.student).write("errata.txt", "mine")
    term.files["errata.txt"] = b""
    assert "Updated  errata.txt" in term.update()


def test_withdrawn_homework_stays_if_it_was_worked_in(term):
    term.answer(double=ANSWER)
    del term.files[HOMEWORK]
    assert "It stays, as you have worked in it" in term.update()
    assert ANSWER in sources(term.homework)


CHANGES = st.lists(
    st.tuples(st.sampled_from(["edit", "add", "delete", "move"]), st.integers(0, 50)), max_size=5
)


def changed(cells, changes, author):
    """Each edit leaves a word of its own."""
    for number, (change, place) in enumerate(changes):
        at, word = place % len(cells), f"{author}{number}_"
        if change == "edit":
            cells[at].source += f"\n# {word}"
        elif change == "add":
            cells.insert(at, (code if place % 2 else text)(f"# {word}"))
        elif change == "move":
            cells.insert(place // 7, cells.pop(at))
        else:
            del cells[at]
    return cells


@settings(max_examples=80, deadline=None, derandomize=True)
@given(rounds=st.lists(st.tuples(CHANGES, CHANGES), min_size=1, max_size=2))
def test_no_mix_of_changes_loses_a_word_of_either_side(tmp_path_factory, rounds):
    term = Term(tmp_path_factory.mktemp("mixed"))
    for number, (students, instructors) in enumerate(rounds):
        edit(term.homework, lambda cells: changed(cells, students, f"student{number}x"))  # noqa: B023
        written = {word for word in " ".join(sources(term.homework)).split() if word.startswith("student")}
        new = changed(homework(), instructors, f"instructor{number}x")
        term.update(new)
        words = set(" ".join(sources(term.homework)).split())
        assert written <= words
        assert {
            word for each in new for word in each.source.split() if word.startswith("instructor")
        } <= words
        for each in new:
            if "nbgrader" in each.metadata and each.metadata.nbgrader.solution:
                assert named(cells_of(term.homework), each.metadata.nbgrader.grade_id)
