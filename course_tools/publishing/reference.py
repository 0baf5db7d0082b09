"""The library's reference pages in MyST, read from its source without running it."""

import ast
import re
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

Definition = ast.FunctionDef | ast.ClassDef


def reference_pages(files: Mapping[str, bytes]) -> dict[str, str]:
    """A page for each module of course_lib, and `library/index.md`."""
    sources = {
        ".".join(PurePosixPath(name).with_suffix("").parts).removesuffix(".__init__"): content.decode()
        for name, content in files.items()
        if name.startswith("course_lib/") and name.endswith(".py")
    }
    trees = {module: ast.parse(sources[module]) for module in sorted(sources)}
    homes = {
        each.name: ".".join(module.split(".")[:2])
        for module, tree in trees.items()
        for each in _public(tree)
        if isinstance(each, ast.ClassDef)
    }
    pages: dict[str, list[str]] = {}
    rows = ["| Module | What it holds |", "| --- | --- |"]
    for module, tree in trees.items():
        topic, _, part = module.removeprefix("course_lib").removeprefix(".").partition(".")
        page = pages.setdefault(topic or "index", [])
        if part:  # a subpackage offers its modules' names as its own, so they share its page
            page.append(f"## {part}")
        else:
            page += [f"# {topic or module}", f"```{{py:module}} {module}\n```"]
            rows += [f"| [{topic}]({topic}.md) | {_summary(tree)} |"] if topic else []
        page.append(_prose(tree))
        for each in _public(tree):
            page += [_entry(each, homes), _folded_source(each, sources[module])]
    contents = ["```{toctree}", ":hidden:", *(topic for topic in pages if topic != "index"), "```"]
    pages["index"] += ["\n".join(rows), "\n".join(contents)]
    return {f"library/{topic}.md": "\n\n".join(page) + "\n" for topic, page in pages.items()}


def _public(parent: ast.Module | ast.ClassDef) -> Iterator[Definition]:
    return (each for each in parent.body if isinstance(each, Definition) and not each.name.startswith("_"))


def _prose(node: ast.Module | Definition) -> str:
    """Docstrings are plain text with `code` in backticks, so any other markup in them is escaped."""
    return "\n\n".join(
        paragraph
        if paragraph.startswith("    ")
        else re.sub(r"(`[^`]+`)|([\\*_|<$[\]#])", lambda match: match[1] or f"\\{match[2]}", paragraph)
        for paragraph in (ast.get_docstring(node) or "").split("\n\n")
    )


def _summary(tree: ast.Module) -> str:
    return _prose(tree).partition("\n\n")[0].replace("\n", " ")


def _entry(node: Definition, homes: Mapping[str, str], is_member: bool = False) -> str:
    if isinstance(node, ast.ClassDef):
        bases = [
            f"{{py:class}}`~{homes[base]}.{base}`" for base in map(ast.unparse, node.bases) if base in homes
        ]
        inherited = f"It also has the settings and methods of {' and '.join(bases)}." if bases else ""
        members = [_entry(each, homes, is_member=True) for each in _public(node)]
        body = "\n\n".join([_prose(node), inherited, *members])
        return f"`````{{py:class}} {node.name}{_constructor(node)}\n\n{body}\n`````"
    if "property" in map(ast.unparse, node.decorator_list):
        return f"````{{py:property}} {node.name}\n\n{_prose(node)}\n````"
    kind = "method" if is_member else "function"
    return f"````{{py:{kind}}} {node.name}({_parameters(node)})\n\n{_prose(node)}\n````"


def _parameters(function: ast.FunctionDef) -> str:
    """Names and defaults. The annotations would drown them, and the source below has those."""
    for node in ast.walk(function.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    return re.sub(r"^self\b(, )?", "", ast.unparse(function.args))


def _constructor(node: ast.ClassDef) -> str:
    fields = []
    for each in node.body:
        if isinstance(each, ast.FunctionDef) and each.name == "__init__":
            return f"({_parameters(each)})"
        if isinstance(each, ast.AnnAssign) and node.decorator_list:  # a dataclass's field
            name = ast.unparse(each.target)
            fields.append("*" if name == "_" else f"{name}={ast.unparse(each.value)}" if each.value else name)
    return f"({', '.join(fields)})" if fields else ""


def _folded_source(node: Definition, source: str) -> str:
    first = min(each.lineno for each in [node, *node.decorator_list])
    code = textwrap.dedent("\n".join(source.split("\n")[first - 1 : node.end_lineno]))
    return f'<details class="source"><summary>Source</summary>\n\n````python\n{code}\n````\n\n</details>'
