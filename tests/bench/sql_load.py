"""Times SQL over a small CSV file and one of a million rows: one query, and then twenty rows of a data set.

Usage: sql_load.py PALWB
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

QUERY = "SELECT sum(units) FROM sales WHERE region = 'North'"
QUESTIONS = 20


def write_sales(path: Path, rows: int) -> None:
    chance = random.Random(0)
    with path.open("w") as out:
        out.write("id,region,item,units,price,day\n")
        for number in range(rows):
            region = chance.choice(["North", "South", "East", "West"])
            units, price = chance.randint(1, 99), chance.uniform(1, 500)
            out.write(f"{number},{region},item {number % 997},{units},{price:.2f},2025-01-{number % 28 + 1:02}\n")


def seconds(command: list[str], folder: Path) -> float:
    started = time.perf_counter()
    environment = {**os.environ, "PALWB_HOME": str(folder / "home")}
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    return time.perf_counter() - started


def main() -> None:
    palwb = str(Path(sys.argv[1]).resolve())
    given = ["-t", "sql", "--attach", "sales.csv"]
    for rows in (100, 1_000_000):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            write_sales(folder / "sales.csv", rows)
            (folder / "query.sql").write_text(QUERY)
            lines = [json.dumps({"question": f"Question {number}?", "reply": QUERY}) for number in range(QUESTIONS)]
            (folder / "asked.jsonl").write_text("\n".join(lines))
            one = seconds([palwb, "exec", "query.sql", *given], folder)
            many = seconds([palwb, "eval", "asked.jsonl", "-m", "replay:asked.jsonl", *given], folder)
            print(f"{rows:,} rows: one query {one:.2f} s, {QUESTIONS} questions {many:.2f} s")


if __name__ == "__main__":
    main()
