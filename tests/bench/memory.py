"""Samples the memory of a process and its descendants, counting each page once."""

import contextlib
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


def bytes_in_use(pid: int) -> int:
    mapped = 0
    # A memory file holds its pages whether or not anyone has them mapped, so it is counted by its size instead.
    memory_files = {}
    for process in family(Path("/proc", str(pid))):
        with contextlib.suppress(OSError, KeyError):  # It has just ended.
            fields = dict(line.split()[:2] for line in (process / "smaps_rollup").read_text().splitlines())
            mapped += 1024 * (int(fields["Pss:"]) - int(fields["Pss_Shmem:"]))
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
