"""Settings from the environment, read at each call so that a program may change them."""

import locale
import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """The folder for the embedded database, downloads and trained models."""
    return _folder("HONKA_HOME") or user_data_path("honka")


def mirror() -> Path | None:
    """A folder laid out owner/repo/path, read in place of the network."""
    return _folder("HONKA_MIRROR")


def database_url() -> str | None:
    """An outside PostgreSQL to use in place of the embedded one."""
    return os.environ.get("HONKA_DATABASE_URL") or None


def conda_channel() -> str:
    """Where PostgreSQL is installed from: conda-forge, or the address of a mirror of it."""
    return os.environ.get("HONKA_CONDA_CHANNEL") or "conda-forge"


def language() -> str:
    """The language of the command line's messages: HONKA_LANG, or else the locale's."""
    settings = map(os.environ.get, ("HONKA_LANG", "LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of them, and calls the locale Japanese_Japan.
    fallback = (locale.getlocale()[0] or "") if os.name == "nt" else ""
    return "ja" if next(filter(None, settings), fallback).lower().startswith("ja") else "en"


def _folder(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser().resolve() if value else None
