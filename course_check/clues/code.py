"""A function's syntax tree, indexed for the questions that the rules ask."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from copy import copy

from course_check.model import Clue
from course_check.source import Listing, dotted, quoted

Loop = ast.For | ast.While
NOT_HELPERS = r"np\.|(len|range|enumerate|reversed|sorted|list|print|int|float|abs|sum|min|max)$"
GROWERS = {"append", "extend", "add", "update", "insert"}


class Code:
    def __init__(self, listing: Listing) -> None:
        self.lines = [""] * (listing["first"] - 1) + listing["text"].splitlines()
        [tree] = ast.parse("\n".join(self.lines)).body
        assert isinstance(tree, ast.FunctionDef)
        self.tree = tree
        self.notebook_data = listing["notebook_data"]
        self.parameters = [each.arg for each in tree.args.args]
        self.nodes: list[ast.AST] = []  # parents before their children, in the order of the text
        self.parent: dict[ast.AST, ast.AST] = {}
        self.loops: dict[ast.AST, tuple[Loop, ...]] = {}  # that repeat each node, the outermost first
        self.reads: dict[str, list[ast.Name]] = defaultdict(list)
        self.writes: dict[str, list[ast.Name]] = defaultdict(list)
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef | Loop):
                node.body = [each for statement in node.body for each in _one_by_one(statement)]
        self._index(tree, ())
        calls = [node for node in self.nodes if isinstance(node, ast.Call) and len(node.args) == 1]
        own = {tree.name, *self.writes, *self.parameters}
        paths = {".".join(path) for call in calls if (path := dotted(call.func)) and path[0] not in own}
        self.helpers = sorted(path for path in paths if not re.match(NOT_HELPERS, path))

    def _index(self, node: ast.AST, loops: tuple[Loop, ...]) -> None:
        self.nodes.append(node)
        self.loops[node] = loops
        if isinstance(node, ast.Name):
            (self.reads if isinstance(node.ctx, ast.Load) else self.writes)[node.id].append(node)
            return
        for child in ast.iter_child_nodes(node):
            if not child._fields and not isinstance(child, ast.stmt):  # an operator, which all trees share
                continue
            self.parent[child] = node
            repeated = isinstance(node, Loop) and child is not getattr(node, "iter", None)
            self._index(child, (*loops, node) if repeated else loops)  # type: ignore[arg-type]

    def clue(self, rule: str, node: ast.AST, text: str) -> Clue:
        number: int = node.lineno  # type: ignore[attr-defined]
        return Clue(rule, text, quoted(number, self.tree.name, self.lines[number - 1]))

    def text(self, node: ast.expr | ast.stmt) -> str:
        """As it was typed, if it is on one line."""
        end = node.end_col_offset if node.end_lineno == node.lineno else None
        return self.lines[node.lineno - 1].encode()[node.col_offset : end].decode()

    def statement(self, node: ast.AST) -> ast.stmt:
        while not isinstance(node, ast.stmt):
            node = self.parent[node]
        return node

    def assignments(self) -> Iterator[tuple[str, ast.Assign]]:
        for node in self.nodes:
            match node:
                case ast.Assign([ast.Name(name)]):
                    yield name, node

    def growth(self, name: str) -> list[ast.stmt]:
        """The statements that add to a variable: `a += b`, `a = a + b`, `a[i] += b`, `a.append(b)`."""
        found: list[ast.stmt] = []
        for use in [*self.reads[name], *self.writes[name]]:
            match statement := self.statement(use):
                case ast.AugAssign(target) if root(target) == name:
                    found.append(statement)
                case ast.Assign([target], value) if root(target) == name and name in names_in(value):
                    found.append(statement)
                case ast.Expr(ast.Call(ast.Attribute(owner, method))) if (
                    root(owner) == name and method in GROWERS
                ):
                    found.append(statement)
        return found

    def uses(self, name: str) -> list[ast.Name]:
        """Where a variable is read for another purpose than adding to it or printing it."""
        growth = self.growth(name)
        return [
            read
            for read in self.reads[name]
            if (statement := self.statement(read)) not in growth and not is_print(statement)
        ]


def _one_by_one(statement: ast.stmt) -> list[ast.stmt]:
    """`a, b = 0, []` and `a = b = 0` as two statements."""
    match statement:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values) and all(
            map(is_fresh_start, values)
        ):
            pairs = list(zip(targets, values))
        case ast.Assign(targets, ast.Constant() as value):
            pairs = [(target, copy(value)) for target in targets]
        case _:
            return [statement]
    return [ast.copy_location(ast.Assign([target], value), statement) for target, value in pairs]


def root(node: ast.AST) -> str | None:
    """`a` in `a[i][j]`."""
    while isinstance(node, ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def called(node: ast.AST | None) -> str:
    """`sum` for `sum(a)`, `np.sum(a)` and `a.sum()`."""
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name
    return ""


def is_print(statement: ast.AST) -> bool:
    return isinstance(statement, ast.Expr) and called(statement.value) == "print"


def is_size(node: ast.AST) -> bool:
    match node:
        case ast.Subscript(ast.Attribute(_, "shape")) | ast.Attribute(_, "shape" | "size"):
            return True
    return called(node) == "len"


def is_fresh_start(value: ast.AST) -> bool:
    """0, [], {}, np.zeros(...), np.inf and the like."""
    match value:
        case ast.Constant() | ast.List([]) | ast.Dict([]) | ast.Attribute(_, "inf"):
            return True
        case ast.UnaryOp(_, operand) | ast.BinOp(ast.List([operand]), ast.Mult()) | ast.ListComp(operand):
            return is_fresh_start(operand)
        case ast.Call(ast.Name("float"), [ast.Constant()]) | ast.Call(ast.Name("list" | "dict" | "set"), []):
            return True
    return called(value) in {"zeros", "zeros_like", "Counter", "defaultdict"}
