import random

import numpy as np
import pytest

from honka.api.session import loading
from honka.encoders import registry
from honka.encoders.default import LINE_FILE, POEM_FILE, NgramEncoder, default_encoder
from honka.encoders.table import NgramVectors
from honka.ingest.load.loader import load
from honka.ingest.record import CorpusInfo, Record

KANA = "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわ"


@pytest.fixture
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HONKA_HOME", str(tmp_path))
    return tmp_path


@pytest.fixture(scope="session")
def load_nonsense():
    """Load poems of random kana, and return their lines."""

    def fill(corpus, count, first_line=None):
        chance = random.Random(corpus)
        poems = [["".join(chance.choices(KANA, k=size)) for size in (5, 7, 5, 7, 7)] for _ in range(count)]
        poems = [[first_line or lines[0], *lines[1:]] for lines in poems]
        records = [Record("".join(lines), str(n), kana=" ".join(lines)) for n, lines in enumerate(poems, 1)]
        with loading() as db, pytest.MonkeyPatch.context() as patch:
            # Random kana may pass for modern spelling.
            patch.setattr("honka.ingest.load.readings.in_historical_kana", lambda text, kana, *_: kana)
            load(db, CorpusInfo(corpus, corpus), records)
        return poems

    return fill


@pytest.fixture
def publish_random(own_home):
    """Publish a small encoder with random weights, and return its folder."""

    def publish(name, seed=0):
        def write(weights):
            for file, like, size in (
                (LINE_FILE, default_encoder().line_table, 16),
                (POEM_FILE, default_encoder().poem_table, 24),
            ):
                vectors = np.random.default_rng(seed).standard_normal((len(like.codes), size), np.float32)
                NgramVectors.quantised(like.codes, vectors).save(weights / file)
            return registry.Card("ngram", NgramEncoder(name, weights).version, "at random")

        with registry.training_folder(name) as folder:
            registry.publish(folder, write)
        return folder

    return publish
