"""Checking and comparing haiku, and the kigo that the checks go by."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from honka.api.session import loading, session
from honka.errors import HonkaError, NotFoundError
from honka.haiku import saijiki
from honka.haiku.check import HaikuCheck
from honka.haiku.kigo import NO_SEASON, Kigo, season_named
from honka.haiku.neighbours import NearHaiku, close_entries, keys_of
from honka.haiku.scansion import MAX_CHARACTERS, Scansion, read_haiku
from honka.haiku.store import (
    all_haiku,
    haiku_lexicon,
    haiku_origins,
    is_fresh,
    is_set_up,
    load_checker,
    load_haiku_index,
)
from honka.message import Message
from honka.progress import note, track
from honka.schema.poem import find_poem, resolve_corpora
from honka.schema.statements import Connection
from honka.text.lexicon.lexicon import Lexicon
from honka.text.script.chinese import refuse_kanji_alone
from honka.text.script.kana import is_kana
from honka.text.script.normalise import normalise
from honka.text.sound import sound_key

T = TypeVar("T")

_SIMILAR_ENTRIES = 10
_READINGS_WORTH_PRELOADING = 50


@dataclass(frozen=True, slots=True)
class SimilarHaiku:
    query: str
    results: tuple[NearHaiku, ...]
    """From the corpus, nearest first."""
    similar_entries: tuple[NearHaiku, ...] = ()
    """The other queries that are within distance 5 of it. Their ids are entry:1, entry:2 and so on."""


def check_haiku(text: str, kana: str | None = None) -> HaikuCheck:
    """Apply the six checks. `kana` is a reading to count in place of honka's own."""
    return _only(check_haiku_entries([text], [kana]))


def check_haiku_entries(
    texts: Sequence[str], kana: Sequence[str | None] = (), *, poets: Sequence[str | None] = ()
) -> list[HaikuCheck | HonkaError]:
    """Check many, against the corpus and against each other. One that cannot be read gives its error."""
    with haiku_session() as db:
        checker = load_checker(db)
        read = _read_all(db, checker.lexicon, texts, kana)
        results = checker.check_all([scansion for scansion in read if isinstance(scansion, Scansion)])
    pairs = zip(results, _among_entries(read, poets), strict=True)
    return _in_place(read, [replace(result, similar_entries=entries) for result, entries in pairs])


def similar_haiku(
    text: str,
    top: int = 10,
    *,
    max_distance: int | None = None,
    within: Sequence[str] = (),
    kana: str | None = None,
) -> SimilarHaiku:
    """The nearest haiku by edit distance, as written or by kana. `within` names the corpora to look in.

    `kana` is a reading to compare in place of honka's own.
    """
    return _only(similar_haiku_entries([text], top, max_distance=max_distance, within=within, kana=[kana]))


def similar_haiku_entries(
    texts: Sequence[str],
    top: int = 10,
    *,
    max_distance: int | None = None,
    within: Sequence[str] = (),
    kana: Sequence[str | None] = (),
) -> list[SimilarHaiku | HonkaError]:
    """The same for many, which are also compared with each other."""
    if top < 1 or (max_distance or 0) < 0:
        raise HonkaError("haiku.bad_nearness")
    with haiku_session() as db:
        index = load_haiku_index(db, resolve_corpora(db, within)) if within else all_haiku(db)
        if not index:
            raise NotFoundError("haiku.none_within")
        read = _read_all(db, haiku_lexicon(db), texts, kana)
    asked = {place: scansion for place, scansion in enumerate(read) if isinstance(scansion, Scansion)}
    found = index.nearest([keys_of(scansion) for scansion in asked.values()], top, max_distance)
    answers = zip(asked, found, _among_entries(read), strict=True)
    return _in_place(
        read, [SimilarHaiku(texts[place], tuple(near), entries) for place, near, entries in answers]
    )


def read_haiku_words(texts: Sequence[str], kana: Sequence[str | None]) -> list[list[tuple[str, str]]]:
    """The words of each haiku, as written and in modern kana. One that cannot be read has none."""
    with haiku_session() as db:
        read = _read_all(db, haiku_lexicon(db), texts, kana)
    return [
        [(word.text, word.kana) for word in each.words] if isinstance(each, Scansion) else [] for each in read
    ]


def list_kigo(containing: str = "", season: str | None = None, category: str | None = None) -> list[Kigo]:
    """All the kigo, or those that hold some kanji or kana, or are of one season or section (天文)."""
    wanted, part = season and season_named(season), _searchable(containing[:100])
    with haiku_session() as db:
        entries = saijiki.kigo_in_force(db)
    return [
        entry
        for entry in entries
        if (entry.season == wanted if wanted else entry.season != NO_SEASON)
        and category in (None, entry.category)
        and (
            not part
            or any(part in _searchable(form) for form in (entry.word, entry.reading, *entry.variants))
        )
    ]


@lru_cache(maxsize=50_000)
def _searchable(text: str) -> str:
    return sound_key(normalise(text).chars)


def load_saijiki(path: str | Path, name: str | None = None) -> int:
    """Load a table of kigo, which then wins over the built-in ones. It replaces one of the same name."""
    from honka.haiku.saijiki_file import read_saijiki

    kigo = read_saijiki(Path(path))
    with loading(needs_waka=False) as db:
        saijiki.store_saijiki(db, name or Path(path).stem, kigo)
    return len(kigo)


def remove_saijiki(name: str) -> int:
    with loading(needs_waka=False) as db:
        return saijiki.remove_saijiki(db, name)


def haiku_are_ready() -> bool:
    """Whether haiku can be checked without anything being loaded first."""
    with session(needs_waka=False) as db:
        return is_set_up(db) and is_fresh(db)


@contextmanager
def haiku_session(*, needs_waka: bool = False) -> Iterator[Connection]:
    """A session in which haiku are loaded and counted. The first one fetches the haiku corpus."""
    with session(needs_waka=needs_waka) as db:
        if not (is_set_up(db) and is_fresh(db)):
            from honka.haiku.first_use import load_first_haiku

            with loading(needs_waka=False) as writer:
                load_first_haiku(writer)
        if not (origins := haiku_origins(db)) - {"starter"}:
            note(Message("haiku.starter_set" if origins else "haiku.none_to_compare"))
        yield db


def _read_all(
    db: Connection, lexicon: Lexicon, texts: Sequence[str], kana: Sequence[str | None]
) -> list[Scansion | HonkaError]:
    if isinstance(texts, str) or len(kana) not in (0, len(texts)):
        raise HonkaError("haiku.readings_mismatch")
    if len(texts) > _READINGS_WORTH_PRELOADING:
        lexicon.preload()
    read: list[Scansion | HonkaError] = []
    for index, text in enumerate(track(texts, "Reading")):
        try:
            read.append(_read(db, lexicon, text, kana[index] if kana else None))
        except HonkaError as error:
            read.append(error)
    return read


def _read(db: Connection, lexicon: Lexicon, text: str, kana: str | None) -> Scansion:
    """`text` may be the id of a stored poem."""
    stored = find_poem(db, text)
    # A few words and a number may look like the citation of a waka.
    if not stored or (stored.form != "haiku" and not text.isascii()):
        if not kana:
            refuse_kanji_alone(text[:MAX_CHARACTERS], "haiku")
        return read_haiku(text, lexicon, kana)
    scansion = read_haiku(stored.text, lexicon, kana)
    if not kana and sound_key(stored.kana) != sound_key(scansion.reading.kana) and is_kana(stored.kana):
        return read_haiku(stored.text, lexicon, stored.kana)  # It came with ruby or a reading.
    return scansion


def _among_entries(
    read: Sequence[Scansion | HonkaError], poets: Sequence[str | None] = ()
) -> list[tuple[NearHaiku, ...]]:
    scansions = {
        f"entry:{number}": scansion
        for number, scansion in enumerate(read, 1)
        if isinstance(scansion, Scansion)
    }
    named = [poet for poet, scansion in zip(poets, read, strict=False) if isinstance(scansion, Scansion)]
    return list(map(tuple, close_entries(list(scansions), list(scansions.values()), _SIMILAR_ENTRIES, named)))


def _in_place(read: Sequence[Scansion | HonkaError], answers: Sequence[T]) -> list[T | HonkaError]:
    remaining = iter(answers)
    return [scansion if isinstance(scansion, HonkaError) else next(remaining) for scansion in read]


def _only(answers: Sequence[T | HonkaError]) -> T:
    [answer] = answers
    if isinstance(answer, HonkaError):
        raise answer
    return answer
