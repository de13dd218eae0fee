"""Checking what users type into the concordance and the word statistics."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple, get_args

from honka.errors import HonkaError
from honka.ingest.poets.coverage import unrecorded_note
from honka.schema.poem import resolve_corpora
from honka.schema.statements import Connection, statements_beside
from honka.text.cells import printable
from honka.text.reader.reader import check_size
from honka.text.reading import Form
from honka.text.script import romaji
from honka.text.script.kana import KANJI
from honka.text.script.normalise import is_japanese, strip_markup
from honka.text.words.headwords import PARTS_OF_SPEECH

_SQL = statements_beside(__file__)
_YEARS = re.compile(r"(\d{1,4})(?:\s*[-–~〜]\s*(\d{1,4}))?")
_IN_ENGLISH = {
    "noun": "名詞", "pronoun": "代名詞", "verb": "動詞", "adjective": "形容詞", "adverb": "副詞",
    "particle": "助詞", "auxiliary": "助動詞", "all": "all",
}  # fmt: skip
_LONGEST_WORD = 100
_MOST_ROWS = 2**31


class Texts(NamedTuple):
    """The texts to count."""

    pks: list[int] | None
    """None for every waka."""
    form: Form
    notes: tuple[str, ...] = ()


def chosen_texts(
    db: Connection,
    within: str | Sequence[str],
    poet: str | None,
    book: str | None = None,
    years: str | None = None,
    form: Form | None = None,
) -> Texts:
    if form not in (None, *get_args(Form)):
        raise HonkaError("read.unknown_form", form=form, choices=get_args(Form))
    check_size(poet, book)
    corpora = resolve_corpora(db, within) or None
    values = {"poet": storable(poet or "").strip() or None, "book": storable(book or "").strip() or None}
    forms = db.execute(_SQL["form"], values | {"corpora": corpora}, prepare=False)
    kind: Form = form or next(forms, ("waka",))[0]
    if kind == "waka" and not (corpora or poet or book or years):
        return Texts(None, kind)
    first, last = _span(years) if years else (None, None)
    # A poem and its copies have one poet and one date.
    wanted = {"corpora": corpora, "form": kind, "first": first, "last": last, "once": bool(poet or years)}
    [(pks,)] = db.execute(_SQL["texts"], values | wanted, prepare=False, binary=True)
    if not pks:
        raise HonkaError("words.no_texts")
    unrecorded = unrecorded_note(db, corpora or [], [kind]) if poet else None
    return Texts(pks, kind, (unrecorded,) if unrecorded else ())


def _span(years: str) -> tuple[int, int]:
    found = _YEARS.fullmatch(unicodedata.normalize("NFKC", years).strip())
    if not found or int(found[1]) > int(found[2] or found[1]):
        raise HonkaError("words.bad_years", years=years[:40])
    return int(found[1]), int(found[2] or found[1])


def checked_pos(pos: str | None) -> str | None:
    if pos and pos not in PARTS_OF_SPEECH and pos.lower() not in _IN_ENGLISH:
        raise HonkaError("words.bad_pos", pos=pos[:40], choices=(*PARTS_OF_SPEECH, *_IN_ENGLISH))
    return _IN_ENGLISH.get(pos.lower(), pos) if pos else None


def typed_word(word: str) -> dict[str, object]:
    """One word, and the reading that its ruby gives: 音《ね》."""
    lemma, has_ruby = typed_pattern(word, one_word=True)
    if not has_ruby:
        return {"word": lemma, "reading": None}
    plain = strip_markup(word)
    letters = list(plain.text)
    for start, end, kana in reversed(plain.ruby):
        letters[start:end] = [kana]
    return {"word": lemma, "reading": storable("".join(letters))}


def typed_pattern(pattern: str, *, one_word: bool = False) -> tuple[str, bool]:
    """The pattern in Japanese script without its markup, and whether it had ruby."""
    check_size(pattern)
    plain = strip_markup(pattern)
    phrase = storable(plain.text)
    if not re.search(f"[{KANJI}]", phrase) and is_japanese(phrase) and romaji.is_romaji(phrase):
        phrase = romaji.to_kana(phrase)
    if one_word and (
        len(phrase) > _LONGEST_WORD or re.search("[?*？＊…]", phrase) or not is_japanese(phrase)
    ):
        raise HonkaError("words.not_a_word")
    return phrase, bool(plain.ruby)


def check_page(limit: int | None, offset: int = 0) -> None:
    if not 0 <= offset < _MOST_ROWS or (limit is not None and not 0 < limit < _MOST_ROWS):
        raise HonkaError("concordance.bad_page")


def storable(text: str) -> str:
    """PostgreSQL takes neither NUL nor half a surrogate pair."""
    return printable(text).encode(errors="ignore").decode()
