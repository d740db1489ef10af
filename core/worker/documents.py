"""Writes a program's value as a document. The host then reads that strictly, and names any fault by its path."""

from __future__ import annotations

import json
from typing import Any

MAX_DEPTH = 100


def comes_from(value: object, package: str) -> bool:
    """Asks without importing the package, which the program may never have loaded."""
    return any(kind.__module__.partition(".")[0] == package for kind in type(value).__mro__)


def with_named_index(frame: Any) -> Any:
    return frame.reset_index() if any(name and name not in frame.columns for name in frame.index.names) else frame


def simpler(value: Any) -> Any:
    """One step from any value towards dicts, lists, text, numbers, bools and None."""
    if comes_from(value, "pandas"):
        if hasattr(value, "notna") and hasattr(value, "to_dict"):
            table = with_named_index(value) if value.ndim == 2 else value
            table = table.astype(object).where(table.notna(), None)
            return table.to_dict("records") if value.ndim == 2 else table.to_dict()
        if type(value).__name__ in ("NaTType", "NAType"):
            return None
    if comes_from(value, "pydantic") and not isinstance(value, (type, str)):
        if hasattr(value, "model_dump"):
            return value.model_dump(by_alias=True)
        if hasattr(value, "dict"):
            members = value.dict(by_alias=True)
            return members.get("__root__", members)
    if comes_from(value, "enum"):
        return value.value
    if hasattr(value, "__dataclass_fields__") and not isinstance(value, type):
        import dataclasses

        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, (set, frozenset)):
        try:
            return sorted(value)
        except TypeError:
            return sorted(value, key=repr)
    for method in ("isoformat", "tolist"):
        if hasattr(value, method) and not isinstance(value, type):
            return getattr(value, method)()
    if isinstance(value, str) or comes_from(value, "uuid"):
        return "".join(str(value))
    if isinstance(value, (tuple, range)) or comes_from(value, "collections") or type(value).__name__[:5] == "dict_":
        return dict(value) if hasattr(value, "keys") else list(value)
    if hasattr(value, "__float__"):
        number = float(value)
        return int(value) if number % 1 == 0 and value == int(value) else number
    raise TypeError(f"it holds a value of the type {type(value).__name__}")


def plain(value: Any, depth: int = 0) -> Any:
    if depth > MAX_DEPTH:
        raise RecursionError
    if value is None or type(value) in (str, int, float, bool):
        return value
    if isinstance(value, dict):
        members = {plain_key(key): plain(item, depth + 1) for key, item in value.items()}
        if len(members) < len(value):
            raise ValueError("two keys of a dict would be written alike")
        return members
    if isinstance(value, list):
        return [plain(item, depth + 1) for item in value]
    return plain(simpler(value), depth + 1)


def plain_key(key: Any) -> Any:
    if isinstance(key, (tuple, frozenset)):
        raise TypeError(f"the key {key!r:.80} is not text")
    return plain(key)


def as_json(value: Any) -> str:
    try:
        return json.dumps(value, ensure_ascii=False, default=simpler)
    except TypeError:
        # The quick encoder cannot be told how to write a key such as a date.
        return json.dumps(plain(value), ensure_ascii=False)


def as_yaml(value: Any) -> str:
    import yaml

    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    return str(yaml.dump(plain(value), Dumper=dumper, sort_keys=False, allow_unicode=True))


def as_xml(value: Any) -> str:
    if comes_from(value, "lxml"):
        from lxml import etree

        return str(etree.tostring(value, encoding="unicode"))
    if comes_from(value, "pandas") and hasattr(value, "to_xml"):
        return str(with_named_index(value).to_xml(index=False))
    if hasattr(value, "toxml"):
        return str(value.toxml())
    from xml.etree import ElementTree

    root = value.getroot() if isinstance(value, ElementTree.ElementTree) else value
    if not ElementTree.iselement(root):
        raise TypeError(f"it is of the type {type(value).__name__}, not an element or XML text")
    return ElementTree.tostring(root, encoding="unicode")


def as_csv(value: Any) -> str:
    import csv
    import io

    if comes_from(value, "pandas") and hasattr(value, "to_csv"):
        return str((with_named_index(value) if value.ndim == 2 else value.reset_index()).to_csv(index=False))
    rows = plain(value)
    if isinstance(rows, dict) and all(isinstance(column, list) for column in rows.values()):
        if len({len(column) for column in rows.values()}) > 1:
            raise ValueError("its columns differ in length")
        rows = [list(rows), *map(list, zip(*rows.values(), strict=True))]
    elif isinstance(rows, list) and rows and all(isinstance(row, dict) for row in rows):
        for index, row in enumerate(rows):
            if row.keys() != rows[0].keys():
                raise ValueError(f"$[{index}] has the keys {list(row)}, and $[0] has {list(rows[0])}")
        rows = [list(rows[0]), *([row[name] for name in rows[0]] for row in rows)]
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise TypeError("it is not a data frame, a list of rows or a dict of columns")
    if any(isinstance(cell, (list, dict)) for row in rows for cell in row):
        raise TypeError("a cell holds a list or a dict")
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(rows)
    return out.getvalue()


def write(value: Any, format_name: str) -> str:
    """Text is the document itself."""
    if comes_from(value, "_io") and hasattr(value, "getvalue"):
        value = value.getvalue()
    if isinstance(value, bytes):
        value = value.decode("utf-8-sig")
    try:
        writer = {"json": as_json, "xml": as_xml, "yaml": as_yaml, "csv": as_csv}[format_name]
        text = value if isinstance(value, str) else writer(value)
    except RecursionError:
        raise ValueError("it is nested too deeply, or holds itself") from None
    # In YAML and CSV, spaces at the ends count.
    return text.strip("\r\n" if format_name in ("yaml", "csv") else None)
