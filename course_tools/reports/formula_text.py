"""A formula as plain text, for search results and screen readers."""

import re
from html import escape, unescape
from xml.etree.ElementTree import Element, fromstring

from latex2mathml.converter import convert_to_element

INLINE_TEX = r'<span class="(?:tex|math)[^"]*">\\\((?P<tex>[^<]*)\\\)</span>'
FORMULA = re.compile(rf'{INLINE_TEX}|<math display="inline">.*?</math>')
HEADING = re.compile(r"<(th|h\d)\b.{0,5000}?</\1>")  # bounded, as a student may leave thousands open
JOINTS = {"mfrac": "/", "msup": "^", "msub": "_", "msubsup": "_^", "munder": "_", "munderover": "_^"}
ACCENTS = {"^": "\u0302", "¯": "\u0304", "―": "\u0305", "~": "\u0303"}


def with_named_headings(html: str) -> str:
    """Browsers leave MathML out of a heading's name. A table's blank corner heads nothing."""

    def named(formula: re.Match[str]) -> str:
        name = plain_formula(unescape(formula["tex"]) if formula["tex"] else formula[0])
        return f'<span role="math" aria-label="{escape(name)}">{formula[0]}</span>'

    html = re.sub(r"<th\b[^>]*>(<p></p>)?</th>", "<td></td>", html)
    return HEADING.sub(lambda heading: FORMULA.sub(named, heading[0]), html)


def plain_formula(source: str) -> str:
    """TeX or MathML as one would type it in a message: θ_0+x^2."""

    def text(element: Element) -> str:
        parts = [text(child) for child in element] or [unescape(element.text or "")]
        if not len(element) and len(parts[0]) > 1 and parts[0].isalpha():  # log, exp
            return f" {parts[0]} "
        if element.tag == "mover":
            return parts[0] + ACCENTS.get(parts[-1], "")
        if element.tag == "msqrt":
            return "√" + grouped("".join(parts))
        if element.tag in JOINTS:
            first = grouped(parts[0]) if element.tag == "mfrac" else parts[0]
            rest = "".join(joint + grouped(part) for joint, part in zip(JOINTS[element.tag], parts[1:]))
            return first + rest + (" " if first in ("∑", "∏") else "")
        return (" " if element.tag in ("mtr", "mtable") else "").join(parts)

    def grouped(part: str) -> str:
        part = part.strip()
        is_whole = len(part) < 2 or part.isalnum() or (part[0] == "(" and part.find(")") == len(part) - 1)
        return part if is_whole else f"({part})"

    try:
        parse = fromstring if source.startswith("<math") else convert_to_element
        plain = " ".join(text(parse(source.replace("&nbsp;", " "))).split())
    except Exception:  # the converter has no common error class
        return "…"
    return "…" if "\\" in plain else plain
