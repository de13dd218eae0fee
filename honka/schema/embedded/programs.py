"""Finding PostgreSQL's programs, and installing them on first use."""

import os
import re
import subprocess
import sys
from pathlib import Path

from platformdirs import site_cache_path, user_cache_path

from honka import settings
from honka.errors import HonkaError
from honka.message import Message
from honka.progress import note
from honka.schema.embedded import account, install
from honka.schema.embedded.paths import ServerPaths

MAJOR = "18"
"""For new data folders. One that exists keeps the major version that made it."""

# conda-forge's programs have room for a prefix of 255 bytes, and initdb hands its own path to a shell.
_FITS_A_PREFIX = re.compile(rb'[^"$`\\:\n]{1,200}')


def programs(paths: ServerPaths) -> Path:
    """The folder of postgres, psql and the rest, installed now if need be."""
    if given := os.environ.get("HONKA_POSTGRES"):
        folder = _program_folder(Path(given).expanduser().resolve())
        if not folder.is_dir():
            raise HonkaError("embedded.programs_missing", folder=folder)
        return folder

    made_by = paths.data / "PG_VERSION"
    major = made_by.read_text().strip() if made_by.exists() else MAJOR
    prefix = _install_folder(paths.home) / f"postgresql-{major}"
    if not install.is_installed(prefix):
        _install(prefix, major)
    return _program_folder(prefix)


def _program_folder(prefix: Path) -> Path:
    of_conda_on_windows = prefix / "Library" / "bin"
    return of_conda_on_windows if of_conda_on_windows.is_dir() else prefix / "bin"


def _install_folder(home: Path) -> Path:
    """HONKA_HOME if the programs can run from there, and otherwise a cache folder."""
    if _FITS_A_PREFIX.fullmatch(os.fsencode(home)) and account.can_reach(home):
        return home
    return (site_cache_path if account.is_root() else user_cache_path)("honka")


def _install(prefix: Path, major: str) -> None:
    note(Message("embedded.installing", version=major, folder=prefix))
    done = subprocess.run(
        [sys.executable, "-P", install.__file__, prefix, major, settings.conda_channel()],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        umask=0o022,  # as root, the server's user must be able to read what is installed
    )
    if done.returncode:
        cause = done.stderr.strip().partition("\n")[0] or "it was interrupted"
        raise HonkaError("embedded.install_failed", reason=cause)
