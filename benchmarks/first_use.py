"""How long the first haiku command takes in a new home, loading included.

    python benchmarks/first_use.py [--beside DIR] [--then-search]

DIR is another checkout, such as one of release 0.1.0. Each runs once, in a temporary HONKA_HOME.
Set HONKA_MIRROR and HONKA_POSTGRES, or the downloads are timed too. A haiku command loads no waka, so
--then-search also times the first search after it, which does.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

HERE = Path(__file__).resolve().parent.parent
HAIKU = ["haiku", "similar", "古池や蛙飛び込む水の音"]
SEARCH = ["search", "shinkokin:420"]


def seconds(checkout: Path, home: str, arguments: list[str]) -> float:
    environment = os.environ | {"HONKA_HOME": home, "PYTHONPATH": str(checkout)}
    environment.pop("HONKA_DATABASE_URL", None)
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "cli.py", *arguments], cwd=checkout, env=environment, capture_output=True, text=True
    )
    if done.returncode or "starter" in done.stderr:
        raise click.ClickException(f"honka {' '.join(arguments)} in {checkout}:\n{done.stderr}")
    return time.perf_counter() - start


def first_use(checkout: Path, commands: list[list[str]]) -> list[float]:
    with tempfile.TemporaryDirectory(prefix="honka-") as home:
        try:
            return [seconds(checkout, home, command) for command in commands]
        finally:
            seconds(checkout, home, ["db", "stop"])


@click.command(help=__doc__)
@click.option("--beside", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.option("--then-search", is_flag=True)
def main(beside: Path | None, then_search: bool) -> None:
    commands = {"first haiku command": HAIKU, "the same again": HAIKU}
    if then_search:
        commands["first search"] = SEARCH
    timings = [first_use(checkout, list(commands.values())) for checkout in (HERE, beside) if checkout]
    for label, own, *others in zip(commands, *timings, strict=True):
        compared = "".join(f", beside {other:.1f} s: {other / own:.2f} times as fast" for other in others)
        click.echo(f"{label}: {own:.1f} s{compared}")


if __name__ == "__main__":
    main()
