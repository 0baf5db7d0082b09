"""Small changes to how an expression is written: its operators, calls and indices."""

import ast
import re
from collections.abc import Iterator

from course_check.clues.code import Code, called
from course_check.clues.edit import NUMPY, Edit, put

OPERATORS: dict[type, list[type]] = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.NotEq: [ast.Eq],
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.MatMult, ast.Add, ast.Pow],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.MatMult: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
}
CONFUSED = (
    "min max, argmin argmax, min argmin, max argmax, minimum maximum, max maximum, sort argsort, sum mean, "
    "mean median, nanmean nanmedian, median nanmedian, std var, any all, floor ceil, tile repeat, "
    "zeros ones, vstack hstack column_stack, log log10 log2, dot outer, normal uniform, int round"
)
ALONG_AN_AXIS = r"sum|mean|(arg)?(min|max)|std|(nan)?median|norm|concatenate"


def operator_edits(code: Code, node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Compare):
        for at, old in enumerate(node.ops):
            for new in OPERATORS.get(type(old), []):
                is_boundary = {type(old), new} in ({ast.Lt, ast.LtE}, {ast.Gt, ast.GtE})
                about = "what happens when both sides are equal" if is_boundary else "the comparison"
                ops = [*node.ops[:at], new(), *node.ops[at + 1 :]]
                yield Edit(node, about, [(node, "ops", ops)])
    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp):
        for new in OPERATORS.get(type(node.op), []):
            if new is not ast.Pow or isinstance(getattr(node, "right", None), ast.Constant):
                yield Edit(node, "its operators and signs", [(node, "op", new())])
    if not isinstance(node, ast.BinOp):
        return
    left, op, right = node.left, node.op, node.right
    if isinstance(op, ast.Sub | ast.Div | ast.MatMult):
        yield put(code, node, "the order of its terms", ast.BinOp(right, op, left))
    about = "the order in which Python works it out"
    if isinstance(left, ast.BinOp) and not isinstance(left.op, ast.Pow):  # a huge power cannot be stopped
        yield put(code, node, about, ast.BinOp(left.left, left.op, ast.BinOp(left.right, op, right)))
    match left:  # a - b * c + d
        case ast.BinOp(first, sign, ast.BinOp(factor, ast.Mult() | ast.Div() as times, term)):
            bracketed = ast.BinOp(factor, times, ast.BinOp(term, op, right))
            yield put(code, node, about, ast.BinOp(first, sign, bracketed))
    if isinstance(right, ast.BinOp):
        yield put(code, node, about, ast.BinOp(ast.BinOp(left, op, right.left), right.op, right.right))
    if isinstance(left, ast.Call) and len(left.args) == 1 and called(left) != "len":
        yield put(code, node, about, ast.Call(left.func, [ast.BinOp(left.args[0], op, right)], left.keywords))


def call_edits(code: Code, node: ast.AST) -> Iterator[Edit]:
    if not isinstance(node, ast.Call):
        return
    name = called(node)
    for group in map(str.split, CONFUSED.split(",")):
        for other in group if name in group else ():
            field = "id" if isinstance(node.func, ast.Name) else "attr"
            if other != name:
                yield Edit(node, f"whether `{name}` is the function you need", [(node.func, field, other)])
    if isinstance(node.func, ast.Name) and name in {"exp", "log", "sqrt", "sin", "cos", "tanh"}:
        yield put(code, node.func, f"`{name}`, which needs `np.` in front", f"{NUMPY}.{name}")
    if name == "len" and not isinstance(code.parent[node], ast.Compare):
        about = "`len`, which counts entries and is not a vector's length in space"
        yield Edit(node, about, [(node, "func", ast.parse(f"{NUMPY}.linalg.norm", mode="eval").body)])
    if re.fullmatch(ALONG_AN_AXIS, name):
        others = [each for each in node.keywords if each.arg not in {"axis", "keepdims"}]
        for options in ("", "axis=0", "axis=1", "axis=-1", "axis=1, keepdims=True", "axis=(1, 2)"):
            keywords = ast.parse(f"f({options})", mode="eval").body.keywords  # type: ignore[attr-defined]
            yield Edit(node, f"the axis along which `{name}` works", [(node, "keywords", others + keywords)])
    for keyword in node.keywords:
        others = [each for each in node.keywords if each is not keyword]
        yield Edit(node, f"`{keyword.arg}=`", [(node, "keywords", others)])
    if name == "range" and node.args:
        about = "where the range starts and stops"
        for bound in node.args[:2]:
            yield from (put(code, bound, about, form) for form in ("_ + 1", "_ - 1"))
        if len(node.args) == 1:
            yield Edit(node, about, [(node, "args", [ast.copy_location(ast.Constant(1), node), *node.args])])
    elif name == "append" and len(node.args) == 1:
        at_front = [
            (node.func, "attr", "insert"),
            (node, "args", [ast.copy_location(ast.Constant(0), node), *node.args]),
        ]
        yield Edit(node, "the order in which the list is filled", at_front)
        yield put(code, node.args[0], "what is stored: later changes to an array reach it too", "_.copy()")
    else:
        yield from _swaps(node, "args", f"the order of the arguments of `{name}`")
    about = f"what belongs inside the brackets of `{name}`"
    match node.args:
        case [ast.Subscript(whole, index)]:
            of_whole = ast.Call(node.func, [whole], node.keywords)
            yield put(code, node, about, ast.Subscript(of_whole, index, ast.Load()))
        case [ast.BinOp(left, op, right)]:
            yield put(code, node, about, ast.BinOp(ast.Call(node.func, [left], node.keywords), op, right))


def _swaps(node: ast.AST, field: str, about: str) -> Iterator[Edit]:
    items = getattr(node, field)
    for at in range(len(items) - 1):
        yield Edit(node, about, [(node, field, [*items[:at], items[at + 1], items[at], *items[at + 2 :]])])


def index_edits(code: Code, node: ast.AST) -> Iterator[Edit]:
    about = "its indices"
    if isinstance(node, ast.Tuple | ast.List) and len(node.elts) < 5:
        yield from _swaps(node, "elts", "the order of the items between its commas")
    if isinstance(node, ast.Subscript):
        if not isinstance(node.slice, ast.Tuple):
            column = ast.Tuple([ast.Slice(), node.slice], ast.Load())
            yield put(code, node.slice, "rows against columns", column)
        for index in getattr(node.slice, "elts", [node.slice]):
            if isinstance(index, ast.Name | ast.BinOp):
                yield from (put(code, index, about, form) for form in ("_ + 1", "_ - 1"))
    if isinstance(node, ast.Slice):
        about = "where the slice starts and stops"
        for bound in filter(None, [node.lower, node.upper]):
            yield from (put(code, bound, about, form) for form in ("_ + 1", "_ - 1", "None"))
        one = ast.copy_location(ast.Constant(1), node)
        yield put(code, node, about, ast.Slice(one, node.upper if node.lower else None, node.step))
