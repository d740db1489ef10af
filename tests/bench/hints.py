#!/usr/bin/python3
"""Measure how many wrong and right programs the hints mark, and each kind's precision.

Each file is JSON Lines of `question`, `reply` and `target`. It goes through `palwb eval` as its own recorded model.
"""

import argparse
import itertools
import json
import os
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

BIN = Path(__file__).resolve().parents[2] / "build" / "bin"

# Some recorded programs were written for runners that supply these names.
SYMPY_PRELOAD = """
  from sympy import Symbol, Eq, solve, simplify
  def solve_it(equations, unknowns):
      return solve(equations, unknowns, dict=True)[0]"""


def solutions_of(rows, palwb, folder):
    """Run the rows. Only those that need sympy have it preloaded, since it slows every program."""
    environment = {**os.environ, "PALWB_HOME": str(folder)}
    data, template, out = (folder / name for name in ("rows.jsonl", "template.pal", "out.jsonl"))
    for preload in ("", SYMPY_PRELOAD):
        part = [row for row in rows if ("Symbol" in row["reply"]) == bool(preload)]
        if part:
            data.write_text("".join(json.dumps(row) + "\n" for row in part))
            template.write_text(f"---\nattempts: 1\npreload: |\n  import math{preload}\n---\n{{question}}\n")
            out.unlink(missing_ok=True)
            command = [palwb, "eval", data, "-m", f"replay:{data}", "-t", template, "--out", out, "--json"]
            subprocess.run(command, env=environment, check=True, capture_output=True)
            yield from map(json.loads, out.read_text().splitlines())


def shortest_program(question, target):
    """Name every number, and use as few as give the label. This is for data sets that have no recorded programs."""
    found = re.findall(r"(\d+(?:\.\d+)?)(?=((?: [a-z]+){0,2}))", question.lower())
    values = {f"{'_'.join(words.split()) or 'x'}_{chr(97 + at)}": digits for at, (digits, words) in enumerate(found)}
    forms = [("{0} {2} {1}", 2), ("({0} {3} {1}) {4} {2}", 3), ("{0} {3} ({1} {4} {2})", 3)]
    for form, count in forms:
        for names in itertools.permutations(values, count):
            for signs in itertools.product("+-*/", repeat=count - 1):
                try:
                    value = eval(form.format(*(float(values[name]) for name in names), *signs))
                except ZeroDivisionError:
                    continue
                if abs(value - float(target)) < 1e-6:
                    lines = [f"{name} = {digits}" for name, digits in values.items()]
                    return "\n".join([*lines, "answer = " + form.format(*names, *signs)])
    return None


def rows_of(path):
    for row in map(json.loads, path.read_text().splitlines()):
        question = row.get("question") or row["input"]
        if reply := row.get("reply") or shortest_program(question, row["target"]):
            yield {"question": question, "reply": reply, "target": row["target"]}


def share(part, whole):
    return f"{part} of {whole} ({part / whole:.1%})" if whole else "none"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--palwb", default=BIN / "palwb")
    parser.add_argument("--keep", type=Path, help="write the solutions of the programs that ran cleanly here")
    arguments = parser.parse_args()

    kinds = Counter()
    kept = []
    print("| file | wrong programs marked | right programs marked |\n|---|---|---|")
    for path in arguments.files:
        with tempfile.TemporaryDirectory() as folder:
            solutions = solutions_of(list(rows_of(path)), arguments.palwb, Path(folder))
            clean = [solution for solution in solutions if solution["outcome"] == "ok"]
        marked = Counter(solution["correct"] for solution in clean if solution["hints"])
        total = Counter(solution["correct"] for solution in clean)
        print(f"| {path.stem} | {share(marked[False], total[False])} | {share(marked[True], total[True])} |")
        for solution in clean:
            kinds.update((kind, solution["correct"]) for kind in {hint["kind"] for hint in solution["hints"]})
        kept += clean

    print("\n| kind | wrong, of the programs that show it |\n|---|---|")
    for kind in sorted({kind for kind, _ in kinds}):
        print(f"| {kind} | {share(kinds[kind, False], kinds[kind, False] + kinds[kind, True])} |")
    if arguments.keep:
        arguments.keep.write_text("".join(json.dumps(solution) + "\n" for solution in kept))


if __name__ == "__main__":
    main()
