"""One change to a syntax tree, which can be made and undone without copying the tree."""

import ast
from collections.abc import Sequence
from typing import Any, NamedTuple

from course_check.clues.code import Code

NUMPY = "_numpy_"  # the name under which an edited function finds it


class Edit(NamedTuple):
    node: ast.AST
    about: str  # what to look at
    changes: Sequence[tuple[ast.AST, str, Any]]  # each sets one field of a node


def put(code: Code, old: ast.AST, about: str, new: ast.AST | str) -> Edit:
    """Replace a node. In a text, `_` stands for the old one."""
    if isinstance(new, str):
        new = ast.parse(new, mode="eval").body
        for each in list(ast.walk(new)):
            if field := _holding(
                each, next((c for c in ast.iter_child_nodes(each) if getattr(c, "id", "") == "_"), None), old
            ):
                setattr(each, *field)
    elif not hasattr(new, "lineno"):
        ast.fix_missing_locations(ast.copy_location(new, old))
    field = _holding(code.parent[old], old, new)
    assert field
    return Edit(old, about, [(code.parent[old], *field)])


def together(edits: Sequence[Edit]) -> Edit:
    """Edits to separate nodes, as one. Two of them may replace different items of one list."""
    values: dict[tuple[ast.AST, str], Any] = {}
    for node, field, value in (change for edit in edits for change in edit.changes):
        if isinstance(earlier := values.get((node, field)), list):
            value = [a if b is old else b for old, a, b in zip(getattr(node, field), earlier, value)]
        values[node, field] = value
    changes = [(*place, value) for place, value in values.items()]
    return Edit(edits[0].node, f"{edits[0].about}, here and where you repeat it", changes)


def _holding(parent: ast.AST, old: ast.AST | None, new: ast.AST) -> tuple[str, Any] | None:
    for name, value in ast.iter_fields(parent) if old else ():
        if value is old:
            return name, new
        if isinstance(value, list) and old in value:
            return name, [new if each is old else each for each in value]
    return None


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
