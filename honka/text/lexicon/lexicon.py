"""The words and word pairs counted in the loaded corpora, looked up by spelling."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from copy import copy
from functools import lru_cache
from math import log
from typing import Any, TypeVar

from honka.text import morae
from honka.text.inflection import is_verb
from honka.text.lexicon.align import loose_key
from honka.text.lexicon.entry import LexiconEntry
from honka.text.lexicon.grammar import NOUN, Context, Grammar, inflects, word_class, word_id
from honka.text.lexicon.learning import ALIGNED, LISTED, count_readings
from honka.text.lexicon.pages import CLASSES, PARTS, SPELLINGS, STEMS, WORDS, Fetch, Page, Pages, page_name
from honka.text.lexicon.shipped import core_words, listed_words, prose_words
from honka.text.lexicon.spelling import Difference, difference
from honka.text.lexicon.stems import Stems, stems_among
from honka.text.reading import Reading, Word
from honka.text.script.kana import is_kana, key_of

_FEWEST_WORDS_WITHOUT_CORE = 20_000
_MOST_CACHED = 250_000
_LONGEST_ENDING = 3

T = TypeVar("T")

# How a word's chance is shared among its spellings.
_AS_SEEN, _IN_KANA, _UNSEEN_VARIANT = 0.7, 0.25, 0.03
# The times that a word counts as seen, if it never was or if a list holds it.
_UNSEEN, _ON_A_LIST = 0.15, 3.0
# Costs of a spelling that came with no part of speech.
_UNTAGGED, _UNTAGGED_VERB, _UNTAGGED_KANA = 1.5, 1.5, 3.0
_IRREGULAR_ENDING = 2.0


class Lexicon:
    """`Lexicon()` knows only the common words that ship with honka. Threads may share one."""

    def __init__(self, pages: Pages | None = None, fetch: Fetch | None = None) -> None:
        self._fetch = fetch
        self.own_words: frozenset[tuple[str, str]] = frozenset()
        self._layers = [pages or Pages([]), listed_words()]
        self._layered: dict[tuple[str, str], list[Page]] = {}
        """By kind and head, the page of each layer."""
        self.grammar = self._grammar()
        if self.grammar.total < _FEWEST_WORDS_WITHOUT_CORE:
            self._layers.append(core_words())
            self._layered = {}
            self.grammar = self._grammar()
        self._contexts: dict[str, Context] = {}
        self._prefixes: dict[str, frozenset[str]] = {}
        self._stems: dict[str, Stems] = {}
        self.found: dict[str, tuple[tuple[LexiconEntry, ...], bool]] = {}
        self._cache: dict[Hashable, Any] = {}

    @classmethod
    def learnt_from(cls, readings: Iterable[Reading]) -> "Lexicon":
        return cls(Pages(count_readings(readings).rows()))

    def fetching_with(self, fetch: Fetch | None) -> "Lexicon":
        """The same lexicon and caches, with another way to reach its pages."""
        lexicon = copy(self)
        lexicon._fetch = fetch
        return lexicon

    def for_prose(self) -> "Lexicon":
        """With the words that only prose has, and with caches of its own."""

        def build() -> Lexicon:
            lexicon = self.fetching_with(None)
            lexicon._layers = [*self._layers, *prose_words()]
            lexicon._prefixes, lexicon._stems, lexicon.found, lexicon._cache = {}, {}, {}, {}
            lexicon._layered = {}
            return lexicon

        return self.cached("prose", build).fetching_with(self._fetch)

    def knowing(self, words: frozenset[tuple[str, str]]) -> "Lexicon":
        """The same lexicon and caches, with a user's spellings and readings for the reader of haiku."""
        lexicon = copy(self)
        lexicon.own_words = words
        return lexicon

    def preload(self) -> "Lexicon":
        """Fetch everything now, so that reading needs the database no more."""
        self._layers[0].load(None, self._fetch)
        return self

    @property
    def is_loaded(self) -> bool:
        return self._layers[0].complete

    def cached(self, key: Hashable, build: Callable[[], T]) -> T:
        """Cache a value that is derived from this lexicon, for as long as the lexicon is in use."""
        try:
            found: T = self._cache[key]
        except KeyError:
            found = self._cache[key] = build()
        return found

    def prepare(self, chars: str) -> None:
        """Fetch most of what this text needs in two round trips, not one for each page."""
        if len(self.found) + len(self._cache) > _MOST_CACHED:
            for values in (self.found, self._cache, self._stems):
                values.clear()
        if self.is_loaded:
            return
        key = key_of(chars)
        heads = {key[at : at + size] for at in range(len(key)) for size in (1, 2)}
        self._layers[0].load(
            [page_name(kind, head) for kind in (SPELLINGS, STEMS, PARTS) for head in heads], self._fetch
        )
        items = (
            item
            for head in heads
            if head not in self.found
            for page in self._layers[0].get(page_name(SPELLINGS, head), self._fetch)
            for spelling, counts in page.items()
            if spelling in key
            for item in counts
        )
        self._layers[0].load({page_name(WORDS, item.split("\t")[1] + "|") for item in items}, self._fetch)

    def look_up(self, typed: str) -> tuple[tuple[LexiconEntry, ...], bool]:
        """The words that these characters may spell, and whether a longer one may begin with them."""
        found = self.found.get(typed)
        if found is None:
            key = key_of(typed)
            best: dict[str, LexiconEntry] = {}
            for entry in (*self._spelt(typed, key), *self._inflected(typed, key)):
                rival = best.get(entry.word)
                if rival is None or entry.cost + entry.rarity < rival.cost + rival.rarity:
                    best[entry.word] = entry
            found = self.found[typed] = tuple(best.values()), self._is_prefix(key)
        return found

    def entry(
        self, kana: str, pos: str, lemma: str, cost: float, *, prior: float = 0.0, rarity: float | None = None
    ) -> LexiconEntry:
        """A word as the grammar knows it. `prior` is added to the times that it was seen."""
        word, group = word_id(kana, pos, lemma), word_class(kana, pos)
        if word not in self._contexts:
            self._contexts[word] = Context(self._counts(WORDS, word), self.grammar.after(group))
        context = self._contexts[word]
        if rarity is None:
            rarity = self.grammar.rarity(max(context.count - 0.5, 0) + (prior or _UNSEEN), group)
        opening = self.grammar.opening(context, group, rarity)
        size, vowels = _morae_and_vowels(kana, pos)
        return LexiconEntry(kana, pos, lemma, word, group, context, rarity, opening, cost, size, vowels)

    def _spelt(self, typed: str, key: str) -> Iterator[LexiconEntry]:
        seen: dict[tuple[str, str, str], tuple[int, int, str]] = {}
        for item, count in self._counts(SPELLINGS, key).items():
            spelling, kana, pos, lemma = item.split("\t")
            same = spelling, word_id(kana, pos, lemma), kana
            total, most, best = seen.get(same, (0, -1, ""))
            seen[same] = total + count, max(most, count), item if count > most else best
        for count, _, item in seen.values():
            spelling, kana, pos, lemma = item.split("\t")
            if (differs := difference(typed, spelling)) is not None:
                yield _with_difference(self._costed(spelling, kana, pos, lemma, count), differs)

    def _costed(self, spelling: str, kana: str, pos: str, lemma: str, count: int) -> LexiconEntry:
        if pos == ALIGNED:
            return self._aligned(spelling, kana, count)
        if pos.startswith(LISTED):
            entry = self.entry(kana, pos[1:], lemma, 0.0 if count else 2.0, prior=_ON_A_LIST)
            entry.cost += log((entry.context.count + _ON_A_LIST) / _ON_A_LIST) if spelling != kana else 0.0
            return entry
        entry = self.entry(kana, pos, lemma, 0.0)
        prior = _IN_KANA if spelling == kana else _UNSEEN_VARIANT / (1 + entry.context.count) ** 0.5
        entry.cost = -log(_AS_SEEN * count / max(entry.context.count, count, 1) + prior)
        entry.learnt = True
        return entry

    def _aligned(self, spelling: str, kana: str, count: int) -> LexiconEntry:
        """With no part of speech to go by, okurigana make a word a verb."""
        has_okurigana = is_kana(spelling[-1]) and spelling != kana
        pos = NOUN if not has_okurigana else "下二" if kana[-1] in "えけげせてでねへべめれゑ" else "四"
        entry = self.entry(kana, pos, "", 0.0)
        size = self.grammar.sizes[entry.word_class] * (
            1 + 4 * self.grammar.untagged / (self.grammar.total + 1)
        )
        rarity = log((size + count + 50) / count) + _UNTAGGED + _UNTAGGED_VERB * has_okurigana
        entry.cost = max(
            rarity + _UNTAGGED_KANA * (spelling == kana) - entry.rarity,
            -6.0 if not entry.context.count else 0.5,
        )
        entry.lemma, entry.pos, entry.learnt = spelling, "動詞" if has_okurigana else NOUN, True
        return entry

    def _inflected(self, typed: str, key: str) -> Iterator[LexiconEntry]:
        loose = loose_key(typed)
        for cut in range(max(1, len(typed) - _LONGEST_ENDING), len(typed) + 1):
            by_ending = self._stems_of(key[:cut]).by_ending
            for found, ending, shown, chance in by_ending.get(loose[cut:], ()):
                spelling, stem, tag, lemma, count = found
                if (differs := difference(typed, spelling + shown)) is not None:
                    pos = tag.removeprefix(LISTED)
                    share = self._spelling_share(stem, tag, lemma, count) if spelling != stem else 1.0
                    entry = self.entry(stem + ending, pos, lemma, -log(chance * share))
                    entry.cost += _IRREGULAR_ENDING * differs.irregular
                    if not entry.context.count:
                        entry.cost -= 0.5 * log(count) if tag == pos else log(_ON_A_LIST / _UNSEEN / 2)
                    entry.learnt = tag == pos
                    yield _with_difference(entry, differs)

    def _spelling_share(self, stem: str, tag: str, lemma: str, count: int) -> float:
        """How usual one spelling is for a verb, so that a slip in a corpus counts for little."""
        total = sum(
            each.seen for each in self._stems_of(key_of(stem)).all if each[:4] == (stem, stem, tag, lemma)
        )
        return float(min(count / max(total, 1), 1.0) ** 0.7)

    def spellings(self, word: Word) -> Counter[str]:
        """How often the tagged corpora write a word in kana and, unless it inflects, in each other way."""
        found: Counter[str] = Counter()
        for item in self._counts(SPELLINGS, key_of(word.kana)):
            spelling, kana, pos, lemma = item.split("\t")
            if spelling == kana and word_id(kana, pos, lemma) == word_id(word.kana, word.pos, word.lemma):
                spelling = kana if inflects(pos) else lemma
                counts = self._counts(SPELLINGS, key_of(spelling))
                found[spelling] += counts.get(f"{spelling}\t{kana}\t{pos}\t{lemma}", 0)
        return found

    def parts(self, kanji: str) -> dict[str, int]:
        return self._counts(PARTS, kanji)

    def _stems_of(self, key: str) -> Stems:
        stems = self._stems.get(key)
        if stems is None:
            stems = self._stems[key] = stems_among(self._counts(STEMS, key))
        return stems

    def _is_prefix(self, key: str) -> bool:
        if len(key) == 1:
            return True
        if key[:2] not in self._prefixes:
            keys = (each for kind in (SPELLINGS, STEMS) for page in self._pages(kind, key) for each in page)
            self._prefixes[key[:2]] = frozenset(each[:size] for each in keys for size in range(2, len(each)))
        return key in self._prefixes[key[:2]] or any(
            loose_key(key[cut:]) in self._stems_of(key[:cut]).unfinished_endings
            for cut in range(max(1, len(key) - _LONGEST_ENDING + 1), len(key) + 1)
        )

    def _pages(self, kind: str, key: str) -> list[Page]:
        pages = self._layered.get((kind, key[:2]))
        if pages is None:
            name = page_name(kind, key)
            pages = [page for layer in self._layers for page in layer.get(name, self._fetch)]
            if self._fetch or self.is_loaded:
                self._layered[kind, key[:2]] = pages
        return pages

    def _counts(self, kind: str, key: str) -> dict[str, int]:
        total: dict[str, int] = {}
        for page in self._pages(kind, key):
            if key in page:
                for item, count in page[key].items():
                    total[item] = total.get(item, 0) + count
        return total

    def _grammar(self) -> Grammar:
        pairs: dict[str, dict[str, int]] = {}
        for page in self._pages(CLASSES, ""):
            for name, counts in page.items():
                row = pairs.setdefault(name, {})
                for following, count in counts.items():
                    row[following] = row.get(following, 0) + count
        return Grammar(pairs)


@lru_cache(maxsize=1 << 15)
def _morae_and_vowels(kana: str, pos: str) -> tuple[int, int]:
    vowels = (kana[0] in "あいうお") + 2 * any(vowel in kana[1:] for vowel in "あいうお")
    return morae.count(morae.modern(kana, verb=is_verb(pos))), vowels


def _with_difference(entry: LexiconEntry, differs: Difference) -> LexiconEntry:
    entry.cost += differs.cost
    entry.difference = differs
    return entry
