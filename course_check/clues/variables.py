"""Reading an answer's code for slips in how its variables and loops fit together."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from course_check.clues.code import Code, Loop, called, is_fresh_start, names_in, root
from course_check.model import Clue
from course_check.source import dotted

# They return a new value, and leave their argument as it was.
PURE = re.compile(
    r"abs|sorted|reversed|round|astype|reshape|transpose|flatten|ravel|clip|copy|lower|split|strip|sqrt|exp|log"
    r"|where|maximum|minimum|concatenate|[vh]stack|column_stack|delete|pad|nan_to_num|add_bias|unique|roll|flip"
)
IN_PLACE = {"append", "sort", "reverse", "shuffle", "fill_diagonal"}


def notebook_variable(code: Code) -> Iterator[Clue]:
    unused = [name for name in code.parameters if not code.reads[name]]
    shared = {name for node in code.nodes if isinstance(node, ast.Global) for name in node.names}
    for name, is_collection in code.notebook_data.items():
        if name in shared or code.growth(name):
            effect = "so each call starts with what the last one left in it"
        elif unused:
            effect = f"while the parameter `{unused[0]}` is never used"
        elif is_collection:
            effect = "so it stays the same whatever the arguments are"
        else:
            continue
        for read in code.reads[name][:1]:
            yield code.clue("notebook variable", read, f"`{name}` is a variable of the notebook, {effect}.")


def unused_parameter(code: Code) -> Iterator[Clue]:
    has_stand_in = any(code.reads[name] for name in code.notebook_data)
    for name in code.parameters:
        if not code.reads[name] and not code.growth(name) and not has_stand_in:
            yield Clue("unused parameter", f"`{code.tree.name}` never uses its parameter `{name}`.")
    for name, node in code.assignments():
        is_first = all(read.lineno > (node.end_lineno or 0) for read in code.reads[name])
        if name in code.parameters and node in code.tree.body and is_first:
            text = f"The parameter `{name}` is replaced before it is used, so the caller's value is lost."
            yield code.clue("unused parameter", node, text)


def return_in_loop(code: Code) -> Iterator[Clue]:
    def always_leaves(block: list[ast.stmt]) -> ast.stmt | None:
        match block[-1:]:
            case [ast.Return() | ast.Break() as last]:
                return last
            case [ast.If(_, body, orelse)] if always_leaves(body):
                return always_leaves(orelse)
        return None

    skipping = [code.loops[node][-1] for node in code.nodes if isinstance(node, ast.Continue)]
    for loop in code.nodes:
        if isinstance(loop, Loop) and loop not in skipping and (leaving := always_leaves(loop.body)):
            word = type(leaving).__name__.lower()
            text = f"This `{word}` is inside the loop, so the loop never gets past its first round."
            yield code.clue("return in loop", leaving, text)


def accumulators(code: Code) -> Iterator[Clue]:
    for name, start in code.assignments():
        if not is_fresh_start(start.value) or not code.uses(name):
            continue
        growth = code.growth(name)
        others = [each for each in map(code.statement, code.writes[name]) if each not in [start, *growth]]
        if growth and not others:
            yield from _started_in_wrong_place(code, name, start)


def _started_in_wrong_place(code: Code, name: str, start: ast.Assign) -> Iterator[Clue]:
    around, growth = code.loops[start], code.growth(name)
    used_in = [code.loops[use] for use in code.uses(name)]
    if all(len(code.loops[each]) > len(around) + 1 for each in growth):
        outer, *_, inner = code.loops[growth[0]][len(around) :]
        is_returned = any(isinstance(code.statement(use), ast.Return) for use in code.uses(name))
        is_per_round = all(outer in loops and inner not in loops for loops in used_in)
        if is_per_round and not is_returned and not any(map(_fades, growth)):
            text = f"`{name}` starts afresh only here, so each round of the loop adds to the last round's."
            yield code.clue("never reset", start, text)
    if around and start in around[-1].body:
        grows_once = growth == [
            each for each in around[-1].body if each in map(code.statement, code.writes[name][1:])
        ]
        if all(around[-1] not in loops for loops in used_in) or (grows_once and len(growth) == 1):
            text = f"`{name}` starts afresh in every round of the loop, so nothing is carried to the next."
            yield code.clue("reset in loop", start, text)


def _fades(statement: ast.stmt) -> bool:
    """As in `v = beta * v + g`, which is meant to be carried on."""
    match statement:
        case ast.Assign([target], ast.BinOp(ast.BinOp(_, ast.Mult()) as scaled, ast.Add() | ast.Sub())):
            return root(target) in names_in(scaled)
    return False


def overwritten(code: Code) -> Iterator[Clue]:
    """A loop that runs to its end, and each time stores in the same place what only later lines read."""
    leavers = [node for node in code.nodes if isinstance(node, ast.Break | ast.Return)]
    for node in code.nodes:
        match node, code.parent.get(node):
            case ast.Assign(
                [ast.Name() | ast.Subscript(ast.Name(), ast.Constant()) as target]
            ), ast.For() as loop:
                name, place = root(target) or "", code.text(target)
                inside = [read for read in code.reads[name] if loop in code.loops[read]]
                entries = [each for each in map(code.parent.get, inside) if isinstance(each, ast.Subscript)]
                is_carried = len(entries) < len(inside) or any(
                    each is not target and (name == place or code.text(each) == place) for each in entries
                )
                is_used = any(use.lineno > (loop.end_lineno or 0) for use in code.uses(name))
                if is_used and not is_carried and not any(loop in code.loops[each] for each in leavers):
                    # Unless it is a total, any line of the loop may be the one that should have read it.
                    is_total = any(is_fresh_start(a.value) for each, a in code.assignments() if each == name)
                    text = f"No round uses the `{place}` of the round before, so only the last round counts."
                    clue = code.clue("overwritten", node, text)
                    yield clue if is_total or name != place else clue._replace(line="")


def stays_at_zero(code: Code) -> Iterator[Clue]:
    """A counter or a position that is set up for a loop, and then forgotten."""
    for name, node in code.assignments():
        is_zero = isinstance(node.value, ast.Constant) and node.value.value == 0
        if is_zero and len(code.writes[name]) == 1 and code.uses(name) and any(code.loops.values()):
            yield code.clue("never updated", node, f"`{name}` starts here, and no line ever changes it.")


def best_so_far(code: Code) -> Iterator[Clue]:
    """An `if` that keeps a loop's winner for afterwards, but never moves the score to beat."""
    starts = dict(code.assignments())
    for test in code.nodes[1:]:
        match test, branch := code.statement(test):
            case ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [right]), ast.If(
                _, body, []
            ):
                loops = code.loops[branch]
                if not loops or not all(_is_kept_for_later(code, each, loops[-1]) for each in body):
                    continue
                names = [side.id for side in (left, right) if isinstance(side, ast.Name)]
                for name in names:
                    is_fixed = name in starts and all(
                        loops[-1] not in code.loops[w] for w in code.writes[name]
                    )
                    if is_fixed and name not in code.parameters and len(code.reads[name]) == 1:
                        text = f"`{name}` never changes, so every round is compared with its starting value."
                        yield code.clue("never updated", branch, text)


def _is_kept_for_later(code: Code, statement: ast.stmt, loop: Loop) -> bool:
    match statement:
        case ast.Assign([ast.Name(name)], value) if not isinstance(value, ast.Constant):
            return all(loop not in code.loops[read] for read in code.reads[name])
    return False


def loop_variables(code: Code) -> Iterator[Clue]:
    for loop in code.nodes:
        for name in sorted(names_in(loop.target) - {"_"}) if isinstance(loop, ast.For) else ():
            yield from _hiding(code, loop, name)
            for statement in map(code.statement, code.writes[name]):
                later = [code.statement(use) for use in code.uses(name) if use.lineno > statement.lineno]
                is_lost = all(isinstance(each, ast.If) for each in later)
                if loop in code.loops[statement] and isinstance(statement, ast.Assign) and is_lost:
                    text = f"Assigning to the loop variable `{name}` does not change what the loop runs over."
                    yield code.clue("thrown away", statement, text)


def shrinking_list(code: Code) -> Iterator[Clue]:
    for node in code.nodes:
        match node:
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "remove" | "pop"))):
                block = getattr(code.parent[node], "body", [])
                goes_on = not any(isinstance(each, ast.Break | ast.Return) for each in block)
                runs_over = [dotted(loop.iter) for loop in code.loops[node] if isinstance(loop, ast.For)]
                if goes_on and [name] in runs_over:
                    text = f"Taking an item out of `{name}` makes the loop over it skip the next one."
                    yield code.clue("shrinking list", node, text)


def _hiding(code: Code, loop: Any, name: str) -> Iterator[Clue]:
    around, reads = set(code.loops[loop]), code.reads[name]
    outside = [read for read in reads if loop not in code.loops[read]]
    is_needed_later = any(read.lineno > loop.lineno or around & set(code.loops[read]) for read in outside)
    if name in code.parameters and (is_needed_later or (reads and not outside)):
        text = f"The loop variable `{name}` has the name of a parameter, and replaces it."
        yield code.clue("hidden parameter", loop, text)
    if reads and any(isinstance(each, ast.For) and name in names_in(each.target) for each in around):
        yield code.clue(
            "hidden parameter", loop, f"This loop and the one around it both use the name `{name}`."
        )


def thrown_away(code: Code) -> Iterator[Clue]:
    for node in code.nodes:
        match node:
            case ast.Expr(ast.Compare(_, [ast.Eq()])):
                yield code.clue("thrown away", node, "`==` only compares. This line changes nothing.")
            case ast.Expr(value) if isinstance(value, ast.BinOp) or _is_pure(value):
                yield code.clue("thrown away", node, "This line works out a new value, but nothing keeps it.")
            case ast.Assign(_, value) | ast.Return(ast.expr() as value):
                if called(value) in IN_PLACE and not _is_pure(value):
                    text = f"`{called(value)}` works in place and returns None, which this line then keeps."
                    yield code.clue("none kept", node, text)


def _is_pure(value: ast.expr) -> bool:
    match value:
        case ast.Call(_, _, keywords) if any(each.arg in {"out", "copy"} for each in keywords):
            return False
        case ast.Call(ast.Attribute(ast.Name("np" | "numpy"), "append" | "insert" | "sort")):
            return True
    return bool(PURE.fullmatch(called(value)))


def shared_rows(code: Code) -> Iterator[Clue]:
    for node in code.nodes:
        match node:
            case ast.Assign([ast.Name(name)], ast.BinOp(ast.List([row]), ast.Mult())):
                is_list = isinstance(getattr(row, "left", row), ast.List | ast.ListComp)
                if (is_list or called(row) in {"zeros", "ones"}) and _changes_within(code, name, depth=2):
                    text = "`[row] * n` holds the same row n times, so changing one changes them all."
                    yield code.clue("shared rows", node, text)
            case ast.Assign([ast.Name(one), ast.Name(other)], value) if not isinstance(value, ast.Constant):
                if _changes_within(code, one, depth=1) and _changes_within(code, other, depth=1):
                    text = (
                        f"`{one}` and `{other}` are two names for one object, so changing one changes both."
                    )
                    yield code.clue("shared rows", node, text)


def _changes_within(code: Code, name: str, depth: int) -> bool:
    for read in code.reads[name]:
        node: ast.AST = read
        for _ in range(depth):
            node = code.parent.get(node, node)
        if isinstance(getattr(node, "ctx", None), ast.Store) or getattr(node, "attr", "") == "append":
            return True
    return False


SURE = [
    notebook_variable,
    return_in_loop,
    loop_variables,
    shrinking_list,
    accumulators,
    overwritten,
    best_so_far,
    stays_at_zero,
    thrown_away,
    shared_rows,
    unused_parameter,
]
