"""Formulas in a page's HTML: TeX for MathJax, and what browsers would get wrong around it."""

import re
from html import escape, unescape

import mistune

from course_tools.publishing.formula_text import plain_formula

INLINE_TEX = r'<span class="(?:tex|math)[^"]*">\\\((?P<tex>[^<]*)\\\)</span>'
FORMULA = re.compile(rf'{INLINE_TEX}|<math display="inline">.*?</math>')
HEADING = re.compile(r"<(th|h\d)\b.*?</\1>")


class TexRenderer(mistune.HTMLRenderer):
    formula = "{}"  # the markup around each

    def inline_math(self, body: str) -> str:
        return self.formula.format(rf"\({escape(body, quote=False)}\)")

    def block_math(self, body: str) -> str:
        return self.formula.format(rf"\[{escape(body, quote=False)}\]")

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")


def with_named_headings(html: str) -> str:
    """Browsers leave MathML out of a heading's name. A table's blank corner heads nothing."""

    def named(formula: re.Match[str]) -> str:
        name = plain_formula(unescape(formula["tex"]) if formula["tex"] else formula[0])
        return f'<span role="math" aria-label="{escape(name)}">{formula[0]}</span>'

    html = re.sub(r"<th\b[^>]*>(<p></p>)?</th>", "<td></td>", html)
    return HEADING.sub(lambda heading: FORMULA.sub(named, heading[0]), html)


def with_punctuation_kept(html: str) -> str:
    """Browsers would break a line between a formula and its bracket or comma."""
    return re.sub(rf"[(\[“‘]*{INLINE_TEX}[)\]”’.,;:?!]*", r'<span class="unbroken">\g<0></span>', html)
