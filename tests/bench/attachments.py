"""Times `palwb` with a CSV of ten rows and one of a million attached. Usage: attachments.py PALWB"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FILES = {
    "t.pal": "---\nfiles: sales.csv\ngrounding: true\n---\n{environment}\n{question}",
    "start.py": "answer = open('sales.csv').readline()",
    "whole.py": "import pandas\nanswer = pandas.read_csv('sales.csv').amount.sum()",
    "rows.jsonl": '{"question": "Q", "answer": 1}\n',
    "replies.jsonl": '{"question": "Q", "reply": "answer = 1"}\n',
}
COMMANDS = {
    "render, with grounding": ["render", "Q"],
    "read the first line": ["exec", "start.py"],
    "sum a column in pandas": ["exec", "whole.py"],
    "a run of one row, with the hash": ["eval", "rows.jsonl", "-m", "replay:replies.jsonl"],
}


def seconds(command: list[str], folder: Path) -> float:
    started = time.perf_counter()
    environment = {**os.environ, "PALWB_HOME": str(folder / "home")}
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    return time.perf_counter() - started


def main(palwb: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, text in FILES.items():
            (folder / file).write_text(text)
        for rows in (10, 1_000_000):
            lines = (f"{row},region {row % 7},{row % 1000}.5\n" for row in range(rows))
            (folder / "sales.csv").write_text("id,region,amount\n" + "".join(lines))
            for title, words in COMMANDS.items():
                command = [str(palwb), *words, "-t", "t.pal", "--attach", "sales.csv"]
                median = statistics.median(seconds(command, folder) for _ in range(5))
                print(f"{rows:>9,} rows  {median * 1000:6.0f} ms  {title}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
