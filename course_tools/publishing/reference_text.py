"""A Sphinx extension that hands the library's docstrings to autodoc."""

import re
import sys
from functools import partial

from sphinx.application import Sphinx

# All models share these methods, so the library describes one only where there is more to say.
SHARED_METHODS = {
    "predict": "The fitted model's answer for each row of `X`.",
    "predict_proba": "Each class's probability, (N, K), in the order of `classes_`.",
    "score": "A classifier's accuracy on `X` and `y`, or a regressor's R².",
    "transform": "The features that the fitted step makes of each row of `X`.",
    "fit_transform": "`fit`, and then `transform` the same rows.",
}


def setup(app: Sphinx) -> None:
    sys.path.insert(0, str(app.srcdir))  # so that autodoc reads the library that students get
    app.connect("autodoc-process-docstring", _rewrite)


def _rewrite(app: Sphinx, what: str, name: str, thing: object, options: object, lines: list[str]) -> None:
    """Docstrings are plain text, with `code` in backticks and examples indented."""
    text = "\n".join(lines)
    if what == "method" and not text.strip():
        text = SHARED_METHODS.get(name.rpartition(".")[2], "")
    if isinstance(thing, partial):  # a logic gate, which would repeat the description of `unit`
        text = f"`{thing.func.__name__}` with the weights {thing.args[0]}, bias first."
    paragraphs = []
    for paragraph in text.split("\n\n"):
        if paragraph.startswith("    "):
            paragraphs += ["::", paragraph]
        else:
            paragraphs.append(re.sub(r"(`[^`]+`)|([\\*_|])", lambda it: it[1] or f"\\{it[2]}", paragraph))
    lines[:] = "\n\n".join(paragraphs).split("\n")
