"""Writing the words of texts."""

import hashlib
from collections.abc import Collection, Sequence
from itertools import accumulate

from honka.schema.bulk import copy_rows, replan
from honka.schema.statements import Connection, statements_beside
from honka.schema.words import words_version
from honka.text.script.kana import key_of
from honka.text.words.marks import Spelling, marked_key, spellings_of
from honka.text.words.tokens import Token

_SQL = statements_beside(__file__)
_WORTH_ANALYSING = 500


TextWords = tuple[int, str, str, Sequence[Token]]
"""The pk, text, kana and tokens of a text."""


class WordWriter:
    """It remembers the forms that it has met, so that later batches need not ask for them."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._pks: dict[Token, int] = {}

    def add(self, texts: Sequence[TextWords]) -> None:
        pks = self._pks
        pks |= _form_pks(self._db, {token for *_, tokens in texts for token in tokens if token not in pks})
        rows = (
            (
                pk,
                hashlib.sha256(f"{words_version()} {text} {kana}".encode()).digest()[:8],
                [pks[token] for token in tokens],
                list(accumulate([len(token.kana) for token in tokens])),
                "".join(map(marked_key, tokens)),
            )
            for pk, text, kana, tokens in texts
        )
        copy_rows(self._db, "text_words", ("entry", "digest", "forms", "ends", "marked"), rows)


def store_words(db: Connection, texts: Sequence[TextWords]) -> None:
    """Replace the words of each text."""
    db.execute(_SQL["delete"], [[pk for pk, *_ in texts]], prepare=False)
    WordWriter(db).add(texts)
    analyse(db, len(texts))


def analyse(db: Connection, written: int) -> None:
    if written >= _WORTH_ANALYSING:
        db.execute(_SQL["analyse"])


def count_words(db: Connection, corpora: Collection[str]) -> None:
    for statement in ("forget_counts", "count"):
        db.execute(_SQL[statement], [list(corpora)], prepare=False)


def _form_pks(db: Connection, tokens: set[Token]) -> dict[Token, int]:
    """Forms that are new are added, with their spellings."""
    stored = db.execute(_SQL["forms"], [list({token.kana for token in tokens})], prepare=False)
    pks = {token: pk for pk, *fields in stored if (token := Token(*fields)) in tokens}
    new = sorted(tokens - pks.keys())
    pks |= zip(new, (pk for (pk,) in db.execute(_SQL["reserve_pks"], [len(new)])), strict=True)
    forms = ((pks[token], *token, key_of(token.lemma_kana)) for token in new)
    copy_rows(db, "word_form", ("pk", *Token._fields, "lemma_key"), forms)
    if new:
        replan(db)
    spellings = ((pks[token], *spelling) for token in new for spelling in spellings_of(token))
    copy_rows(db, "word_spelling", ("form", *Spelling._fields), spellings)
    return pks
