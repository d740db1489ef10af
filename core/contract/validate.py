"""Holds an answer to a schema and to assertions, in the sandbox, apart from the program that made the answer."""

from __future__ import annotations

import ast
import itertools
import json
import math
import re
import warnings
from collections.abc import Callable, Iterator
from typing import Any

MAX_BREACHES = 5
MAX_SHOWN = 200
MISSING = object()
STEP = re.compile(r"""\.(\*|[^.\[\]\s]+)|\[(\*|-?\d+|"(?:\\.|[^"\\])*"|'[^']*')\]""")
NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")

Breaches = Iterator[str]
Selector = Callable[[Any], Iterator[tuple[Any, Any]]]


class TermsError(Exception):
    """The template is at fault, and not the answer."""


def shortened(text: str) -> str:
    return text if len(text) <= MAX_SHOWN else f"{text[: MAX_SHOWN // 2]} … {text[-MAX_SHOWN // 2 :]}"


def step_text(step: object) -> str:
    return f".{step}" if isinstance(step, str) and step.isidentifier() else f"[{json.dumps(step, ensure_ascii=False)}]"


def path_text(steps: Any) -> str:
    return shortened("$" + "".join(map(step_text, steps)))


def reuse_validators(kind: Any) -> None:
    """jsonschema makes a validator for each value that it visits, which takes half of its time."""
    evolve, made = kind.evolve, {}

    def reused(validator: Any, **changes: Any) -> Any:
        if len(changes) != 1 or "schema" not in changes:
            return evolve(validator, **changes)
        key = id(changes["schema"])
        if key not in made:
            made[key] = evolve(validator, **changes)
        return made[key]

    kind.evolve = reused


def json_validator(schema: dict[str, Any]) -> Any:
    import jsonschema

    class OwnTextOnly(jsonschema.RefResolver):  # type: ignore[misc]
        def resolve_remote(self, uri: str) -> None:
            raise LookupError(f"{uri} is outside the schema")

    kind = jsonschema.validators.validator_for(schema, jsonschema.Draft202012Validator)
    formats = jsonschema.FormatChecker()
    for error in kind(kind.META_SCHEMA, format_checker=jsonschema.FormatChecker(["regex"])).iter_errors(schema):
        cause = jsonschema.exceptions.best_match([error])
        raise TermsError(f"The schema is not valid at {path_text(cause.absolute_path)}: {shortened(cause.message)}.")
    reuse_validators(kind)
    return kind(schema, resolver=OwnTextOnly.from_schema(schema, id_of=kind.ID_OF), format_checker=formats)


def json_breaches(validator: Any, value: Any, steps: tuple[int, ...] = ()) -> Breaches:
    for error in validator.iter_errors(value):
        yield f"{path_text([*steps, *error.absolute_path])}: {shortened(error.message)}"


def read_xml(text: str) -> Any:
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False, huge_tree=True, encoding="utf-8")
    return etree.fromstring(text.strip().encode(), parser)


def xml_validator(text: str) -> Any:
    from lxml import etree

    root = read_xml(text)
    for location in root.xpath("//@schemaLocation"):
        raise TermsError(f"The schema must be whole in itself: {shortened(location)} would need a file or the network.")
    try:
        return etree.XMLSchema(root)
    except etree.XMLSchemaParseError as error:
        raise TermsError(f"The schema is not valid: {shortened(str(error))}") from None


def xml_breaches(validator: Any, root: Any) -> Breaches:
    validator.validate(root)
    for error in validator.error_log:
        yield f"{error.path}: {shortened(error.message)}"


def json_selector(path: str) -> Selector:
    if not path.startswith("$") or STEP.sub("", path[1:]):
        raise TermsError(f"The assertion's path “{path}” must be like $.items[*].price.")

    def walk(at: Any, done: tuple[Any, ...], left: list[tuple[str, str]]) -> Iterator[tuple[Any, Any]]:
        if not left or at is MISSING:
            yield done, at
            return
        name, index = left[0]
        if "*" in (name, index) and isinstance(at, (dict, list)):
            for key, item in at.items() if isinstance(at, dict) else enumerate(at):
                yield from walk(item, (*done, key), left[1:])
            return
        step = name or (index.strip("'") if index[0] in "'*" else json.loads(index))
        is_there = (isinstance(at, dict) and step in at) or (
            isinstance(at, list) and isinstance(step, int) and -len(at) <= step < len(at)
        )
        yield from walk(at[step] if is_there else MISSING, (*done, step), left[1:])

    return lambda root: walk(root, (), STEP.findall(path[1:]))


def xml_selector(path: str) -> Selector:
    from lxml import etree

    try:
        find = etree.XPath(path)
        find(etree.Element("trial"))
    except etree.XPathError as error:
        raise TermsError(f"The assertion's path “{path}” is not valid XPath: {error}.") from None

    def select(root: Any) -> Iterator[tuple[Any, Any]]:
        found = find(root)
        for item in (found or [MISSING]) if isinstance(found, list) else [found]:
            yield item, item

    return select


def place_of(where: Any, path: str) -> str:
    """Made only for a breach, since it is slow."""
    if isinstance(where, tuple):
        return path_text(where)
    if hasattr(where, "getroottree"):
        return str(where.getroottree().getpath(where))
    if getattr(where, "is_attribute", False) or getattr(where, "is_text", False):
        return place_of(where.getparent(), path) + (f"/@{where.attrname}" if where.is_attribute else "/text()")
    return path


class Assertion:
    def __init__(self, path: str, expression: str, is_xml: bool) -> None:
        self.path, self.expression = path, expression.strip()
        self.select = xml_selector(path or "/*") if is_xml else json_selector(path or "$")
        try:
            tree = ast.parse(self.expression, "<assertion>", "eval")
            self.code = compile(tree, "<assertion>", "eval")
        except (SyntaxError, ValueError) as error:
            raise TermsError(
                f"The assertion “{shortened(self.expression)}” is not a Python expression: {error}."
            ) from None
        self.names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}

    def breaches(self, root: Any, given: dict[str, Any]) -> Breaches:
        names = dict(given)
        for where, value in self.select(root):
            if self.path or "value" not in given:
                names["value"] = value
            try:
                if value is not MISSING and eval(self.code, names):
                    continue
                why = "it is missing" if value is MISSING else f"it is {shortened(repr(value))}"
            except NameError as error:
                raise TermsError(f"The assertion “{shortened(self.expression)}” cannot be tested: {error}.") from None
            except Exception as error:
                why = f"that raised {type(error).__name__}: {shortened(str(error))}"
            yield f"{place_of(where, self.path)}: `{shortened(self.expression)}` must be true, but {why}"


def typed_rows(rows: list[dict[str, str]], validator: Any) -> list[dict[str, Any]]:
    """A cell is the number, truth value or nothing that it spells, unless the schema wants its column as text."""

    def followed(schema: Any) -> dict[str, Any]:
        if isinstance(schema, dict) and "$ref" in schema:
            return followed(validator.resolver.resolve(schema["$ref"])[1])
        return schema if isinstance(schema, dict) else {}

    top = followed(validator.schema) if validator else {}
    columns = followed(top.get("items", top)).get("properties", {})
    texts = {name for name, column in columns.items() if "string" in followed(column).get("type", "")}
    words = {"": None, "true": True, "True": True, "false": False, "False": False}

    def typed(name: str, cell: str) -> Any:
        return cell if name in texts else json.loads(cell) if NUMBER.fullmatch(cell) else words.get(cell, cell)

    return [{name: typed(name, cell) for name, cell in row.items()} for row in rows]


def breaches(terms: dict[str, Any], document: str | None) -> Breaches:
    is_xml = terms["format"] == "xml"
    schema = terms["schema"]
    validator = (xml_validator(schema) if is_xml else json_validator(json.loads(schema))) if schema else None
    assertions = [Assertion(path, expression, is_xml) for path, expression in terms["assertions"]]
    if document is None:
        return
    value = read_xml(document) if is_xml else json.loads(document)
    if terms["format"] == "csv":
        value = typed_rows(value, validator)
    if validator is not None and is_xml:
        found = xml_breaches(validator, value)
    elif validator is not None and terms["format"] == "csv" and validator.schema.get("type") == "object":
        found = (breach for index, row in enumerate(value) for breach in json_breaches(validator, row, (index,)))
    else:
        found = json_breaches(validator, value) if validator is not None else iter(())
    # Assertions may take the schema for granted.
    first = next(found, None)
    if first is not None:
        yield first
        yield from found
        return
    outputs = value if terms["is_map"] else dict.fromkeys(terms["outputs"], value)
    names = {"math": math, "re": re, **terms["inputs"], "answer": value, **outputs}
    unknown = {name for name, given in terms["inputs"].items() if given is None}
    for assertion in assertions:
        if unknown.isdisjoint(assertion.names):
            yield from assertion.breaches(value, names)


def main(terms: bytes, document: bytes | None) -> str:
    warnings.simplefilter("ignore")
    try:
        found = breaches(json.loads(terms), None if document is None else document.decode())
        return json.dumps({"breaches": list(itertools.islice(found, MAX_BREACHES))})
    except TermsError as flaw:
        return json.dumps({"flaw": str(flaw)})
