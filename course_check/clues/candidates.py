"""Small changes to a function, the likeliest first. Their words say where to look, never what to write."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from course_check.clues.code import Code, is_print
from course_check.clues.edit import Edit, together
from course_check.clues.statement_edits import statement_edits
from course_check.clues.syntax_edits import call_edits, index_edits, operator_edits
from course_check.clues.value_edits import borrowed_parts, missing, names, numbers, reshaped, surplus, twins


def candidate_edits(code: Code) -> Iterator[tuple[Edit, bool]]:
    """Each with whether it is bold: whether it drops, adds or moves a part, and does not just adjust one."""
    nodes = [node for node in code.nodes[1:] if not is_print(code.statement(node))]
    variables = {*code.parameters, *(name for name, writes in code.writes.items() if writes)}
    values = [
        node
        for node in nodes
        if isinstance(node, ast.expr)
        and not isinstance(getattr(node, "ctx", None), ast.Store)
        and not isinstance(code.parent[node], ast.Expr | ast.arguments)
        and not (isinstance(code.parent[node], ast.Attribute) and getattr(node, "id", "") not in variables)
        and node is not getattr(code.parent[node], "func", None)
    ]
    for node in [code.tree, *nodes]:
        yield from ((edit, True) for edit in statement_edits(code, node))

    # The last line first: an edit before the faulty line can often make up for it, as with a sign.
    # But the line that works a variable out is a better place to look than one that only names it.
    def order(node: ast.AST) -> tuple[bool, int]:
        return bool(code.writes.get(getattr(node, "id", ""))), -code.statement(node).lineno

    for finder in (operator_edits, call_edits, index_edits):
        yield from ((edit, False) for node in sorted(nodes, key=order) for edit in finder(code, node))
    for group in _repeated(values):
        for finder in (operator_edits, call_edits, index_edits):
            yield from ((together(edits), False) for edits in zip(*(finder(code, node) for node in group)))
    for finder in (numbers, surplus, twins, names, missing, reshaped, borrowed_parts):
        for node in sorted(nodes if finder is names else values, key=order):
            yield from ((edit, finder not in (numbers, reshaped)) for edit in finder(code, node))


def _repeated(values: Sequence[ast.expr]) -> list[tuple[ast.expr, ...]]:
    """Expressions that were copied, as they are or with other names, and so may share a fault."""
    groups = defaultdict(list)
    for node in values:
        if isinstance(node, ast.BinOp | ast.Call | ast.Subscript):
            text = ast.unparse(node)
            for form in (text, "like " + re.sub(r"(?<![.\w])[a-zA-Z_]\w*+(?![.(])", "_", text)):
                groups[form].append(node)
    return list(dict.fromkeys(tuple(group) for group in groups.values() if len(group) > 1))
