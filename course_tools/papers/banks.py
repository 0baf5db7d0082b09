"""Question banks as Moodle and Canvas import them. A student draws one variant of each problem."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from nbconvert.filters.markdown_mistune import MarkdownWithMath

from course_tools.authoring.problem import Problem, Variant
from course_tools.authoring.problem_figures import Picture, picture_of
from course_tools.files import digest_of, zipped
from course_tools.publishing.formula_html import TexRenderer
from course_tools.reports.cell_html import text_html
from course_tools.reports.templating import template


@dataclass(frozen=True)
class Bank:
    lesson: str
    title: str
    groups: Mapping[Problem, Sequence[Variant]]

    @property
    def variants(self) -> list[Variant]:
        return [variant for group in self.groups.values() for variant in group]

    @cached_property
    def pictures(self) -> dict[str, Picture]:
        """By their variants' identities."""
        return {each.identity: picture_of(each.figure) for each in self.variants if each.figure}


def moodle_xml(bank: Bank) -> bytes:
    parser = MarkdownWithMath(TexRenderer(escape=False))  # for Moodle's MathJax filter
    return _filled("moodle.xml", bank=bank, html=lambda text: _with_rules(parser.render(text)))


def canvas_zip(bank: Bank) -> bytes:
    """QTI 1.2 as Canvas exports it. Its name follows its questions, or it would replace an earlier import."""
    name = "quiz" + digest_of({each.identity: b"" for each in bank.variants})
    facts = {"bank": bank, "name": name, "html": _for_canvas, "slips_in_words": _slips_in_words}
    files = {
        "imsmanifest.xml": _filled("canvas_manifest.xml", **facts),
        f"{name}/{name}.xml": _filled("canvas_questions.xml", **facts),
        f"{name}/assessment_meta.xml": _filled("canvas_settings.xml", **facts),
        **{f"images/{identity}.png": picture.png for identity, picture in bank.pictures.items()},
    }
    return zipped(files)


def _slips_in_words(variant: Variant) -> str:
    """Canvas gives full marks for every number that a question lists, so the slips go into one comment."""
    return "\n\n".join(f"**If you got {text}:** {hint}" for text, _, hint in variant.responses[1:])


def _for_canvas(text: str) -> str:
    """Canvas typesets MathML always, but TeX only with a feature switched on. It may drop wide spaces."""
    wide_space = r'<mspace width="[1-9][^"]*"></mspace>'
    return _with_rules(re.sub(wide_space, "<mtext>\u2003</mtext>", text_html(text)))


def _with_rules(html: str) -> str:
    """An LMS has no style for a plain table."""
    return html.replace("<table>", '<table border="1" cellpadding="6" style="border-collapse: collapse">')


def _filled(file: str, **facts: object) -> bytes:
    return template(file, __package__).render(facts).encode()
