import dataclasses
import random

import pytest

import honka
from honka.api.session import loading
from honka.engine.own_models import RANKER, model_path
from honka.engine.rank.ranker import shipped_ranker
from honka.ingest.load.loader import load
from honka.ingest.record import CorpusInfo, Record
from honka.model_files import save_weights

STORED = """
    SELECT b.id, s.id, score, kind, direction, source_older, evidence::text,
           c.borrowers::text, c.sources::text, relations::text, reasons::text, third.id, relation
    FROM pair p
    JOIN entry b ON b.pk = borrower
    JOIN entry s ON s.pk = source
    JOIN comparison c ON c.pk = comparison
    LEFT JOIN entry third ON third.pk = third_poem
    ORDER BY 1, 2, 8, 9
"""


@pytest.fixture(autouse=True)
def home(databases, monkeypatch, tmp_path):
    """Reports and trained models stay with the test that made them."""
    monkeypatch.setenv("HONKA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("HONKA_REVIEWER", "tester")
    return tmp_path / "home"


@pytest.fixture
def scanned(starter):
    honka.scan(jobs=1)
    return starter


@pytest.fixture(scope="session")
def stored():
    """Every row of the table pair, in a form that two databases can share."""
    return lambda db: db.execute(STORED).fetchall()


@pytest.fixture(scope="session")
def from_scratch(stored):
    """Forget all that scans have stored, scan again, and give the pairs."""

    def scan_again(db):
        db.execute("DELETE FROM comparison")
        honka.scan(jobs=1)
        return stored(db)

    return scan_again


@pytest.fixture(scope="session")
def add():
    """Load texts, or Records, as a corpus of the user's. They are numbered from 1."""

    def add_corpus(name, texts, year=None, **options):
        records = [text if isinstance(text, Record) else Record(text) for text in texts]
        numbered = [dataclasses.replace(r, number=r.number or str(n)) for n, r in enumerate(records, 1)]
        with loading() as db:
            load(db, CorpusInfo(name, name, year=year), numbered, **options)

    return add_corpus


@pytest.fixture
def recombined(starter):
    """Make poems from lines of the starter set, so that each has several true sources."""
    query = "SELECT array_agg(kana ORDER BY poem) FROM lines WHERE position = %s"
    lines = [starter.execute(query, [place]).fetchone()[0] for place in range(1, 6)]

    def make(count, seed):
        chance = random.Random(seed)
        poems = [[chance.choice(place) for place in lines] for _ in range(count)]
        return [Record("".join(poem), kana=" ".join(poem)) for poem in poems]

    return make


@pytest.fixture
def new_model(home):
    """Put a ranker whose probabilities are all a little lower in the shipped one's place."""

    def install():
        ranker = shipped_ranker()
        facts = ranker.facts | {"fitted_for": ranker.version}
        save_weights(model_path(RANKER), ranker.arrays | {"bias": ranker.arrays["bias"] - 1}, facts)

    return install
