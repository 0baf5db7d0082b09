"""Small changes to the quantities in a formula: one that is wrong, surplus or missing."""

import ast
from collections.abc import Iterator
from typing import Any

from course_check.clues.code import Code, called, is_size, names_in
from course_check.clues.edit import NUMPY, Edit, put

HUGE = 1e12  # stands for infinity, as the start of a best score so far
# Something that may be missing from an expression `_`.
MISSING = {
    "the order of the entries": ["_[::-1]"],
    "a power or a root": ["_ ** 2", "_ ** 0.5"],
    "what is missing from the formula": ["1 - _", "1 / _", f"{NUMPY}.sum(_)", f"{NUMPY}.exp(_)"],
}


def numbers(code: Code, node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Constant) and isinstance(value := node.value, int | float):
        about = f"the number {value!r}"
        if isinstance(value, bool):
            yield Edit(node, about, [(node, "value", not value)])
            return
        for other in dict.fromkeys([value + 1, value - 1, -value, 0, 0.5, HUGE, -HUGE]):
            if other != value:
                yield Edit(node, about, [(node, "value", other)])
        if code.parent[node] is getattr(code.parent[code.parent[node]], "slice", None):
            yield put(code, node, "its indices", ast.Slice())
        if isinstance(code.parent[node], ast.Subscript):
            for counter in (loop.target for loop in code.loops[node] if isinstance(loop, ast.For)):
                yield put(code, node, "its indices", ast.unparse(counter))


def names(code: Code, node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        known = [name for name, writes in code.writes.items() if writes and writes[0].lineno <= node.lineno]
        if node.id in (variables := dict.fromkeys([*code.parameters, *known])):
            for other in variables:
                if other not in (node.id, "_") and not _may_hold_itself(code, other, node):
                    yield Edit(node, f"whether `{node.id}` is the variable you mean", [(node, "id", other)])


def _may_hold_itself(code: Code, name: str, place: ast.AST) -> bool:
    """NumPy fills the memory, and cannot be stopped, when it makes an array of a list that holds itself."""
    is_read_only = isinstance(code.statement(place), ast.Return) or isinstance(
        code.parent[place], ast.Subscript
    )
    starts = [node.value for target, node in code.assignments() if target == name]
    is_list = any(isinstance(each, ast.List | ast.ListComp) for start in starts for each in ast.walk(start))
    is_filled = any(isinstance(each, ast.Expr) for each in code.growth(name))
    return (is_list or is_filled or any(called(start) == "list" for start in starts)) and not is_read_only


def twins(code: Code, node: Any) -> Iterator[Edit]:
    """A term mistaken for a similar one, as `y - y_mean` for `x - x_mean`."""
    for other in code.nodes if isinstance(node, ast.BinOp) else ():
        if other is not node and isinstance(other, ast.BinOp) and other.op is node.op:
            yield put(code, node, f"whether `{code.text(node)}` is the term you mean", ast.unparse(other))


def borrowed_parts(code: Code, node: ast.AST) -> Iterator[Edit]:
    """An index or a factor that the code has elsewhere, but lacks here."""
    parent = code.parent[node]
    if not _is_quantity(code, node) or isinstance(parent, ast.Subscript):
        return
    parts = [each for each in code.nodes if isinstance(each, ast.Subscript) and not is_size(each)]
    if isinstance(node, ast.Name):
        for index in dict.fromkeys(ast.unparse(each).removeprefix(ast.unparse(each.value)) for each in parts):
            yield put(code, node, f"whether you mean all of `{node.id}`", f"_{index}")
    if isinstance(parent, ast.stmt):
        targets = [loop.target for loop in code.loops[node] if isinstance(loop, ast.For)]
        counters = [name for target in targets for name in sorted(names_in(target))]
        for factor in dict.fromkeys([*code.parameters, *counters, *map(ast.unparse, parts)]):
            for verb in ("multiply", "divide"):  # `*` would repeat a list, perhaps a billion times
                yield put(code, node, "a factor that is missing", f"{NUMPY}.{verb}(_, {factor})")


def surplus(code: Code, node: ast.AST) -> Iterator[Edit]:
    parts: list[ast.expr] = []
    match node:
        case ast.BinOp(left, _, right):
            parts = [left, right]
        case ast.BoolOp(_, values):
            parts = values
        case ast.Compare(part) | ast.Call(ast.Attribute(part, "astype")):
            parts = [part]
        case ast.UnaryOp(_, part) | ast.Attribute(part, "T") | ast.Subscript(part) | ast.Call(_, [part, *_]):
            parts = [part]
        case ast.Call(ast.Attribute(part)):
            parts = [part]
    for part in parts:
        if not _may_hold_itself(code, getattr(part, "id", ""), node):
            yield put(code, node, "a step that does not belong there", part)


def missing(code: Code, node: ast.AST) -> Iterator[Edit]:
    if _is_quantity(code, node):
        for about, forms in MISSING.items():
            yield from (put(code, node, about, form) for form in forms)
        if called(code.parent.get(code.parent[node])) in {"split", "count"}:
            yield put(code, node, "capital letters", "_.lower()")
        for helper in code.helpers:
            yield put(code, node, "a step that you take elsewhere, but not here", f"{helper}(_)")
        if isinstance(getattr(code.parent[node], "op", None), ast.Mult):
            about = "a factor that should only switch the rest on or off"
            yield put(code, node, about, "_ > 0")


def reshaped(code: Code, node: ast.AST) -> Iterator[Edit]:
    for form in ("_.T", "_[:, None]", "_[1:]", "_[:, 1:]") if _is_quantity(code, node) else ():
        yield put(code, node, "the shapes of its arrays", form)


def _is_quantity(code: Code, node: ast.AST) -> bool:
    parent = code.parent[node]
    is_index = node is getattr(parent, "slice", None) or isinstance(parent, ast.Slice)
    kinds = ast.Name | ast.BinOp | ast.Call | ast.Subscript
    return (
        isinstance(node, kinds)
        and not is_index
        and not is_size(node)
        and called(parent) not in {"len", "range"}
    )
