"""Running PostgreSQL's programs as someone else when honka is root, which they refuse to be."""

import os
import stat
import sys
from pathlib import Path
from typing import Any

SERVER = 65530
"""A user id that Debian and systemd give to no account, so that no other process shares it."""
NOBODY = 65534
"""For initdb alone, which insists on a user with a name."""


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def can_reach(path: Path) -> bool:
    """Whether the server may pass through every folder down to this one."""
    folders = (folder for folder in (path, *path.parents) if folder.exists())
    return not is_root() or all(folder.stat().st_mode & stat.S_IXOTH for folder in folders)


def hand_over(folder: Path, user: int) -> None:
    if not is_root() or folder.stat().st_uid == user:
        return
    # The folder itself goes last, so that an interrupted hand-over is taken up again.
    for path in (*folder.rglob("*"), folder):
        os.chown(path, user, user, follow_symlinks=False)


def process_options(data: Path, user: int) -> dict[str, Any]:
    """Arguments for `subprocess` that run a program on this data folder.

    The process enters the folder while it is still root, and then names it by /proc/self/cwd.
    So the folder may lie under one that is closed to `user`, such as /root.
    """
    named = "/proc/self/cwd" if is_root() and sys.platform == "linux" else str(data)
    environment = {"PATH": os.defpath, "LC_ALL": "C", "PGDATA": named}
    identity = {"user": user, "group": user, "extra_groups": []} if is_root() else {}
    return {"cwd": data, "env": environment, **identity}
