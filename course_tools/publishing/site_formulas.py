"""A Sphinx extension for the formulas that stand in a line of text."""

import re

from docutils import nodes
from sphinx.application import Sphinx

from course_tools.publishing.formula_text import naming_tag

OPENING, CLOSING = re.compile(r"[(\[“‘]*\Z"), re.compile(r"[)\]”’.,;:?!]*")


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _wrap_formulas)


def _wrap_formulas(app: Sphinx, doctree: nodes.document, page: str) -> None:
    for formula in list(doctree.findall(nodes.math)):
        _keep_with_punctuation(formula)
    for heading in list(doctree.findall(lambda node: isinstance(node, nodes.thead | nodes.title))):
        for formula in list(heading.findall(nodes.math)):
            start, end = (
                nodes.raw("", tag, format="html") for tag in (naming_tag(formula.astext()), "</span>")
            )
            formula.parent.replace(formula, [start, formula, end])


def _keep_with_punctuation(formula: nodes.math) -> None:
    """A browser would break the line between a formula and its bracket or comma."""
    line, at = formula.parent, formula.parent.index(formula)

    def taken(at: int, marks: re.Pattern[str]) -> str:
        if not (
            0 <= at < len(line) and isinstance(line[at], nodes.Text) and (found := marks.search(line[at]))
        ):
            return ""
        line[at] = nodes.Text(marks.sub("", line[at], count=1))
        return found[0]

    before, after = taken(at - 1, OPENING), taken(at + 1, CLOSING)
    if before or after:
        line[at] = nodes.inline("", "", nodes.Text(before), formula, nodes.Text(after), classes=["unbroken"])
