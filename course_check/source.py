"""An answer's own code: where it stands in its cell, and its syntax tree."""

import ast
import linecache
import numbers
import textwrap
from collections.abc import Iterable
from functools import lru_cache
from types import CodeType, FunctionType
from typing import TypedDict

import numpy as np

Definition = ast.FunctionDef | ast.Lambda
MOST_LISTED = 6000  # characters


class Listing(TypedDict):
    """A function as text, for reading outside the process that ran it."""

    first: int  # its first line's number in its cell
    text: str
    notebook_data: dict[str, bool]  # the notebook's variables that it names, and whether each is a collection


def definition(code: CodeType) -> Definition | None:
    """The `def` or `lambda` that `code` was compiled from, or None if its text is gone."""
    cell = _parsed("".join(linecache.getlines(code.co_filename)))
    is_plain_def = code.co_qualname.isidentifier()  # and so most likely at the top level, which saves a walk
    found = (is_plain_def and _matching(code, cell.body)) or _matching(code, ast.walk(cell))
    return found[0] if len(found) == 1 else None


@lru_cache(maxsize=64)
def _parsed(cell: str) -> ast.Module:
    try:
        return ast.parse(cell)
    except SyntaxError:
        return ast.Module([], [])


def _matching(code: CodeType, nodes: Iterable[ast.AST]) -> list[Definition]:
    return [
        node
        for node in nodes
        if isinstance(node, Definition)
        and getattr(node, "name", "<lambda>") == code.co_name
        and min(part.lineno for part in [node, *getattr(node, "decorator_list", [])]) == code.co_firstlineno
    ]


def place(code: CodeType, number: int) -> str:
    return quoted(number, code.co_name, linecache.getline(code.co_filename, number))


def quoted(number: int, function: str, text: str) -> str:
    return f"line {number}, in {function}:  {text.strip()}"


def listings(answer: object) -> list[Listing]:
    """The answer, and then the notebook's functions that it calls."""
    functions, found = [answer], []
    for function in functions:
        if not isinstance(function, FunctionType):
            break
        code, variables = function.__code__, function.__globals__
        if not isinstance(tree := definition(code), ast.FunctionDef):
            break
        named = {name: variables[name] for name in _names(code) if name in variables}
        functions += [
            value
            for value in named.values()
            if getattr(value, "__globals__", None) is variables and value not in functions
        ]
        text = "".join(linecache.getlines(code.co_filename)[tree.lineno - 1 : tree.end_lineno])
        data = {
            name: not isinstance(value, numbers.Number)
            for name, value in named.items()
            if isinstance(value, numbers.Number | list | dict | np.ndarray)
            and name not in code.co_varnames + code.co_cellvars
            and not (name.isupper() and len(name) > 2)  # a constant, on purpose
        }
        found.append(Listing(first=tree.lineno, text=textwrap.dedent(text)[:MOST_LISTED], notebook_data=data))
    return found


def _names(code: CodeType) -> list[str]:
    inner = [name for each in code.co_consts if isinstance(each, CodeType) for name in _names(each)]
    return [*code.co_names, *inner]


def dotted(node: ast.AST) -> list[str]:
    """["np", "linalg", "norm"] for `np.linalg.norm`, and nothing for other expressions."""
    match node:
        case ast.Name(name):
            return [name]
        case ast.Attribute(owner, attribute) if path := dotted(owner):
            return [*path, attribute]
    return []
