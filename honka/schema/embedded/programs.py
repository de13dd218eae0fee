"""Installing PostgreSQL and pgvector from conda-forge."""

import asyncio
import os
import re
import shutil
from pathlib import Path

from filelock import FileLock
from platformdirs import site_cache_path, user_cache_path

from honka.errors import HonkaError
from honka.progress import note
from honka.schema.embedded import account
from honka.schema.embedded.layout import USE_ANOTHER, Layout

MAJOR = "18"
"""For new data folders. One that exists keeps the major version that made it."""

# conda-forge's programs have room for a prefix of 255 bytes, and initdb hands its own path to a shell.
_FITS_A_PREFIX = re.compile(rb'[^"$`\\:\n]{1,230}')


def programs(layout: Layout) -> Path:
    """The folder of postgres, psql and the rest, installed now if need be."""
    if given := os.environ.get("HONKA_POSTGRES"):
        folder = Path(given).expanduser().resolve() / "bin"
        if not (folder / "postgres").exists():
            raise HonkaError(f"HONKA_POSTGRES is set, but there is no {folder}/postgres. Mend or unset it.")
        return folder

    made_by = layout.data / "PG_VERSION"
    major = made_by.read_text().strip() if made_by.exists() else MAJOR
    prefix = _shelf(layout.home) / f"postgresql-{major}"
    if not _is_installed(prefix):
        # As root, the server's user must be able to read what is installed.
        umask = os.umask(0o022)
        try:
            prefix.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(prefix.with_suffix(".lock")):
                if not _is_installed(prefix):
                    _install(prefix, major)
        finally:
            os.umask(umask)
    return prefix / "bin"


def _shelf(home: Path) -> Path:
    """HONKA_HOME if the programs can run from there, and otherwise a cache folder."""
    if _FITS_A_PREFIX.fullmatch(os.fsencode(home)) and account.can_reach(home):
        return home
    return site_cache_path("honka") if account.is_root() else user_cache_path("honka")


def _is_installed(prefix: Path) -> bool:
    # The programs hold their prefix, so a folder that has been moved is installed again.
    marker = prefix / "installed-at"
    return marker.exists() and marker.read_bytes() == os.fsencode(prefix)


def _install(prefix: Path, major: str) -> None:
    note(f"Installing PostgreSQL {major} and pgvector in {prefix}. This happens once.")
    downloads = prefix.with_suffix(".downloads")
    shutil.rmtree(prefix, ignore_errors=True)
    try:
        asyncio.run(_download(prefix, major, downloads))
    except Exception as error:  # rattler's errors share no base class
        cause = str(error).strip().partition("\n")[0]
        raise HonkaError(
            f"PostgreSQL could not be installed from conda-forge ({cause}). "
            f"Check the network and the free disk space, and run this again. {USE_ANOTHER}"
        ) from error
    finally:
        shutil.rmtree(downloads, ignore_errors=True)
    (prefix / "installed-at").write_bytes(os.fsencode(prefix))


async def _download(prefix: Path, major: str, downloads: Path) -> None:
    import rattler

    records = await rattler.solve(
        ["conda-forge"],
        [f"postgresql {major}.*", "pgvector >=0.8"],
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)
