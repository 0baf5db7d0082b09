"""Cells as inert HTML, for marking and feedback. Mathematics is MathML, which needs no script or network."""

import base64
import keyword
import mimetypes
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, lru_cache
from html import escape, unescape
from itertools import groupby
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import tostring

import mistune
import nh3
from latex2mathml.converter import convert_to_element
from nbconvert.filters.markdown_mistune import MarkdownWithMath
from pygments.lexer import inherit
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Operator, String, Text

from course_tools.grading.pictures import gathered
from course_tools.grading.sanitising import LONGEST_PARSED, MOST_IMAGE_BYTES
from course_tools.model.result import Section
from course_tools.reports.formula_text import with_named_headings
from course_tools.reports.math_spacing import space_as_tex

MATH_TAGS = set(
    "math mrow mi mn mo ms mtext mspace mstyle mfrac msqrt mroot msub msup msubsup munder mover munderover "  # noqa: SIM905
    "mtable mtr mtd mpadded mphantom menclose".split()
)
MATH_ATTRIBUTES = set(
    "display displaystyle scriptlevel mathvariant mathcolor stretchy accent width linebreak linethickness "  # noqa: SIM905
    "minsize maxsize notation movablelimits fence form lspace rspace columnalign columnlines rowlines".split()
)
TAGS = nh3.ALLOWED_TAGS | MATH_TAGS | {"font"}
CLEANER = nh3.Cleaner(
    tags=TAGS,
    attributes=nh3.ALLOWED_ATTRIBUTES
    | dict.fromkeys(MATH_TAGS, MATH_ATTRIBUTES)
    | {"font": {"color"}, "span": {"aria-label"}, "*": {"style"}},
    tag_attribute_values={"span": {"role": {"math"}}},
    filter_style_properties={"color", "font-weight", "font-style", "text-align"},
    # The page travels alone, so a link to a neighbouring file would lead nowhere.
    attribute_filter=lambda tag, name, value: None if name == "href" and ":" not in value else value,
    url_schemes={"http", "https", "mailto", "attachment"},
)
# Enough colour to read by. A span for every token would swell the marking page.
COLOURED = {Comment: "remark", String: "string", Keyword: "keyword", Operator.Word: "keyword"}
LONGEST_COLOURED = 10_000  # characters: odd text can cost the lexer the square of its length


class _Lexer(PythonLexer):  # type: ignore[misc]
    """Pygments tries some seventy patterns on each token, so this first skips what gets no colour."""

    plain_word = rf"""(?!(?:{"|".join(keyword.kwlist)}|match|case)\b)\w++(?!['"])"""
    tokens = {"root": [(rf"""(?:{plain_word}|[^\w'"#\n]++(?!match|case))+""", Text), inherit]}  # noqa: RUF012


class _Renderer(mistune.HTMLRenderer):
    def inline_html(self, html: str) -> str:
        """What is no harmless tag shows as typed: it may be a part of `a<b and c>d`."""
        return re.sub(
            r"<(?!!--)/?(\w*)", lambda tag: tag[0] if tag[1].lower() in TAGS else escape(tag[0]), html
        )

    block_html = inline_html

    def inline_math(self, body: str, display: str = "inline") -> str:
        # The converter knows `aligned` only under the name `split`.
        latex = body.replace("{aligned}", "{split}")
        try:
            math = convert_to_element(latex, display=display)
        except Exception:  # students' LaTeX is often broken, and the converter has no common error class
            return f"<code>{escape(body)}</code>"
        for element in math.iter():  # its own serialiser would leave the `<` of \text{a<b} bare
            element.text = element.text and unescape(element.text)
        space_as_tex(math)
        del math.attrib["xmlns"]  # HTML needs none
        return tostring(math, encoding="unicode")

    def block_math(self, body: str) -> str:
        return self.inline_math(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")


_PARSER = MarkdownWithMath(_Renderer(escape=False, allow_harmful_protocols=True))


@lru_cache(maxsize=1024)
def _markdown(source: str) -> str:
    with suppress(RecursionError):
        if len(source) <= LONGEST_PARSED:
            html = CLEANER.clean(with_named_headings(_PARSER.render(source)))
            html = html.replace("<mo>(</mo><mtable>", '<mo class="matrix">(</mo><mtable>')  # for styles
            return re.sub(r"</math>([.,;:?])", r"<mtext>\1</mtext></math>", html)  # or it may start a line
    return f"<pre>{escape(source)}</pre>"


def text_html(source: str, attachments: Mapping[str, Any] = {}, files: Mapping[str, bytes] = {}) -> str:
    """`files` are the pictures that the text may show by their names."""
    source, pictures = gathered(source, attachments)
    room = MOST_IMAGE_BYTES + sum(len(data) for bundle in pictures.values() for data in bundle.values())

    def embedded(match: re.Match[str]) -> str:
        nonlocal room  # or a short cell could ask for gigabytes by repeating one picture
        address = unquote(unescape(match[2]))
        bundle = pictures.get(address.removeprefix("attachment:"), {})
        if content := files.get(address.removeprefix("./")):
            bundle = {str(mimetypes.guess_type(address)[0]): base64.b64encode(content).decode()}
        for kind, data in bundle.items():
            if (room := room - len(data)) >= 0:
                return f'{match[1]}src="data:{kind};base64,{data}"{match[3]}'
        return f'<span class="absent">[A picture that is not in the notebook: {escape(address[:100])}]</span>'

    return re.sub(
        r'(<img (?:[\w-]+="[^"]*" )*?)src="([^"]*)"((?: [\w-]+="[^"]*")*>)', embedded, _markdown(source)
    )


def section_html(section: Section, files: Mapping[str, bytes]) -> str:
    """`files` are the pictures that the instructor's text may show."""
    if "code" in section:
        return code_html(section["code"]) + outputs_html(section["outputs"])
    if "text" not in section:
        return section.get("html", "")
    return text_html(section["text"], section["attachments"], {} if section["is_work"] else files)


@lru_cache(maxsize=256)
def code_html(source: str) -> str:
    tokens = (
        _Lexer().get_tokens_unprocessed(source) if len(source) <= LONGEST_COLOURED else [(0, Text, source)]
    )
    parts = []
    for colour, run in groupby(tokens, lambda token: _colour(token[1])):
        text = escape("".join(token[2] for token in run), quote=False)
        parts.append(f'<span class="{colour}">{text}</span>' if colour else text)
    return f'<pre class="code">{"".join(parts)}</pre>'


@cache
def _colour(kind: Any) -> str:
    return next((colour for family, colour in COLOURED.items() if kind in family), "")


def outputs_html(items: list[dict[str, Any]]) -> str:
    """`items` have passed the OutputFilter."""
    parts = []
    for item in items:
        data = item.get("data", {})
        if kind := next((kind for kind in data if kind.startswith("image/")), None):
            parts.append(f'<img alt="A figure that this cell drew" src="data:{kind};base64,{data[kind]}">')
        else:
            text = item.get("text") or data.get("text/plain") or "\n".join(item.get("traceback", []))
            # It scrolls, so that columns stay in line, and the keyboard must be able to scroll it.
            parts.append(f'<pre tabindex="0" class="{item["output_type"]}">{escape(text)}</pre>')
    return "".join(parts)
