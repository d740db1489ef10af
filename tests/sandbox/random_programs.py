"""Given a seed and a count, prints random programs as JSON Lines, with what plain Python sees after each step."""

import json
import random
import reprlib
import sys
from dataclasses import dataclass
from string import Template
from types import FrameType
from typing import Any

FILE = "<program>"
LINE, CALL, RESUME = range(3)

OPENING = """\
import bisect, heapq, operator, random
from collections import defaultdict, deque
from dataclasses import dataclass
class Box:
    def __init__(self, item):
        self.item = item
        self.items = [item]
    def put(self, item):
        self.items.append(item)
        return self
@dataclass(repr=False, eq=False)
class Cell:
    item: object
def grow(target, item):
    target.append(item)
    return len(target) % 3
def swap():
    global a, b, i
    a, b, i = b, a, 1 - i
    return i
def turn():
    grid.reverse()
    return 1
def feed(target):
    for n in range(2):
        target.append((yield n))
def counter():
    count, seen = 0, []
    def bump(item):
        nonlocal count
        count += 1
        seen.append(item)
        return count
    bump(0)
    return bump
a, b, d, e, s, i, v = [1, [2], 'x'], [3, 4], {'k': [5], 1: 2}, {}, {1, 'k'}, 0, None
o, p, cell, grid, heaps = Box(1), Box([]), Cell(0), [[0, 1], [2, 3], [4]], [[], [5]]
groups, queue, chance, bump = defaultdict(list), deque([1]), random.Random(1), counter()
tally = {1: 1}
keys, counts = (), ()
"""
LARGE = "e.update(dict.fromkeys(range(140), 0))\nb += range(150)\n"
LONG = "for n in range(80):\n    scratch = [n + 0.5] * 60\n"

# Each $word is replaced by one of its own choices.
GRAMMAR = {
    "int": ["0", "1", "-1", "2", "i", "i + 1"],
    "key": ["$int", "'k'", "'m'", "(1, 'k')", "139", "200", "True", "1.0"],
    "scalar": ["$key", "None", "2 ** 70", "-0.0", "1e22", "0.1 + i", "'it\\'s é'", "b'x'"],
    "list": ["a", "b", "a", "b", "o.items", "p.items", "grid[$int]", "d[$key]", "groups[$key]", "a[$int]"],
    "dict": ["d", "e", "e", "groups"],
    "box": ["o", "p", "cell"],
    "value": [
        *["$scalar"] * 8,
        *["$list", "d", "$box", "s", "v", "[$value, $scalar]", "($value,)", "{$key: $value}", "{$key}", "Box($value)"],
        *["$list.pop()", "$dict.pop($key)", "grow($list, $scalar)", "swap()", "turn()", "bump($scalar)"],
    ],
    "place": ["$list[$int]", "$dict[$key]", "$dict[$key]", "$box.item", "v"],
    "simple": [
        *["$place = $value", "$list.append($value)"] * 4,
        *["$place, $place = $value, $value", "$place = $place = $value", "$place += 1", "$list += [$value]"],
        *["del $place", "del $list[:1]", "$list[1:2] = [$value, $value]", "a = [$value]", "a = $list", "i = 1 - i"],
        *["$list.insert($int, $value)", "$list.reverse()", "$list.pop($int)", "a.clear()", "$list.extend([$value])"],
        *["$list.append(\n$value\n)", "grid[0].append(\nturn()\n)", "grid[0][0] = [\n$value,\n$value]"],
        *["$dict.update(k=$value)", "$dict.setdefault($key, []).append($value)", "$dict.popitem()", "d |= {2: $value}"],
        *["s.add($key)", "s.discard($key)", "s ^= {$key}", "queue.appendleft($scalar)", "queue.rotate()"],
        *["$box.put($value).put($value)", "setattr($box, 'extra', $value)", "o = Box($value)", "cell.__init__($value)"],
        *[
            "heapq.heappush(heaps[i], $int)",
            "[bisect.insort(h, $int) for h in heaps]",
            "heaps[i].sort(key=lambda n: -n)",
        ],
        *["chance.shuffle($list)", "operator.setitem($list, 0, $value)", "list(map($list.append, range(2)))"],
        *["[row.append($scalar) for row in grid]", "v = {n: [n] for n in range(2)}", "v = list(feed($list))"],
        *["(w := $list).append($value)", "v = sum(grow($list, n) for n in range(2))", "v = 1; $list.append(v)"],
        *["tally[$key] = $scalar", "keys, counts = tally.keys(), tally.values()", "keys = counts = ()"],
        *["print(i)", "raise ValueError($scalar)"],
    ],
}


def expand(chance: random.Random, text: str) -> str:
    while found := Template.pattern.search(text):
        text = text[: found.start()] + chance.choice(GRAMMAR[found["named"]]) + text[found.end() :]
    return text


def indented(text: str) -> str:
    return "".join(f"    {line}\n" for line in text.splitlines())


def block(chance: random.Random, length: int, nested: bool = False) -> str:
    text = ""
    for _ in range(length):
        form = chance.randrange(4 if nested else 0, 20)
        if form == 0:
            text += "for n in range(3):\n" + indented(block(chance, 2, nested=True))
        elif form == 1:
            text += "def work(a, v):\n" + indented("global i, d, s, o\n" + block(chance, 3, nested=True))
            text += "work(grid[0], [])\n"
        else:
            statement = expand(chance, "if $value: $simple" if form == 4 else "$simple")
            text += f"try:\n{indented(statement)}except Exception as error:\n    pass\n"
    return text


def show_fields(instance: object) -> str:
    return f"{type(instance).__name__}({', '.join(f'{name}={value!r}' for name, value in vars(instance).items())})"


@dataclass
class Activation:
    frame: FrameType
    line: int
    kind: int


class Observer:
    """Lists steps as [line, depth, kind, variable, ...], where each variable is a place in `texts`."""

    def __init__(self) -> None:
        self.stack: list[Activation] = []
        self.steps: list[list[int]] = []
        self.texts: dict[str, int] = {}

    def variables(self, depth: int) -> list[str]:
        frame = self.stack[depth].frame
        # A caller's view of another function's variable is brought up to date only when it runs again.
        borrowed = frame.f_code.co_freevars if depth < len(self.stack) - 1 else ()
        lines = []
        for name, value in frame.f_locals.items():
            if isinstance(value, type) and name in ("Box", "Cell"):
                value.__repr__ = reprlib.recursive_repr(f"{name}(...)")(show_fields)  # type: ignore[method-assign,assignment]
            if not name.startswith(("__", ".")):
                text = "?" if name in borrowed else repr(value)
                lines.append(f"{depth} {name} = {'?' if text.startswith('<') else text}")
        return lines

    def close_step(self) -> None:
        if self.stack and (top := self.stack[-1]).line:
            lines = [line for depth in range(len(self.stack)) for line in self.variables(depth)]
            places = [self.texts.setdefault(line, len(self.texts)) for line in lines]
            self.steps.append([top.line, len(self.stack) - 1, top.kind, *places])

    def __call__(self, frame: FrameType, event: str, _: object) -> "Observer | None":
        if frame.f_code.co_filename != FILE:
            return None
        if event != "exception":
            self.close_step()
        if event == "call":
            self.stack.append(Activation(frame, frame.f_lineno, CALL))
            self.close_step()
        elif event == "return":
            self.stack.pop()
        if event == "line":
            self.stack[-1] = Activation(frame, frame.f_lineno, LINE)
        elif event != "exception" and self.stack:
            self.stack[-1].kind = RESUME
        return self


def observe(program: str) -> dict[str, Any]:
    observer = Observer()
    code = compile(program, FILE, "exec")
    output, sys.stdout = sys.stdout, sys.stderr
    sys.settrace(observer)
    exec(code, {"__name__": "__main__"})
    sys.settrace(None)
    sys.stdout = output
    return {"program": program, "steps": observer.steps, "texts": list(observer.texts)}


def main() -> None:
    first, count = map(int, sys.argv[1:])
    for seed in range(first, first + count):
        chance = random.Random(seed)
        while True:
            body = block(chance, 25) + (LONG if seed % 8 == 0 else "") + block(chance, 25)
            try:
                seen = observe(OPENING + (LARGE if seed % 4 != 1 else "") + body + "answer = 1\n")
            except SyntaxError:
                continue
            print(json.dumps(seen))
            break


if __name__ == "__main__":
    main()
