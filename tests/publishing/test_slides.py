"""`course slides`, and the course's decks in a real browser."""

import re
import shutil

import nbformat
import pytest
from accessibility import accessibility_faults
from courses import ROOT
from playwright.sync_api import expect
from slide_layout import layout_faults, open_deck, write_with_stills

from course_tools.errors import CourseError
from course_tools.model.course import Course
from course_tools.model.plan import read_plan
from course_tools.publishing.slides.folder import write_slides
from course_tools.publishing.slides.source import SLIDES_FOLDER, parse_deck, read_deck

LESSONS = sorted(path.stem for path in (ROOT / SLIDES_FOLDER).glob("*.md"))
MANUAL_EXAMPLE = re.search(r"````markdown\n(.*?)````", (ROOT / "docs/slides.md").read_text(), re.DOTALL)[1]
POSITION = "[Reveal.getIndices().h, Reveal.getIndices().f ?? -1]"


def built(source, folder):
    """A deck that may use lesson 2's figures and poll."""
    write_with_stills(ROOT, [parse_deck("02_knn", source)], folder)
    return folder / "02_knn.html"


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_deck_fills_its_class_and_asks_its_poll(lesson):
    deck = read_deck(ROOT, lesson)
    assert lesson in read_plan(ROOT).lessons
    assert [slide.headline for slide in deck.slides if not (slide.minutes and slide.notes.strip())] == []
    assert sum(slide.minutes for slide in deck.slides) == pytest.approx(deck.class_minutes)
    assert [block.kind for slide in deck.slides for block in slide.blocks].count("poll") == 1


def test_every_slide_of_the_course_can_be_read(page, tmp_path):
    write_with_stills(ROOT, [read_deck(ROOT, lesson) for lesson in LESSONS], tmp_path)
    faults = {lesson: layout_faults(page, tmp_path / f"{lesson}.html") for lesson in LESSONS}
    assert faults == {lesson: [] for lesson in LESSONS}


def test_the_layout_check_finds_each_kind_of_fault(page, tmp_path):
    lines, wide = "A line.\n\n[step]\n\n", "x + " * 18
    slides = {
        "fits": lines * 7,
        "tall": lines * 9,
        "formula": f"$$\n{wide * 2} 1\n$$",
        "code": f"```\n{wide} 1\n```",
        "column": f"[left]\n$$\n{'x + ' * 10} 1\n$$\n[right]\nWords.",
        "beside": f"[left]\n[figure: Six penguins]\n[right]\n{lines * 14}",
        "squeezed": f"[figure: Six penguins]\n{lines * 5}",
        "typo": r"$\alhpa$",
    }
    source = "# Title\n" + "".join(f"## {name}\n{text}\n" for name, text in slides.items())
    found = re.findall(
        r"\((\w+)\) (overflows|has a \w+)", "\n".join(layout_faults(page, built(source, tmp_path)))
    )
    overflowing = [(name, "overflows") for name in ("tall", "formula", "code", "column", "beside")]
    assert found == [*overflowing, ("squeezed", "has a small"), ("typo", "has a broken")]


def test_the_manuals_deck_shows_offline_in_steps_and_prints(page, tmp_path):
    fetched, failures = [], []
    page.on("request", lambda request: fetched.append(request.url))
    page.on("requestfailed", lambda request: failures.append(request.url))
    page.on("pageerror", lambda error: failures.append(error))
    file = built(MANUAL_EXAMPLE, tmp_path)
    open_deck(page, file)
    assert failures == []  # before axe, whose own requests for the styles fail in a folder
    assert accessibility_faults(page) == []

    def after_each_click(selector, clicks):
        counts = []
        for _ in range(clicks):
            page.keyboard.press("PageDown")
            counts.append(page.locator(f"section.present {selector}").filter(visible=True).count())
        assert accessibility_faults(page) == []
        return counts

    assert after_each_click("svg [data-mml-node=mtr]", 3) == [1, 2, 3]
    assert after_each_click(".column p", 2) == [1, 2]
    assert after_each_click(".verdict", 2) == [0, 4]
    cards = page.locator(".poll li")
    assert len({round(card.bounding_box()["height"]) for card in cards.all()}) == 1
    assert "random labels" in cards.filter(has=page.locator(".right")).inner_text()

    open_deck(page, file, "?print-pdf")
    page.wait_for_function("document.querySelectorAll('.pdf-page').length == 4")
    assert page.locator(".fragment").count() == page.locator(".fragment").filter(visible=True).count() == 7
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 4
    assert [address for address in fetched if not address.startswith(tmp_path.as_uri())] == []


def test_the_speakers_window_opens_at_the_slide_on_show(page, tmp_path):
    open_deck(page, built(MANUAL_EXAMPLE, tmp_path))
    page.evaluate("Reveal.slide(2)")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    expect(opened.value.frame_locator("#current-slide iframe").locator(".present h2")).to_contain_text("vote")
    expect(opened.value.locator(".speaker-controls-notes")).to_contain_text(
        re.compile(r"2 min, until minute 5\.\s*Take a show")
    )
    assert page.evaluate(POSITION) == [2, -1]


def test_a_formula_names_the_column_that_it_heads(page, tmp_path):
    open_deck(page, built("# A table\n| | $x_1 < 2$ |\n| - | - |\n| a | b |", tmp_path))
    expect(page.get_by_role("columnheader")).to_have_accessible_name("x_1<2")
    assert accessibility_faults(page) == []


def test_a_pasted_space_that_does_not_break_is_a_space():
    [slide] = parse_deck("02_knn", "# One\n[notes: 2 min]\nHello.".replace(" ", "\u00a0")).slides
    assert (slide.headline, slide.minutes) == ("One", 2)


def test_text_stays_text(page, tmp_path):
    words = "a<b and c>d <script>alert(1)</script>"
    code = "# a remark\n[step]\n$$"
    open_deck(page, built(f"# 1. {words}\n{words} costs \\$5 or \\$6\n```\n{code}\n```", tmp_path))
    shown = page.locator(".sheet > h1, .text > *").all_inner_texts()
    assert shown == [f"1. {words}", f"{words} costs $5 or $6", code]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "line 1: start the deck with its title"),
        ("\nWords\n# T", "line 2: start the deck with its title"),
        ("# T\n[stpe]", "line 2: a line in square brackets must be"),
        ("# T\n[notes: soon]", "line 2: a line in square brackets must be"),
        ("# T\n[notes: 1 min]\n[step]", r"line 3: \[step\] follows the notes"),
        ("# T\n$$\nx\n## Next\n$$", r"line 2: this \$\$ is never closed"),
        ("# T\n```\nx\n## Next", "line 2: this ``` is never closed"),
        ("# T\n[figure: Seven penguins]", "(?s)line 2: no figure's description.*Six penguins"),
        ("# T\n[figure: Decision regions]", "(?s)line 2: 2 figures start with.*ragged.*stripes"),
        ("# T\nWords.\n[slider: k = 1]", r"line 3: put \[slider\] straight after"),
        ("# T\n[figure: Six penguins]\n[slider: k = 1]", "line 2: no slider can start at k = 1.*none"),
        ("# T\n![A map](https://example.org/map.png)", "line 2: .* is not a picture beside the deck"),
    ],
)
def test_a_fault_in_a_deck_is_named_with_its_line(tmp_path, source, message):
    with pytest.raises(CourseError, match=message):
        built(source, tmp_path)


def test_only_listed_decks_are_written_and_nobodys_file_is_lost(small, out, contents):
    def slides(lesson=None):
        return "\n".join(write_slides(Course(small.root), out, lesson, draw=False))

    for name in ("01_sizes", "02_shapes", "03_draft"):
        small.write_lesson("# A lesson", name)
        small.write(f"{SLIDES_FOLDER}/{name}.md", f"# {name}\n[class: 5 min]\n[notes: 2 min]\nHello.")
    small.write_plan(lessons=["01_sizes", "02_shapes"])
    out.mkdir()
    (out / "mine.html").write_text("Mine")
    small.course("slides", str(out))
    assert {path.stem for path in out.glob("*.html")} == {"01_sizes", "02_shapes", "mine"}
    before = contents(out)
    assert "2 minutes, but the class has 5" in slides("01_sizes")
    assert contents(out) == before
    with pytest.raises(CourseError, match="Choose from: 01_sizes, 02_shapes"):
        slides("03_draft")

    small.write(f"{SLIDES_FOLDER}/02_shapes.md", "# Shapes\n[poll]")
    with pytest.raises(CourseError, match=r"has no \[02_shapes\]"):
        slides()
    assert contents(out) == before

    (out / "01_sizes.html").write_text("Edited")
    small.write_plan(lessons=["01_sizes"])
    assert "Left 01_sizes.html" in slides()
    assert {path.stem: path.read_text() for path in out.glob("*.html")} == {
        "01_sizes": "Edited",
        "mine": "Mine",
    }


def test_a_slider_keeps_the_arrows_and_leaves_the_clicker_working(small, out, page, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    lesson = "notebooks/00_start_here.ipynb"
    small.write(lesson, (ROOT / lesson).read_bytes())
    for package in ("course_lib", "course_check"):
        shutil.copytree(ROOT / package, small.root / package, dirs_exist_ok=True)
    outputs = [each for cell in nbformat.read(ROOT / lesson, 4).cells for each in cell.get("outputs", [])]
    alt = next(each.metadata["image/png"].alt for each in outputs if each.get("metadata", {}).get("sliders"))
    start = "[slider: vertical axis = body_mass]"
    small.write(
        f"{SLIDES_FOLDER}/00_start_here.md",
        f"# One\n## Two\n[figure: {alt}]\n{start}\n[step]\nSee.\n## Three",
    )
    small.write_plan(lessons=["00_start_here"])
    write_slides(Course(small.root), out, None, draw=True)

    open_deck(page, out / "00_start_here.html", "#/1")
    slider, picture = page.get_by_role("slider").first, page.locator("figure img")
    assert slider.get_attribute("aria-valuetext") == "body_mass"
    slider.click()
    stop, before = int(slider.input_value()), picture.screenshot()
    page.keyboard.press("ArrowRight")
    page.wait_for_function("document.querySelector('figure img').complete")
    assert (int(slider.input_value()), page.evaluate(POSITION)) == (stop + 1, [1, -1])
    assert picture.screenshot() != before
    assert picture.evaluate("image => image.naturalWidth") > 0
    assert accessibility_faults(page) == []
    page.keyboard.press("PageDown")
    assert (int(slider.input_value()), page.evaluate(POSITION)) == (stop + 1, [1, 0])
    slider.click()
    page.keyboard.press("Space")
    assert page.evaluate(POSITION) == [2, -1]
