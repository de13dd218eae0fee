"""Search by meaning."""

from collections.abc import Sequence
from dataclasses import dataclass

from honka.api.session import session
from honka.encoders.protocol import Phrase, Rescorer, phrase_of
from honka.encoders.store import active_encoder, nearest_poems
from honka.errors import HonkaError
from honka.schema.lexicon import load_lexicon
from honka.schema.poem import Poem, find_poem, get_poems, resolve_corpora
from honka.schema.statements import Connection
from honka.text.reader.reader import read
from honka.text.script.normalise import is_japanese
from honka.text.typed import read_typed

_MOST_CHARACTERS = 10_000
_MOST_RESULTS = 1_000_000
_SPARE_CANDIDATES = 150
_TANKA_KANA = range(29, 36)


@dataclass(frozen=True, slots=True)
class Neighbour:
    poem: Poem
    score: float
    """How near in meaning: 1 for the same text. It is not a probability."""


def similar(query: str, top: int = 10, within: str | Sequence[str] = ()) -> list[Neighbour]:
    """The waka nearest in meaning to a poem, an id or a sentence of modern Japanese, best first.

    `within` names corpora, whose haiku and prose are then searched too. Copies of a poem count as one, and
    a poem that is given by id is left out with its copies.
    """
    if not 1 <= top <= _MOST_RESULTS:
        raise HonkaError("similar.bad_top", limit=_MOST_RESULTS)
    if len(query) > _MOST_CHARACTERS:
        raise HonkaError("similar.too_long", limit=_MOST_CHARACTERS)
    with session() as db:
        corpora = resolve_corpora(db, within) or None
        if given := find_poem(db, query):
            phrase, own = phrase_of(given.reading), {given.work}
        else:
            phrase, own = _read_query(db, query), set()
        count = top + _SPARE_CANDIDATES
        while True:
            nearest = nearest_poems(db, phrase, count, corpora)
            neighbours = _without_copies(_scored(db, phrase, nearest), own)
            if len(neighbours) >= top or len(nearest) < count:
                return neighbours[:top]
            count *= 2


def _read_query(db: Connection, text: str) -> Phrase:
    if not is_japanese(text):
        raise HonkaError("similar.not_japanese")
    lexicon = load_lexicon(db)
    reading = read_typed(text, lexicon, form="prose")
    if len(reading.kana) in _TANKA_KANA and "。" not in text:
        reading = read(text, lexicon)
    return phrase_of(reading)


def _scored(db: Connection, query: Phrase, nearest: list[tuple[int, float]]) -> list[Neighbour]:
    cosines = dict(nearest)
    poems = list(get_poems(db, cosines).values())
    scores = [cosines[poem.pk] for poem in poems]
    if isinstance(encoder := active_encoder(db), Rescorer):
        scores = encoder.rescore(query, [phrase_of(poem.reading) for poem in poems]).tolist()
    neighbours = [Neighbour(poem, min(score, 1.0)) for poem, score in zip(poems, scores, strict=True)]
    return sorted(neighbours, key=lambda found: (-found.score, found.poem.pk))


def _without_copies(neighbours: list[Neighbour], own: set[int]) -> list[Neighbour]:
    seen = set(own)
    kept = []
    for found in neighbours:
        if found.poem.work not in seen:
            seen.add(found.poem.work)
            kept.append(found)
    return kept
