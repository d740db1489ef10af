"""The real window, drawn off screen."""

import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measure import BIN, RunError, Settings, ask, request_for, summarise
from memory import PeakMemory
from programs import SHORT, TEN_MILLION_STEPS
from table import Row, figure, verdict, within_frame


def drive_offscreen(driver: str, home: Path, request: dict, watch=None) -> object:
    settings = [f"PALWB_HOME={home}", f"XDG_RUNTIME_DIR={home}", "QT_QPA_PLATFORM=offscreen"]
    return ask(["env", *settings, BIN / driver], request, watch)


def drive_window(request: dict, watch=None) -> object:
    # A home of its own, or it would reopen the last run's program.
    with tempfile.TemporaryDirectory() as home:
        return drive_offscreen("window_driver", Path(home), request, watch)


def record_in_window(seeks: int, watch=None) -> dict:
    run = drive_window({"program": TEN_MILLION_STEPS.code, "answer": TEN_MILLION_STEPS.answer, "seeks": seeks}, watch)
    if run["steps"] < 10_000_000:
        raise RunError(f"The window has only {run['steps']:,} steps")
    return run


def memory_row(measure: str, peak: PeakMemory) -> Row:
    megabytes = peak.bytes / 1e6
    return Row(measure, f"{figure(megabytes)} MB", target="200 MB", result=verdict(megabytes < 200))


def long_trace(settings: Settings) -> Iterator[Row]:
    # Sampling slows what it watches, so memory has runs of its own.
    alone, in_window = PeakMemory(), PeakMemory()
    rounds = ask([BIN / "sandbox_driver"], request_for([TEN_MILLION_STEPS], 1, trace=True), alone.watch)
    if not summarise("The sandbox", rounds, [TEN_MILLION_STEPS]).whole:
        raise RunError("The trace of 10 million steps was cut")
    yield memory_row("10 million steps: peak memory of host and worker", alone)
    record_in_window(10, in_window.watch)
    yield memory_row("10 million steps: the same, with the window", in_window)

    runs = [record_in_window(100) for _ in range(settings.repeats)]
    seeks = statistics.median(seek for run in runs for seek in run["seeks"])
    worst_seek = statistics.median(max(run["seeks"]) for run in runs)
    yield within_frame("10 million steps: a random step, painted", seeks, worst_seek)
    stall = statistics.median(run["stall"] for run in runs)
    yield within_frame("10 million steps: longest stall while recording and loading", stall)
    seconds = statistics.median(run["seconds"] for run in runs)
    yield Row("10 million steps: from the edit to the steps, painted", f"{figure(seconds)} s")


def typing(settings: Settings) -> Iterator[Row]:
    # Each digit typed, and each Backspace (no text), changes the answer.
    program, answer = SHORT.code + "answer = answer + 1", int(SHORT.answer)
    strokes = []
    for digit in range(10):
        strokes += [{"text": str(digit), "answer": str(answer + 10 + digit)}, {"text": "", "answer": str(answer + 1)}]
    request = {"program": program, "answer": str(answer + 1), "strokes": strokes}
    runs = [drive_window(request) for _ in range(settings.repeats)]
    typical = statistics.median(delay for run in runs for delay in run)
    yield within_frame("A keystroke to its new trace, painted", typical, statistics.median(map(max, runs)))


def authoring(settings: Settings) -> Iterator[Row]:
    example = (
        "user:\nQ: A shelf holds {0} jars of 12 olives, and 7 olives are eaten. How many olives are left?\n\n"
        "assistant:\n```python\njars = {0}\nolives_per_jar = 12\neaten = 7\nolives = jars * olives_per_jar\n"
        "answer = olives - eaten\n```\n%% expect: {1}\n\n"
    )
    text = "".join(example.format(jars, jars * 12 - 7) for jars in range(1, 201)) + "user:\nQ: {question}\n"
    request = {"template": text, "line": text.splitlines().index("jars = 100")}
    runs = [drive_window(request) for _ in range(settings.repeats)]
    if any(run["summary"] != "199 of 200 pass" for run in runs):
        raise RunError("The edited example was not checked again")
    typical = statistics.median(stall for run in runs for stall in run["stalls"])
    worst = statistics.median(max(run["stalls"]) for run in runs)
    yield within_frame("A keystroke among 200 examples: longest stall until they are checked", typical, worst)
