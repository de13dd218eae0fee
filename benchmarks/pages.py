"""Every page of the reading room, with the heaviest inputs that a reader is likely to give.

    python benchmarks/pages.py [--all]

It serves the configured database, which should hold the 21 anthologies, the Man'yōshū, the Genji and a scan.
Each address is visited twice on a server that has just started, and the slowest are printed.
It uploads 100 poems as a corpus and removes it again. The exit status is 1 if a page takes over a second.
Files to download are timed too, and have no limit.
"""

import http.client
import random
import re
import sys
import time
from typing import NamedTuple
from urllib.parse import quote, urlencode

import click
from fastapi.routing import iter_route_contexts
from web import new_poem, sample_poems, server

import honka
from honka.api.export import corpus_texts
from honka.api.haiku import haiku_are_ready
from honka.engine.quotes import MAX_CHARACTERS
from honka.web.app import create_app

LIMIT = 1.0
SHOWN = 15
UPLOADED = "benchmark-upload"
FAMOUS = ("kokin:747", "kokin:689", "kokin:139")
ANONYMOUS = "よみ人しらず"
POEM = "春の夜の夢のうき橋とだえして峰にわかるる横雲の空"
HAIKU = "古池や蛙飛び込む水の音"


class Visit(NamedTuple):
    address: str
    first: float
    again: float | None = None

    @property
    def is_file(self):
        return "export=" in self.address or ".graphml" in self.address

    def __str__(self):
        address = (
            self.address
            if len(self.address) < 70
            else self.address.split()[0][:24] + f"… ({len(self.address):,} characters)"
        )
        return f"| `{address}` | {self.first:.2f} | {'' if self.again is None else f'{self.again:.2f}'} |"


class Browser:
    def __init__(self, port, headers):
        self.port, self.headers = port, headers

    def ask(self, address, form=None):
        """The body, and the address to which it redirects."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        headers = self.headers | {"Content-Type": "application/x-www-form-urlencoded"}
        body = None if form is None else urlencode(form, doseq=True)
        connection.request("POST" if body else "GET", quote(address, safe="/?&=:"), body, headers)
        response = connection.getresponse()
        page = response.read()
        connection.close()
        if response.status >= 400:
            raise click.ClickException(f"{address[:80]} gave {response.status}: {page[-2000:].decode()}")
        return page, response.getheader("location")

    def seconds(self, address, form=None):
        start = time.perf_counter()
        _, onward = self.ask(address, form)
        return time.perf_counter() - start, onward

    def visit(self, address):
        return Visit(address, self.seconds(address)[0], self.seconds(address)[0])

    def upload(self, poems):
        """Paste poems and load them. It gives the addresses of the preview and the job."""
        _, preview = self.ask("/upload", {"text": "\n".join(poems)})
        self.ask(preview, {"corpus": UPLOADED})
        _, job = self.ask(preview, {"corpus": UPLOADED, "load": "true"})
        while b'http-equiv="refresh"' in self.ask(job)[0]:
            time.sleep(0.1)
        return preview, job


def each(paths, *queries):
    return [f"{path}{query}" for path in paths.split() for query in queries or [""]]


def addresses():
    passages = [text for text in corpus_texts("genji") if text.form == "prose"]
    middle = passages[len(passages) // 2 :]
    prose = "\n".join(passage.text for passage in middle)
    pair = "?borrower=shinkokin:420&source=kokin:689"
    typed_pair = f"?borrower={POEM}&source=風ふけば峰にわかるる白雲のたえてつれなき君が心か"
    groupings = [f"?q=の&by={by}" for by in ("anthology", "poet", "book", "period")]
    kinds = ["", "?relation=all", "?relation=variant", "?kind=quotation"]
    return [
        *each("/ /corpora /catalogue /scan /upload /sign-in /docs /favicon.ico /openapi.json /api/corpora"),
        *each("/search /api/search", f"?q={POEM}", "?q=shinkokin:420&top=100", "?q=ほととぎすなく&top=100"),
        *each("/search", *(f"?q={POEM}&method={name}" for name in ("tfidf", "bm25", "nearest"))),
        *each("/search", f"?q={POEM}&lang=ja&ruby=1&vertical=1&top=100"),
        *each("/borrowers /api/borrowers", f"?q={FAMOUS[0]}&top=100"),
        *each("/similar /api/similar", "?q=梅の香りで昔の恋人を思い出す&top=100"),
        *each("/poems/ /api/poems/", *FAMOUS, "manyo:199"),
        *each("/lineage?q= /api/lineage/", FAMOUS[0]),
        *each("/lineage?min_score=0.02&q=", *FAMOUS),
        *each("/concordance", "?q=の", "?q=花", "?q=人", "?q=す&lemma=1", "?q=花&near=の", "?q=あ*し"),
        *each("/api/grep", "?q=月", "?q=の&offset=100000"),
        *each("/words", *groupings),
        *each("/words/collocates /api/words/collocates", "?q=花", "?q=の&span=50"),
        *each("/words/keywords /api/words/keywords", "?in=shinkokin", f"?poet={ANONYMOUS}"),
        *each("/words/list /api/words/list", "?pos=all", "?in=genji&form=prose"),
        *each("/api/words/frequency?q=月 /api/words/of?id=kokin:1"),
        *each("/prose?q= /api/quotes?q=", prose[:1000]),
        *each("/prose?q=", prose[1000:6000], prose[6000 : 6000 + MAX_CHARACTERS]),
        *each("/api/read?form=prose&q=", prose[-5000:]),
        *each("/texts/", "genji", f"genji?start={middle[0].number}&ruby=1", "manyo?ruby=1", "shinkokin"),
        *each("/compare /api/compare", typed_pair),
        *each("/pair /api/verdicts /api/compare", pair),
        *each("/map /api/heat-map"),
        *each("/review /pairs", *kinds),
        *each("/review", "?corpus=shinkokin", "?new=1", "?skip=5000"),
        *each("/pairs", f"?poet={ANONYMOUS}", "?book=恋", "?in=kokin", "?relation=all&page=500"),
        *each("/pairs", "?counted=1&borrowers=shinkokin&in=kokin", "?disputed=1", "?max_score=0.1"),
        *each("/api/pairs?top=100"),
        *each("/borrowed /api/borrowed", "?by=shinkokin", f"?by={ANONYMOUS}&top=100&min_score=0"),
        *each("/poets", "", "?q=藤原", "/藤原定家", f"/{ANONYMOUS}"),
        *each("/sources /api/outside-sources /sources/table /sources/new?borrower=kokin:1"),
        *each("/corpora/remove?corpus=kokin /haiku/contest"),
        *each("/map?export= /poets?export= /concordance?q=花&export=", "xlsx"),
        *each("/pairs?borrowers=shinkokin&export=", "xlsx", "csv", "docx"),
        *each("/texts/shinkokin?export=xlsx /api/network.graphml"),
    ]


def haiku_addresses():
    return [
        *each("/haiku /api/haiku/check /api/haiku/similar", f"?q={HAIKU}"),
        *each("/haiku/generate /api/haiku/generate", "?count=20&seed=1"),
        *each("/haiku/kigo /api/haiku/kigo"),
    ]


def after_forms(browser, poems):
    """The pages to which a form leads, and the map once a load has changed what it sums."""
    yield Visit("/upload (a form: 1,000 poems)", browser.seconds("/upload", {"text": "\n".join(poems)})[0])
    try:
        yield from map(browser.visit, browser.upload(poems[:100]))
        yield browser.visit("/map?after=load")
    finally:
        honka.remove(UPLOADED)
    if haiku_are_ready():
        entries = [row["text"] for row in honka.sql("SELECT text FROM haiku ORDER BY md5(id) LIMIT 100")]
        seconds, results = browser.seconds("/haiku/contest", {"text": "\n".join(entries)})
        yield Visit("/haiku/contest (a form: 100 entries)", seconds)
        yield browser.visit(results)


def not_visited(visits):
    paths = {visit.address.partition("?")[0] for visit in visits}
    return [
        route.path
        for route in iter_route_contexts(create_app().routes)
        if "GET" in (route.methods or ())
        and not any(re.fullmatch(re.sub("{.*}", ".+", route.path), path) for path in paths)
    ]


def report(everything=False):
    """Print the tables, and return the pages that are over the limit."""
    chance, (_, stored) = random.Random(0), sample_poems()
    wanted = addresses() + (haiku_addresses() if haiku_are_ready() else [])
    with server() as site:
        browser = Browser(*site)
        visits = list(map(browser.visit, wanted))
        visits += after_forms(browser, [new_poem(stored, chance) for _ in range(1000)])
    visits.sort(key=lambda visit: -max(visit.first, visit.again or 0))
    pages, files = ([visit for visit in visits if visit.is_file == is_file] for is_file in (False, True))
    for title, rows in (("page", pages if everything else pages[:SHOWN]), ("file", files)):
        print(f"\n| {title} | first visit, s | again, s |\n| --- | --- | --- |", *rows, sep="\n")
    slow = [visit for visit in pages if max(visit.first, visit.again or 0) > LIMIT]
    print(f"\n{len(slow)} of {len(pages)} pages took over {LIMIT:.0f} s.")
    if missed := not_visited(visits):
        print("Not visited:", *missed)
    return slow


@click.command(help=__doc__)
@click.option("--all", "everything", is_flag=True, help="List every page.")
def main(everything):
    sys.exit(bool(report(everything)))


if __name__ == "__main__":
    main()
