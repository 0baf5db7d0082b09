"""Small changes to whole lines: what they do, and where they stand."""

import ast
from collections.abc import Iterator

from course_check.clues.code import Code, Loop
from course_check.clues.edit import Edit, put

Block = list[ast.stmt]


def statement_edits(code: Code, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Assign([ast.Name() | ast.Subscript() as target], value) if code.loops[node]:
            added = ast.AugAssign(target, ast.Add(), value)
            yield put(code, node, "whether it should replace the old value", added)
        case ast.Expr(ast.Call(_, [ast.Name() | ast.Subscript() as first, *_]) as call):
            [target] = ast.parse(f"{ast.unparse(first)} = 0").body[0].targets  # type: ignore[attr-defined]
            yield put(code, node, "what becomes of its result", ast.Assign([target], call))
        case ast.Break():
            yield put(code, node, "whether the loop should end there", ast.Continue())
        case ast.Assign([ast.Name(name)], value) if code.growth(name):
            yield put(code, value, f"what `{name}` starts from", "0.0 * _")
    for field in ("body", "orelse") if isinstance(node, ast.stmt) else ():
        yield from _moves(node, field)


def _moves(owner: ast.AST, field: str) -> Iterator[Edit]:
    block: Block = getattr(owner, field, [])
    about = "where it stands: inside or outside the block, before or after its neighbours"
    for at, each in enumerate(block):
        before, after = block[:at], block[at + 1 :]
        if isinstance(each, Loop | ast.If):
            for line, inside, outside in _crossings(before, each, after):
                yield Edit(line, about, [(each, "body", inside), (owner, field, outside)])
        if (before or after) and not isinstance(each, ast.Return | Loop):
            yield Edit(each, "whether it should be there at all", [(owner, field, before + after)])
        if after and any(isinstance(line, ast.Assign | ast.AugAssign | ast.If) for line in (each, after[0])):
            swapped = [*before, after[0], each, *after[1:]]
            yield Edit(after[0], "the order of this line and the one before", [(owner, field, swapped)])


def _crossings(before: Block, block: Loop | ast.If, after: Block) -> Iterator[tuple[ast.stmt, Block, Block]]:
    """A line that leaves or enters a block, and what then stands inside the block and around it."""
    body = block.body
    if len(body) > 1:
        yield body[-1], body[:-1], [*before, block, body[-1], *after]
        yield body[0], body[1:], [*before, body[0], block, *after]
    for line in before if isinstance(block, Loop) else ():
        if isinstance(line, ast.Assign):
            yield line, [line, *body], [*before, block, *after]
            yield line, [*body, line], [*before, block, *after]
    if after and not isinstance(after[0], ast.Return):
        yield after[0], [*body, after[0]], [*before, block, *after[1:]]
