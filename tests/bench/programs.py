"""The programs that are timed. Each leaves its result in `answer`."""

import json
import random
import textwrap
from dataclasses import dataclass
from pathlib import Path

CALL = "\nanswer = solution()\n"


@dataclass(frozen=True)
class Program:
    code: str
    answer: str


def solution(body: str, answer: object) -> Program:
    return Program("def solution():\n" + textwrap.indent(body, "    ") + CALL, str(answer))


def loop(turns: int) -> Program:
    return solution(f"total = 0\nfor i in range({turns}):\n    total += i\nreturn total", sum(range(turns)))


def read_set(path: Path) -> list[Program]:
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
    return [Program(row["reply"] + CALL, row["expected"]) for row in rows if row["expected"] is not None]


def generate_set(count: int = 660) -> list[Program]:
    numbers = random.Random(1)

    def generate() -> Program:
        boxes, each, spoilt, price = (numbers.randrange(2, 10**digits) for digits in (7, 2, 3, 2))
        given = f"boxes = {boxes}\neach = {each}\nspoilt = {spoilt}\nprice = {price}\n"
        working = "made = boxes * each\nsold = made - spoilt\nresult = sold * price / 2\nreturn result"
        return solution(given + working, (boxes * each - spoilt) * price / 2)

    return [generate() for _ in range(count)]


SHORT = solution("trays = 9\nrolls = trays * 14\nsold = rolls - 20\nreturn sold * 2", 212)
LOOP = loop(200_000)
TEN_MILLION_STEPS = loop(5_000_000)
GROWING_LIST = solution(
    "squares = []\nfor i in range(10_000):\n    squares.append(i * i)\nreturn len(squares)",
    10_000,
)

LIBRARIES = {
    "sympy": Program("import sympy\nn = sympy.Symbol('n')\nanswer = sympy.solve(n**2 - 5 * n - 84, n)[-1]\n", "12"),
    "pandas": Program(
        "import pandas\n"
        "sales = pandas.DataFrame({'shop': ['a', 'b', 'a'], 'sold': [3, 5, 4]})\n"
        "answer = int(sales[sales['shop'] == 'a']['sold'].sum())\n",
        "7",
    ),
}

OTHER_SHAPES = {
    "a 300 x 300 table filled in nested loops": Program(
        "table = [[0] * 300 for _ in range(300)]\n"
        "for row in range(300):\n"
        "    for column in range(300):\n"
        "        table[row][column] = row * column\n"
        "answer = table[299][299]\n",
        "89401",
    ),
    "a dict growing to 50,000 keys": Program(
        "squares = {}\nfor i in range(50_000):\n    squares[i] = i * i\nanswer = len(squares)\n", "50000"
    ),
    "a set growing to 20,000": Program(
        "seen = set()\nfor i in range(20_000):\n    seen.add(i * 7919 % 100_003)\nanswer = len(seen)\n", "20000"
    ),
    "recursive fib(22)": Program(
        "def fib(n):\n    if n < 2:\n        return n\n    return fib(n - 1) + fib(n - 2)\nanswer = fib(22)\n", "17711"
    ),
}
