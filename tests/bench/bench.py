"""Times PAL Workbench beside its peers, and prints a Markdown table. See docs/performance.md."""

import argparse
import importlib.metadata
import os
import platform
import re
import sys
import tempfile
from pathlib import Path

import answering_rows
import document_rows
import eval_rows
import method_rows
import running_rows
import tracing_rows
import window_rows
from measure import CORES, PROJECT, RunError, Settings
from programs import generate_set, read_set
from table import Row, markdown

ROWS = {
    "throughput": running_rows.throughput,
    "start": running_rows.start,
    "libraries": running_rows.libraries,
    "loop": running_rows.loop,
    "recording": tracing_rows.recording,
    "printing": tracing_rows.printing,
    "long-trace": window_rows.long_trace,
    "typing": window_rows.typing,
    "authoring": window_rows.authoring,
    "shapes": tracing_rows.shapes,
    "documents": document_rows.documents,
    "methods": method_rows.methods,
    "eval": eval_rows.instant_server,
    "eval-slow": eval_rows.slow_server,
    "eval-growth": eval_rows.growth,
    "answering": answering_rows.answering,
}
USUAL_SET = Path("../shared/data/replies/gsmhard-pal.jsonl")


def say(message: str) -> None:
    print(f"bench: {message}", file=sys.stderr)


def read_arguments() -> tuple[list[str], Settings]:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; all by default")
    parser.add_argument("--programs", type=Path, metavar="FILE", help=f"the program set; {USUAL_SET} by default")
    parser.add_argument("--repeats", type=int, default=3, metavar="N", help="3 by default; quick runs get 5 times N")
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.rows) - set(ROWS):
        parser.error(f"no row is named {min(unknown)}; choose from {', '.join(ROWS)}")
    if arguments.repeats < 1:
        parser.error("--repeats must be at least 1")
    rows = arguments.rows or list(ROWS)

    path = arguments.programs or PROJECT / USUAL_SET
    if not arguments.programs and not path.exists():
        say(f"{USUAL_SET} is not there, so generated programs stand in; --programs names another set")
        return rows, Settings(generate_set(), "generated", arguments.repeats)
    try:
        programs = read_set(path)
    except (OSError, ValueError, KeyError, TypeError) as error:
        parser.error(f"{path} must be JSON lines, each with `reply` and `expected`: {error}")
    if not programs:
        parser.error(f"{path} has no program with an expected answer")
    return rows, Settings(programs, f"`{path.stem}`", arguments.repeats)


def describe_setting() -> str:
    processor = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
    peers = ["DSPy", "Deno", "smolagents", "pydantic-monty", "PySnooper"]
    versions = ", ".join(f"{peer} {importlib.metadata.version(peer)}" for peer in peers)
    hardware = f"{CORES} cores of {processor[1] if processor else platform.machine()}"
    return f"{hardware}, Linux {platform.release().partition('-')[0]}, Python {platform.python_version()}.\n{versions}."


def main() -> int:
    names, settings = read_arguments()
    rows, status = [], 0
    with tempfile.TemporaryDirectory() as home:
        # The last two keep Deno and DSPy from looking for updates.
        os.environ.update(PALWB_HOME=home, DENO_NO_UPDATE_CHECK="1", LITELLM_LOCAL_MODEL_COST_MAP="True")
        for name in names:
            say(name)
            try:
                rows.extend(ROWS[name](settings))
            except RunError as error:
                say(str(error))
                rows.append(Row(name, "", result="**failed**"))
                status = 1
    print(describe_setting(), markdown(rows), sep="\n\n")
    return status


if __name__ == "__main__":
    sys.exit(main())
