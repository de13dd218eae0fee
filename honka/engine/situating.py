"""What the database knows around a passage: its work, its date, its neighbours and whom it names."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz.fuzz import partial_ratio_alignment

from honka.engine.explain.evidence import Text
from honka.engine.index.passage import Passage
from honka.engine.index.places import place_of
from honka.engine.naming import with_names
from honka.schema.poem import Poem, get_poems
from honka.schema.statements import Connection, statements_beside
from honka.text.reading import Reading
from honka.text.script.kana import UNKNOWN

_SQL = statements_beside(__file__)
NEIGHBOURS = 2
# A pasted text is recognised by stretches of kana that are too long to recur by chance.
_PROBE_KANA, _PROBE_STEP, _FEWEST_PROBES = 14, 80, 4
_POEMS_WITHIN = 25
"""How many texts away from a recognised one its tale's poems are sought in the paste."""
_SAME_POEM = 80


class _Place(NamedTuple):
    corpus: str
    position: int


class _Hit(NamedTuple):
    """A stored passage that holds one of a paste's probes."""

    probe: int
    place: _Place
    title: str
    year: int | None


def situate(db: Connection, texts: Sequence[Text]) -> list[Passage]:
    """Each text as a passage. One that was pasted from a loaded work is treated as that part of the work."""
    stored = neighbours_of(db, [text.poem.pk for text in texts if text.poem])
    poems = get_poems(db, {pk for sides in stored.values() for side in sides for pk in side})
    probes = [[] if text.poem else _probes(text.reading) for text in texts]
    hits = _hits(db, probes)
    passages = []
    for at, text in enumerate(texts):
        if text.poem:
            before, after = ([poems[pk] for pk in side] for side in stored[text.poem.pk])
            passages.append(
                _between(Passage(text.reading, text.poem.year, place_of(text.poem.id)), before, after)
            )
        else:
            passage = _as_part_of_tale(db, text.reading, hits[at], len(probes[at]))
            # In a file of paragraphs, a tale's poem has a line to itself.
            near = [hit for other in range(at - NEIGHBOURS, at + NEIGHBOURS + 1) for hit in hits[other]]
            passages.append(_without_own_poems(db, passage, near))
    return with_names(db, passages)


def neighbours_of(db: Connection, pks: Sequence[int]) -> dict[int, tuple[list[int], list[int]]]:
    """For each stored text, the pks of those before it and after it."""
    rows = db.execute(_SQL["neighbours"], {"pks": list(pks), "count": NEIGHBOURS}) if pks else ()
    return {pk: (before[::-1], after) for pk, before, after in rows}


def _between(passage: Passage, before: Sequence[Poem], after: Sequence[Poem]) -> Passage:
    return replace(
        passage,
        before=tuple(text.reading for text in before),
        after=tuple(text.reading for text in after),
        own_works=frozenset(text.work for text in (*before, *after) if text.form == "waka"),
    )


def _probes(reading: Reading) -> list[str]:
    key = reading.key
    step = min(_PROBE_STEP, max(len(key) // _FEWEST_PROBES, _PROBE_KANA // 2))
    probes = (key[at : at + _PROBE_KANA] for at in range(0, len(key) - _PROBE_KANA + 1, step))
    return [probe for probe in probes if UNKNOWN not in probe]


def _hits(db: Connection, probes: Sequence[Sequence[str]]) -> dict[int, list[_Hit]]:
    """For each text, in the order of its probes."""
    owners = [at for at, own in enumerate(probes) for _ in own]
    hits: dict[int, list[_Hit]] = defaultdict(list)
    if owners:
        for probe, corpus, position, title, year in db.execute(
            _SQL["holders"], [[probe for own in probes for probe in own]], prepare=False
        ):
            hits[owners[probe]].append(_Hit(probe, _Place(corpus, position), title, year))
    return hits


def _as_part_of_tale(db: Connection, reading: Reading, hits: Sequence[_Hit], probes: int) -> Passage:
    """An essay that cites a tale is not of the tale's date, so half of the probes must be found in it."""
    corpora = [hit.place.corpus for hit in hits]
    corpus = max(sorted(set(corpora)), key=corpora.count, default=None)
    hits = [hit for hit in hits if hit.place.corpus == corpus]
    hits.sort(key=lambda hit: hit.place)
    if not hits or 2 * len({hit.probe for hit in hits}) < probes:
        return Passage(reading)
    [(first, _)], [(last, last_id)] = (
        db.execute(_SQL["at"], hit.place).fetchall() for hit in (hits[0], hits[-1])
    )
    around = neighbours_of(db, [first, last])
    sides = around[first][0], around[last][1]
    poems = get_poems(db, [*sides[0], *sides[1]])
    passage = Passage(reading, hits[0].year, place_of(last_id), tale=hits[0].title)
    return _between(passage, *([poems[pk] for pk in side] for side in sides))


def _without_own_poems(db: Connection, passage: Passage, hits: Sequence[_Hit]) -> Passage:
    if not hits:
        return passage
    corpora, positions = map(list, zip(*{hit.place for hit in hits}, strict=True))
    key, works, spans, tale = passage.reading.key, set(passage.own_works), set(), passage.tale
    asked = {"corpora": corpora, "positions": positions, "within": _POEMS_WITHIN}
    for work, poem, title in db.execute(_SQL["poems_near"], asked, prepare=False):
        found = partial_ratio_alignment(poem, key, score_cutoff=_SAME_POEM)
        if found and 100 * len(key) >= _SAME_POEM * len(poem):
            works.add(work)
            spans.add((found.dest_start, found.dest_end))
            tale = tale or title
    return replace(passage, tale=tale, own_works=frozenset(works), own_spans=tuple(sorted(spans)))
