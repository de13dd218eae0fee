import numpy as np
import pytest

from honka.engine.index.codes import ALPHABET
from honka.engine.index.fame import shipped_fame
from honka.engine.index.vectors import WindowEncoder
from honka.engine.index.vocabulary import shipped_vocabulary
from honka.engine.index.window import KeyedText, make_windows
from honka.model_files import load_weights
from honka.training.encoders.borrowings import train_window_encoder
from honka.training.encoders.canon import Canon
from honka.training.labels.pairs import LabelledPair

POEMS = 30


@pytest.fixture(scope="module")
def canon():
    """Old and later poems that have no kana in common, so that only a label can pair them."""
    random = np.random.default_rng(0)
    halves = [list(ALPHABET[:22])] * POEMS + [list(ALPHABET[22:])] * POEMS
    texts = [KeyedText("".join(random.choice(half, 31)), [5, 12, 17, 24, 31]) for half in halves]
    windows, windows["entry"] = make_windows(texts, shipped_vocabulary())
    ids = [f"{corpus}:{number}" for corpus in ("kokin", "fuga") for number in range(1, POEMS + 1)]
    windows["year"] = np.repeat([905, 1349], POEMS)
    windows["fame"] = [shipped_fame().of([poem_id]) for poem_id in ids]
    return Canon(ids, windows)


def share_paired(canon, relation, path):
    """The share of later poems that lie nearest to their partners."""
    # Training needs one borrowing at least.
    labels = [
        LabelledPair(f"fuga:{n}", f"kokin:{n}", "honka" if n == 1 else relation, True, "test")
        for n in range(1, POEMS + 1)
    ]
    train_window_encoder(canon, labels, path, steps=60)
    vectors = WindowEncoder(*load_weights(path)).as_queries(canon.windows, standing=False) / 256
    return ((vectors[POEMS:] @ vectors[:POEMS].T).argmax(1) == np.arange(POEMS)).mean()


def test_labelled_borrowings_and_no_other_pairs_are_drawn_together(canon, tmp_path):
    assert share_paired(canon, "honka", tmp_path / "honka") > 0.4
    assert share_paired(canon, "none", tmp_path / "none") < 0.2
