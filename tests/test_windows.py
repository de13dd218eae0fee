"""What Windows lacks or lays out differently, as far as that can be tried elsewhere."""

import subprocess
import sys

from honka.schema.embedded.paths import ServerPaths
from honka.schema.embedded.programs import programs

WITHOUT_POSIX = """
import importlib, pkgutil, sys
import psutil  # it has its own code for Windows
import honka.schema.embedded.paths as paths

for name in ("fcntl", "pwd", "grp", "resource", "termios"):
    sys.modules[name] = None
paths.SUPPORTED = False
import honka

skipped = ("honka.schema.embedded.server", "honka.schema.migrations", "honka.training")
needing_torch = ("simcse", "transformer", "lstm", "training")
for module in pkgutil.walk_packages(honka.__path__, "honka."):
    if not module.name.startswith(skipped) and not module.name.endswith(needing_torch):
        importlib.import_module(module.name)
print(honka.stop_database())
"""


def test_only_the_embedded_server_needs_posix():
    done = subprocess.run([sys.executable, "-c", WITHOUT_POSIX], capture_output=True, text=True)
    assert done.stdout == "False\n", done.stderr


def test_programs_are_found_where_conda_puts_them(tmp_path, monkeypatch):
    for folder in ("bin", "Library/bin"):
        (tmp_path / folder).mkdir(parents=True)
    monkeypatch.setenv("HONKA_POSTGRES", str(tmp_path))
    assert programs(ServerPaths(tmp_path)) == tmp_path / "Library" / "bin"
