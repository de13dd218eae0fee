"""Loading, searching and scanning at several sizes, beside the alternatives.

    python benchmarks/run.py [--sizes 9498,100000,500000] [--gold DIR] [--home DIR]

One database grows from size to size: the Hachidaishū (9,498 poems), then the later anthologies and the
catalogue's other waka, then recombined poems from one file. It works in a temporary HONKA_HOME, and needs
Linux and the extra "neural".
"""

import os
import tempfile
from pathlib import Path

import click
import rivals
import scan
from features import milliseconds
from load import measure
from synthetic import recombined, write_csv

import honka
from honka import settings
from honka.schema.connection import connect
from honka.schema.embedded import server
from honka.schema.embedded.paths import ServerPaths

STEADY = 1000  # Other searches beforehand, as in a server that has been in use for a while.
OTHER_WAKA = ["nijuichidaishu", "manyo", "hyakunin", "modern-tanka"]
PARTS = ("search", "accuracy", "scan")


def loaded():
    return sum(corpus.poems for corpus in honka.corpora())


def grow(size, postgres):
    if size > loaded():
        click.echo(f"- Loading the other waka: {measure(['fetch', *OTHER_WAKA], postgres)}")
    if (missing := size - loaded()) > 0:
        path = write_csv(settings.home() / "filler.csv", missing, seed=size, with_kana=True)
        cost = measure(["ingest", str(path), "--corpus", f"filler-{size}", "--year", "1400"], postgres)
        click.echo(f"- Loading {missing:,} more poems: {cost}")
    with connect() as db:
        db.execute("VACUUM ANALYZE")
        db.execute("CHECKPOINT")


def searches(poems):
    ours, script = rivals.whole_processes(poems)
    yield f"A process: {ours:.2f} s; TF-IDF on the Hachidaishū {script:.2f} s ({script / ours:.1f}×)"
    warm, paper = milliseconds(honka.search, poems, STEADY, calls=300), rivals.papers_way(poems)
    yield f"A warm search: {warm:.1f} ms; the paper's way {paper:.0f} ms ({paper / warm:.1f}×)"


def accuracy(gold):
    everything = [corpus.name for corpus in honka.corpora()]
    for row in honka.evaluate(gold, methods=["honka"], within=everything):
        if row.method == "honka":
            yield f"In all corpora, {row.gold_set}: recall {row.recall}, cross-validated MRR {row.mrr}"


def at_size(size, parts, poems, gold, postgres):
    click.echo(f"\n## {size:,} poems\n")
    grow(size, postgres)
    lines = {
        "search": searches(poems),
        "accuracy": accuracy(gold) if gold else (),
        "scan": scan.report(postgres),
    }
    for part in parts:
        for line in lines[part]:
            click.echo(f"- {line}")


@click.command(help=__doc__)
@click.option("--sizes", default="9498,100000", show_default=True)
@click.option(
    "--part", "parts", type=click.Choice(PARTS), multiple=True, default=PARTS, help="By default, all."
)
@click.option(
    "--gold", type=click.Path(exists=True), envvar="HONKA_GOLD", help="Labelled pairs, for accuracy."
)
@click.option(
    "--home", type=click.Path(file_okay=False), help="Keep the database in this folder, and reuse it."
)
def main(sizes, parts, gold, home):
    with tempfile.TemporaryDirectory(prefix="honka-benchmark-") as folder:
        os.environ["HONKA_HOME"] = str(Path(home or folder).resolve())
        os.environ.pop("HONKA_DATABASE_URL", None)
        try:
            honka.fetch("hachidaishu")
            postgres = server.process_id(ServerPaths(settings.home()))
            poems = (record.text for record in recombined(10**9, seed=99))
            for size in sorted(map(int, sizes.split(","))):
                at_size(size, parts, poems, gold, postgres)
        finally:
            honka.stop_database()


if __name__ == "__main__":
    main()
