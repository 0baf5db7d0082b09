"""The themes' style sheets, less the rules for classes that no page has. Most of Bootstrap is such."""

import re
from collections.abc import Iterator
from itertools import pairwise

import tinycss2

CLASS_ATTRIBUTE, WORD = re.compile(rb"""class=["']?([^"'>]*)"""), re.compile(rb"[\w-]+")
PUT_TOGETHER = {"bs-tooltip-auto"}  # by Bootstrap's script, which therefore does not spell it out


def without_unused_styles(files: dict[str, bytes]) -> dict[str, bytes]:
    """A script may set any class that it names."""
    texts = [content for name, content in files.items() if name.endswith(".js") and "/mathjax/" not in name]
    for name, content in files.items():
        texts += CLASS_ATTRIBUTE.findall(content) if name.endswith(".html") else []
    classes = {word.decode() for word in set(WORD.findall(b" ".join(texts)))} | PUT_TOGETHER
    return files | {
        name: "".join(_rules_in_use(tinycss2.parse_stylesheet(content.decode()), classes)).encode()
        for name, content in files.items()
        if re.fullmatch(r"_static/(styles/|mystnb).*\.css", name)
    }


def _rules_in_use(rules: list[tinycss2.ast.Node], classes: set[str]) -> Iterator[str]:
    for rule in rules:
        if rule.type == "at-rule" and rule.lower_at_keyword == "media":
            inside = "".join(_rules_in_use(tinycss2.parse_rule_list(rule.content), classes))
            yield f"@media{tinycss2.serialize(rule.prelude)}{{{inside}}}"
        elif rule.type != "qualified-rule" or any(each <= classes for each in _needed(rule.prelude)):
            yield rule.serialize()


def _needed(tokens: list[tinycss2.ast.Node]) -> list[set[str]]:
    """For each selector of a rule, the classes without which it cannot match. `:not(…)` is one token."""
    needed: list[set[str]] = [set()]
    for token, following in pairwise(tokens):
        if token == ",":
            needed.append(set())
        elif token == ".":
            needed[-1].add(following.value)
    return needed
