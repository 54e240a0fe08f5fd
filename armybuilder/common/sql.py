"""For the queries of every tap. The ORM takes several times longer to build one than to run it."""

from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model


def rows(sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


def change(sql: str, *parameters: Any) -> int:
    """Gives the number of rows that it changed."""
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return int(cursor.rowcount)


def assignments(model: type[Model], values: dict[str, Any]) -> tuple[str, list[Any]]:
    """What follows SET, and its parameters."""
    fields: list[Any] = [model._meta.get_field(name) for name in values]
    database = connections[DEFAULT_DB_ALIAS]
    return ", ".join(f'"{field.column}" = %s' for field in fields), [
        field.get_db_prep_save(value, database)
        for field, value in zip(fields, values.values(), strict=True)
    ]
