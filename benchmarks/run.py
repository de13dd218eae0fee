"""Every feature through every interface at several sizes, beside the alternatives.

    python benchmarks/run.py [--sizes 10000,100000] [--gold DIR] [--scan-up-to 100000]

One database grows from size to size: the Hachidaishū, then the catalogue's other waka, then recombined poems.
Haiku and prose do not count towards a size. It prints Markdown, works in a temporary HONKA_HOME,
and needs Linux and the extra "neural".
"""

import os
import tempfile
from pathlib import Path

import click
import features
import rivals
from load import measure
from scan import Exhaustive
from synthetic import write_csv

import honka
from honka import settings
from honka.processes import cores
from honka.schema.connection import connect
from honka.schema.embedded import server
from honka.schema.embedded.paths import ServerPaths

STEADY = 1000  # Other searches beforehand, as in a server that has been in use for a while.
OTHER_WAKA = ["hyakunin", "manyo", "genji", "ise", "tosa", "modern-tanka"]


def loaded():
    return sum(corpus.poems for corpus in honka.corpora())


def grow(size, postgres):
    if size >= 50_000:
        honka.fetch(*OTHER_WAKA)
    if (missing := size - loaded()) > 0:
        path = write_csv(settings.home() / "filler.csv", missing, seed=size, with_kana=True)
        cost = measure(["ingest", str(path), "--corpus", f"filler-{size}", "--year", "1400"], postgres)
        click.echo(f"- Loading {missing:,} more poems: {cost}")
    with connect() as db:
        db.execute("VACUUM ANALYZE")
        db.execute("CHECKPOINT")


def at_size(size, given, postgres, gold, scan):
    click.echo(f"\n## {size:,} poems\n")
    grow(size, postgres)
    ours, script = rivals.whole_processes(given["poems"])
    click.echo(f"- A process: {ours:.2f} s; TF-IDF on the Hachidaishū {script:.2f} s ({script / ours:.1f}×)")
    warm, paper = (
        features.milliseconds(honka.search, given["poems"], STEADY),
        rivals.papers_way(given["poems"]),
    )
    click.echo(f"- A warm search: {warm:.1f} ms; the paper's way {paper:.0f} ms ({paper / warm:.1f}×)")
    if gold:
        for name, within in (
            ("the Hachidaishū", ["hachidaishu"]),
            ("everything", [c.name for c in honka.corpora()]),
        ):
            row = next(
                r for r in honka.evaluate(gold, methods=["honka"], within=within) if r.gold_set == "all"
            )
            click.echo(f"- Searching {name}: recall {row.recall}, cross-validated MRR {row.mrr}")
    if scan:
        with connect() as db:
            db.execute("TRUNCATE comparison, scan, discovery CASCADE")
        cost, every_pair = measure(["scan"], postgres), Exhaustive().seconds(640, cores())
        click.echo(f"- A full scan: {cost}; every pair {every_pair:.0f} s ({every_pair / cost.seconds:.1f}×)")
    click.echo()
    for row in features.table(given, postgres):
        click.echo(row)
    return warm


@click.command()
@click.option("--sizes", default="10000,100000", show_default=True)
@click.option(
    "--gold", type=click.Path(exists=True), envvar="HONKA_GOLD", help="Labelled pairs, for recall and MRR."
)
@click.option("--scan-up-to", default=100_000, show_default=True, help="The largest size to scan.")
@click.option(
    "--home", type=click.Path(file_okay=False), help="Keep the database in this folder, and reuse it."
)
def main(sizes, gold, scan_up_to, home):
    with tempfile.TemporaryDirectory(prefix="honka-benchmark-") as folder:
        os.environ["HONKA_HOME"] = str(Path(home or folder).resolve())
        os.environ.pop("HONKA_DATABASE_URL", None)
        try:
            honka.fetch("hachidaishu", "haiku")
            postgres, given = server.process_id(ServerPaths(settings.home())), features.inputs()
            warm = {
                size: at_size(size, given, postgres, gold, size <= scan_up_to)
                for size in sorted(map(int, sizes.split(",")))
            }
        finally:
            honka.stop_database()
    click.echo(f"\nA warm search takes {warm[max(warm)] / warm[min(warm)]:.1f}× as long at the largest size.")


if __name__ == "__main__":
    main()
