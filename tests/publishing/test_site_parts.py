"""The frames of slider figures, formulas as search shows them, and the pruning of styles."""

import io
import itertools
import math
import re

import nbformat
import numpy as np
import pytest
from courses import ROOT, code, notebook
from lesson_code import run_lesson
from PIL import Image
from playwright.sync_api import expect

from course_tools.errors import CourseError
from course_tools.files import write_files
from course_tools.publishing.drawing_cache import library_digest
from course_tools.publishing.figure_html import SCRIPT, figure_html
from course_tools.publishing.frame_drawing import thinned
from course_tools.publishing.frames import lesson_figures
from course_tools.publishing.site_styles import without_unused_styles
from course_tools.reports.formula_text import plain_formula

PAINT = """from course_lib import plots
def paint(red, blue):
    plots.panels(size=(1, 1)).figure.set_facecolor((red / 255, 0, blue / 255))
plots.interact(paint, 'A "<square>"', red=plots.slider([0, 100, 200], start=100, label="<b>'s red"),
               blue=plots.slider([50, 250]))"""


def test_sliders_show_the_frame_of_their_setting_from_a_folder(tmp_path, monkeypatch, page):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    name, lesson = "notebooks/paint.ipynb", notebook([code(PAINT), code("later = 1")])
    still = nbformat.v4.new_output("display_data", {"image/png": ""})
    still.metadata = {"image/png": {"alt": 'A "<square>"', "width": 96, "height": 96}, "sliders": True}
    lesson.cells[0].outputs = [nbformat.from_dict(still)]
    assert lesson_figures(ROOT, {name: lesson}, draw=False)[name][0].frames == ()
    [figure] = lesson_figures(ROOT, {name: lesson})[name]

    lesson.cells[1].source = "later = 2"
    assert lesson_figures(ROOT, {name: lesson}, draw=False)[name] == [figure]
    lesson.cells[0].source += "\n1 / 0"
    assert lesson_figures(ROOT, {name: lesson}, draw=False)[name][0].frames == ()

    moved = figure.starting_at({"blue": "250"})
    assert [slider.start for slider in moved.sliders] == [1, 1]
    assert Image.open(io.BytesIO(moved.still)).convert("RGB").getpixel((2, 2)) == pytest.approx(
        (100, 0, 250), abs=2
    )
    with pytest.raises(CourseError, match="blue = 50, 250"):
        figure.starting_at({"blue": "51"})

    markup, files = figure_html(figure)
    style = SCRIPT.with_suffix(".css")
    head = f'<script src="{SCRIPT.as_uri()}"></script><link rel="stylesheet" href="{style.as_uri()}">'
    write_files(tmp_path, files | {"page.html": f"<!doctype html>{head}{markup}".encode()})
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "page.html").as_uri())
    assert not [url for url in requests if re.search(r"\d\.png", url)]
    picture = page.get_by_alt_text('A "<square>"')
    for label, key, stop, colour in [
        ("blue", "ArrowRight", "250", (100, 0, 250)),
        ("<b>'s red", "End", "200", (200, 0, 250)),
        ("blue", "Home", "50", (200, 0, 50)),
    ]:
        slider = page.get_by_role("slider", name=label)
        slider.press(key)
        expect(slider).to_have_attribute("aria-valuetext", stop)
        picture.evaluate("picture => picture.decode()")
        assert Image.open(io.BytesIO(picture.screenshot())).getpixel((2, 2))[:3] == pytest.approx(
            colour, abs=2
        )

    without_scripts = page.context.browser.new_page(java_script_enabled=False)
    without_scripts.goto(page.url)
    assert without_scripts.inner_text("figure").startswith("A still picture")


def test_only_a_change_to_the_library_s_code_or_data_redraws(tmp_path):
    def digest(source, data=b"1"):
        write_files(tmp_path, {"course_lib/f.py": source.encode(), "course_lib/data/d.csv": data})
        return library_digest(tmp_path)

    first = digest("def f():\n    return 1")
    assert digest('def f():\n    """One."""\n    return 1  # always') == first
    assert len({first, digest("def f():\n    return 2"), digest("def f():\n    return 1", b"2")}) == 3


@pytest.mark.parametrize("counts", [[1], [5000], [99, 99], [17, 21, 21], [5, 12, 6], [9] * 4])
def test_thinning_keeps_each_slider_s_start_and_ends(counts):
    starts = [count // 3 for count in counts]
    kept = thinned(counts, starts)
    assert math.prod(map(len, kept)) <= (640 if len(counts) < 3 else 256)
    assert all({0, start, count - 1} <= set(stops) for stops, start, count in zip(kept, starts, counts))


def test_the_lessons_challenges_can_be_met_with_the_website_s_stops():
    assert thinned([15, 41], [9, 8]) == [list(range(15)), list(range(41))]  # lesson 3's J below 650 needs all
    lesson = run_lesson("06_logistic_regression", until="def draw_probabilities")
    sliders = [np.arange(-4, 4.5, 0.5), np.arange(-2, 8.5, 0.5), np.arange(-2, 8.5, 0.5)]
    stops = [values[kept] for values, kept in zip(sliders, thinned(list(map(len, sliders)), [8, 8, 6]))]
    settings = set(itertools.product(*stops))
    can_be_doubled = [theta for theta in settings if tuple(2 * np.array(theta)) in settings]
    best = max(
        np.mean((theta[0] + lesson.Z @ theta[1:] > 0) == (lesson.sex == "male")) for theta in can_be_doubled
    )
    assert round(100 * best) > 88


@pytest.mark.parametrize(
    "latex, plain",
    [
        (r"\theta_0 + x^{(i)}", "θ_0+x^(i)"),
        (r"\frac{-x}{\sqrt{100 - x^2}}", "(−x)/(√(100−x^2))"),
        (r"\hat y < 1", "y\u0302<1"),
        (r"\sum_j a_j \log z", "∑_j a_j log z"),
        ("<math><msub><mi>x</mi><mn>1</mn></msub><mtext>&nbsp;&lt;</mtext></math>", "x_1 <"),
        (r"\frac{", "…"),
    ],
)
def test_an_excerpt_shows_a_formula_without_tex(latex, plain):
    assert plain_formula(latex) == plain


def test_a_rule_goes_only_if_no_page_or_script_could_match_it():
    kept = '.a{top:.5em}.gone,.b>p{content:"}"}p:not(.gone){top:0}@font-face{src:url(x.gone)}'
    sheet = kept + ".a .gone,.gone{top:0}@media print{.gone{top:0}.opened{top:0}}"
    files = {"page.html": b'<p class="a b">gone', "menu.js": b'add("opened")', "own.css": sheet.encode()}
    pruned = without_unused_styles(files | {"_static/styles/theme.css": sheet.encode()})
    assert pruned == files | {"_static/styles/theme.css": f"{kept}@media print{{.opened{{top:0}}}}".encode()}
