"""Rows by key. Building a statement costs more than running it, so each is built once."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from nbgrader.api import Gradebook
from sqlalchemy import Table, bindparam

Values = Mapping[str, Any]


def find(gradebook: Gradebook, table: Table, **key: Any) -> Sequence[Any]:
    found: Sequence[Any] = gradebook.db.connection().execute(_statement(table, "select", *key), key).all()
    return found


def find_or_add(gradebook: Gradebook, table: Table, **key: Any) -> tuple[str, bool]:
    """The row's id, and whether it is new."""
    if found := find(gradebook, table, **key):
        return found[0].id, False
    return gradebook.db.connection().execute(_statement(table, "insert"), key).inserted_primary_key[0], True


def add(gradebook: Gradebook, table: Table, rows: Sequence[Values]) -> None:
    for_each(gradebook, _statement(table, "insert"), rows)


def replace(gradebook: Gradebook, table: Table, key: Values, rows: Sequence[Values]) -> None:
    for_each(gradebook, _statement(table, "delete", *key), [key])
    add(gradebook, table, [{**key, **row} for row in rows])


def update(gradebook: Gradebook, table: Table, key: Values, **values: Any) -> None:
    old = {f"old_{name}": value for name, value in key.items()}  # a column's own name would set it
    for_each(gradebook, _update(table, *key), [old | values])


def for_each(gradebook: Gradebook, statement: Any, rows: Sequence[Values]) -> None:
    if rows:
        gradebook.db.connection().execute(statement, rows)


@cache
def _statement(table: Table, verb: str, *key: str) -> Any:
    statement = getattr(table, verb)()
    return statement.filter_by(**{name: bindparam(name) for name in key}) if key else statement


@cache
def _update(table: Table, *key: str) -> Any:
    return table.update().filter_by(**{name: bindparam(f"old_{name}") for name in key})
