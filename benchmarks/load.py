"""How the time and memory of a load grow with its size.

    python benchmarks/load.py [--sizes 10000,100000] [--with-kana]

Each size is loaded by `honka ingest`, indexes and embeddings included, into its own copy of a database that
holds the Hachidaishū. The goal: a time that grows linearly, and 400,000 poems in under 1.5 GB.
Memory is the peak, sampled from /proc, of the proportional set sizes of the command, its workers and the
PostgreSQL processes that serve it. The benchmark works in a temporary HONKA_HOME, and needs Linux.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import click
import psycopg
from psycopg.conninfo import make_conninfo
from synthetic import write_csv

from honka.schema.address import url
from honka.schema.connection import close_idle

HONKA = [sys.executable, str(Path(__file__).parent.parent / "cli.py")]


class Cost(NamedTuple):
    seconds: float
    client_megabytes: float
    total_megabytes: float

    def __str__(self) -> str:
        return "{:7.1f} s {:6.0f} MB in honka {:6.0f} MB with PostgreSQL".format(*self)


def measure(arguments: list[str], server: int, database_url: str | None = None, pause: float = 0.25) -> Cost:
    """Memory is sampled after each `pause`, which takes a little time from the command."""
    environment = os.environ | ({"HONKA_DATABASE_URL": database_url} if database_url else {})
    start = time.perf_counter()
    client = total = 0.0
    with subprocess.Popen([*HONKA, *arguments], env=environment, stdout=subprocess.DEVNULL) as process:
        while process.returncode is None:
            now = megabytes(process.pid)
            client, total = max(client, now), max(total, now + megabytes(server))
            with suppress(subprocess.TimeoutExpired):
                process.wait(pause)
    if process.returncode:
        raise click.ClickException(f"honka {' '.join(arguments)} failed.")
    return Cost(time.perf_counter() - start, client, total)


def megabytes(pid: int) -> float:
    """Of a process and its descendants, with shared pages counted once."""
    try:
        own = next(line for line in Path(f"/proc/{pid}/smaps_rollup").open() if line.startswith("Pss:"))  # noqa: SIM115
        children = [child for task in Path(f"/proc/{pid}/task").iterdir() for child in _children(task)]
    except (FileNotFoundError, ProcessLookupError, StopIteration):
        return 0.0
    return int(own.split()[1]) / 1024 + sum(map(megabytes, children))


def _children(task: Path) -> list[int]:
    return list(map(int, (task / "children").read_text().split()))


@click.command()
@click.option("--sizes", default="10000,100000", show_default=True)
@click.option("--with-kana", is_flag=True, help="Give the readings, so that none is worked out.")
def main(sizes: str, with_kana: bool) -> None:
    """Time loads of recombined poems."""
    os.environ.pop("HONKA_DATABASE_URL", None)
    with tempfile.TemporaryDirectory(prefix="honka-load-") as home:
        os.environ["HONKA_HOME"] = home
        try:
            compare(Path(home), [int(size) for size in sizes.split(",")], with_kana)
        finally:
            close_idle()
            subprocess.run([*HONKA, "db", "stop"], check=False, capture_output=True)


def compare(home: Path, sizes: list[int], with_kana: bool) -> None:
    subprocess.run([*HONKA, "db", "start"], check=True, capture_output=True)
    address = url()
    close_idle()
    server = int(next(home.rglob("postmaster.pid")).read_text().split()[0])
    print(f"{'Hachidaishū':>22} {measure(['fetch'], server)}", flush=True)
    seconds = []
    for size in sizes:
        path = write_csv(home / f"{size}.csv", size, with_kana=with_kana)
        with psycopg.connect(make_conninfo(address, dbname="postgres"), autocommit=True) as db:
            db.execute(f"CREATE DATABASE size_{size} TEMPLATE honka")
        command = ["ingest", str(path), "--corpus", "recombined", "--year", "1400"]
        first, again = (measure(command, server, make_conninfo(address, dbname=f"size_{size}")) for _ in "12")
        print(f"{size:>16,} poems {first}\n{'the same again':>22} {again}", flush=True)
        seconds.append(first.seconds)
    print(f"{sizes[-1] / sizes[0]:.0f} times the poems took {seconds[-1] / seconds[0]:.1f} times as long.")


if __name__ == "__main__":
    main()
