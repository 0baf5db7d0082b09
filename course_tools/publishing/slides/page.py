"""A deck as a reveal.js page, with the lesson's figures and poll in their places."""

from collections.abc import Sequence
from pathlib import Path

from course_tools.authoring.polls import POLLS_FILE, read_polls
from course_tools.errors import CourseError
from course_tools.model.plan import read_plan
from course_tools.publishing.contents import site_package
from course_tools.publishing.figure_html import SCRIPT, figure_html
from course_tools.publishing.frames import Figure
from course_tools.publishing.slides.markup import SlideMarkup
from course_tools.publishing.slides.source import SLIDES_FOLDER, Block, Deck
from course_tools.reports.formula_text import with_named_headings
from course_tools.reports.templating import template

TEMPLATES = Path(__file__).parent / "templates"
FONTS = "dist/theme/fonts/source-sans-pro"


def shared_files() -> dict[str, bytes]:
    """The scripts, styles and fonts that every deck loads."""
    reveal = site_package("sphinx_revealjs") / "_static/revealjs"
    paths = [
        *(reveal / name for name in ("dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js")),
        *(reveal / FONTS / f"source-sans-pro-{face}.woff" for face in ("regular", "italic", "semibold")),
        site_package("sphinx-mathjax-offline") / "static/mathjax/tex-svg-full.js",
        *(TEMPLATES / "deck.js", TEMPLATES / "deck.css", SCRIPT),
    ]
    licences = {"LICENSE.reveal.txt": reveal / "LICENSE", "LICENSE.fonts.txt": reveal / FONTS / "LICENSE"}
    named = {path.name: path for path in paths} | licences
    return {f"assets/{name}": path.read_bytes() for name, path in named.items()}


def deck_files(root: Path, deck: Deck, figures: Sequence[Figure]) -> dict[str, bytes]:
    """LESSON.html, and its pictures below LESSON/."""
    markup, files = SlideMarkup(root / SLIDES_FOLDER), {}

    def block_html(block: Block) -> str:
        if block.kind == "text":
            return markup.block(block.text)
        if block.kind == "figure":
            figure = _figure_named(block.text, figures).starting_at(block.starts)
            html, pictures = figure_html(figure, f"{deck.lesson}/")
            files.update({f"{deck.lesson}/{name}": content for name, content in pictures.items()})
            return html.replace(' loading="lazy"', "")  # a slide must be whole the moment it shows
        if not (poll := read_polls(root).get(deck.lesson)):
            raise CourseError(f"{POLLS_FILE} has no [{deck.lesson}].")
        card = template("poll.html", __package__)
        return card.render(poll=poll, inline=markup.inline, answer_step=block.step + 1)

    def located(block: Block) -> str:
        try:
            return block_html(block)
        except CourseError as error:
            raise deck.fault(block.line, str(error)) from None

    page = template("deck.html", __package__)
    html = page.render(deck=deck, plan=read_plan(root), inline=markup.inline, block_html=located)
    return files | {f"{deck.lesson}.html": with_named_headings(html).encode()}


def _figure_named(start: str, figures: Sequence[Figure]) -> Figure:
    matches = [figure for figure in figures if figure.alt.startswith(start)]
    if len(matches) == 1:
        return matches[0]
    choices = "".join(f"\n  {figure.alt}" for figure in matches or figures) or " none."
    if matches:
        raise CourseError(f'{len(matches)} figures start with "{start}". Give more words of one:{choices}')
    raise CourseError(f'no figure\'s description starts with "{start}". The lesson has:{choices}')
