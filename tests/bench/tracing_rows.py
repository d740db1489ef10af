"""Recording steps, and printing them."""

from collections.abc import Iterator
from dataclasses import replace

from measure import BIN, HERE, RunError, Settings, Timing, time_command, time_ours, time_peer
from programs import GROWING_LIST, LOOP, OTHER_SHAPES
from runners import PYTHON
from table import Row, figure, race


def step_rate(steps: int, seconds: float) -> str:
    return f"{figure(steps / seconds)} steps a second"


def recording(settings: Settings) -> Iterator[Row]:
    for name, program, target in [("that loop", LOOP, 70), ("a list growing to 10,000", GROWING_LIST, 100)]:
        ours = time_ours([program], settings.quick_repeats, trace=True)
        if not ours.whole:
            raise RunError(f"The trace of {name} was cut")
        theirs = time_peer("pysnooper", [program], settings.repeats)
        row = race(f"Recording {name}", ours.seconds, "PySnooper", theirs.seconds, target)
        yield replace(row, ours=step_rate(ours.steps, ours.seconds), theirs=step_rate(ours.steps, theirs.seconds))


def printing(settings: Settings) -> Iterator[Row]:
    ours, our_json = time_command([BIN / "palwb", "exec", "--trace", "--json"], LOOP, settings.repeats)
    theirs, their_json = time_command([PYTHON, "-I", "-S", HERE / "settrace_peer.py"], LOOP, settings.repeats)
    if our_json["steps"] != their_json["steps"]:
        raise RunError("palwb and settrace_peer.py printed different steps")
    yield race("`palwb exec --trace --json` on that loop", ours, "a `sys.settrace` script", theirs, 2)


def extent(timing: Timing) -> str:
    return f"whole, {timing.steps:,} steps" if timing.whole else f"**cut** after {timing.steps:,} steps"


def shapes(settings: Settings) -> Iterator[Row]:
    for name, program in OTHER_SHAPES.items():
        ours = time_ours([program], settings.repeats, trace=True)
        yield Row(f"Recording {name}", step_rate(ours.steps, ours.seconds), result=extent(ours))
