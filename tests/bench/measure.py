"""Runs our drivers and the peers, checks their answers, and takes medians."""

import functools
import importlib.metadata
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from programs import Program

HERE = Path(__file__).resolve().parent
DENO_IMPORTS = f"--import-map={HERE / 'deno' / 'imports.json'}"
PROJECT = HERE.parent.parent
BIN = PROJECT / "build" / "bin"
CORES = len(os.sched_getaffinity(0))


class RunError(Exception):
    """A run failed or gave a wrong answer, so its time means nothing."""


@dataclass(frozen=True)
class Settings:
    programs: list[Program]
    set_name: str
    repeats: int

    @property
    def quick_repeats(self) -> int:
        """For what takes milliseconds."""
        return 5 * self.repeats


@dataclass(frozen=True)
class Timing:
    seconds: float
    right: int = 1
    steps: int = 0
    whole: bool = True


def ask(command: Sequence[object], request: dict, watch: Callable[[subprocess.Popen], None] | None = None) -> object:
    with tempfile.TemporaryFile("w+") as question, tempfile.TemporaryFile() as reply:
        json.dump(request, question)
        question.seek(0)
        with subprocess.Popen(list(map(str, command)), stdin=question, stdout=reply) as process:
            if watch:
                watch(process)
        if process.returncode != 0:
            raise RunError(f"{shlex.join(process.args)} ended with status {process.returncode}")
        reply.seek(0)
        return json.load(reply)


def check(who: str, answer: object, program: Program) -> None:
    if answer != program.answer:
        raise RunError(f"{who} answered {answer}, not {program.answer}, for:\n{program.code}")


def summarise(who: str, rounds: list[dict], programs: list[Program], may_err: bool = False) -> Timing:
    right = len(programs)
    for run in rounds:
        pairs = list(zip(run["answers"], programs, strict=True))
        right = min(right, sum(answer == program.answer for answer, program in pairs))
        if not may_err:
            for answer, program in pairs:
                check(who, answer, program)
    return Timing(
        seconds=statistics.median(run["seconds"] for run in rounds),
        right=right,
        steps=min(run.get("steps", 0) for run in rounds),
        whole=all(run.get("whole", True) for run in rounds),
    )


def request_for(programs: list[Program], rounds: int, trace: bool = False) -> dict:
    codes = [program.code for program in programs]
    return {"programs": codes, "rounds": rounds, "lanes": min(CORES, len(codes)), "trace": trace}


def time_ours(programs: list[Program], rounds: int, trace: bool = False) -> Timing:
    _cold, *warm = ask([BIN / "sandbox_driver"], request_for(programs, rounds + 1, trace))
    return summarise("The sandbox", warm, programs)


def time_peer(peer: str, programs: list[Program], rounds: int, may_err: bool = False) -> Timing:
    runs = ask([sys.executable, HERE / "runners.py", peer], request_for(programs, rounds))
    return summarise(peer, runs, programs, may_err)


def time_command(command: Sequence[object], program: Program, rounds: int) -> tuple[float, dict]:
    """Times a command from its start to its exit. It is given the program's file, and prints a JSON object."""
    times = []
    with tempfile.NamedTemporaryFile("w", suffix=".py") as source:
        source.write(program.code)
        source.flush()
        for _ in range(rounds):
            with tempfile.TemporaryFile() as output:
                started = time.perf_counter()
                status = subprocess.call([*map(str, command), source.name], stdout=output)
                times.append(time.perf_counter() - started)
                if status != 0:
                    raise RunError(f"{command[0]} ended with status {status}")
                output.seek(0)
                printed = json.load(output)
            check(str(command[0]), printed["answer"], program)
    return statistics.median(times), printed


@functools.cache
def provide_dspy() -> bool:
    """Has Deno download the modules that DSPy's interpreter imports, so that no timed run does."""
    script = importlib.metadata.distribution("dspy").locate_file("dspy/primitives/runner.js")
    deno = Path(sys.executable).with_name("deno")
    command = [deno, "cache", "--quiet", "--no-config", "--no-lock", DENO_IMPORTS, script]
    return subprocess.call(command, stdout=sys.stderr) == 0
