"""What can be told about a cell from its text, which may be broken or in IPython's syntax."""

import ast
import re
from collections import Counter
from collections.abc import Collection
from functools import lru_cache

NOT_PYTHON = (SyntaxError, ValueError, RecursionError, MemoryError)
LONGEST_KEPT = 10_000  # characters


def unspaced(source: str) -> str:
    """A whole class hands in the instructor's cells again, so the result is kept unless it is long."""
    return (_unspaced if len(source) < LONGEST_KEPT else _unspaced.__wrapped__)(source)


@lru_cache(maxsize=2048)
def _unspaced(source: str) -> str:
    return "".join(source.split())


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text))


def likeness(original: str, edited: str) -> float:
    """From 0 to 1: the share of their words that two texts have in common."""
    if unspaced(original) and unspaced(edited).startswith(unspaced(original)):
        return 1.0 if unspaced(original) == unspaced(edited) else 0.9
    ours, theirs = words(original), words(edited)
    return 2 * (ours & theirs).total() / max(1, ours.total() + theirs.total())


def added_lines(original: str, edited: str) -> str:
    """The lines that were typed into a text. An earlier wording of the same text is none of them."""
    if edited == original:
        return ""
    known, vocabulary = set(map(unspaced, original.splitlines())), words(original).keys()
    lines = [line for line in edited.splitlines() if unspaced(line) not in known]
    if unspaced(original) not in unspaced(edited):
        lines = [line for line in lines if len(words(line).keys() & vocabulary) < len(words(line)) / 2]
    return "\n".join(lines).strip()


def function_names(source: str) -> set[str]:
    """Of top-level functions and classes."""
    return set(re.findall(r"(?m)^(?:def|class)[ \t]+(\w+)", source))


def defined_names(source: str) -> set[str]:
    targets = re.findall(r"(?m)^(\w[\w, ]{0,200})=(?!=)", source)
    return function_names(source) | set(words(" ".join(targets)))


def is_only_comments(source: str) -> bool:
    return all(line.lstrip().startswith("#") for line in source.splitlines() if line.strip())


def definitions(source: str, beyond: str = "", except_for: Collection[str] = ()) -> list[str]:
    """The imports, functions, classes and constants of `source`, less those that the cell `beyond` has."""
    try:
        statements = ast.parse(re.sub(r"(?m)^([ \t]*)[%!].*", r"\1pass", source)).body
        found = [ast.unparse(node) for node in statements if _is_definition(node)]
    except NOT_PYTHON:
        found = re.findall(r"(?m)^(?:import|from) [\w., *]+$", source)
    names, lines = {*defined_names(beyond), *except_for}, set(beyond.splitlines())
    return [text for text in found if text not in lines and not defined_names(text) & names]


def _is_definition(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign):
        is_constant = not any(isinstance(part, ast.Name) for part in ast.walk(node.value))
        return isinstance(node.targets[0], ast.Name) and (is_constant or isinstance(node.value, ast.Lambda))
    return isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)


def is_stub(source: str, released: str) -> bool:
    """Whether `source` is the released stub, or an earlier one, whatever its comments and docstrings say."""
    if "NotImplementedError" not in source or not (code := _without_docstrings(source)):
        return False
    is_bare = re.fullmatch(r"(\s*(def .*:|raise NotImplementedError(\(\))?)$)+", code, re.MULTILINE)
    return bool(is_bare) or code == _without_docstrings(released)


def _without_docstrings(source: str) -> str:
    try:
        tree = ast.parse(source)
    except NOT_PYTHON:
        return ""
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
            node.body = node.body[1:] or [ast.Pass()]
    return ast.unparse(tree)
