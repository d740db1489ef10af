"""One generate, run and grade job, as palwb, promptfoo and DSPy each do it against the same loopback server."""

import contextlib
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from measure import BIN, HERE, RunError
from memory import PeakMemory
from programs import Program

QUESTION_CHARACTERS = 240  # The mean in GSM8K.


@contextlib.contextmanager
def chat_server(replies: list[str], delay: float = 0) -> Iterator[str]:
    command = [sys.executable, HERE / "chat_server.py", str(delay)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        try:
            json.dump(replies, server.stdin)
            server.stdin.close()
            yield f"http://127.0.0.1:{int(server.stdout.readline())}/v1"
        finally:
            server.terminate()


def fenced(programs: list[Program]) -> list[str]:
    return [f"```python\n{program.code}```" for program in programs]


def write_rows(path: Path, programs: list[Program], count: int) -> None:
    with path.open("w") as file:
        for number in range(count):
            program = programs[number % len(programs)]
            words = " ".join(re.findall(r"\w+", program.code))
            question = f"Case {number}. {words}"[:QUESTION_CHARACTERS].strip()
            file.write(json.dumps({"question": question, "target": program.answer}) + "\n")


@dataclass(frozen=True)
class Job:
    url: str
    folder: Path
    rows: int

    def palwb(self, jobs: int) -> list:
        model = ["-m", "openai:bench", "--base-url", self.url, "--jobs", str(jobs)]
        return [BIN / "palwb", "eval", self.folder / "rows.jsonl", *model, "--json", "--out", self.folder / "out.jsonl"]

    def dspy(self, jobs: int, runner: str) -> list:
        return [sys.executable, HERE / "dspy_evaluate.py", self.url, self.folder, str(jobs), runner]

    def promptfoo(self, jobs: int) -> list:
        with (self.folder / "rows.jsonl").open() as lines:
            tests = [{"vars": json.loads(line)} for line in lines]
        config = {
            "prompts": ["file://prompt.json"],
            "providers": [{"id": "openai:chat:bench", "config": {"apiBaseUrl": self.url, "apiKey": "none"}}],
            "defaultTest": {"assert": [{"type": "python", "value": f"file://{HERE / 'promptfoo' / 'grade.py'}"}]},
            "tests": tests,
        }
        (self.folder / "promptfoo.json").write_text(json.dumps(config))
        place = Path(os.environ["PAL_BENCH_PROMPTFOO"])
        node = [place / "bin" / "node", "--require", HERE / "promptfoo" / "loopback_only.cjs"]
        quiet = ["--no-cache", "--no-table", "--no-progress-bar", "--no-share"]
        arguments = ["eval", "-c", self.folder / "promptfoo.json", "-j", str(jobs), *quiet]
        return [*node, place / "node_modules" / ".bin" / "promptfoo", *arguments]

    def run(self, command: list, memory: PeakMemory | None = None, home: Path | None = None) -> float:
        """Seconds from start to exit, with nothing cached. Every row must come out right."""
        with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile("w+") as output:
            environment = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
            environment.update(PALWB_HOME=str(home or scratch), PROMPTFOO_CONFIG_DIR=scratch)
            environment.update(PROMPTFOO_PYTHON="/usr/bin/python3", OPENAI_API_KEY="none")
            for feature in ("TELEMETRY", "UPDATE", "SHARING", "REMOTE_GENERATION", "DEBUG_LOG"):
                environment[f"PROMPTFOO_DISABLE_{feature}"] = "1"
            started = time.perf_counter()
            with subprocess.Popen(command, stdout=output, stderr=output, env=environment) as process:
                if memory:
                    memory.watch(process)
            seconds = time.perf_counter() - started
            output.seek(0)
            printed = output.read()
        right = re.search(r'"correct": ?(\d+)|([\d,]+) passed', printed)
        if not right or int((right[1] or right[2]).replace(",", "")) != self.rows:
            raise RunError(f"{command[0]} did not get all {self.rows} rows right:\n{printed[-2000:]}")
        return seconds


@contextlib.contextmanager
def job(programs: list[Program], rows: int, delay: float = 0) -> Iterator[Job]:
    with tempfile.TemporaryDirectory() as name, chat_server(fenced(programs), delay) as url:
        folder = Path(name)
        write_rows(folder / "rows.jsonl", programs, rows)
        request = json.loads(subprocess.check_output([BIN / "palwb", "render", "@", "--json"]))
        last = request["messages"][-1]
        last["content"] = "{{question}}".join(last["content"].rsplit("@", 1))
        (folder / "prompt.json").write_text(json.dumps(request["messages"]))
        yield Job(url, folder, rows)
