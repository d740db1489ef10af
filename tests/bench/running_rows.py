"""Running programs without a trace."""

from collections.abc import Iterator
from dataclasses import replace

from measure import BIN, Settings, provide_dspy, time_command, time_ours, time_peer
from programs import LIBRARIES, LOOP, SHORT
from table import Row, figure, milliseconds, race


def without_dspy(measure: str, ours: str, peer: str, target: int) -> Row:
    return Row(measure, ours, peer, target=f"{target}x", result="not measured: Deno could not download DSPy's modules")


def throughput(settings: Settings) -> Iterator[Row]:
    programs = settings.programs
    measure = f"{len(programs)} {settings.set_name} programs"

    def rate(seconds: float) -> str:
        return f"{figure(len(programs) / seconds)} a second"

    def against(peer: str, name: str, rounds: int, target: int | None = None) -> Row:
        theirs = time_peer(peer, programs, rounds, may_err=True)
        row = race(measure, ours, name, theirs.seconds, target, rate)
        return replace(row, theirs=f"{row.theirs}, {theirs.right} right")

    ours = time_ours(programs, settings.quick_repeats).seconds
    yield against("bare-python", "`python3 -I -S` for each", settings.repeats, 10)
    reused = "DSPy, reused"
    yield (
        against("dspy", reused, settings.repeats, 5) if provide_dspy() else without_dspy(measure, rate(ours), reused, 5)
    )
    yield against("exec", "plain `exec`, unconfined", settings.quick_repeats)
    yield against("smolagents", "smolagents, unconfined subset", settings.quick_repeats)
    yield against("monty", "Monty, subset", settings.quick_repeats)


def start(settings: Settings) -> Iterator[Row]:
    measure, peer = "`palwb exec`, start to answer", "DSPy's first answer"
    ours, _ = time_command([BIN / "palwb", "exec", "--json"], SHORT, settings.quick_repeats)
    if provide_dspy():
        yield race(measure, ours, peer, time_peer("dspy-first", [SHORT], settings.repeats).seconds, 50)
    else:
        yield without_dspy(measure, milliseconds(ours), peer, 50)


def libraries(settings: Settings) -> Iterator[Row]:
    for library, program in LIBRARIES.items():
        ours = time_ours([program], settings.quick_repeats)
        theirs = time_peer("python", [program], settings.repeats + 2)
        yield race(f"A warm program that imports {library}", ours.seconds, "a fresh Python", theirs.seconds, 15)


def loop(settings: Settings) -> Iterator[Row]:
    ours = time_ours([LOOP], settings.quick_repeats)
    for peer, name, rounds, target in [
        ("smolagents", "smolagents", settings.repeats, 50),
        ("exec", "plain `exec`, unconfined", settings.quick_repeats, None),
        ("monty", "Monty, subset", settings.quick_repeats, None),
    ]:
        theirs = time_peer(peer, [LOOP], rounds)
        yield race("A 200,000-turn loop, untraced", ours.seconds, name, theirs.seconds, target)
