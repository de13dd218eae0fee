"""Runs honka from a clone: `python cli.py search "九重の…"`."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

if __name__ == "__main__":
    if not all(map(find_spec, ("fugashi", "lazy_loader", "psycopg"))):
        installed = Path(__file__).with_name(".venv") / "bin" / "honka"
        if not installed.exists() or Path(sys.prefix) == installed.parents[1]:
            sys.exit("honka's libraries are not installed. Run `pip install .` here, or `make search`.")
        os.execv(installed, [str(installed), *sys.argv[1:]])

    from honka.cli.main import main

    main()
