"""Data set runs: generate, run and grade."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from eval_jobs import Job, job
from measure import RunError, Settings, provide_dspy
from memory import PeakMemory, bytes_in_use
from table import Row, figure, milliseconds, race, verdict
from window_rows import drive_offscreen

GSM8K_ROWS = 1319
UNSEEN = 0.1  # Seconds within which a response seems immediate.


class SparseSampling(PeakMemory):
    """For long runs, which it then hardly slows."""

    def watch(self, process: subprocess.Popen) -> None:
        while process.poll() is None:
            self.bytes = max(self.bytes, bytes_in_use(process.pid))
            time.sleep(0.05)


def seconds(value: float) -> str:
    return f"{figure(value)} s"


def megabytes(value: float) -> str:
    return f"{figure(value / 1e6)} MB"


def median_time(work: Job, command: list, repeats: int) -> float:
    return statistics.median(work.run(command) for _ in range(repeats))


def peak_memory(work: Job, command: list) -> int:
    """In a run of its own, since sampling takes time."""
    memory = PeakMemory()
    work.run(command, memory)
    return memory.bytes


def peers(work: Job, jobs: int) -> dict[str, list]:
    commands = {"promptfoo, unconfined": work.promptfoo(jobs), "`dspy.Evaluate`, unconfined": work.dspy(jobs, "exec")}
    # Each of its threads starts an interpreter, and 64 of those would take many gigabytes.
    if jobs <= 8 and provide_dspy():
        commands["`dspy.Evaluate`, its sandbox"] = work.dspy(jobs, "dspy")
    return commands


def instant_server(settings: Settings) -> Iterator[Row]:
    jobs = 4
    with job(settings.programs, GSM8K_ROWS) as work:
        ours = median_time(work, work.palwb(jobs), settings.repeats + 2)
        our_memory = peak_memory(work, work.palwb(jobs))
        for name, command in peers(work, jobs).items():
            print(f"bench: {name}", file=sys.stderr)
            theirs = median_time(work, command, settings.repeats)
            yield race(f"{GSM8K_ROWS:,} rows, instant server", ours, name, theirs, 5, seconds)
            yield race("Its peak memory", our_memory, name, peak_memory(work, command), 2, megabytes)


def slow_server(settings: Settings) -> Iterator[Row]:
    jobs, delay, rounds = 64, 0.5, 20
    with job(settings.programs, jobs * rounds, delay) as work:
        ours = rounds * delay / median_time(work, work.palwb(jobs), settings.repeats)
        for name, command in peers(work, jobs).items():
            theirs = rounds * delay / work.run(command)
            measure = f"{work.rows:,} rows, {jobs} at once, {delay} s a reply: share of the server's limit"
            yield Row(measure, f"{ours:.1%}", name, f"{theirs:.1%}", target="90%", result=verdict(ours >= 0.9))


def growth(settings: Settings) -> Iterator[Row]:
    jobs, times, sizes = 8, [], []
    with tempfile.TemporaryDirectory() as homes:
        for rows in (10_000, 100_000):
            with job(settings.programs, rows) as work:
                memory, home = SparseSampling(), Path(tempfile.mkdtemp(dir=homes))
                times.append(work.run(work.palwb(jobs), memory, home))
                sizes.append(memory.bytes)
        for what, show, (small, large), most in [("time", seconds, times, 11), ("peak memory", megabytes, sizes, 1.25)]:
            measure, ratio = f"From 10,000 to 100,000 rows: {what}", large / small
            both = f"{show(small)}, {show(large)}"
            yield Row(
                measure, both, ratio=f"{figure(ratio)}x", target=f"{most}x or less", result=verdict(ratio <= most)
            )
        yield from table_in_window(home, rows)


def table_in_window(home: Path, rows: int) -> Iterator[Row]:
    timed = drive_offscreen("table_driver", home, {})
    if timed["rows"] != rows:
        raise RunError(f"The window shows {timed['rows']:,} of {rows:,} rows")
    for action, tries in timed["actions"].items():
        times = [one["seconds"] for one in tries]
        shown = f"{milliseconds(statistics.median(times))}, worst {milliseconds(max(times))}"
        measure = f"{rows:,} rows in the window: {action}"
        yield Row(measure, shown, target=milliseconds(UNSEEN), result=verdict(max(times) <= UNSEEN))
    stall = max(one["stall"] for tries in timed["actions"].values() for one in tries)
    yield Row(f"{rows:,} rows in the window: longest stall", milliseconds(stall))
