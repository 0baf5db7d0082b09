"""A Sphinx extension that lists every section's passages for search.js, so that a result opens on one."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from course_tools.reports.formula_text import plain_formula

INDEX = "passages.js"  # a script, since a page that was opened from a folder may fetch nothing else


def setup(app: Sphinx) -> None:
    sections: list[dict[str, Any]] = []

    def read(app: Sphinx, doctree: nodes.document, page: str) -> None:
        app.env.metadata[page]["nosearch"] = ""  # Sphinx's own index would go unused
        if page != app.config.root_doc:
            facts = {"url": app.builder.get_target_uri(page), "page": _words(app.env.titles[page])}
            sections.extend(facts | section for section in _sections(doctree))

    def write(app: Sphinx, error: Exception | None) -> None:
        data = json.dumps(sections, ensure_ascii=False, separators=(",", ":"))
        Path(app.outdir, INDEX).write_text(f"const SECTIONS = {data};", "utf-8")

    app.connect("doctree-resolved", read)
    app.connect("build-finished", write)


def _sections(doctree: nodes.document) -> Iterator[dict[str, Any]]:
    """A passage is [its anchor, its text, the terms that it sets in bold]."""
    passages: dict[nodes.Element, list[list[Any]]] = {}
    folds = 0
    for number, node in enumerate(doctree.findall(nodes.Element)):
        if isinstance(node, nodes.section | addnodes.desc):
            passages[node] = []
        elif isinstance(node, nodes.raw):  # an excerpt should not give a folded answer away
            folds += node.astext().count("<details") - node.astext().count("</details")
        elif folds <= 0 and _is_passage(node) and (home := _home(node)) in passages:
            node["ids"] = node["ids"] or [f"passage-{number}"]
            terms = [_words(term) for term in node.findall(nodes.strong)]
            passages[home].append([node["ids"][0], _words(node), terms])
    for home, found in passages.items():
        is_entry = isinstance(home, addnodes.desc)
        head = home.next_node(addnodes.desc_signature if is_entry else nodes.title)
        if head is not None and (anchors := (head if is_entry else home)["ids"]):
            heading = head["fullname"] if is_entry else _words(head)
            yield {"heading": heading, "anchor": anchors[0], "passages": found}


def _is_passage(node: nodes.Element) -> bool:
    if isinstance(node, nodes.paragraph):
        return not isinstance(node.parent, nodes.entry) and "imports" not in node.parent["classes"]
    return isinstance(node, nodes.row) or node.get("nb_element") == "cell_code_source"


def _home(node: nodes.Element) -> nodes.Element:
    while node.parent and not isinstance(node, nodes.section | addnodes.desc):
        node = node.parent
    return node


def _words(node: nodes.Node) -> str:
    def text(node: nodes.Node) -> str:
        if isinstance(node, nodes.math | nodes.math_block):
            return plain_formula(node.astext())
        if isinstance(node, nodes.Text):
            return str(node.astext())
        joint = " · " if isinstance(node, nodes.row) else ""
        return "" if isinstance(node, nodes.raw) else joint.join(filter(None, map(text, node.children)))

    return " ".join(text(node).split())
