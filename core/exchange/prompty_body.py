"""Renders a Prompty body as far as it is fixed, and leaves a slot for each input. It runs in the sandbox."""

import json
import re
import traceback
from typing import Any

import jinja2.meta
import jinja2.sandbox
import pystache
from jinja2 import nodes

MAX_CHARACTERS = 8 << 20


def slot(name: str) -> str:
    return f"\ufdd0{name}\ufdd1"


def mark_locals(tree: Any) -> None:
    """Keeps a loop's or macro's variables apart from inputs of the same name."""
    for scope in tree.find_all((nodes.For, nodes.Macro)):
        own = {name.name for name in names_in([scope.target] if isinstance(scope, nodes.For) else scope.args)}
        for name in names_in(scope.body):
            if name.name in own:
                name.is_local = True


def names_in(parts: list[Any]) -> list[Any]:
    return [node for part in parts for node in (part, *part.find_all(nodes.Name)) if isinstance(node, nodes.Name)]


class Body:
    def __init__(self, request: dict[str, Any]) -> None:
        self.text: str = request["body"]
        self.first_line: int = request["line"]
        self.values: dict[str, Any] = json.loads(request["values"])
        self.omitted: list[str] = request["omitted"]
        self.inputs: set[str] = set()
        self.losses: list[str] = []

    def lose(self, line: int, what: str) -> None:
        self.losses.append(f"Line {self.first_line + line - 1}: {what}")

    def value_at(self, path: str) -> Any:
        value: Any = self.values
        for part in path.split("."):
            value = value.get(part) if isinstance(value, dict) else None
        return value

    def place_for(self, path: str) -> str:
        return "" if path in self.omitted else slot(path)

    def assume_given(self, path: str) -> None:
        *parents, name = path.split(".")
        holder = self.values
        for parent in parents:
            if not isinstance(holder.get(parent), dict):
                holder[parent] = {}
            holder = holder[parent]
        holder[name] = self.place_for(path)

    def note_loop(self, line: int, paths: list[str]) -> None:
        for path in paths:
            if self.value_at(path):
                self.lose(line, f"the loop over “{path}” was written out for its default or sample value.")
            else:
                self.lose(line, f"the loop over “{path}” is left out, since the file gives it no items.")

    def note_condition(self, line: int, paths: list[str]) -> None:
        for path in paths:
            self.lose(
                line,
                f"the condition on “{path}” was decided once, by its default or sample, or else as if it were given.",
            )

    def path_of(self, node: Any) -> str | None:
        """The dotted name of an input, or of a part of one."""
        if isinstance(node, nodes.Name):
            return node.name if node.name in self.inputs and not hasattr(node, "is_local") else None
        if isinstance(node, nodes.Getattr | nodes.Getitem) and (parent := self.path_of(node.node)):
            part = node.attr if isinstance(node, nodes.Getattr) else getattr(node.arg, "value", None)
            if isinstance(part, str) and re.fullmatch(r"\w+", part):
                return f"{parent}.{part}"
        return None

    def paths_in(self, node: Any) -> list[str]:
        if path := self.path_of(node):
            return [path]
        children = list(node.iter_child_nodes())
        if isinstance(node, nodes.Call) and isinstance(node.node, nodes.Getattr):
            children[0] = node.node.node  # A method's name is no part of the input.
        return [path for child in children for path in self.paths_in(child)]

    def with_slots(self, node: Any) -> Any:
        """The expression, with a slot for each input that it would print."""
        if path := self.path_of(node):
            return nodes.Const(self.place_for(path), lineno=node.lineno)
        paths = self.paths_in(node)
        texts = [path for path in paths if not isinstance(self.value_at(path), list | dict)]
        if isinstance(node, nodes.Concat):
            node.nodes = [self.with_slots(part) for part in node.nodes]
        elif isinstance(node, nodes.Add) and any(isinstance(part.value, str) for part in node.find_all(nodes.Const)):
            return self.with_slots(nodes.Concat([node.left, node.right], lineno=node.lineno))
        elif isinstance(node, nodes.CondExpr):
            node.expr1, node.expr2 = self.with_slots(node.expr1), node.expr2 and self.with_slots(node.expr2)
        elif texts and isinstance(node, nodes.Call) and isinstance(node.node, nodes.Name):
            node.args = [self.with_slots(argument) for argument in node.args]
            for keyword in node.kwargs:
                keyword.value = self.with_slots(keyword.value)
        elif texts:
            what = f"the filter “{node.name}”" if isinstance(node, nodes.Filter) else "the expression"
            self.lose(node.lineno, f"{what} is left out, and “{texts[0]}” is put in as it is given.")
            return nodes.Const(self.place_for(texts[0]), lineno=node.lineno)
        elif paths:
            self.lose(node.lineno, f"“{paths[0]}” was written out for its default or sample value.")
        return node

    def jinja(self) -> str:
        environment = jinja2.sandbox.ImmutableSandboxedEnvironment(
            keep_trailing_newline=True, undefined=jinja2.ChainableUndefined
        )
        tree = environment.parse(self.text)
        for other_file in tree.find_all((nodes.Include, nodes.Extends, nodes.Import, nodes.FromImport)):
            raise jinja2.TemplateSyntaxError("other files are never read, so paste that text in", other_file.lineno)
        mark_locals(tree)
        self.inputs = jinja2.meta.find_undeclared_variables(tree)
        looped = set()
        for loop in tree.find_all(nodes.For):
            looped.update(self.paths_in(loop.iter))
            self.note_loop(loop.lineno, self.paths_in(loop.iter))
        for branch in tree.find_all((nodes.If, nodes.CondExpr)):
            self.note_condition(branch.lineno, self.paths_in(branch.test))
            for path in self.paths_in(branch.test):
                if path not in looped and self.value_at(path) is None:
                    self.assume_given(path)
        for assignment in list(tree.find_all(nodes.Assign)):
            paths = self.paths_in(assignment.node)
            if paths and all(isinstance(self.value_at(path), list | dict) for path in paths):
                self.lose(assignment.lineno, f"“{paths[0]}” was written out for its default or sample value.")
            else:
                assignment.node = self.with_slots(assignment.node)
        for output in list(tree.find_all(nodes.Output)):
            output.nodes = [self.with_slots(node) for node in output.nodes]
        pieces, size = [], 0
        for piece in environment.from_string(tree).generate(self.values):
            pieces.append(piece)
            if (size := size + len(piece)) > MAX_CHARACTERS:
                raise OverflowError(f"written out, it is larger than the limit of {MAX_CHARACTERS >> 20} MB")
        return "".join(pieces)

    def mustache(self) -> str:
        tags = list(re.finditer(r"\{\{([#^>&{]?)\s*(\w[\w.-]*)\s*\}", self.text))
        printed = {tag[2] for tag in tags if tag[1] in ("", "&", "{")}
        line, done = 1, 0
        for tag in tags:
            kind, path = tag.groups()
            line, done = line + self.text.count("\n", done, tag.start()), tag.start()
            if kind == ">":
                self.lose(line, f"the partial “{path}” is left out: other files are never read.")
            elif kind == "":
                self.losses.append("Values are put in as they are, where Mustache would escape them as HTML.")
            elif kind in "#^":
                is_loop = path not in printed and isinstance(self.value_at(path), list | dict | None)
                (self.note_loop if is_loop else self.note_condition)(line, [path])
        # Inside a section, an item's own values come before these.
        for path in sorted(printed):
            self.assume_given(path)
        return str(pystache.Renderer(escape=str, partials={}).render(self.text, self.values))


def main(request: dict[str, Any]) -> dict[str, Any]:
    body = Body(request)
    try:
        return {"text": body.mustache() if request["format"] == "mustache" else body.jinja(), "losses": body.losses}
    except jinja2.TemplateSyntaxError as error:
        return {
            "error": f"Jinja2 cannot read this: {str(error.message).rstrip('.')}.",
            "line": body.first_line + error.lineno - 1,
        }
    except (RecursionError, SyntaxError):
        return {"error": "The body is nested too deeply.", "line": body.first_line}
    except MemoryError:
        raise
    except Exception as error:  # The body's own expressions can raise anything.
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<template>"]
        line = body.first_line + (lines[-1] - 1 if lines and lines[-1] else 0)
        return {
            "error": f"The body cannot be rendered with the file's default and sample values: {error}.",
            "line": line,
        }
