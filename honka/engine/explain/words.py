"""The words of the texts that are explained: those that are stored, or else those that the reader found."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from honka.engine.explain.counts import word_name
from honka.engine.index.snapshot import IndexSnapshot
from honka.schema.lexicon import load_lexicon
from honka.schema.poem import Poem
from honka.schema.statements import statements_beside
from honka.text.reading import Reading

_SQL = statements_beside(__file__)
_FIRST_KANJI = "㐀"


class Text(NamedTuple):
    reading: Reading
    poem: Poem | None = None
    is_verse: bool = False
    """Needed only for a text that is not stored."""


class WordForm(NamedTuple):
    name: str
    """The same for every form and spelling of one word."""
    lemma: str
    pos: str
    certain: bool
    """Whether a tag or a kanji says which word it is. Otherwise it may be a homophone."""

    @classmethod
    def of(cls, text: str, lemma: str, lemma_kana: str, pos: str, tagged: bool) -> "WordForm":
        return cls(word_name(lemma, lemma_kana), lemma, pos, tagged or max(text, default="") >= _FIRST_KANJI)


class Words(NamedTuple):
    forms: Sequence[WordForm]
    ends: Sequence[int]
    marks: str
    """For each kana, its mark in the marked key of `honka.text.words.marks`."""


def words_of(snapshot: IndexSnapshot, texts: Sequence[Text]) -> list[Words]:
    """A stored poem that was typed in another spelling has the stored words, and so the same evidence."""
    distinct = {id(text.reading): text for text in texts}
    pks = {at: text.poem.pk for at, text in distinct.items() if _is_as_stored(text) and text.poem}
    stored = _stored(snapshot, list(set(pks.values()))) if pks else {}
    found = {at: stored.get(pks.get(at, 0)) or _as_read(snapshot, text) for at, text in distinct.items()}
    return [found[id(text.reading)] for text in texts]


def _is_as_stored(text: Text) -> bool:
    return text.poem is not None and (
        text.reading is text.poem.reading or text.reading.key == text.poem.reading.key
    )


def _stored(snapshot: IndexSnapshot, pks: list[int]) -> dict[int, Words]:
    rows = snapshot.db.execute(_SQL["texts"], [pks], binary=True).fetchall()
    known = snapshot.word_forms
    if missing := [form for form in {form for _, forms, _, _ in rows for form in forms} if form not in known]:
        known.update((pk, WordForm.of(*row)) for pk, *row in snapshot.db.execute(_SQL["forms"], [missing]))
    return {pk: Words([known[form] for form in forms], ends, marked[::2]) for pk, forms, ends, marked in rows}


def _as_read(snapshot: IndexSnapshot, text: Text) -> Words:
    from honka.text.words.marks import marked_key
    from honka.text.words.tokens import tokens_of

    tokens = tokens_of(text.reading, load_lexicon(snapshot.db), text.poem.form if text.poem else "waka")
    return Words(
        [WordForm.of(each.text, each.lemma, each.lemma_kana, each.pos, each.tagged) for each in tokens],
        list(accumulate(len(token.kana) for token in tokens)),
        "".join(map(marked_key, tokens))[::2],
    )
