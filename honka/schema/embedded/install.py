"""Installing PostgreSQL and pgvector from conda-forge: `python install.py PREFIX MAJOR CHANNEL`.

A process of its own, because rattler needs an event loop and a notebook is already running one.
"""

import asyncio
import os
import shutil
import sys
from pathlib import Path

from filelock import FileLock

_MARKER = "installed-at"


def is_installed(prefix: Path) -> bool:
    # The programs hold their prefix, so a folder that has been moved is installed again.
    marker = prefix / _MARKER
    return marker.exists() and marker.read_bytes() == os.fsencode(prefix)


def install(prefix: Path, major: str, channel: str) -> None:
    downloads = prefix.with_suffix(".downloads")
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(prefix.with_suffix(".lock")):
        if is_installed(prefix):
            return
        for unfinished in (prefix, downloads):
            shutil.rmtree(unfinished, ignore_errors=True)
        try:
            asyncio.run(_download(prefix, major, channel, downloads))
        finally:
            shutil.rmtree(downloads, ignore_errors=True)
        (prefix / _MARKER).write_bytes(os.fsencode(prefix))


async def _download(prefix: Path, major: str, channel: str, downloads: Path) -> None:
    import rattler

    # Windows runs only the client programs.
    extensions = ["pgvector >=0.8"] if os.name == "posix" else []
    records = await rattler.solve(
        [channel],
        [f"postgresql {major}.*", *extensions],
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)


if __name__ == "__main__":
    try:
        install(Path(sys.argv[1]), sys.argv[2], sys.argv[3])
    except Exception as error:  # rattler's errors share no base class
        print(error, file=sys.stderr, flush=True)
        os._exit(1)
    # rattler's threads may still call into Python, which crashes an interpreter that is shutting down.
    os._exit(0)
