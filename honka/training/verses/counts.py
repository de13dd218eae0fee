"""Builds the counts for verses from the loaded catalogue. No label is looked at."""

from collections.abc import Sequence

import numpy as np

from honka.engine.index import codes
from honka.engine.index.fame import shipped_fame
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.verse_counts import (
    COUNTS_FILE,
    LAST_CLASSIC,
    LONGEST_PHRASE,
    RENOWN_SCALE,
    verse_counts,
)
from honka.engine.index.vocabulary import shipped_vocabulary
from honka.engine.index.window import Windows
from honka.engine.rank.network import shipped_relations
from honka.model_files import Arrays, save_weights
from honka.schema.poem import Poem, get_poems
from honka.schema.statements import statements_beside
from honka.text.old_japanese import heian_line
from honka.text.script.kana import key_of
from honka.training.reference.counts import count_in

HAIKU = ("basho", "shiki", "aozora-haiku")
_SQL = statements_beside(__file__)
# A famous line that a few haiku take is still rare.
_LEAST_HAIKU = 8
_WELL_KNOWN = 3000
# What the poets of renga and haikai read most. These only choose candidates, and do not rank them.
_RENOWN = {"hyakunin": 1.5, "ise": 0.7, "shinkokin": 0.8, "kokin": 0.4}
_OF_POET = 0.15


def catalogue_texts(snapshot: IndexSnapshot, form: str) -> list[Poem]:
    """The catalogue's haiku, or its classical waka."""
    pks = [pk for (pk,) in snapshot.db.execute(_SQL["texts"], [form, list(HAIKU)])]
    poems = get_poems(snapshot.db, pks)
    return [poems[pk] for pk in pks]


def rebuild_counts(snapshot: IndexSnapshot) -> None:
    haiku, poems = (catalogue_texts(snapshot, form) for form in ("haiku", "waka"))
    windows = snapshot.windows(snapshot.windows_in([poem.pk for poem in poems]))
    windows = windows[np.unique(windows["entry"], return_index=True)[1]]
    counts, of_counts = _in_haiku(haiku)
    renown, of_renown = _renown(poems, windows)
    save_weights(COUNTS_FILE, counts | renown, of_counts | of_renown)
    verse_counts.cache_clear()


def _in_haiku(haiku: Sequence[Poem]) -> tuple[Arrays, dict[str, str]]:
    texts = [[heian_line(key_of(line)) for line in verse.reading.lines] for verse in haiku]
    counts = count_in(texts, shipped_vocabulary(), _LEAST_HAIKU)
    short = counts["phrase_code"] < 1 << codes.KANA_BITS * LONGEST_PHRASE
    counts |= {name: counts[name][short] for name in ("phrase_code", "phrase_count")}
    counts |= {name: counts[name].astype(np.uint32) for name in ("phrase_code", "word_pair_code")}
    return counts, {"poems": str(len(texts))}


def _renown(poems: Sequence[Poem], windows: Windows) -> tuple[Arrays, dict[str, str]]:
    """Of poems, for stage one, and of poets: how many poems of theirs the classics hold."""
    fame = dict(zip(shipped_fame().names, windows["fame"].astype(float).T, strict=False))
    # Fame knows only the Hachidaishū, and a few of the hundred poems are from later anthologies.
    fame["hyakunin"] = np.isin(windows["work"], [poem.work for poem in poems if poem.corpus == "hyakunin"])
    standing = shipped_relations().standing.of(windows["place"])[:, 0]
    works = windows[np.unique(windows["work"], return_index=True)[1]]
    poets, rows = np.unique(works["poet"].clip(0), return_inverse=True)
    taken = np.bincount(rows, works["year"] <= LAST_CLASSIC)
    taken[0] = 0
    of_poet = np.log1p(taken[poets.searchsorted(windows["poet"].clip(0))])
    renown = standing + _OF_POET * of_poet + (windows["year"] <= LAST_CLASSIC)
    renown += sum(weight * fame[name] for name, weight in _RENOWN.items())
    order = np.argsort(-renown, kind="stable")
    chosen = np.sort(order[:_WELL_KNOWN])
    above = (renown[chosen] - renown[order[_WELL_KNOWN]]) * RENOWN_SCALE
    return (
        {
            "renown": np.rint(above).astype(np.uint8),
            "hyakunin": np.unique(np.r_[0, windows["place"][fame["hyakunin"]]]),
            "poets": poets,
            "poems_of_poets": taken.astype(np.uint16),
        },
        {"well_known": " ".join(poems[row].id for row in chosen)},
    )
