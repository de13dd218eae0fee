"""Runs honka from a clone: `python cli.py search "九重の…"`."""

from honka.cli.main import main

if __name__ == "__main__":
    main()
