"""Rows by key. Building a statement costs more than running it, so each is built once."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from nbgrader.api import Gradebook
from sqlalchemy import Table, bindparam

Values = Mapping[str, Any]


def find(gradebook: Gradebook, table: Table, **key: Any) -> Sequence[Any]:
    return list(gradebook.db.connection().execute(_statement(table, "select", *key), _bound(key)))


def find_or_add(gradebook: Gradebook, table: Table, **key: Any) -> tuple[str, bool]:
    """The row's id, and whether it is new."""
    if found := find(gradebook, table, **key):
        return found[0].id, False
    return gradebook.db.connection().execute(_statement(table, "insert"), key).inserted_primary_key[0], True


def add(gradebook: Gradebook, table: Table, rows: Sequence[Values]) -> None:
    if rows:
        gradebook.db.connection().execute(_statement(table, "insert"), rows)


def replace(gradebook: Gradebook, table: Table, key: Values, rows: Sequence[Values]) -> None:
    gradebook.db.connection().execute(_statement(table, "delete", *key), _bound(key))
    add(gradebook, table, [{**key, **row} for row in rows])


def update(gradebook: Gradebook, table: Table, key: Values, **values: Any) -> None:
    update_each(gradebook, table, [(key, values)])


def update_each(gradebook: Gradebook, table: Table, changes: Sequence[tuple[Values, Values]]) -> None:
    """Each change is a key and new values, of the same columns in all."""
    if changes:
        statement = _statement(table, "update", *changes[0][0])
        gradebook.db.connection().execute(statement, [{**_bound(key), **values} for key, values in changes])


def _bound(key: Values) -> Values:
    """In an update, a column's own name would set it."""
    return {f"key_{name}": value for name, value in key.items()}


@cache
def _statement(table: Table, verb: str, *key: str) -> Any:
    statement = getattr(table, verb)()
    return statement.filter_by(**{name: bindparam(f"key_{name}") for name in key}) if key else statement
