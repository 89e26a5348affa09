"""The operator's backup as JSON Lines: a heading, a line for each row, and a checksum."""

import io
import json
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Any, NamedTuple

from sqlalchemy import Column, MetaData

from turtleking.rules import Refusal
from turtleking.sql.schema import metadata

# Raise the version when a migration changes the columns, and go on reading the older ones.
FORMAT, VERSION = "turtleking-installation", 6
_LONGEST_LINE = 64_000_000


class Row(NamedTuple):
    table: str
    values: dict[str, Any]


def to_lines(rows: Iterable[Row]) -> Iterator[str]:
    """Only ASCII, which no shell or terminal on its way can garble."""
    checksum = sha256()
    yield json.dumps({"format": FORMAT, "version": VERSION})
    for row in rows:
        line = _line(row)
        checksum.update(line.encode())
        yield line
    yield json.dumps({"sha256": checksum.hexdigest()})


def read_rows(file: io.BufferedReader) -> Iterator[Row]:
    """Only after the last of them is the file known to be whole."""
    records = _records(file)
    _, heading = next(records, (0, {}))
    if heading.get("format") != FORMAT or type(heading.get("version")) is not int:
        raise Refusal("That is not a backup as `turtleking dump` writes it.")
    if not 1 <= (version := heading["version"]) <= VERSION:
        raise Refusal("The backup is from a newer Turtle King. Upgrade to restore it.")
    if version == VERSION:
        return _rows(records, metadata, "in")
    from turtleking.sql.migrations import dumps, schema_0001

    if version > 1:
        return dumps.with_added_columns(_rows(records, dumps.schema_of(version), "in"), version)
    # Version 1 named each row's table by a key that is now a column.
    return dumps.upgraded(_rows(records, schema_0001.metadata, "table"))


def _rows(records: Iterator[tuple[int, Any]], tables: MetaData, key: str) -> Iterator[Row]:
    checksum = sha256()
    for number, record in records:
        if "sha256" in record:
            if record["sha256"] != checksum.hexdigest() or next(records, None):
                raise Refusal("The backup has been changed since it was written.")
            return
        row = Row(str(record.pop(key, None)), record)
        if not _is_sound(row, tables):
            raise Refusal(f"The backup is cut short or damaged at line {number}.")
        checksum.update(_line(row, key).encode())
        yield row
    raise Refusal("The backup is cut short: its last line is missing.")


def _line(row: Row, key: str = "in") -> str:
    return json.dumps({key: row.table, **dict(sorted(row.values.items()))})


def _records(file: io.BufferedReader) -> Iterator[tuple[int, dict[str, Any]]]:
    """A line that is no JSON object comes as an empty one."""
    # PowerShell saves a command's output as UTF-16.
    text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), errors="replace")
    for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
        if line.strip():
            try:
                record = json.loads(line)
            except (ValueError, RecursionError):
                record = None
            yield number, record if isinstance(record, dict) else {}


def _is_sound(row: Row, tables: MetaData) -> bool:
    table = tables.tables.get(row.table)
    if table is None or row.values.keys() != set(table.columns.keys()):
        return False
    return all(_fits(row.values[column.name], column) for column in table.columns)


def _fits(value: object, column: Column[Any]) -> bool:
    return bool(column.nullable) if value is None else type(value) is column.type.python_type
