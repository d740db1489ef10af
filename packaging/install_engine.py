"""Installs conda-forge's llama.cpp into a folder, without conda or micromamba."""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

import rattler

CHANNEL = "conda-forge"
# Left to itself, the solver picks a CUDA build of several gigabytes wherever it finds an NVIDIA driver.
ENGINE = "llama.cpp ==9222 cpu_*"


async def install_engine(prefix: Path) -> None:
    packages = await rattler.solve([CHANNEL], [ENGINE], virtual_packages=rattler.VirtualPackage.detect())
    megabytes = sum(package.size or 0 for package in packages) // 10**6
    print(f"Downloading {len(packages)} packages from {CHANNEL} ({megabytes} MB)", file=sys.stderr)
    prefix.mkdir(parents=True, exist_ok=True)
    # Beside the prefix, so that files are hard-linked into it and no second copy stays behind.
    with tempfile.TemporaryDirectory(dir=prefix) as downloads:
        await rattler.install(packages, prefix, cache_dir=Path(downloads), show_progress=sys.stderr.isatty())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path, help="the folder that will hold bin/llama-server")
    asyncio.run(install_engine(parser.parse_args().prefix.resolve()))


if __name__ == "__main__":
    main()
