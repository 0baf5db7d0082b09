"""A slide's Markdown as HTML.

Formulas stay TeX, for MathJax. The MathML of `cell_html` takes its shape from the fonts of the computer that
shows it, so a slide that fits on one might not fit in the lecture room.
"""

import base64
import mimetypes
from pathlib import Path
from urllib.parse import unquote

from mistune.util import striptags
from nbconvert.filters.markdown_mistune import MarkdownWithMath

from course_tools.errors import CourseError
from course_tools.publishing.formula_html import TexRenderer
from course_tools.reports.cell_html import code_html


class _Renderer(TexRenderer):
    formula = '<span class="tex">{}</span>'

    def __init__(self, pictures: Path) -> None:
        super().__init__(escape=True)
        self.pictures = pictures

    def block_code(self, code: str, info: str | None = None) -> str:
        return code_html(code.rstrip())

    def image(self, text: str, url: str, title: str | None = None) -> str:
        path = self.pictures / unquote(url)
        kind = mimetypes.guess_type(path)[0] or ""
        if not kind.startswith("image/") or not path.is_file():
            raise CourseError(f"{url} is not a picture beside the deck. Save it there, to show it offline.")
        content = base64.b64encode(path.read_bytes()).decode()
        return f'<img alt="{striptags(text)}" src="data:{kind};base64,{content}">'


class SlideMarkup:
    """`pictures` is the folder of a lecturer's own pictures."""

    def __init__(self, pictures: Path) -> None:
        self.block = MarkdownWithMath(_Renderer(pictures)).render

    def inline(self, text: str) -> str:
        # The word joiner keeps a headline such as "2. Learning" from becoming a list.
        return self.block(f"\u2060{text}").strip().removeprefix("<p>\u2060").removesuffix("</p>")
