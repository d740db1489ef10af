"""Installs conda-forge's Node.js into the folder given, for promptfoo, which needs a newer one than Debian 12 has."""

import asyncio
import sys
from pathlib import Path

import rattler


async def install_node(prefix: Path) -> None:
    packages = await rattler.solve(["conda-forge"], ["nodejs 24.*"], virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(packages, prefix, show_progress=sys.stderr.isatty())


if __name__ == "__main__":
    asyncio.run(install_node(Path(sys.argv[1]).resolve()))
