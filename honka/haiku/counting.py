"""Keeping the count and the kigo of each stored haiku up to date."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from typing import Any

from honka.haiku.check import is_well_formed
from honka.haiku.kigo_finding import Saijiki, main_kigo
from honka.haiku.neighbours import keys_of
from honka.haiku.saijiki import kigo_in_force, own_words, refresh_built_in
from honka.haiku.scansion import Scansion
from honka.haiku.store import fingerprint, haiku_origins, is_fresh, rules_version, stored_scansion
from honka.ingest.load.rereading import reread_haiku
from honka.processes import in_parallel
from honka.progress import track
from honka.schema.bulk import copy_rows
from honka.schema.statements import Connection, statements_beside
from honka.text.reader.haiku.listed import own_rows
from honka.text.reader.haiku.reading import said_alone
from honka.text.script.kana import hiragana, key_of
from honka.text.spoken import Spoken

_SQL = statements_beside(__file__)
_BATCH, _BATCHES_WORTH_FORKING = 1000, 4
_COLUMNS = (
    *("entry", "revision", "written", "sound", "lines", "morae"),
    *("kigo_found", "kigo", "season", "kireji", "well_formed"),
)

Row = tuple[Any, ...]


def refresh_haiku(db: Connection) -> None:
    """It runs in the transaction that loads."""
    if is_fresh(db):
        return
    refresh_built_in(db)
    [(rules, counted_by)] = db.execute(_SQL["rules"], [rules_version()])
    if counted_by != rules:
        db.execute(_SQL["forget_all"])
    reread_haiku(db)
    db.execute(_SQL["forget_changed"])
    if uncounted := db.execute(_SQL["uncounted"], binary=True).fetchall():
        if _read_with_own_words(db, uncounted, own_words(db)):
            db.execute(_SQL["forget_changed"])
            uncounted = db.execute(_SQL["uncounted"], binary=True).fetchall()
        copy_rows(db, "haiku_scansion", _COLUMNS, _counted(uncounted, Saijiki(kigo_in_force(db))))
    if haiku_origins(db) - {"user"}:
        db.execute(_SQL["set_state"], ["haiku_set_up", "true"])
    db.execute(_SQL["set_state"], ["haiku_rules", rules])
    db.execute(_SQL["set_state"], ["haiku", fingerprint(db)])


def _read_with_own_words(db: Connection, haiku: Sequence[Row], words: frozenset[tuple[str, str]]) -> bool:
    """Read again those that hold a word of a user's saijiki but not its reading. True if there were any."""
    by_first = defaultdict(list)
    for spelling, kana, *_ in own_rows(words):
        by_first[hiragana(spelling[:1])].append((hiragana(spelling), key_of(kana)))
    usual_key = cache(lambda spelling: key_of(said_alone(spelling)))

    def lacks_a_reading(packed: str) -> bool:
        spoken = Spoken.unpacked(packed).words
        chars, sound = "".join(word.chars for word in spoken), key_of("".join(word.kana for word in spoken))
        held = (word for char in set(chars) for word in by_first[char] if word[0] in chars)
        # Where the reader prefers that reading anyway, it had a reason to choose another: 月 in 三月.
        return any(key not in sound and key != usual_key(spelling) for spelling, key in held)

    pks = [row[0] for row in haiku if lacks_a_reading(row[-1])] if words else []
    if pks:
        db.execute(_SQL["forget_readings"], [pks], prepare=False)
        reread_haiku(db, words)
        db.execute(_SQL["mark_readings"], [pks], prepare=False)
    return bool(pks)


def _counted(haiku: Sequence[Row], saijiki: Saijiki) -> Iterator[Row]:
    def count(start: int) -> list[Row]:
        rows = haiku[start : start + _BATCH]
        return [(pk, revision, *_columns(stored_scansion(*rest), saijiki)) for pk, revision, *rest in rows]

    starts = range(0, len(haiku), _BATCH)
    forking = len(starts) > _BATCHES_WORTH_FORKING
    batches = in_parallel(count, starts, here_too=True) if forking else map(count, starts)
    return chain.from_iterable(track(batches, "Counting haiku", len(starts)))


def _columns(scansion: Scansion, saijiki: Saijiki) -> Row:
    uses = saijiki.find(scansion.words, scansion.breaks)
    main = main_kigo(uses)
    return (
        *keys_of(scansion),
        list(scansion.lines),
        list(scansion.morae),
        [use.kigo.word for use in uses],
        *((main.word, main.season) if main else (None, None)),
        list(scansion.kireji),
        is_well_formed(scansion, uses),
    )
