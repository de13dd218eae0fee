"""The poems that a row of a file names, checked against what else is known of them."""

from functools import cache

from rapidfuzz.distance import Levenshtein

from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.query import parse_query
from honka.errors import HonkaError, NotFoundError
from honka.ingest.copies.likeness import is_copy
from honka.ingest.load.entries import letters
from honka.schema.lexicon import load_lexicon
from honka.schema.poem import Poem, find_poem
from honka.schema.statements import statements_beside
from honka.text.reader.reader import read

_SQL = statements_beside(__file__)
_LETTERS_PER_LOSS = 10
"""Saving a file as CP932 loses rare kanji, and a text may have been corrected since it was exported."""


class PoemFinder:
    def __init__(self, snapshot: IndexSnapshot) -> None:
        self._snapshot = snapshot
        self._named = cache(self._find)
        self._renumbered = {
            (row[0], row[1]): row[2:] for row in snapshot.db.execute(_SQL["renumbered_pairs"])
        }

    def pair(self, named: tuple[str, str], texts: tuple[str | None, str | None]) -> tuple[Poem, Poem]:
        """`named` are ids or texts, and `texts` are what the row has beside them."""
        borrower, source = poems = self.poem(named[0], texts[0]), self.poem(named[1], texts[1])
        by_id_alone = not all(texts) and not any(
            letters(name) == letters(poem.text) for name, poem in zip(named, poems, strict=True)
        )
        if by_id_alone and (now := self._renumbered.get((borrower.id, source.id))):
            raise HonkaError("review.pair_renumbered", borrower=borrower.id, source=source.id, now=list(now))
        return poems

    def poem(self, named: str, text: str | None) -> Poem:
        poem = self._named(named)
        if text and not self._is_text_of(text, poem):
            holders = self._snapshot.db.execute(_SQL["with_text"], [poem.corpus, text.replace("\0", "")])
            if holder := holders.fetchone():
                raise HonkaError("review.text_renumbered", id=poem.id, text=text[:20], now=holder[0])
            raise HonkaError("review.text_contradicts_id", id=poem.id, text=text[:20], stored=poem.text[:20])
        return poem

    def _find(self, typed: str) -> Poem:
        """The text with this id, or the loaded poem that this is the text of."""
        if "\0" in typed:
            raise HonkaError("review.nul_in_cell")
        poem = find_poem(self._snapshot.db, typed) or parse_query(self._snapshot, typed).poem
        if poem is None:
            raise NotFoundError("review.poem_not_loaded", text=typed[:40])
        return poem

    def _is_text_of(self, text: str, poem: Poem) -> bool:
        """Whole or its opening, in any spelling, or the stretch of a long passage that an export holds."""
        given, stored = letters(text), letters(poem.text)
        if text.startswith("…") and given in letters(poem.voiced):
            return True
        most = len(given) // _LETTERS_PER_LOSS
        if stored.startswith(given) or Levenshtein.distance(given, stored, score_cutoff=most) <= most:
            return True
        key = read(text, load_lexicon(self._snapshot.db), poem.form).key
        return is_copy(key, poem.reading.key[: len(key)]) or is_copy(key, poem.reading.key)
