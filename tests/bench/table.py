"""The rows of the report, and their Markdown."""

from collections.abc import Callable
from dataclasses import astuple, dataclass

FRAME = 1 / 60


@dataclass(frozen=True)
class Row:
    measure: str
    ours: str
    peer: str = ""
    theirs: str = ""
    ratio: str = ""
    target: str = ""
    result: str = ""


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}" if value >= 1 else f"{value:.2g}"


def milliseconds(seconds: float) -> str:
    return f"{figure(seconds * 1000)} ms"


def verdict(met: bool) -> str:
    return "met" if met else "**missed**"


def race(
    measure: str,
    ours: float,
    peer: str,
    theirs: float,
    target: float | None = None,
    show: Callable[[float], str] = milliseconds,
) -> Row:
    """Compares the seconds that each side took for the same work."""
    ratio = theirs / ours
    result = verdict(ratio >= target) if target else "we are quicker" if ratio > 1 else "they are quicker"
    return Row(measure, show(ours), peer, show(theirs), f"{figure(ratio)}x", f"{target}x" if target else "", result)


def within_frame(measure: str, median: float, worst: float | None = None) -> Row:
    ours = milliseconds(median) + (f", worst {milliseconds(worst)}" if worst else "")
    return Row(measure, ours, target=milliseconds(FRAME), result=verdict((worst or median) <= FRAME))


def markdown(rows: list[Row]) -> str:
    heading = Row("Measure", "Ours", "Peer", "Theirs", "Ratio", "Target", "Result")
    first, *rest = ("| " + " | ".join(astuple(row)) + " |" for row in [heading, *rows])
    return "\n".join([first, "|---|--:|---|--:|--:|--:|---|", *rest])
