"""Notebooks as plain JSON, and the roles of their cells."""

import ast
import copy
import hashlib
import json
import re
from typing import Any

Cell = dict[str, Any]
Notebook = dict[str, Any]

CONFLICT = re.compile(
    rb"(?ms)^<{7} [^\n]*\n(?P<upper>.*?)(?:^\|{7}.*?)?^={7}\r?\n(?P<lower>.*?)^>{7} [^\n]*\n?"
)


def parse(content: bytes) -> Notebook | None:
    """The notebook with each source as one string, or None if `content` is not a notebook."""
    try:
        notebook: Notebook = json.loads(content)
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
            cell["metadata"] = dict(cell.get("metadata", {}))
            cell["id"] = str(cell.get("id") or cell["metadata"].get("id", ""))  # Colab keeps it in metadata
            if cell["cell_type"] == "code":
                cell.setdefault("execution_count", None)
                cell.setdefault("outputs", [])
    except (ValueError, LookupError, TypeError, AttributeError):
        return None
    return notebook


def sides_of_conflict(content: bytes) -> list[bytes]:
    """The two versions in a file that git left with conflict markers."""
    return [CONFLICT.sub(side, content) for side in (rb"\g<upper>", rb"\g<lower>")]


def serialise(notebook: Notebook) -> bytes:
    """As Jupyter writes it, with an id for each cell that lacks a valid one of its own."""
    cells: dict[str, Cell] = {}
    for cell in notebook["cells"]:
        name = cell["id"]
        while name in cells or not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", name):
            name = digest(f"{name} {len(cells)}".encode())
        cells[name] = cell | {"id": name, "source": cell["source"].splitlines(keepends=True)}
    whole = notebook | {"cells": list(cells.values()), "nbformat": 4, "nbformat_minor": 5}
    text = json.dumps(whole, indent=1, sort_keys=True, ensure_ascii=False)
    return f"{text}\n".encode(errors="backslashreplace")


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def fingerprint(cell: Cell) -> str:
    return digest(ascii([cell["cell_type"], cell["source"].strip()]).encode())[:10]


def label(cell: Cell) -> dict[str, Any]:
    """nbgrader's metadata, which a lesson's cells and a student's own lack."""
    return cell["metadata"].get("nbgrader") or {}


def grade_id(cell: Cell) -> str:
    return str(label(cell).get("grade_id", ""))


def functions(cell: Cell) -> list[str]:
    return re.findall(r"(?m)^(?:def|class) (\w+)", cell["source"]) if cell["cell_type"] == "code" else []


def imports(cell: Cell) -> dict[str, str]:
    """For each name that the cell imports, a line that imports only that."""
    code = re.sub(r"(?m)^[%!].*", "", cell["source"]) if cell["cell_type"] == "code" else ""
    try:
        statements = ast.parse(code).body
    except (SyntaxError, ValueError):
        return {}
    lines = {}
    for statement in statements:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            for alias in statement.names:
                single = copy.copy(statement)
                single.names = [alias]
                lines[alias.asname or alias.name.partition(".")[0]] = ast.unparse(single)
    return lines


def exercise(released: Cell) -> str:
    """The name of what a released cell asks for, in a homework or a lesson's "Your turn". Otherwise ""."""
    if label(released):
        return grade_id(released) if label(released).get("solution") else ""
    return "".join(functions(released)[-1:]) if "raise NotImplementedError" in released["source"] else ""


def was_released_as(cell: Cell, source: str) -> bool:
    """Whether the checksum that nbgrader gave this cell is that of `source`."""
    roles = label(cell)
    graded, solution = bool(roles.get("grade")), bool(roles.get("solution"))
    locked = not solution and (graded or bool(roles.get("locked")))
    points = float(roles.get("points") or 0) if graded else ""
    text = f"{source}{cell['cell_type']}{graded}{solution}{locked}{grade_id(cell)}{points}"
    checksum = hashlib.md5(text.encode(errors="replace"), usedforsecurity=False).hexdigest()
    return checksum == roles.get("checksum")
