"""Reading an answer's code for mathematics that Python takes differently, and for copied numbers."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence

from course_check.clues.code import Code, called, is_size
from course_check.clues.errors import CARET
from course_check.model import Clue

Sizes = Mapping[str, float]  # of one case: {"the number of rows of X": 4, "k": 3}


def operators(code: Code) -> Iterator[Clue]:
    counts = {name for name, node in code.assignments() if is_size(node.value)}
    for node in code.nodes:
        match node:
            case ast.BinOp(_, ast.BitXor(), ast.Constant()):
                yield code.clue("caret", node, CARET)
            case ast.BinOp(top, ast.Div()) if re.search(r"\*\* *-?1(\.0?)?$", code.text(top)):
                text = "`**` comes before `/`, so this raises to the power 1 and then divides."
                yield code.clue("precedence", node, text)
            case ast.BinOp(ast.BinOp(top, ast.Div(), below) as quotient, ast.Mult(), factor):
                if quotient.col_offset == node.col_offset and _meant_below(code, top, below, factor, counts):
                    text = (
                        f"`/` and `*` go from left to right, so this divides by `{code.text(below)}` "
                        f"and then multiplies by `{code.text(factor)}`."
                    )
                    yield code.clue("precedence", node, text)
            case ast.Assign([_]) if code.loops[node]:
                if typed := re.match(r"[^=]+(=[+-]) ", code.text(node)):
                    text = f"`{typed[1]}` is not `{typed[1][::-1]}`: it replaces the old value."
                    yield code.clue("operator", node, text)
            case ast.UnaryOp(ast.USub(), ast.BinOp(ast.Constant(1), ast.Pow())):
                yield code.clue("precedence", node, "`**` comes before `-`, so this is −1 for every power.")
            case ast.Compare(_, _, [ast.BinOp(ast.Constant() | ast.Name(), ast.BitOr() | ast.BitAnd()), *_]):
                if f"({code.text(node.comparators[0])})" not in code.text(node):
                    yield code.clue("precedence", node, "`|` and `&` come before a comparison such as `<`.")
            case ast.Compare(_, [ast.Eq() | ast.NotEq()], [ast.Attribute(_, "nan")]):
                yield code.clue("operator", node, "nan is equal to nothing, not even to nan.")


def _meant_below(code: Code, top: ast.expr, below: ast.expr, factor: ast.expr, counts: set[str]) -> bool:
    """Whether `top / below * factor` looks like top over the product. `1 / 2 * total` does not."""
    if code.text(below) == code.text(factor):
        return True
    if not isinstance(below, ast.Constant):
        return False
    if is_size(factor) or getattr(factor, "id", None) in counts:
        return True
    plain = factor.left if isinstance(factor, ast.BinOp) else factor
    return not isinstance(top, ast.Constant) and getattr(plain, "id", None) in code.parameters


def count_for_length(code: Code, failing: Mapping[int, Sizes]) -> Iterator[Clue]:
    for node in code.nodes:
        match node:
            case ast.Compare(count, _, [ast.Name(limit)]) if called(count) == "len":
                with_fraction = [at for at, sizes in failing.items() if sizes.get(limit, 0) % 1]
                text = "`len` counts a vector's entries. It is not the vector's length in space."
                yield code.clue("len for length", node, text).seen_in(with_fraction)


def copied_number(code: Code, passing: Sequence[Sizes], failing: Sequence[Sizes]) -> Iterator[Clue]:
    """A number in the code that is a size or an argument in just those cases that pass."""
    for node in code.nodes if passing else ():
        if not isinstance(node, ast.Constant) or type(node.value) not in (int, float) or node.value in (0, 1):
            continue
        holder = code.parent[node]
        is_count = isinstance(holder, ast.Slice) or called(holder) in {"range", "zeros", "ones", "eye"}
        if isinstance(holder, ast.arguments | ast.keyword) or (node.value in (2, 0.5) and not is_count):
            continue
        for name in passing[0]:
            if all(sizes.get(name) == node.value for sizes in passing) and all(
                sizes.get(name) != node.value for sizes in failing
            ):
                text = f"Your code has a fixed {node.value!r}, and is right only when {name} is just that."
                yield code.clue("copied number", node, text)
                break
