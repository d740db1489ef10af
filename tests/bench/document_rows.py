"""Structured results, small and large, from the program's start to the printed JSON."""

import json
import tempfile
from collections.abc import Iterator

from measure import BIN, Settings, time_command
from programs import Program
from table import Row, milliseconds

RECORDS = '[{"id": n, "name": f"item {n}", "price": n / 4, "tags": ["a", "b"]} for n in range(%d)]'
FIELDS = {"id": {"type": "integer"}, "name": {"type": "string"}, "price": {"minimum": 0}, "tags": {"type": "array"}}
SCHEMA = {"type": "array", "items": {"type": "object", "required": ["id"], "properties": FIELDS}}


def records(count: int) -> Program:
    made = [{"id": n, "name": f"item {n}", "price": n / 4, "tags": ["a", "b"]} for n in range(count)]
    return Program("answer = " + RECORDS % count, json.dumps(made))


def documents(settings: Settings) -> Iterator[Row]:
    with tempfile.NamedTemporaryFile("w", suffix=".schema.json") as schema:
        json.dump(SCHEMA, schema)
        schema.flush()
        for size, count in [("3 records", 3), ("10 MB", 135_000)]:
            for checked, options in [("", []), (", held to a schema", ["--schema", schema.name])]:
                command = [BIN / "palwb", "exec", "--json", "-t", "json", *options]
                seconds, _ = time_command(command, records(count), settings.repeats)
                yield Row(f"A JSON result of {size}{checked}", milliseconds(seconds))
