"""The marking page in Chromium, by keyboard alone."""

import random
from itertools import groupby
from types import SimpleNamespace

import pytest
from accessibility import accessibility_faults
from courses import cell, code, text
from marking.classes import Class, press, save

from course_tools.marking.ordering import divide

IDEAS = {"ends": "The wild value becomes the largest one.", "unbounded": "Nothing limits how far it goes."}


def open_page(page, folder, marker="instructor"):
    page.on("pageerror", lambda error: pytest.fail(str(error)))
    page.goto(folder.page_of(marker).as_uri())


def test_two_markers_mark_300_students_through_to_the_export(tmp_path, page):
    rng, essays, right = random.Random(0), {}, {}
    for number in range(300):
        ideas = [name for name in IDEAS if rng.random() < 0.6]
        essay = f"{' '.join(map(IDEAS.get, ideas))} Say {number}." if ideas else "No idea."
        essays[f"s{number:03}"], right[f"s{number:03}"] = (
            essay,
            3 * ("ends" in ideas) + ("unbounded" in ideas),
        )
    folder = Class.of(tmp_path, essays)
    folder.course("mark", "hw", "--markers", "ta1,ta2")
    requests, kinds = [], []
    page.on("request", lambda request: requests.append(request.url))
    for marker in ("ta1", "ta2"):
        open_page(page, folder, marker)
        assert not any(student in page.inner_text("body") for student in essays)
        for _ in folder.page_data(marker)["questions"][0]["groups"]:
            shown = page.evaluate("work.innerText")
            kinds.append([key for key, idea in zip("12", IDEAS.values()) if idea in shown] or ["0"])
            press(page, *kinds[-1], "Enter")
        assert "All are done" in page.inner_text("#message")
        save(page, tmp_path / f"{marker}.json")
    assert len(kinds) == len(set(essays.values()))
    assert len(list(groupby(kinds))) == 4  # each kind of answer comes in one run
    assert all(address.startswith("file:") for address in requests)
    assert "300 of 300 grades are final" in folder.take("ta1.json", "ta2.json")
    assert {student: int(row["score"]) for student, row in folder.grades().items()} == right

    page.goto((tmp_path / folder.course("report", "hw").strip()).as_uri())
    missed = sum(score % 3 == 0 for score in right.values())
    assert f"{missed} of 300\tessay\t\n\nSays that nothing limits it." in page.inner_text("#missed")
    first = [
        right[each["student"]]
        for group in folder.page_data("ta1")["questions"][0]["groups"]
        for each in group
    ]
    assert f"ta1\t{len(first)}\t{round(sum(first) / len(first), 1):g} / 4" in page.inner_text("#markers")


def test_nothing_typed_is_lost_and_every_key_works(graded, page):
    graded.course("mark", "hw")
    open_page(page, graded)
    assert all(part in page.inner_text("#asked") for part in ("Why can one change", "one of the two ends"))
    press(page, "Enter")
    assert "has no mark" in page.inner_text("#message")
    press(page, "f", "2", "c")
    page.keyboard.type("Half a thought: 1 f s")
    page.goto("about:blank")
    open_page(page, graded)
    assert page.inner_text("#saved") == "1 mark is not yet saved to a file."
    press(page, "ArrowLeft", "n")
    assert (page.input_value("#comment"), page.inner_text("#score")) == ("Half a thought: 1 f s", "3 / 4")
    assert accessibility_faults(page) == []
    assert page.inner_text("#who").endswith("(a)")
    press(page, "a", "1", "5", "Enter")
    assert (page.inner_text("#score"), "outside 0 to 4" in page.inner_text("#message")) == ("3 / 4", True)
    press(page, "a", "-", "1", "Enter", "Enter")
    assert "the same from 2 students" in page.inner_text("#who")
    press(page, "d")
    assert page.inner_text("#score") == "2 / 4"
    press(page, "u", "x", "0", "r", "1", "Enter", "!")
    page.keyboard.type("Rude?\n")
    graded.course("mark", "hw")
    page.reload()
    assert page.inner_text("#saved") == "3 marks are not yet saved to a file."
    file = save(page, graded.root / "saved.json")
    assert page.inner_text("#saved") == "Nothing is unsaved."
    assert "c, hw/essay (saved.json): Rude?" in graded.take(file)
    assert [graded.standing(student)[1] for student in "ab"] == ["2", "0"]
    assert "Half a thought" in graded.feedback("b")

    assert "1 answer to essay" in graded.course("mark", "hw")
    page.reload()
    assert page.input_value("#flag") == "Rude?"
    press(page, "2", "!", "Backspace", "Enter")
    graded.take(save(page, graded.root / "saved.json"))
    assert graded.standing("c") == ("graded", "1")


def test_a_browser_that_keeps_nothing_says_so(graded, page):
    graded.course("mark", "hw")
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    open_page(page, graded)
    press(page, "f")
    assert "not keeping your work" in page.inner_text("#saved")
    graded.take(save(page, graded.root / "saved.json"))
    assert graded.standing() == ("graded", "4")


def test_a_plain_course_s_code_and_task_cells(tmp_path, page):
    def cells(answer, scheme=""):
        return [
            text("## Squares\n\nPrint a square."),
            cell("code", answer, "square", grade=True, solution=True, points=12),
            cell("markdown", f"Say what you learnt.{scheme}", "reflect", task=True, locked=True, points=3),
        ]

    folder = Class.plain(tmp_path, cells("print(4)", "\nBEGIN MARK SCHEME\nAny insight.\nEND MARK SCHEME"))
    folder.submit("a", [*cells("print(7 * 7)"), text("Squares grow."), code("print(9 * 9)")])
    folder.course("grade")
    folder.course("mark", "hw")
    open_page(page, folder)
    assert (page.inner_text("#work").split(), page.inner_text("#model")) == (
        ["print(7", "*", "7)", "49"],
        "print(4)",
    )
    press(page, "a", "1", "1", "Enter", "Enter")
    assert all(part in page.inner_text("#work") for part in ("Squares grow.", "81"))
    assert all(part in page.inner_text("#asked") for part in ("Say what you learnt.", "Any insight."))
    press(page, "2")
    folder.take(save(page, tmp_path / "saved.json"))
    assert folder.standing() == ("graded", "13")


def test_the_experiment_s_saved_output_is_beside_the_answer(small, page):
    cells = small.released(essay="They cancel.")
    [experiment] = (each for each in cells if "trial" in each.source)
    experiment.outputs = [{"output_type": "stream", "name": "stdout", "text": "trial: 123"}]
    small.submit("a", cells)
    small.edit("solutions/hw/hw.ipynb", "## 2. Why", "### Why")
    small.course("grade")
    small.course("mark", "hw")
    open_page(page, Class(small.root))
    assert "trial: 123" in page.inner_text("#context")


@pytest.mark.parametrize(
    ("sizes", "markers", "shares"),
    [
        ([280, 300], 2, [280, 300]),
        ([290, 300], 6, [98, 98, 94, 100, 100, 100]),
        ([300, 300, 300], 2, [450, 450]),
        ([2], 3, [1, 1, 0]),
    ],
)
def test_dividing_keeps_questions_whole_where_it_can(sizes, markers, shares):
    groups = [[SimpleNamespace(cell=cell)] for cell, size in enumerate(sizes) for _ in range(size)]
    assert list(map(len, divide(groups, markers))) == shares
