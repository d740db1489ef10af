"""Writes a program's value as a document. The host then reads that strictly, and names any fault by its path."""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Iterator
from typing import Any

MAX_DEPTH = 100
SCALARS = {str, int, float, bool, type(None)}


def comes_from(value: object, package: str) -> bool:
    """Asks without importing the package, which the program may never have loaded."""
    return any(kind.__module__.partition(".")[0] == package for kind in type(value).__mro__)


def with_named_index(frame: Any) -> Any:
    """Row numbers are no data, but labels are, as in what describe() gives."""
    has_labels = len(frame) > 0 and frame.index.dtype.kind not in "iu"
    keeps = any(name not in frame.columns if name else has_labels for name in frame.index.names)
    return frame.reset_index() if keeps else frame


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
    if type(value) in SCALARS:
        return value
    if type(value) is dict and SCALARS.issuperset(map(type, (*value, *value.values()))):
        return value
    if isinstance(value, dict):
        members = {key if type(key) is str else plain_key(key): plain(item, depth + 1) for key, item in value.items()}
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


YAML_WORDS = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
YAML_PLAIN = re.compile(r"[^\W\d][\w ./()-]*(?<! )")
YAML_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def yaml_scalar(value: Any) -> str:
    """In a spelling that YAML 1.1 and 1.2 read alike."""
    if type(value) is int:
        return str(value)
    if isinstance(value, float):
        text = repr(value).replace("inf", ".inf").replace("nan", ".nan")
        return text if "." in text else text.replace("e", ".0e")
    if isinstance(value, str) and YAML_PLAIN.fullmatch(value) and value.lower() not in YAML_WORDS:
        return value
    return YAML_UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def as_yaml(value: Any) -> str:
    """PyYAML takes many times as long, even with its C emitter."""
    lines: list[str] = []
    spell_key = functools.lru_cache(typed=True)(yaml_scalar)

    def add(part: Any, start: str, margin: str) -> None:
        if not part or not isinstance(part, (dict, list)):
            lines.append(start + yaml_scalar(part))
        elif isinstance(part, list):
            for item in part:
                add(item, start + "- ", margin + "  ")
                start = margin
        else:
            for key, item in part.items():
                if item and isinstance(item, (dict, list)):
                    lines.append(f"{start}{spell_key(key)}:")
                    add(item, margin + "  ", margin + "  ")
                else:
                    lines.append(f"{start}{spell_key(key)}: {yaml_scalar(item)}")
                start = margin

    add(plain(value), "", "")
    return "\n".join(lines)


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


def rows_of(value: Any) -> Iterator[Any]:
    """The heading comes first. One row is copied at a time, so that a large table fits in memory."""
    table = value if isinstance(value, list) else plain(value)
    if isinstance(table, dict) and all(isinstance(column, list) for column in table.values()):
        if len({len(column) for column in table.values()}) > 1:
            raise ValueError("its columns differ in length")
        yield table
        yield from zip(*table.values(), strict=True)
        return
    heading = None
    for index, row in enumerate(map(plain, table) if isinstance(table, list) else [None]):
        if index == 0 and isinstance(row, dict):
            heading = row.keys()
            yield heading
        if heading is not None and isinstance(row, dict):
            if row.keys() != heading:
                raise ValueError(f"$[{index}] has the keys {list(row)}, and $[0] has {list(heading)}")
            yield [row[name] for name in heading]
        elif isinstance(row, list):
            yield row
        else:
            raise TypeError("it is not a data frame, a list of rows or a dict of columns")


def as_csv(value: Any) -> str:
    import csv
    import io

    if comes_from(value, "pandas") and hasattr(value, "to_csv"):
        return str((with_named_index(value) if value.ndim == 2 else value.reset_index()).to_csv(index=False))
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    for row in rows_of(value):
        if not {list, dict}.isdisjoint(map(type, row)):
            raise TypeError("a cell holds a list or a dict")
        writer.writerow(row)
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
