#!/usr/bin/python3
"""Runs clang-tidy in parallel, and skips each file that has passed before with the very same inputs."""

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
PASSES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "pal-workbench" / "tidy"
TIDY = "clang-tidy-19"
# The commands are g++'s. Compiler warnings are its job, and with -Werror clang would add its own.
TIDY_OPTIONS = ["--quiet", "--extra-arg=-w"]


@dataclass(frozen=True)
class Unit:
    source: Path
    command: list[str]


def without_precompiled_header(command: str) -> list[str]:
    """Clang cannot read GCC's."""
    return shlex.split(re.sub(r" (-Winvalid-pch|-fpch-preprocess|-include \S*cmake_pch\.hxx)", "", command))


def project_units() -> dict[Path, Unit]:
    entries = json.loads((BUILD / "compile_commands.json").read_bytes())
    units = (Unit(Path(entry["file"]).resolve(), without_precompiled_header(entry["command"])) for entry in entries)
    return {unit.source: unit for unit in units if not unit.source.is_relative_to(BUILD.resolve())}


def run(command: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=BUILD, capture_output=True, text=True, check=False)


@functools.cache
def tidy_version() -> str:
    # The lines after the first name this machine's processor.
    return run([TIDY, "--version"]).stdout.splitlines()[0]


@functools.cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def included_files(unit: Unit) -> list[Path] | None:
    """Asks the compiler rather than Ninja, whose list is as old as the last build."""
    output = unit.command.index("-o")
    listing = run([*unit.command[:output], *unit.command[output + 2 :], "-M", "-MT", "unit"])
    if listing.returncode != 0:
        return None
    return [BUILD / name for name in shlex.split(listing.stdout.replace("\\\n", " "))[1:]]


def pass_marker(unit: Unit) -> Path | None:
    """Names a file after all that clang-tidy's verdict depends on, but not after the clone's folder."""
    files = included_files(unit)
    if files is None:
        return None
    files += [config for folder in unit.source.parents if (config := folder / ".clang-tidy").exists()]
    inputs = [tidy_version(), *TIDY_OPTIONS, *unit.command, *(f"{path} {digest(path)}" for path in files)]
    return PASSES / hashlib.sha256("\n".join(inputs).replace(str(ROOT), "").encode()).hexdigest()


def check(unit: Unit) -> bool:
    marker = pass_marker(unit)
    if marker and marker.exists():
        return True
    start = time.monotonic()
    tidy = run([TIDY, *TIDY_OPTIONS, str(unit.source), "--", *unit.command[1 : unit.command.index("-o")]])
    heading = f"clang-tidy {unit.source.relative_to(ROOT)} ({time.monotonic() - start:.1f} s)"
    if tidy.returncode != 0:
        print(f"{heading} failed:\n{tidy.stdout}{tidy.stderr}", flush=True)
        return False
    print(heading, flush=True)
    if marker:
        marker.touch()
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="*", type=Path, help=".cpp files (default: all that the build compiles)")
    sources = [source.resolve() for source in parser.parse_args().sources]
    try:
        units = project_units()
    except FileNotFoundError:
        parser.error("there is no build/compile_commands.json; run ./dev build first")
    if unknown := [str(source) for source in sources if source not in units]:
        parser.error(f"the build does not compile {', '.join(unknown)}")

    PASSES.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(pool.map(check, [units[source] for source in sources or units]))
    print(f"clang-tidy: {sum(verdicts)} of {len(verdicts)} files pass")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
