"""Finding the words of stored texts that lack them: after an upgrade, or once a reading has changed."""

from collections.abc import Collection, Sequence
from typing import Any

from honka.errors import HonkaError
from honka.ingest.catalogue import pinned
from honka.ingest.catalogue.offers import choose
from honka.ingest.load.readings import BATCH, in_batches
from honka.ingest.load.words import count_words, store_words
from honka.schema.lexicon import load_lexicon
from honka.schema.statements import Connection, statements_beside
from honka.schema.words import words_version
from honka.text.reader.reader import read
from honka.text.reading import Reading, Word
from honka.text.script.kana import key_of
from honka.text.words.marks import marked_key
from honka.text.words.tokens import Token, tokens_of

_SQL = statements_beside(__file__)
_TAGGED_SOURCES = ("hachidaishu", "manyo")
_AT_ONCE = 50_000
_LONGEST_VARIANT_LINE = 9


def refresh_words(db: Connection, since: int = 0) -> None:
    """Check the texts that changed after this revision. A load has stored the words of most already."""
    version = {"version": words_version(), "since": since}
    if not since:
        db.execute(_SQL["forget_outdated"], version)
    stale = db.execute(_SQL["stale"], version, prepare=False).fetchall()
    corpora = {corpus for _, corpus in stale}
    tags = _tags_at_hand(db, corpora) if stale else {}
    for start in range(0, len(stale), _AT_ONCE):
        pks = [pk for pk, _ in stale[start : start + _AT_ONCE]]
        _find_words(db, db.execute(_SQL["texts"], [pks], binary=True).fetchall(), tags)
    count_words(db, corpora)
    _mark_variants(db)
    db.execute(_SQL["drop_unused_forms"], prepare=False)
    if not since:
        db.execute(_SQL["record"], version)


def _find_words(db: Connection, rows: Sequence[tuple[Any, ...]], tags: dict[str, tuple[Word, ...]]) -> None:
    lexicon = load_lexicon(db)

    def tokens(pk: int, id: str, form: Any, text: str, kana: str, *offsets: list[int]) -> tuple[Token, ...]:
        starts, ends, line_ends = map(tuple, offsets)
        words = tags.get(id, ())
        fits = key_of("".join(word.kana for word in words)) == key_of(kana)
        return tokens_of(Reading(text, kana, starts, ends, line_ends), lexicon, form, words if fits else ())

    def read_batch(start: int) -> list[tuple[Token, ...]]:
        return [tokens(*row) for row in rows[start : start + BATCH]]

    shared: dict[Token, Token] = {}
    sizes = [None if row[1] in tags else len(row[3]) for row in rows]
    found = [
        tuple(map(shared.setdefault, each, each))
        for each in in_batches(read_batch, sizes, lexicon, "Finding words")
    ]
    store_words(db, [(row[0], row[3], row[4], each) for row, each in zip(rows, found, strict=True)])


def _tags_at_hand(db: Connection, corpora: Collection[str]) -> dict[str, tuple[Word, ...]]:
    """By id, the words of fetched poems whose tagged source can be read with no download."""
    fetched = {name for (name,) in db.execute(_SQL["fetched"], [list(corpora)])}
    try:
        return {
            f"{offer.info.name}:{record.number}": record.words or record.tags
            for offer in choose(_TAGGED_SOURCES)
            if offer.info.name in fetched and all(map(pinned.at_hand, offer.source.FILES))
            for record in offer.records()
        }
    except HonkaError:  # A damaged file must not stop an upgrade. The next fetch reports it.
        return {}


def _mark_variants(db: Connection) -> None:
    unmarked = db.execute(_SQL["unmarked_variants"], prepare=False).fetchall()
    lexicon = load_lexicon(db)

    def marked(form: Any, text: str, kana: str) -> str:
        is_one_line = form == "waka" and len(kana) <= _LONGEST_VARIANT_LINE
        reading = read(text, lexicon, "prose" if is_one_line else form, kana)  # which seeks no line breaks
        return "".join(map(marked_key, tokens_of(reading, lexicon, form)))

    def read_batch(start: int) -> list[str]:
        return [marked(*row[2:]) for row in unmarked[start : start + BATCH]]

    if unmarked:
        keys = list(in_batches(read_batch, [len(row[3]) for row in unmarked], lexicon, "Finding words"))
        db.execute(_SQL["mark_variants"], [[row[0] for row in unmarked], [row[1] for row in unmarked], keys])
