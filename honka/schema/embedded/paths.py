"""Where the embedded server keeps its files, and the address at which it answers."""

import hashlib
import os
import re
import stat
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from honka.errors import HonkaError

SUPPORTED = os.name == "posix"
"""Windows needs an outside server, and cannot import server.py."""
OWNER = "honka"
READER = "honka_reader"
DATABASE = "honka"
PORT = 5432
"""Only names the socket. The server listens on no network."""

# A socket's path holds 103 bytes on macOS, its name takes 14, and libpq splits a host at commas.
_FITS_A_SOCKET = re.compile(r"[\w/.-]{1,88}", re.ASCII)


@dataclass(frozen=True, slots=True)
class ServerPaths:
    home: Path

    @property
    def folder(self) -> Path:
        """Closed to other users, which is what guards the socket."""
        return self.home / "database"

    @property
    def data(self) -> Path:
        return self.folder / "data"

    @property
    def log(self) -> Path:
        return self.folder / "server.log"

    def url(self, role: str = OWNER, database: str = DATABASE) -> str:
        return f"postgresql://{role}@/{database}?host={quote(str(self._socket_folder()))}&port={PORT}"

    def _socket_folder(self) -> Path:
        """The data folder, which holds the socket, or else a short link to it."""
        if not SUPPORTED:
            raise HonkaError("embedded.unsupported_system")
        if _FITS_A_SOCKET.fullmatch(str(self.data)):
            return self.data
        link = _private_temporary_folder() / hashlib.sha256(os.fsencode(self.data)).hexdigest()[:16]
        with suppress(FileExistsError):
            link.symlink_to(self.data)
        return link


def _private_temporary_folder() -> Path:
    """The first of a series of names that no other user has taken."""
    # Not under TMPDIR, which may itself be long, and differs between a terminal and cron.
    folder = Path(f"/tmp/honka-{os.geteuid()}")
    while True:
        with suppress(FileExistsError):
            folder.mkdir(mode=0o700)
        found = folder.lstat()
        if found.st_uid == os.geteuid() and stat.S_ISDIR(found.st_mode) and not found.st_mode & 0o077:
            return folder
        folder = folder.with_name(f"{folder.name}_")
