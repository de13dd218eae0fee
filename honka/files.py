"""Writing a file whole or not at all."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from honka.errors import HonkaError


@contextmanager
def atomic_write(path: Path) -> Iterator[IO[bytes]]:
    """A stream that replaces the file once it is all written, so a kill or a full disk leaves the old one.

    A symbolic link is written through, and a file that is replaced keeps its permissions.
    """
    target = path.resolve()
    partial = target.with_name(f".honka-{os.getpid()}-{os.urandom(4).hex()}.part")
    try:
        with partial.open("xb") as stream:
            if target.exists():
                partial.chmod(target.stat().st_mode)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def check_target(path: Path, overwrite: bool) -> None:
    """Refuse a file that may not be replaced, or that cannot be there."""
    if path.is_file() and not overwrite:
        raise HonkaError("export.exists", path=path)
    if path.is_dir() or not path.parent.is_dir():
        reason = os.strerror(errno.EISDIR if path.is_dir() else errno.ENOENT)
        raise HonkaError("export.cannot_write", path=path, reason=reason)


@contextmanager
def whole_file(path: Path, overwrite: bool) -> Iterator[IO[bytes]]:
    """A stream that becomes the file only when all of it has been written."""
    check_target(path, overwrite)
    if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
        with path.open("wb") as stream:
            yield stream
        return
    try:
        with atomic_write(path) as stream:
            yield stream
    except OSError as error:
        raise HonkaError("export.cannot_write", path=path, reason=error.strerror) from error
