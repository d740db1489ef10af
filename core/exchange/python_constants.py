"""Works out the texts and chat messages that a Python file defines, from its syntax tree. It runs in the sandbox.

The file is never compiled or run: only the operations named here are applied, and only to its literals.
"""

import ast
import inspect
import re
import textwrap
from collections import ChainMap
from collections.abc import Callable, Iterator
from typing import Any

MAX_CHARACTERS = 8 << 20
MAX_NESTING = 100
SECRET = re.compile(r"(?i)(^|_)(api_?key|key|token|secret|password)$")
TEXT_METHODS = {
    "strip",
    "lstrip",
    "rstrip",
    "removeprefix",
    "removesuffix",
    "replace",
    "join",
    "format",
    "split",
    "splitlines",
    "lower",
    "upper",
    "expandtabs",
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "dedent": textwrap.dedent,
    "cleandoc": inspect.cleandoc,
    "dict": dict,
    "len": len,
    "enumerate": lambda *arguments, **keywords: list(enumerate(*arguments, **keywords)),
    "zip": lambda *lists: list(zip(*lists, strict=False)),
    # Wrappers from the standard library and LangChain, which leave the text as it is.
    "Template": lambda text: text,
    "PromptTemplate": lambda template, **_: template,
    "from_template": lambda template: template,
    "from_messages": lambda messages: messages,
    "ChatPromptTemplate": lambda messages: messages,
    "SystemMessage": lambda content: ("system", content),
    "HumanMessage": lambda content: ("user", content),
    "AIMessage": lambda content: ("assistant", content),
}
Scope = ChainMap[str, Any]


class UnknownError(Exception):
    """Only running the file would tell this value."""


class LimitError(Exception):
    """Its arguments are the message and the line."""


class Slot(str):
    """Stands for a value that the file does not give."""

    def __format__(self, _: str) -> str:
        return str(self)


def slot(name: str) -> Slot:
    return Slot(f"\ufdd0{name}\ufdd1")


def messages_in(value: Any) -> list[dict[str, Any]] | None:
    if not isinstance(value, list | tuple) or not value:
        return None
    messages = []
    for item in value:
        if isinstance(item, tuple) and len(item) == 2 and item[0] in ("system", "user", "human", "assistant", "ai"):
            item = {"role": item[0], "content": item[1]}
        if not isinstance(item, dict) or not isinstance(item.get("role"), str) or "content" not in item:
            return None
        content, others = item["content"], [str(key) for key in item if key not in ("role", "content")]
        if not isinstance(content, str):
            parts = [part for part in content if isinstance(part, dict)] if isinstance(content, list) else []
            others += [str(part.get("type")) for part in parts if "text" not in part]
            content = "\n".join(str(part["text"]) for part in parts if "text" in part)
        messages.append({"role": item["role"], "text": content, "others": others})
    return messages


def has_prose(node: ast.AST) -> bool:
    texts = (part.value for part in ast.walk(node) if isinstance(part, ast.Constant) and isinstance(part.value, str))
    return any(len(text.split(maxsplit=4)) > 4 for text in texts)


class Reader:
    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.losses: dict[str, list[str]] = {}
        self.parts: set[str] = set()
        self.unread: list[str] = []
        self.pending: list[str] = []
        self.used: set[str] = set()
        self.depth = 0

    def value(self, node: ast.expr, scope: Scope) -> Any:
        self.depth += 1
        try:
            if self.depth > MAX_NESTING:
                raise LimitError(f"This is nested deeper than the limit of {MAX_NESTING} levels.", node.lineno)
            return self.bounded(self.work_out(node, scope), node)
        except (TypeError, ValueError, LookupError, AttributeError) as error:
            raise UnknownError from error
        except (MemoryError, OverflowError):
            raise self.too_large(node) from None
        finally:
            self.depth -= 1

    def too_large(self, node: ast.expr) -> LimitError:
        return LimitError(f"This value is larger than the limit of {MAX_CHARACTERS >> 20} MB.", node.lineno)

    def bounded(self, value: Any, node: ast.expr) -> Any:
        if isinstance(value, str | list | tuple) and len(value) > MAX_CHARACTERS:
            raise self.too_large(node)
        return value

    def value_or_slot(self, node: ast.expr, scope: Scope) -> Any:
        try:
            return self.value(node, scope)
        except UnknownError:
            # Named without its literals, which may be keys.
            if isinstance(node, ast.Name):
                if not node.id.islower() or SECRET.search(node.id):
                    self.pending.append(f"Line {node.lineno}: the value of “{node.id}” is not read, so it is an input.")
                return slot(node.id)
            key = getattr(node.slice, "value", None) if isinstance(node, ast.Subscript) else getattr(node, "attr", None)
            names = [part.id for part in ast.walk(node) if isinstance(part, ast.Name)]
            name = key if isinstance(key, str) and key.isidentifier() else names[0] if names else "value"
            self.pending.append(
                f"Line {node.lineno}: a value that only running the file would give is the input “{name}”."
            )
            return slot(name)

    def work_out(self, node: ast.expr, scope: Scope) -> Any:
        match node:
            case ast.Constant(value=str() | int() | float() | None):
                return node.value
            case ast.Name(id=name) if name in scope:
                self.pending += self.losses.get(name, [])
                self.used.add(name)
                return scope[name]
            case ast.JoinedStr(values=parts):
                return "".join(self.value(part, scope) for part in parts)
            case ast.FormattedValue(value=inner, conversion=conversion, format_spec=spec):
                value = self.value_or_slot(inner, scope)
                if isinstance(value, Slot) and (spec or conversion > 0):
                    self.pending.append(f"Line {node.lineno}: an input's format is left out.")
                elif conversion > 0:
                    value = {"r": repr, "a": ascii, "s": str}[chr(conversion)](value)
                return format(value, self.value(spec, scope) if spec else "")
            case ast.BinOp(op=ast.Add()):
                return self.added(node, scope)
            case ast.BinOp(left=left, op=ast.Mult(), right=right):
                factors = self.value(left, scope), self.value(right, scope)
                if not any(isinstance(factor, str | list) for factor in factors):
                    raise UnknownError
                return factors[0] * factors[1]
            case ast.BinOp(left=left, op=ast.Mod(), right=right):
                return str.__mod__(self.value(left, scope), self.value_or_slot(right, scope))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return -self.value(operand, scope)
            case ast.List(elts=items):
                return self.items(items, scope)
            case ast.Tuple(elts=items):
                return tuple(self.items(items, scope))
            case ast.Dict(keys=keys, values=values):
                entries: dict[Any, Any] = {}
                for key, item in zip(keys, values, strict=True):
                    entries.update(
                        {self.value(key, scope): self.value_or_slot(item, scope)} if key else self.value(item, scope)
                    )
                return entries
            case ast.Subscript(value=whole, slice=index) if not isinstance(container := self.value(whole, scope), Slot):
                return container[self.value(index, scope)]
            case ast.Slice():
                return slice(*(end and self.value(end, scope) for end in (node.lower, node.upper, node.step)))
            case ast.ListComp(generators=[loop]) | ast.GeneratorExp(generators=[loop]) if not loop.ifs:
                return [self.value(node.elt, inner) for inner in self.turns(loop.target, loop.iter, scope.new_child())]
            case ast.Call():
                return self.called(node, scope)
        raise UnknownError

    def added(self, node: ast.expr, scope: Scope) -> Any:
        """A long chain of + is deep to Python, but not to whoever wrote it."""
        terms, first = [], node
        while isinstance(first, ast.BinOp) and isinstance(first.op, ast.Add):
            terms.append(first.right)
            first = first.left
        values = [self.value_or_slot(term, scope) for term in [first, *reversed(terms)]]
        if all(isinstance(value, str) for value in values):
            return "".join(values)
        return sum(values[1:], values[0])

    def items(self, nodes: list[ast.expr], scope: Scope) -> list[Any]:
        items: list[Any] = []
        for node in nodes:
            items += (
                self.value(node.value, scope) if isinstance(node, ast.Starred) else [self.value_or_slot(node, scope)]
            )
        return items

    def turns(self, target: ast.expr, source: ast.expr, scope: Scope) -> Iterator[Scope]:
        items = self.value(source, scope)
        if not isinstance(items, list | tuple | dict):
            raise UnknownError
        for item in list(items):
            self.bind(target, item, scope)
            yield scope

    def bind(self, target: ast.expr, value: Any, scope: Scope) -> None:
        if isinstance(target, ast.Name):
            scope[target.id] = value
        elif isinstance(target, ast.Tuple) and isinstance(value, list | tuple) and len(value) == len(target.elts):
            for inner, item in zip(target.elts, value, strict=True):
                self.bind(inner, item, scope)
        else:
            raise UnknownError

    def called(self, node: ast.Call, scope: Scope) -> Any:
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
        if name in FUNCTIONS:
            function = FUNCTIONS[name]
        elif isinstance(node.func, ast.Attribute):
            owner = self.value(node.func.value, scope)
            if isinstance(owner, dict) and name in ("items", "values"):
                return list(getattr(owner, name)())
            if type(owner) is not str or name not in TEXT_METHODS:
                raise UnknownError
            function = getattr(owner, name)
        else:
            raise UnknownError
        arguments = self.items(node.args, scope)
        keywords: dict[str, Any] = {}
        for word in node.keywords:
            keywords.update(
                {word.arg: self.value_or_slot(word.value, scope)} if word.arg else self.value(word.value, scope)
            )
        if name == "join" and isinstance(arguments[0], Slot):
            raise UnknownError
        return function(*arguments, **keywords)

    def assign(self, name: str, node: ast.expr, scope: Scope, label: str | None) -> None:
        """`label` is the name to list it under; a function's own variables have none."""
        if label:
            self.pending, self.used = [], set()
        try:
            if SECRET.search(name):
                raise UnknownError
            scope[name] = self.value(node, scope)
        except UnknownError:
            scope.pop(name, None)
            if label:
                self.values.pop(label, None)
                if has_prose(node):
                    self.unread.append(
                        f"Line {node.lineno}: “{label}” is left out, since only running the file would give it."
                    )
            return
        if label:
            self.values[label], self.losses[label] = scope[name], list(dict.fromkeys(self.pending))
            self.parts |= self.used - {name}

    def skip(self, statement: ast.stmt, scope: Scope) -> None:
        """Says which known values a statement that is not followed may change."""
        for node in ast.walk(statement):
            match node:
                case (
                    ast.Name(id=name, ctx=ast.Store())
                    | ast.Subscript(value=ast.Name(id=name), ctx=ast.Store())
                    | ast.Attribute(value=ast.Name(id=name), attr="append" | "extend" | "insert" | "update" | "pop")
                ):
                    loss = f"Line {statement.lineno}: what this statement does to “{name}” is left out."
                    if name in scope:
                        self.losses.setdefault(name, []).append(loss)
                    elif has_prose(statement) and isinstance(node, ast.Name) and name.isupper():
                        self.unread.append(loss)

    def read(self, statements: list[ast.stmt], scope: Scope, prefix: str | None) -> None:
        def extend(name: str, more: ast.expr) -> None:
            whole = ast.BinOp(ast.copy_location(ast.Name(name), more), ast.Add(), more)
            self.assign(name, ast.copy_location(whole, more), scope, None if prefix is None else prefix + name)

        for statement in statements:
            match statement:
                case (
                    ast.Assign(targets=[ast.Name(id=name), *_], value=value)
                    | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
                ):
                    self.assign(name, value, scope, None if prefix is None else prefix + name)
                case ast.AugAssign(target=ast.Name(id=name), op=ast.Add(), value=value):
                    extend(name, value)
                case ast.Expr(
                    value=ast.Call(
                        func=ast.Attribute(value=ast.Name(id=name), attr="append" | "extend" as how), args=[value]
                    )
                ) if name in scope:
                    extend(name, value if how == "extend" else ast.copy_location(ast.List([value]), value))
                case ast.For(target=target, iter=source, body=body):
                    try:
                        for _ in self.turns(target, source, scope):
                            self.read(body, scope, prefix)
                    except UnknownError:
                        self.skip(statement, scope)
                case ast.ClassDef(name=name, body=body) if prefix is not None:
                    self.read(body, scope.new_child(), f"{prefix}{name}.")
                case ast.FunctionDef() | ast.AsyncFunctionDef() if prefix is not None:
                    self.read_function(statement, scope, prefix)
                case _:
                    self.skip(statement, scope)

    def read_function(self, function: ast.FunctionDef | ast.AsyncFunctionDef, scope: Scope, prefix: str) -> None:
        """One that ends by returning a prompt counts as that prompt, with its parameters as the inputs."""
        *steps, last = function.body
        label = prefix + function.name
        parameters = function.args.posonlyargs + function.args.args + function.args.kwonlyargs
        inner = scope.new_child({parameter.arg: slot(parameter.arg) for parameter in parameters})
        self.pending, self.used, outer_losses = [], set(), self.losses
        self.losses = {name: list(losses) for name, losses in outer_losses.items() if losses}
        self.read(steps, inner, None)
        try:
            value = self.value(last.value, inner) if isinstance(last, ast.Return) and last.value else None
        except UnknownError:
            value = None
        self.losses = outer_losses
        if not isinstance(value, Slot) and (isinstance(value, str) or messages_in(value)):
            self.values[label], self.losses[label] = value, self.pending
            self.parts |= self.used - inner.maps[0].keys()
        elif any(has_prose(step) for step in function.body[1 if ast.get_docstring(function) else 0 :]):
            self.unread.append(f"Line {function.lineno}: the text in the function “{label}” is left out.")

    def found(self) -> Iterator[dict[str, Any]]:
        for name, whole in self.values.items():
            named = {name: whole}
            if isinstance(whole, dict):
                named = {f"{name}.{key}": item for key, item in whole.items() if not SECRET.search(str(key))}
            for label, value in named.items():
                about = {"name": label, "losses": self.losses[name], "isPart": name in self.parts}
                if messages := messages_in(value):
                    yield {**about, "messages": messages}
                elif isinstance(value, str):
                    yield {**about, "text": value}
                elif isinstance(value, list | tuple | dict) and value and name not in self.parts:
                    self.unread.append(f"“{label}” is left out, since it is neither text nor a list of chat messages.")


def main(request: dict[str, Any]) -> dict[str, Any]:
    reader = Reader()
    try:
        reader.read(ast.parse(request["source"]).body, ChainMap(), "")
    except SyntaxError as error:
        return {"error": f"This is not valid Python: {error.msg}.", "line": error.lineno}
    except LimitError as error:
        return {"error": error.args[0], "line": error.args[1]}
    except (RecursionError, MemoryError):
        return {"error": "It is too large or too deeply nested for Python to parse."}
    constants = list(reader.found())
    return {"constants": constants, "unread": reader.unread}
