"""Each feature through each interface that offers it. Every call gets an input of its own."""

import http.client
import statistics
import time
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple
from urllib.parse import quote

from load import measure
from web import server

import honka
from honka.schema.connection import connect

WARM_UP = 30
CALLS = 40
PROCESSES = 3


class Feature(NamedTuple):
    name: str
    inputs: str
    command: str
    function: Callable
    statement: str | None
    path: str


FEATURES = [
    Feature("search a text", "poems", "search", honka.search, None, "/api/search?q="),
    Feature("search an id", "ids", "search", honka.search, "honka_candidates(%s, 10)", "/api/search?q="),
    Feature("borrowers", "ids", "borrowers", honka.borrowers, None, "/api/borrowers?q="),
    Feature("quotes", "passages", "quotes", honka.quotes, None, "/api/quotes?q="),
    Feature("similar", "ids", "similar", honka.similar, "similar_poems(%s, 10)", "/api/similar?q="),
    Feature("grep", "lines", "grep", honka.grep, "concordance(%s)", "/api/grep?q="),
    Feature("read", "poems", "read", honka.read, None, "/api/read?q="),
    Feature("haiku check", "haiku", "haiku check", honka.check_haiku, None, "/api/haiku/check?q="),
    Feature(
        "haiku similar",
        "haiku",
        "haiku similar",
        honka.similar_haiku,
        "nearest_haiku(%s, 10)",
        "/api/haiku/similar?q=",
    ),
]


def milliseconds(call, inputs, warm_up=WARM_UP):
    """The median of warm calls."""
    times = []
    for given in islice(inputs, warm_up + CALLS):
        start = time.perf_counter()
        call(given)
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times[warm_up:])


def table(inputs, postgres):
    """Rows of a Markdown table. `inputs` holds an endless iterator for each kind."""
    yield "| feature | CLI, whole process | Python | SQL | HTTP | peak memory of the CLI |"
    yield "| --- | --- | --- | --- | --- | --- |"
    with server() as site, connect() as db:
        for feature in FEATURES:
            yield _row(feature, inputs[feature.inputs], db, site, postgres)


def _row(feature, given, db, site, postgres):
    port, headers = site

    def get(text):
        client.request("GET", feature.path + quote(text), headers=headers)
        response = client.getresponse()
        assert response.read()
        assert response.status == 200, (feature.name, text)

    def select(text):
        db.execute(f"SELECT * FROM {feature.statement}", [text]).fetchall()

    python = f"{milliseconds(feature.function, given):.1f} ms"
    sql = f"{milliseconds(select, given):.1f} ms" if feature.statement else ""
    client = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
    web = f"{milliseconds(get, given):.1f} ms"
    client.close()
    runs = sorted(measure([*feature.command.split(), text], postgres) for text in islice(given, PROCESSES))
    memory = max(run.client_megabytes for run in runs)
    cells = [feature.name, f"{runs[len(runs) // 2].seconds:.2f} s", python, sql, web, f"{memory:.0f} MB"]
    return f"| {' | '.join(cells)} |"
