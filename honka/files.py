"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO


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
