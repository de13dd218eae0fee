"""Says why two poems were paired, in terms of their own text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from operator import attrgetter

from honka.engine.explain.conventions import is_stock, places_in
from honka.engine.explain.counts import poems_with_phrases, poems_with_word
from honka.engine.explain.overlap import Overlap, Run, runs_by_pair, shared_phrases
from honka.engine.explain.puns import puns_in
from honka.engine.explain.shared_words import shared_words
from honka.engine.explain.teika import old_poet_rulings, teika_rules
from honka.engine.explain.window_text import WindowText, window_texts, with_repeat_marks
from honka.engine.explain.words import Text as Text
from honka.engine.explain.words import words_of
from honka.engine.index.snapshot import IndexSnapshot
from honka.engine.index.window import Windows
from honka.engine.results import Evidence, Shared
from honka.ingest.copies.likeness import OLD_JAPANESE_ENDS, is_possible_variant, is_rereading
from honka.text.words.headwords import NOUN

_LONG_NOUN = 4


def explain(
    snapshot: IndexSnapshot,
    queries: Sequence[Text],
    found: Sequence[Text],
    query_windows: Windows,
    found_windows: Windows,
    reverse: bool = False,
) -> Iterator[Evidence]:
    """Evidence for each row of four parallel sequences. With `reverse`, the query is the older poem."""
    later, older = (found_windows, query_windows) if reverse else (query_windows, found_windows)
    columns = zip(
        queries,
        found,
        _shared(snapshot, queries, found, query_windows, found_windows),
        zip(query_windows["year"].tolist(), found_windows["year"].tolist(), strict=True),
        old_poet_rulings(later, older),
        (query_windows["variant"] | found_windows["variant"]).tolist(),
        strict=True,
    )
    for query, other, shared, years, old_poet, variant in columns:
        borrower, source = (other, query) if reverse else (query, other)
        taken = sum(len(item.kana) for item in shared)
        # Teika's rules are for waka.
        is_verse = borrower.is_verse or (borrower.poem and borrower.poem.form == "haiku")
        yield Evidence(
            shared,
            None if is_verse else teika_rules(borrower.poem, source.poem, old_poet, taken),
            variant,
            _may_be_one(query.reading.key, other.reading.key, years),
        )


def _may_be_one(key: str, other_key: str, years: tuple[int, int]) -> bool:
    old = [0 < year < OLD_JAPANESE_ENDS for year in years]
    reread = old[0] != old[1] and is_rereading(*((key, other_key) if old[0] else (other_key, key)))
    return reread or is_possible_variant(key, other_key)


def _shared(
    snapshot: IndexSnapshot, queries: Sequence[Text], found: Sequence[Text], left: Windows, right: Windows
) -> Iterator[tuple[Shared, ...]]:
    words = words_of(snapshot, [*queries, *found])
    sides = (
        window_texts(queries, words[: len(queries)], left),
        window_texts(found, words[len(queries) :], right),
    )
    pairs = [
        (here, there, _distinct(here, there, runs))
        for here, there, runs in zip(*sides, runs_by_pair(left, right), strict=True)
    ]
    counts = iter(
        poems_with_phrases([here.key[slice(*each.here)] for here, _, found in pairs for each in found])
    )
    for here, there, overlaps in pairs:
        yield _side_by_side(
            [_described(each, here, there, _poems(here, each, next(counts))) for each in overlaps]
        )


def _poems(here: WindowText, overlap: Overlap, by_kana: int) -> int:
    """Sources cut a long noun such as 生田の森 in different ways, so it is counted by its kana too."""
    if not overlap.poems:
        return by_kana
    word = here.word_at(overlap.here[0])
    is_long_noun = word and word.form.pos == NOUN and overlap.here[1] - overlap.here[0] >= _LONG_NOUN
    return max(overlap.poems, by_kana) if is_long_noun else overlap.poems


def _distinct(here: WindowText, there: WindowText, runs: list[Run]) -> list[Overlap]:
    """The overlaps that share no character, in either text, with an earlier one."""
    kept = []
    marked: set[int] = set()
    taken_here: set[int] = set()
    taken_there: set[int] = set()
    phrases = (_as_word_if_one(here, phrase) for phrase in shared_phrases(here, there, runs))
    for overlap in chain(phrases, shared_words(here, there, marked)):
        mine = range(*here.reading.text_span(*here.kana_span(overlap.here)))
        theirs = range(*there.reading.text_span(*there.kana_span(overlap.there)))
        if mine and theirs and taken_here.isdisjoint(mine) and taken_there.isdisjoint(theirs):
            taken_here.update(mine)
            taken_there.update(theirs)
            marked.update(range(*overlap.here))
            kept.append(overlap)
    return _joined(here, there, sorted(kept, key=lambda overlap: overlap.here))


def _joined(here: WindowText, there: WindowText, overlaps: list[Overlap]) -> list[Overlap]:
    """Words that adjoin in both texts are a phrase, whatever the last one's ending: かた and しく."""
    joined: list[Overlap] = []
    for overlap in overlaps:
        last = joined[-1] if joined else None
        adjoins = last and (last.here[1], last.there[1]) == (overlap.here[0], overlap.there[0])
        if last and adjoins and here.key[slice(*last.here)] == there.key[slice(*last.there)]:
            joined[-1] = Overlap((last.here[0], overlap.here[1]), (last.there[0], overlap.there[1]))
        else:
            joined.append(overlap)
    return joined


def _as_word_if_one(here: WindowText, phrase: Overlap) -> Overlap:
    """One word is counted as that word, unless it fills a line, as ほととぎす does."""
    word = here.word_at(phrase.here[0])
    if word and word[:2] == phrase.here and not here.lines_in(phrase.here):
        return phrase._replace(poems=poems_with_word(word.form.name))
    return phrase


def _described(overlap: Overlap, here: WindowText, there: WindowText, poems: int) -> Shared:
    mine, theirs = here.kana_span(overlap.here), there.kana_span(overlap.there)
    line, other_line = here.line_of(*mine), there.line_of(*theirs)
    moved = line != other_line and any(
        here.key[start:end] in there.key[slice(*overlap.there)] for start, end in here.lines_in(overlap.here)
    )
    return Shared(
        query=with_repeat_marks(here.reading, *mine),
        source=with_repeat_marks(there.reading, *theirs),
        kana=here.reading.kana[slice(*mine)],
        kind="word" if overlap.poems else "phrase",
        poems=poems,
        query_line=line,
        source_line=other_line,
        moved=moved,
        stock=is_stock(here, there, overlap, poems),
        places=places_in(here, there, overlap),
        puns=puns_in(here, overlap.here),
        source_puns=puns_in(there, overlap.there),
    )


def _side_by_side(shared: list[Shared]) -> tuple[Shared, ...]:
    """In the query's order. Where a repeat mark has made two spans overlap, the later one has the overlap."""
    for side in ("source", "query") if len(shared) > 1 else ():
        shared.sort(key=attrgetter(side))
        for at, (item, following) in enumerate(pairwise(list(shared))):
            (start, end), limit = getattr(item, side), getattr(following, side)[0]
            if end > limit:
                shared[at] = replace(item, **{side: (start, limit)})  # type: ignore[arg-type]
    return tuple(item for item in shared if item.query[0] < item.query[1] and item.source[0] < item.source[1])
