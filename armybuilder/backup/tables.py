"""A model's rows as lines of JSON, whatever the database."""

import json
import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from itertools import islice
from typing import Any
from uuid import UUID

import msgspec
from django.apps.registry import Apps
from django.db import connection, connections, models
from django.db.models.functions import Cast

Table = type[models.Model]

# The kinds of column that JSON holds as text.
_TYPES: dict[str, Any] = {
    "BinaryField": bytes,
    "DateField": date,
    "DateTimeField": datetime,
    "DecimalField": Decimal,
    "DurationField": timedelta,
    "TimeField": time,
    "UUIDField": UUID,
}
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def tables_of(apps: Apps) -> dict[str, Table]:
    found = apps.get_models(include_auto_created=True)
    return {m._meta.db_table: m for m in found if m._meta.managed and not m._meta.proxy}


def _fields(table: Table) -> dict[str, Any]:
    return {field.attname: field for field in table._meta.fields if field.model is table}


def _kind(field: Any) -> str:
    return _kind(field.target_field) if field.is_relation else str(field.get_internal_type())


def _quoted(name: str) -> str:
    return connection.ops.quote_name(name)


def columns_of(table: Table) -> list[str]:
    return list(_fields(table))


def read_rows(table: Table) -> Iterator[bytes]:
    """A JSON column stays text, which is faster, and tells its null from SQL's."""
    columns: list[Any] = [
        Cast(name, models.TextField()) if _kind(field) == "JSONField" else name
        for name, field in _fields(table).items()
    ]
    for row in table._base_manager.order_by().values_list(*columns).iterator(200):
        yield msgspec.json.encode(row) + b"\n"


def empty(table: Table) -> None:
    """Unlike TRUNCATE, this lets others go on reading the old rows."""
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {_quoted(table._meta.db_table)}")


def write_rows(table: Table, columns: list[str], lines: Iterable[bytes]) -> None:
    """Keeps keys and times as they are, which saving models would not."""
    fields = [_fields(table)[name] for name in columns]
    target = f"{_quoted(table._meta.db_table)} ({', '.join(_quoted(f.column) for f in fields)})"
    rows = _rows(fields, lines)
    with connection.cursor() as cursor:
        if connection.vendor != "postgresql":
            marks = ", ".join(["%s"] * len(fields))
            # Django would keep every row of one long iterator in memory.
            while batch := list(islice(rows, 200)):
                cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", batch)
            return
        with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
        # Checking the references would otherwise be planned for the old number of rows.
        cursor.execute(f"ANALYZE {_quoted(table._meta.db_table)}")


def _rows(fields: list[Any], lines: Iterable[bytes]) -> Iterator[list[Any]]:
    database = connections["default"]
    kinds = [_kind(field) for field in fields]
    typed = [(place, _TYPES[kind]) for place, kind in enumerate(kinds) if kind in _TYPES]
    for line in lines:
        row = msgspec.json.decode(line, type=list[Any])
        if len(row) != len(fields):
            raise msgspec.ValidationError("a row has the wrong number of columns")
        if database.vendor == "postgresql" and (b"\\u0000" in line or b"\\ud" in line):
            row = [
                json.dumps(_storable(json.loads(cell)))
                if kind == "JSONField" and cell
                else _storable(cell)
                for kind, cell in zip(kinds, row, strict=True)
            ]
        for place, wanted in typed:
            if row[place] is not None:
                value = msgspec.convert(row[place], wanted)
                row[place] = fields[place].get_db_prep_save(value, database)
        yield row


def _storable(value: Any) -> Any:
    """SQLite keeps a NUL or half a character, and PostgreSQL does not."""
    if isinstance(value, dict):
        return {_storable(key): _storable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_storable(item) for item in value]
    return _UNSTORABLE.sub("\ufffd", value) if isinstance(value, str) else value


def advance_sequence(table: Table) -> None:
    """Past the highest key, and never back, as a rollback would not undo that."""
    if connection.vendor == "postgresql" and (key := table._meta.auto_field):
        name = _quoted(table._meta.db_table)
        with connection.cursor() as cursor:
            cursor.execute(
                f"SELECT setval(s, GREATEST(nextval(s), (SELECT max({_quoted(str(key.column))}) "
                f"FROM {name}))) FROM pg_get_serial_sequence(%s, %s) AS s",
                [name, key.column],
            )


def last_key(table: Table) -> int:
    """The highest that was ever given out, though its row may have gone."""
    name = table._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            sequence = "pg_get_serial_sequence(%s, 'id')"
            cursor.execute(f"SELECT pg_sequence_last_value({sequence}::regclass)", [name])
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [name])
        return int(cursor.fetchone()[0] or 0)
