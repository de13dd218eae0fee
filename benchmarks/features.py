"""Each feature through each interface that offers it, and then every page of the site.

    python benchmarks/features.py [--no-pages]

It uses the configured database, which should hold the 21 anthologies, the Genji and a scan. Haiku are timed
if they are loaded. It loads a small corpus several times and removes it again. It needs Linux.
Wherever a feature takes an input, every call gets one of its own.
"""

import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import chdir
from itertools import count, cycle, islice
from pathlib import Path
from typing import NamedTuple

import click
import pages
from load import measure
from synthetic import recombined
from web import server

import honka
from honka import settings
from honka.ingest.catalogue.offers import read_source
from honka.schema.connection import connect
from honka.schema.embedded.paths import ServerPaths
from honka.schema.embedded.server import process_id

WARM_UP = 30
CALLS = 40
PROCESSES = 3
UPLOADED_POEMS = 100


class Feature(NamedTuple):
    """In the command, the statement and the address, {} stands for the input."""

    name: str
    inputs: str
    command: str | None
    function: Callable
    statement: str | None
    address: str


def _export(poet):
    honka.export_table(honka.pairs(borrower_poet=poet), "pairs.xlsx", overwrite=True)


def _profile(poet):
    return honka.poet_profile(poet), honka.poems_by(poet, limit=20)


# fmt: off
SEARCHES = [
    Feature("search a text", "poems", "search {}", honka.search, None, "/api/search?q={}"),
    Feature("search an id", "ids", "search {}", honka.search, "honka_candidates({}, 10)", "/api/search?q={}"),
    Feature("borrowers", "ids", "borrowers {}", honka.borrowers, None, "/api/borrowers?q={}"),
    Feature("quotes", "passages", "quotes {}", honka.quotes, None, "/api/quotes?q={}"),
    Feature("similar", "ids", "similar {}", honka.similar, "similar_poems({}, 10)", "/api/similar?q={}"),
    Feature("grep", "lines", "grep {}", honka.grep, "concordance({})", "/api/grep?q={}"),
    Feature("read", "poems", "read {}", honka.read, None, "/api/read?q={}"),
    Feature("haiku check", "haiku", "haiku check {}", honka.check_haiku, None, "/api/haiku/check?q={}"),
    Feature("haiku similar", "haiku", "haiku similar {}", honka.similar_haiku, "nearest_haiku({}, 10)",
            "/api/haiku/similar?q={}"),
    Feature("compare", "poems", "compare {} kokin:689", lambda poem: honka.compare(poem, "kokin:689"), None,
            "/compare?borrower={}&source=kokin:689"),
]
# These sum over many texts or pairs, so a few calls are enough.
SUMMARIES = [
    Feature("a word's frequency", "words", "words count {}", honka.word_frequency, "word_frequency({})",
            "/words?q={}"),
    Feature("collocates", "words", "words collocates {}", honka.collocates, "collocates({})",
            "/words/collocates?q={}"),
    Feature("a poet's keywords", "poets", "words keywords --poet {}", lambda poet: honka.keywords(poet=poet),
            "keywords(ARRAY(SELECT poems_by({})))", "/words/keywords?poet={}"),
    Feature("a word list", "corpora", "words list --in {}", lambda name: honka.word_list(within=name),
            "word_list(ARRAY(SELECT pk FROM poems WHERE corpus = {}))", "/words/list?in={}"),
    Feature("a poet's page", "poets", None, _profile, "poet_borrowing WHERE borrower_poet = {}", "/poets/{}"),
    Feature("what a poet uses", "poets", "borrowed --no-scan {}", lambda by: honka.borrowed(by, scan=False),
            None, "/borrowed?by={}"),
    Feature("the map", "corpora", "map", lambda _: honka.heat_map(), "anthology_borrowing", "/map"),
    Feature("export a poet's pairs", "poets",
            "pairs --borrower-poet {} --all --output pairs.xlsx --overwrite",
            _export, None, "/pairs?borrower_poet={}&export=xlsx"),
]
# fmt: on


def inputs():
    """An endless supply of each kind of query. The poems and haiku are new ones, which nothing has cached."""

    def column(statement):
        with connect() as db:
            return [value for (value,) in db.execute(statement)]

    def drawn(values):
        return (chance.choice(values) for _ in count())

    chance = random.Random(0)
    haiku = column("SELECT text FROM haiku")
    genji = (record for _, records in read_source("genji") for record in records)
    return {
        "poems": (record.text for record in recombined(10**9, seed=99)),
        "haiku": haiku and (chance.choice(haiku)[:6] + chance.choice(haiku)[6:] for _ in count()),
        "ids": drawn(column("SELECT id FROM poems WHERE corpus IN ('kokin', 'shinkokin')")),
        "lines": drawn(column("SELECT text FROM line WHERE length(key) = 7 AND length(text) > 3")),
        "passages": drawn([each.text for each in genji if each.form == "prose" and len(each.text) > 20]),
        "words": cycle(row.lemma for row in honka.word_list(top=20, pos="noun")),
        "poets": cycle(poet.name for poet in honka.loaded_poets(corpus="shinkokin")[:20]),
        "corpora": cycle(corpus.name for corpus in honka.corpora() if corpus.poems > 1000),
    }


def milliseconds(call, inputs, warm_up=WARM_UP, calls=CALLS):
    """The median of warm calls."""
    times = []
    for given in islice(inputs, warm_up + calls):
        start = time.perf_counter()
        call(given)
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times[warm_up:])


def table(inputs, postgres, summaries=False):
    """Rows of a Markdown table. The summaries need a scan."""
    yield "| feature | CLI, whole process | Python | SQL | HTTP | peak memory of the CLI |"
    yield "| --- | --- | --- | --- | --- | --- |"
    with server() as site, connect() as db, tempfile.TemporaryDirectory() as folder, chdir(folder):
        browser = pages.Browser(*site)
        for feature in SEARCHES:
            if inputs[feature.inputs]:
                yield _row(feature, inputs[feature.inputs], db, browser, postgres)
        if summaries:
            for feature in SUMMARIES:
                yield _row(feature, inputs[feature.inputs], db, browser, postgres, warm_up=1, calls=3)
            yield _upload_row(inputs["poems"], browser, postgres)


def _row(feature, given, db, browser, postgres, **repeats):
    def get(text):
        browser.ask(feature.address.format(text))

    def select(text):
        db.execute(f"SELECT * FROM {feature.statement.format('%(given)s')}", {"given": text}).fetchall()

    def run(text):
        return measure([word.format(text) for word in feature.command.split()], postgres)

    calls = feature.function, feature.statement and select, get
    times = [call and milliseconds(call, given, **repeats) for call in calls]
    return _cells(feature.name, list(map(run, islice(given, PROCESSES))) if feature.command else [], times)


def _upload_row(poems, browser, postgres):
    """Once through each interface. The site's time runs from the paste to the end of the job."""
    path = Path("mine.txt")

    def loading(load):
        path.write_text("\n".join(islice(poems, UPLOADED_POEMS)), encoding="utf-8")
        try:
            return load()
        finally:
            honka.remove(pages.UPLOADED)

    def timed(load):
        return loading(lambda: milliseconds(load, [path], warm_up=0))

    run = loading(lambda: measure(["ingest", path.name, "--corpus", pages.UPLOADED], postgres))
    python = timed(lambda path: honka.ingest_files(path, pages.UPLOADED))
    web = timed(lambda path: browser.upload(path.read_text(encoding="utf-8").splitlines()))
    return _cells(f"upload {UPLOADED_POEMS} poems", [run], [python, None, web])


def _cells(name, runs, times):
    process = f"{statistics.median(run.seconds for run in runs):.2f} s" if runs else ""
    memory = f"{max(run.client_megabytes for run in runs):.0f} MB" if runs else ""
    return f"| {' | '.join([name, process, *(f'{each:.0f} ms' if each else '' for each in times), memory])} |"


@click.command(help=__doc__)
@click.option("--pages/--no-pages", "with_pages", default=True, help="Visit every page too.")
def main(with_pages):
    given = inputs()
    for row in table(given, process_id(ServerPaths(settings.home())), summaries=True):
        click.echo(row)
    sys.exit(with_pages and bool(pages.report()))


if __name__ == "__main__":
    main()
