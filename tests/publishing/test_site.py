"""The website of the whole course, read as files, in Chromium and in Firefox."""

import json
import re
import shlex
import shutil
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from accessibility import accessibility_faults
from bs4 import BeautifulSoup
from courses import ROOT, Folder, shown_commands
from firefox import firefox_page
from playwright.sync_api import expect
from site_layout import SETTLE, UNFOLD, WIDTHS, dark_page_in_print, is_in_view, layout_faults, visit

import course_lib
from course_lib import plots
from course_tools.authoring.polls import read_polls
from course_tools.publishing.drawing_cache import library_digest
from course_tools.publishing.frames import lesson_figures
from course_tools.publishing.homework_figures import NEEDS_ANSWERS, add_given_figures

NOTEBOOKS = sorted([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("assignments/*/*.ipynb")])
BLACK_AND_OPEN_IN_PRINT = [["folded", "pale"], ["open", "black"], ["folded", "pale"]]
# Only these are run for their figures, which would take minutes for the whole course.
DRAWN_LESSON, DRAWN_HOMEWORK = (
    "notebooks/00_start_here.ipynb",
    "assignments/hw09_backprop/hw09_backprop.ipynb",
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Made by the manual's own command, in a fresh copy of the course."""
    parent = Folder(tmp_path_factory.mktemp("site"))
    parent.course("init", "course")
    [command] = shown_commands(ROOT / "docs/website.md")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        lesson_figures(ROOT, {DRAWN_LESSON: nbformat.read(ROOT / DRAWN_LESSON, 4)})
        beside = (ROOT / DRAWN_HOMEWORK).parent.glob("*.json")
        files = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in beside}
        homework = nbformat.read(ROOT / DRAWN_HOMEWORK, 4)
        add_given_figures(DRAWN_HOMEWORK, homework, files, library_digest(ROOT), draw=True)
        ran = Folder(parent.root / "course").run(*shlex.split(command))
    assert (ran.returncode, ran.stderr) == (0, "")
    return parent.root / "preview"


@pytest.fixture(scope="module")
def pages(site):
    paths = [path for path in site.rglob("*.html") if "_static" not in path.parts]
    return {path: BeautifulSoup(path.read_text(), "html.parser") for path in paths}


class OfflineHandler(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Content-Security-Policy", "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:")
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def address(site):
    """The site below a folder of a loopback server, as on GitHub Pages."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(OfflineHandler, directory=site.parent)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


@pytest.fixture
def firefox(tmp_path):
    if not (program := shutil.which("firefox")):
        pytest.skip("Firefox is not installed")
    with firefox_page(program, tmp_path) as page:
        yield page


def page_of(notebook):
    return notebook.relative_to(ROOT).with_suffix(".html").as_posix()


def test_every_link_and_anchor_resolves(pages):
    anchors = {path: {tag["id"] for tag in soup.find_all(id=True)} for path, soup in pages.items()}
    links = [
        (path, urlsplit(tag.get("href") or tag["src"]))
        for path, soup in pages.items()
        for tag in soup.find_all(lambda tag: tag.get("href") or tag.get("src"))
    ]
    broken = []
    for path, link in links:
        if not link.scheme:
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            if not target.is_file() or (link.fragment and unquote(link.fragment) not in anchors[target]):
                broken.append((path.name, link.geturl()))
    assert links
    assert broken == []


def test_links_between_lessons_and_homework_lead_to_pages(site, pages):
    assert pages[site / "notebooks/02_knn.html"].article.find(href="../assignments/hw02_knn/hw02_knn.html")
    assert pages[site / "assignments/hw02_knn/hw02_knn.html"].article.find(href="../../notebooks/02_knn.html")


@pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda path: path.stem)
def test_each_figure_is_shown_once_with_its_description(site, pages, notebook):
    cells, article = nbformat.read(notebook, 4).cells, pages[site / page_of(notebook)].article
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    described = [out.metadata["image/png"]["alt"] for out in outputs if "image/png" in out.get("data", {})]
    if notebook.parent.name == "notebooks":
        assert [image["alt"] for image in article.select(".cell_output img")] == described
    else:
        given = sum("plots.show(" in cell.source for cell in cells if cell.cell_type == "code")
        assert len(article.select(".cell_output img, .absent-figure")) == given > 0
    assert article.select_one(".ways-to-run a[download]")["href"].endswith("../handout.zip")
    folded_code = sum(cell.metadata.get("jupyter", {}).get("source_hidden", False) for cell in cells)
    assert len(article.select("details.hide")) == folded_code
    assert len(article.select("details:not(.hide)")) == sum(cell.source.count("<details") for cell in cells)


def test_the_homework_is_the_released_one(site, pages):
    text = pages[site / "assignments/hw02_knn/hw02_knn.html"].get_text()
    assert "raise NotImplementedError()" in text
    assert not any("BEGIN SOLUTION" in soup.get_text() for soup in pages.values())


def test_homework_shows_the_figure_that_it_gives_and_not_one_made_from_answers(site, pages):
    article = pages[site / page_of(ROOT / DRAWN_HOMEWORK)].article
    assert [image["alt"][:16] for image in article.select(".cell_output img")] == ["Four loss curves"]
    assert [note.text for note in article.select(".absent-figure")] == [NEEDS_ANSWERS]


def test_the_reference_has_every_model_with_its_docstring(site, pages):
    classes = {name: value for name, value in vars(course_lib).items() if isinstance(value, type)}
    models = {name: value for name, value in classes.items() if hasattr(value, "fit")}
    assert "Ridge" in models
    for name, model in models.items():
        module, anchor = model.__module__.removeprefix("course_lib."), f"{model.__module__}.{name}"
        assert pages[site / "library/index.html"].article.find(href=f"{module}.html#{anchor}")
        soup = pages[site / f"library/{module}.html"]
        entry = soup.find(id=anchor).find_next_sibling("dd")
        assert model.__doc__.splitlines()[0].replace("`", "") in entry.get_text()
        assert soup.find(id=f"{anchor}.fit").find_next_sibling("dd").get_text().strip()


def test_the_reference_gives_each_gate_its_own_weights(site, pages):
    entry = pages[site / "library/gates.html"].find(id="course_lib.gates.OR").find_next_sibling("dd")
    assert "unit with the weights (1.5, 1.0, 1.0)" in entry.get_text()


def test_the_reference_lists_exactly_the_plots_that_exist(site, pages):
    listed = {name.text for name in pages[site / "library/plots.html"].select("dl.function .sig-name")}
    assert listed == {name for name, value in vars(plots).items() if callable(value)}


def test_a_lesson_links_to_all_that_it_imports(site, pages):
    names = [name for soup in pages.values() for name in soup.select(".imports code")]
    assert [name.text for name in names if name.parent.name != "a"] == []
    assert pages[site / "notebooks/08_regularization.html"].select(".imports a[href$='.Ridge']")


def test_pages_render_offline_at_each_width_and_on_paper(page, address):
    faults = []

    # The console reports each missing file, and each request that the server's policy blocks.
    page.on("console", lambda line: line.type == "error" and faults.append(f"{line.text} {line.location}"))
    page.on("pageerror", lambda error: faults.append(f"{page.url}: {error}"))
    others = ["index.html", "library/index.html", "library/mlp.html", "course_lib/data/README.html"]
    for name in [*others, *map(page_of, NOTEBOOKS)]:
        visit(page, address + name)
        # What a cache supplied counts too, as on a first visit.
        loaded = page.evaluate(
            "performance.getEntries().reduce((sum, e) => sum + (e.decodedBodySize ?? 0), 0)"
        )
        assert 200_000 < loaded < 1_750_000, name
        faults += [f"{name} {fault}" for fault in layout_faults(page)]
    assert not faults, "\n".join(faults)


def test_folds_print_open_and_dark_mode_prints_black_on_white(page, address):
    visit(page, address + page_of(ROOT / DRAWN_LESSON))
    assert dark_page_in_print(page) == BLACK_AND_OPEN_IN_PRINT


def test_firefox_lands_on_the_passage_shows_whole_formulas_and_prints(firefox, address):
    visit(firefox, f"{address}search.html?q=softmax", "phone")
    visit(firefox, firefox.evaluate("document.querySelector('#passages a').href"), "phone")
    assert is_in_view(firefox, "This is the softmax")
    assert dark_page_in_print(firefox) == BLACK_AND_OPEN_IN_PRINT
    assert layout_faults(firefox) == []


def test_search_lands_on_the_passage_even_from_a_folder(page, site):
    page.goto(f"{(site / 'search.html').as_uri()}?q=softmax")
    first = page.locator("#passages a").first
    assert not re.search(r"\\[a-z(]|Skip to|Ctrl", page.inner_text("#passages"))
    for query, address in {
        "cross_validate": "library/evaluation.html#course_lib.evaluation.cross_validate",
        "nearest neighbors": "notebooks/02_knn.html",
        "learning rate": "notebooks/04_gradient_methods.html",
        "backprop": "backprop",
    }.items():
        page.fill(".bd-search-container input", query)
        assert address in first.get_attribute("href"), query
    # A query is only text, and a folded answer stays out of the excerpts.
    for query in ("<img src=x onerror=zzz>", "although the page reads as if it were"):
        page.fill(".bd-search-container input", query)
        assert "reads as if" not in page.inner_text("#passages") and not page.locator("#passages img").count()
    page.fill(".bd-search-container input", "softmax")
    first.click()
    page.wait_for_url("**/06_logistic_regression.html#*")
    page.evaluate(SETTLE)
    assert is_in_view(page, "This is the softmax")


def test_a_lesson_answers_by_keyboard_and_passes_axe(page, site):
    page.goto((site / page_of(ROOT / DRAWN_LESSON)).as_uri())
    page.get_by_role("slider", name="vertical axis").press("End")
    expect(page.locator(".course-figure img")).to_have_attribute("src", re.compile(r"/2\.png$"))
    assert accessibility_faults(page) == []

    page.evaluate("localStorage.mode = localStorage.theme = 'dark'")
    visit(page, (site / "notebooks/09_logic_gates.html").as_uri())
    page.evaluate(UNFOLD)
    assert page.get_by_role("columnheader", name="y(w·x)", exact=True).count() == 1
    assert page.locator("mjx-container").count() > 20
    assert page.locator("mjx-container[tabindex='0']").count() == 0
    menu = page.locator(".primary-toggle:visible")
    page.keyboard.press("Tab")
    menu.focus()
    expect(menu).to_have_css("outline-style", "solid")
    drills, poll = page.locator("course-drills").all()
    stored = json.loads((ROOT / "course_check/drills/09_logic_gates.json").read_text())
    problem = stored["problems"][0]["variants"][0]
    right = next(each for each in problem.get("options") or problem["numbers"] if each[-1] is None)
    if "options" in problem:
        drills.get_by_role("radio").nth(problem["options"].index(right)).press("Space")
    else:
        drills.get_by_role("textbox").fill(str(right[0]))
    asked = read_polls(ROOT)["09_logic_gates"]
    poll.get_by_role("radio").nth(asked.options.index(next(iter(asked.wrong)))).press("Space")
    for widget, verdict in ((drills, "Right"), (poll, "Not yet")):
        widget.get_by_role("button", name="Check").press("Enter")
        expect(widget.get_by_role("status")).to_contain_text(verdict)
    assert accessibility_faults(page) == []


def test_a_few_keys_lead_to_a_section_by_the_contents(page, site):
    visit(page, (site / "notebooks/06_logistic_regression.html").as_uri())
    for key in ("Tab", "Tab", "Enter", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#the-sigmoid h2")).to_be_in_viewport()


def test_every_formula_that_heads_a_table_has_a_name(pages):
    heads = [head for soup in pages.values() for head in soup.select("th .math")]
    assert heads and all(head.find_parent(role="math")["aria-label"].strip("…") for head in heads)


def test_a_phone_can_enlarge_a_figure_and_use_both_menus(page, address):
    page.set_viewport_size({"width": WIDTHS["phone"], "height": 800})
    page.goto(address + page_of(ROOT / DRAWN_LESSON))
    picture = page.locator(".course-figure img")
    assert picture.bounding_box()["width"] < WIDTHS["phone"]
    page.get_by_role("button", name="Enlarge").click()
    assert picture.bounding_box()["width"] == int(picture.get_attribute("width"))
    page.locator(".secondary-toggle:visible").click()
    page.get_by_role("dialog").get_by_role("link", name="The course").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator("#the-course h2")).to_be_in_viewport()
    page.locator(".primary-toggle:visible").click()
    expect(page.locator(".bd-docs-nav a[href='02_knn.html']")).to_be_in_viewport()


def test_nothing_withheld_is_in_any_file_and_only_a_change_runs_sphinx_again(small, contents, monkeypatch):
    small.write_plan(lessons=["01_sizes", "02_later"])
    small.write_lesson("# Later\n\nA quokka.", "02_later")
    small.write("site/CNAME", "mine")
    small.course("site", "--through", "hw1", "--lessons-through", "01_sizes")
    site = small.root / "site"
    article = BeautifulSoup((site / "notebooks/01_sizes.html").read_text(), "html.parser").article
    assert [link.text for link in article.select("p:not(.ways-to-run) a")] == ["one"]
    assert "two (not out yet)" in article.text
    built = contents(site)
    with zipfile.ZipFile(site / "handout.zip") as handout:
        published = built | {name: handout.read(name) for name in handout.namelist()}
    assert "course/assignments/hw1/hw1.ipynb" in published and b"Sizes" in published["passages.js"]
    assert not [name for name in published if re.search("hw2|02_later", name)]
    assert not [name for name, content in published.items() if re.search(b"quokka|BEGIN SOLUTION", content)]
    assert built["CNAME"] == b"mine"

    runs = []

    def sphinx(sources, title):
        runs.append(sources)
        return {name: built[name] for name in built if name.endswith(".html")}, ""

    monkeypatch.setattr("course_tools.publishing.site._run_sphinx", sphinx)
    small.course("site")
    assert (runs, contents(site)) == ([], built)
    (site / "passages.js").unlink()
    small.course("site")
    small.course("site")
    assert len(runs) == 1

    small.write_plan(lessons=["01_sizes", "02_later"], handout_url="git@github.com:owner/ml.git")
    small.course("site")
    colab = b"https://colab.research.google.com/github/owner/ml/blob/main/assignments/hw1/hw1.ipynb"
    assert (
        colab in runs[1]["assignments/hw1/hw1.ipynb"]
        and b"<https://github.com/owner/ml>" in runs[1]["index.md"]
    )
    assert "github.com/owner/ml.git" in nbformat.read(site / "assignments/hw1/hw1.ipynb", 4).cells[0].source
    assert sorted(path.stem for path in site.rglob("*.ipynb")) == ["01_sizes", "hw1"]
    assert not (site / "handout.zip").exists()
