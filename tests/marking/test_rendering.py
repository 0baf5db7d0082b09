"""An answer looks the same to its marker, its author and Formgrader, and feedback explains every point."""

import base64
import inspect
import io
import json
import re

import pytest
from bs4 import BeautifulSoup
from courses import worked
from marking.classes import Class, essay_cells
from nbconvert.filters import markdown2html_mistune
from PIL import Image
from pygments.lexers.python import PythonLexer

from course_lib import features
from course_tools.grading.sanitising import harmless_text
from course_tools.reports.cell_html import code_html, text_html

CODE = "`m<high` and `funcs[0](row)`, H<sub>2</sub>O<br>$a<b$\n\n```python\nif m<high: funcs[0](row)\n```"
MATHS = r"$\binom{9}{8}$ $\boxed{x}$ $\text{a<b}$"


def picture(width):
    file = io.BytesIO()
    Image.effect_noise((width, 40), 50).save(file, "png")
    return file.getvalue()


def widths(page, where):
    return page.evaluate(f"[...document.querySelectorAll('{where} img')].map(image => image.naturalWidth)")


def test_pictures_code_and_mathematics(tmp_path, page):
    pasted = base64.b64encode(picture(3000)).decode()
    cells = essay_cells(
        f"![a](data:image/png;base64,{pasted}) <img width=20 src='attachment:my pic.png'> "
        f'![c](photos/IMG%20(1).png "mine") ![d](lost.png)\n\n{CODE}\n\n{MATHS}'
    )
    cells[-1].attachments = {"my pic.png": {"image/png": base64.b64encode(picture(20)).decode()}}
    folder = Class.plain(tmp_path, essay_cells())
    for name, content in {None: cells, "IMG (1).png": picture(30), "unnamed.png": picture(40)}.items():
        folder.submit("a", content, name)
    folder.course("grade")
    folder.course("mark", "hw")
    page.set_viewport_size({"width": 360, "height": 700})
    for path, where in [(folder.page_of(), "#work"), (tmp_path / "feedback/a/hw/hw.html", ".work")]:
        page.goto(path.as_uri())
        page.wait_for_function("() => [...document.images].every(image => image.complete)")
        assert widths(page, where) == [3000, 20, 30, 40]
        assert page.locator(f"{where} img").first.bounding_box()["width"] < 360
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        shown = page.inner_text(where)
        assert all(part in shown for part in ("m<high and funcs[0](row), H2O\n", "lost.png]", "a<b"))
        assert page.locator(f"{where} mfrac[linethickness='0']").count() == 1
        assert page.locator("menclose").evaluate("box => getComputedStyle(box).borderTopWidth") == "1px"
    copy = json.loads((tmp_path / "autograded/a/hw/hw.ipynb").read_text())["cells"][2]
    assert copy["source"].count("](attachment:") == len(copy["attachments"]) == 3


def test_formgrader_s_copy_keeps_harmless_text_as_typed():
    assert harmless_text(CODE, {}) == (CODE, {})


@pytest.mark.parametrize(
    "hostile",
    [
        "<b onmouseover=alert(1)>x</b>",
        "\\`<script>alert(1)</script>`",
        "$`$<script>alert(1)</script>`",
        "<p>\n`<script>alert(1)</script>`",
        "| a |\n| - |\n| `|<script>alert(1)</script>` |",
        "[x](javascript:alert(1)) <javascript:alert(1)>",
        "![x](http://127.0.0.1:9/a.png) ![y](attachment:absent.png)",
    ],
)
def test_what_only_looks_like_code_is_made_inert(hostile):
    html = markdown2html_mistune(harmless_text(f"{hostile}\n\n{CODE}", {})[0])
    assert not any(part in html for part in ("<script", "<b on", "<img", 'href="javascript'))


def overview(page, folder, student):
    page.goto((folder.root / f"feedback/{student}/hw/hw.html").as_uri())
    rows = [row.locator("td").all_inner_texts() for row in page.locator("#overview tr:has(td)").all()]
    *scores, total = (float(row[1].split("/")[0]) for row in rows)
    assert sum(scores) == pytest.approx(total) == float(folder.grades()[student]["score"])
    return {name: " ".join(why.split()) for name, _, why in rows}


def test_feedback_shows_the_items_and_what_to_reread(graded, page):
    graded.take(graded.saved("ta1", "a", ["ends"], points=-0.5, comment="See **this**: $x^2$"))
    page.set_viewport_size({"width": 360, "height": 700})
    assert overview(page, graded, "a")["essay"] == (
        "The marker adjusted the items' points by -0.5. ✗ Missed 1 Says that nothing limits it. "
        "The marker left a comment. Reread “Keeping score” in 02_knn."
    )
    assert page.locator("tbody .why").bounding_box()["width"] > 300
    assert "Earned 3" in page.inner_text(".result.lost")
    assert page.locator("#comment-essay .cell strong, #comment-essay msup").count() == 2
    assert overview(page, graded, "blank")["essay"].startswith("No answer was found")
    assert "Says that" not in graded.feedback("b")
    assert "Be generous" not in graded.feedback("a")


def test_feedback_explains_an_override_extra_credit_and_lateness(tmp_path, page):
    policy = 'c.AssignLatePenalties.plugin_class = "course_tools.late.LatePolicy"'
    folder = Class.plain(tmp_path, config=f"{policy}\nc.LatePolicy.percent_per_day = 10")
    folder.edit("source/hw/hw.ipynb", '"points": 2', '"points": 0')
    folder.submit("a", worked())
    folder.submit("a", "2027-03-03 13:00:00 UTC", "timestamp.txt")
    folder.course("grade")
    folder.course("due", "hw", "2027-03-01 12:00:00 UTC")
    folder.course("extend", "hw", "a", "--days", "1")
    folder.mark("a", "essay", 4)
    folder.mark("a", "spread_test", 0)
    with folder.gradebook() as gradebook:
        gradebook.find_grade("double_test", "hw", "hw", "a").extra_credit = 1.5
        gradebook.db.commit()
    folder.grades()
    assert overview(page, folder, "a") == {
        "double_test": "This includes 1.5 of extra credit.",
        "spread_test": "A marker changed the test's 3 to 0.",
        "essay": "A marker gave 4 of 4.",
        "Late": "It was due at 2027-03-02 12:00:00 UTC. You handed it in at 2027-03-03 13:00:00 UTC, "
        "which is 1 d 1 h late. Each day begun costs 10% of the points earned.",
        "Total": "",
    }


def test_a_failed_check_names_its_lesson(small):
    small.submit("a", small.released(mean_miss="def mean_miss(y, y_hat):\n    return 1.5"))
    small.course("grade")
    assert "Reread “Keeping score” in 02_knn." in small.feedback("a")


def test_a_failure_in_hidden_cases_alone_names_the_promise_and_no_input(small, page):
    hidden = "[Case(np.ones(n), np.zeros(n)) for n in (2, 3)] + [Case(np.full(2, 71.5), np.ones(2) * 9)"
    exercise = small.root / "solutions/hw/exercises/mean_miss.py"
    cases = f'hidden=lambda rng: {hidden}.when("a miss is large")],'
    exercise.write_text(re.sub(r"hidden=.*", cases, exercise.read_text()))
    capped = "def mean_miss(y, y_hat):\n    return np.minimum(abs(y - y_hat), 5).mean()"
    small.submit("a", small.released(mean_miss=capped))
    small.course("grade")
    assert "except when a miss is large" in overview(page, small, "a")["mean_miss_hidden"]
    assert "71.5" not in small.feedback("a")


def test_one_unmarked_or_failed_submission_empties_nothing_in_the_report(graded, page):
    graded.write("sheet.csv", "student,question,points\na,essay,4\nb,essay,1")
    graded.take("sheet.csv")
    with graded.gradebook() as gradebook:  # as stock nbgrader leaves one that it fails on
        gradebook.add_student("failed")
        gradebook.add_submission("hw", "failed")
    page.goto((graded.root / graded.course("report", "hw").strip()).as_uri())
    assert "The median is 1 of 4" in page.inner_text("#scores")
    assert "Under half of the points (2)" in page.inner_text("#attention")


def test_code_is_coloured_by_python_s_rules_and_keeps_every_character():
    source = "\nif s != 'it\\'s # <b>':  # or\r\n\t$"
    soup = BeautifulSoup(code_html(source), "html.parser")
    assert [(span["class"][0], span.text.strip()) for span in soup("span")] == [
        ("keyword", "if"),
        ("string", "'it\\'s # <b>'"),
        ("remark", "# or"),
    ]
    assert soup.pre.text == source


def test_skipping_plain_code_leaves_pygments_colours_as_they_are(monkeypatch):
    def spans():
        sources = [inspect.getsource(features), "match f'{x if y else b\"#\"}':\n    case _: r'\\d'  # if"]
        return [re.findall(r'<span class="(\w+)">\s*([^<]*)', code_html.__wrapped__(one)) for one in sources]

    ours = spans()
    monkeypatch.setattr("course_tools.reports.cell_html._Lexer", PythonLexer)
    assert ours == spans()
    assert all(ours)


def test_a_table_s_heading_that_is_only_a_formula_has_a_name(page):
    page.set_content(text_html("| $\\theta_0^2$ | b |\n| --- | --- |\n| 1 | 2 |"))
    assert page.locator("th").first.aria_snapshot().startswith('- columnheader "θ_0^2"')
