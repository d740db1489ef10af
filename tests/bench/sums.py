#!/usr/bin/python3
"""Measure how many calculations are found in chains of thought, and how many replies have a slip marked.

Each file is JSON Lines with a `reply` and its `target`, or with a worked solution as `answer`.
"""

import argparse
import json
import re
import statistics
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

DRIVER = Path(__file__).resolve().parents[2] / "build" / "bin" / "sums_driver"
EQUALS_BETWEEN_NUMBERS = re.compile(r"\d[\s%)}]*(=)[\s$\\(]*-?\.?\d")


def is_right(row: dict[str, Any]) -> bool:
    """As its source graded it, or else by its last date or number. A worked solution counts as right."""
    if "correct" in row or "target" not in row:
        return bool(row.get("correct", True))
    target = str(row["target"]).replace(",", "")
    if "/" in target:
        return re.findall(r"\d\d/\d\d/\d{4}", row["reply"])[-1:] == [target]
    numbers = re.findall(r"-?\d[\d,]*(?:\.\d+)?", row["reply"])
    return bool(numbers) and abs(float(numbers[-1].replace(",", "")) - float(target)) < 1e-3


def measure(path: Path, show_slips: bool) -> None:
    lines = path.read_bytes()
    found = subprocess.run([DRIVER], input=lines, capture_output=True, check=True).stdout
    reports = [json.loads(line) for line in found.splitlines()]
    counts: Counter[str] = Counter()
    for number, (row, report) in enumerate(zip(map(json.loads, lines.splitlines()), reports, strict=True), 1):
        text, sums = row.get("reply", row.get("answer")), report["sums"]
        slips = [one for one in sums if one["slip"]]
        verdict = "right" if is_right(row) else "wrong"
        counts.update({"sums": len(sums), "slips": len(slips), verdict: 1, f"marked {verdict}": bool(slips)})
        for sign in EQUALS_BETWEEN_NUMBERS.finditer(re.sub(r"<<[^<>]*>>", lambda note: " " * len(note[0]), text)):
            counts["signs"] += 1
            counts["covered"] += any(0 <= sign.start(1) - one["start"] < one["length"] for one in sums)
        for slip in slips if show_slips else []:
            print(f"  row {number}: {slip['expression']} = {slip['stated']}, should be {slip['right']}")
    times = [report["nanoseconds"] / 1000 for report in reports]
    print(
        f"{path.name}: {counts['sums']} calculations, {counts['covered']} of {counts['signs']} signs covered,",
        f"{counts['slips']} slips, in {counts['marked wrong']} of {counts['wrong']} wrong replies",
        f"and {counts['marked right']} of {counts['right']} right ones;",
        f"median {statistics.median(times):.0f} µs, 99th percentile {statistics.quantiles(times, n=100)[-1]:.0f} µs",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--slips", action="store_true", help="list each slip")
    arguments = parser.parse_args()
    for path in arguments.files:
        measure(path, arguments.slips)


if __name__ == "__main__":
    main()
