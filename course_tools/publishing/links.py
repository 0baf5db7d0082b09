"""The links from a notebook's text to other files of the course."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import unquote

from nbformat import NotebookNode

# Code and mathematics come first, so that `a[i](x)` inside them is passed over.
LINK = re.compile(
    r"(?P<ticks>`+).+?(?P=ticks)|(?P<dollars>\$\$?)[^$]+(?P=dollars)|\\."
    r"|!?\[(?P<text>[^][]*)\]\((?!\w+:|//)(?P<target>[^)#\s]+)[^)]*\)"
    r'|<(?:a|img)\s[^>]*?(?:href|src)="(?!\w+:|//)(?P<address>[^"#]+)',
    re.DOTALL,
)


@dataclass(frozen=True)
class Link:
    markup: str
    text: str | None  # None for a link written in HTML
    target: str  # from the course's root


def rewrite_links(name: str, notebook: NotebookNode, rewrite: Callable[[Link], str]) -> None:
    """Put `rewrite(link)` for each link of the notebook that lies at `name`."""

    def replacement(match: re.Match[str]) -> str:
        if not (address := match["target"] or match["address"]):
            return match[0]
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(address)))
        return rewrite(Link(match[0], match["text"], target))

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = LINK.sub(replacement, cell.source)


def link_targets(name: str, notebook: NotebookNode) -> list[str]:
    targets = []

    def note(link: Link) -> str:
        targets.append(link.target)
        return link.markup

    rewrite_links(name, notebook, note)
    return targets
