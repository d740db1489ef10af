"""Samples the memory of a process and its descendants, counting each page once where it can."""

import contextlib
import re
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path


def family(process: Path) -> Iterator[Path]:
    yield process
    with contextlib.suppress(OSError):
        for children in process.glob("task/*/children"):
            for child in children.read_text().split():
                yield from family(Path("/proc", child))


def read_sizes(file: Path) -> dict[str, int]:
    return {name: 1024 * int(size) for name, size in re.findall(r"(\w+):\s+(\d+) kB", file.read_text())}


def mapped_bytes(process: Path) -> int:
    try:
        sizes = read_sizes(process / "smaps_rollup")
        return sizes["Pss"] - sizes["Pss_Shmem"]
    except PermissionError:
        # Only root may look inside a worker. For others, its shared pages count in full.
        sizes = read_sizes(process / "status")
        return sizes["RssAnon"] + sizes["RssFile"]


def bytes_in_use(pid: int) -> int:
    mapped = 0
    # A memory file holds its pages whether or not anyone has them mapped, so it is counted by its size instead.
    memory_files = {}
    for process in family(Path("/proc", str(pid))):
        with contextlib.suppress(OSError, KeyError):  # It has just ended, or it is a worker.
            mapped += mapped_bytes(process)
            for descriptor in (process / "fd").iterdir():
                if str(descriptor.readlink()).startswith("/memfd:"):
                    status = descriptor.stat()
                    memory_files[status.st_ino] = 512 * status.st_blocks
    return mapped + sum(memory_files.values())


class PeakMemory:
    def __init__(self) -> None:
        self.bytes = 0

    def watch(self, process: subprocess.Popen) -> None:
        while process.poll() is None:
            self.bytes = max(self.bytes, bytes_in_use(process.pid))
            time.sleep(0.002)
