"""One change to a syntax tree, which can be made and undone without copying the tree."""

import ast
from collections.abc import Sequence
from typing import Any, NamedTuple

from course_check.clues.code import Code

NUMPY = "_numpy_"  # the name under which an edited function finds it
Change = tuple[ast.AST, str, Any]  # a node, one of its fields, and that field's new value


class Edit(NamedTuple):
    node: ast.AST
    about: str  # what to look at
    changes: Sequence[Change]


def put(code: Code, old: ast.AST, about: str, new: ast.AST | str) -> Edit:
    """Replace a node. In a text, `_` stands for the old one."""
    if isinstance(new, str):
        new = ast.parse(new, mode="eval").body
        blanks = [(up, each) for up in ast.walk(new) for each in ast.iter_child_nodes(up) if _is_blank(each)]
        for parent, blank in blanks:
            setattr(*_replacing(parent, blank, old))
    elif not hasattr(new, "lineno"):
        ast.fix_missing_locations(ast.copy_location(new, old))
    return Edit(old, about, [_replacing(code.parent[old], old, new)])


def _is_blank(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and node.id == "_"


def _replacing(parent: ast.AST, old: ast.AST, new: ast.AST) -> Change:
    for field, value in ast.iter_fields(parent):
        if isinstance(value, list) and old in value:
            return parent, field, [new if each is old else each for each in value]
    return parent, next(field for field, value in ast.iter_fields(parent) if value is old), new


def together(edits: Sequence[Edit]) -> Edit:
    """Edits to separate nodes, as one. Two of them may replace different items of one list."""
    values: dict[tuple[ast.AST, str], Any] = {}
    for node, field, value in (change for edit in edits for change in edit.changes):
        if isinstance(earlier := values.get((node, field)), list):
            value = [a if b is old else b for old, a, b in zip(getattr(node, field), earlier, value)]
        values[node, field] = value
    changes = [(*place, value) for place, value in values.items()]
    return Edit(edits[0].node, f"{edits[0].about}, here and where you repeat it", changes)


def define(code: Code, variables: dict[str, Any], edit: Edit | None = None) -> None:
    changes = edit.changes if edit else []
    originals = [(node, field, getattr(node, field)) for node, field, _ in changes]
    try:
        for node, field, value in changes:
            setattr(node, field, value)
        exec(compile(ast.Module([code.tree], []), "<edited>", "exec"), variables)
    finally:
        for node, field, value in reversed(originals):
            setattr(node, field, value)
