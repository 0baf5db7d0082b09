"""Formulas in a page's HTML: TeX for MathJax, and what browsers would get wrong around it."""

import re
from html import escape

import mistune

from course_tools.reports.formula_text import INLINE_TEX


class TexRenderer(mistune.HTMLRenderer):
    formula = "{}"  # the markup around each

    def inline_math(self, body: str) -> str:
        return self.formula.format(rf"\({escape(body, quote=False)}\)")

    def block_math(self, body: str) -> str:
        return self.formula.format(rf"\[{escape(body, quote=False)}\]")

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")


def with_punctuation_kept(html: str) -> str:
    """Browsers would break a line between a formula and its bracket or comma."""
    return re.sub(rf"[(\[“‘]*{INLINE_TEX}[)\]”’.,;:?!]*", r'<span class="unbroken">\g<0></span>', html)
