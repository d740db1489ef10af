"""ReAct and chains, small and large, from `palwb ask` to its JSON, with recorded replies."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from measure import BIN, RunError, Settings
from table import Row, milliseconds

ANALYSIS = [
    'import pandas as pd\ndata = pd.read_csv("data.csv")\ndata["shop"] = data["shop"].str.title()\nanswer = data',
    'answer = clean["cups"].sum()',
    'clean.groupby("shop")["cups"].sum().plot.bar(title="Cups")',
]


def time_asking(options: list[str], replies: list[str], answer: int, rounds: int) -> str:
    times = []
    with tempfile.TemporaryDirectory() as home:
        recording = Path(home, "replies.jsonl")
        recording.write_text("".join(json.dumps({"question": "Q", "reply": reply}) + "\n" for reply in replies))
        command = [str(BIN / "palwb"), "ask", "Q", "--json", "-m", f"replay:{recording}", *options]
        for _ in range(rounds):
            started = time.perf_counter()
            done = subprocess.run(command, capture_output=True, env=os.environ | {"PALWB_HOME": home}, check=False)
            times.append(time.perf_counter() - started)
            attempts = json.loads(done.stdout)["attempts"] if done.returncode == 0 else []
            if str(answer) not in [one["answer"] for one in attempts] or any(one["error"] for one in attempts):
                raise RunError(f"{options} did not come to {answer}")
    return milliseconds(statistics.median(times))


def methods(settings: Settings) -> Iterator[Row]:
    for turns in (2, 50):
        programs = ["total = 0", *["total += 1\nprint(total)"] * (turns - 2)]
        replies = [*(f"```python\n{program}\n```" for program in programs), f"Final answer: {turns - 2}"]
        options = ["-t", "react", "--turns", str(turns)]
        yield Row(f"`react`, {turns} turns", time_asking(options, replies, turns - 2, settings.repeats))
    yield Row("`finance`", time_asking(["-t", "finance"], ["answer = 42", "It is 42."], 42, settings.repeats))
    for rows in (10, 1_000_000):
        with tempfile.NamedTemporaryFile("w", suffix=".csv") as data:
            data.write("id,shop,cups,price\n")
            data.writelines(f"{n},shop {n % 7},2,{n % 400 / 100}\n" for n in range(rows))
            data.flush()
            options = ["-t", "analysis", "--attach", f"data.csv={data.name}"]
            yield Row(f"`analysis`, {rows:,} rows", time_asking(options, ANALYSIS, 2 * rows, settings.repeats))
