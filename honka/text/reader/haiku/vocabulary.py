"""Every word that some typed characters may be, each with its cost. Answers are cached by the characters."""

from functools import lru_cache

from honka.text.lexicon.unidic_file import unidic
from honka.text.reader.haiku import spellings as spelt
from honka.text.reader.haiku.classical import LONGEST_ENDING, OPENS_AN_ENDING, classical_forms
from honka.text.reader.haiku.entry import CLASS, ENDS_A_CONTINUATIVE, VARIANT, Entry, entry_like, entry_of
from honka.text.reader.haiku.listed import WordList, folded, shipped_words, with_listed
from honka.text.reader.haiku.spellings import Spelling
from honka.text.reader.haiku.weights import NEW, OLD, PLAIN, Weights, shipped_weights
from honka.text.script.kana import hiragana

Word = tuple[int, int, Entry]
"""How many characters it has, its cost, and what it is."""

_BEAM, _BEAM_IN_A_READING, _MOST_FOR_A_SPELLING, _MOST_FOR_A_READING = 9.0, 6.5, 9, 4
_NOTHING: tuple[list[Word], bool] = [], False
_SHORT_LOAN, _LONG_LOAN = 9500, 6000
"""The least that a word spelt in katakana costs in hiragana."""
_OWN_LEAD = 1.0
_MOST_CACHED = 600_000
_NUMERAL, _VOICED = CLASS["数詞"], CLASS["連濁"]
_UNUSUAL = frozenset((spelt.UNWRITTEN, spelt.MISSPELT))


class Vocabulary:
    """Text is looked up in modern kanji, with its katakana kept. Threads may share one."""

    def __init__(self, listed: WordList, weights: Weights, unmarked: bool = False) -> None:
        self.listed, self.weights, self._unmarked = listed, weights, unmarked
        self._spellings: dict[str, list[Spelling]] = {}
        self._of_spelling: dict[str, list[Entry]] = {}
        self._found: dict[str, dict[str, tuple[list[Word], bool]]] = {look: {} for look in (OLD, NEW, PLAIN)}
        self._entries: dict[str, list[Entry]] = {}
        self._without_marks: Vocabulary | None = None

    @property
    def without_marks(self) -> "Vocabulary":
        """The same for a text that leaves out voicing marks."""
        self._without_marks = self._without_marks or Vocabulary(self.listed, self.weights, unmarked=True)
        self._without_marks._of_spelling = self._of_spelling
        return self._without_marks

    def words_in(self, chars: str, look: str) -> list[list[Word]]:
        """For each character, the words that start there."""
        if len(self._spellings) > _MOST_CACHED:
            self._spellings, self._entries = {}, {}
            self._found = {look: {} for look in self._found}
        found, size, lattice = self._found[look], len(chars), []
        for start in range(size):
            here: list[Word] = []
            for end in range(start + 1, size + 1):
                typed = chars[start:end]
                words, may_go_on = found.get(typed) or self._look_up(typed, look)
                here += words
                if not may_go_on:
                    break
            lattice.append(here)
        return lattice

    def costed(self, typed: str, entry: Entry, look: str) -> Word:
        return len(typed), self.weights.word(typed, entry, look), entry

    def entries(self, typed: str) -> list[Entry]:
        """Every word that these characters may be, however unlikely."""
        entries = self._entries.get(typed)
        if entries is None:
            entries = [
                entry.with_traits(each.traits) if each.traits else entry
                for each in self._spellings_of(typed)
                for entry in self._spelt(each.chars)
                if not each.traits or _may_be_respelt(typed, entry, each.traits)
            ]
            for entry in entries:
                # Even rare words in katakana cost little in UniDic, and short ones have many homophones.
                if spelt.IN_HIRAGANA in entry.traits:
                    is_short = len(typed) < 4 and "ー" not in typed
                    entry.cost = max(entry.cost, _SHORT_LOAN if is_short else _LONG_LOAN)
            for size in range(1, min(LONGEST_ENDING + 1, len(typed))):
                if typed[-size] <= "ヶ" and (stems := self._spellings_of(typed[:-size])):
                    entries += classical_forms(stems, hiragana(typed[-size:]))
            if entries:
                self._entries[typed] = entries
        return entries

    def _look_up(self, typed: str, look: str) -> tuple[list[Word], bool]:
        may_go_on = bool(self._spellings_of(typed)) or len(typed) == 1
        entries = self.entries(typed) if may_go_on or typed[-1] <= "ヶ" else []
        words = [self.costed(typed, entry, look) for entry in entries]
        words = self._likeliest(self._with_own_first(typed, words) if self.listed.own else words)
        if len(typed) == 1 and ("ぁ" <= typed <= "ヶ" or typed == "ー"):
            kana = "が" if typed in "ゕゖヵヶ" else hiragana(typed)
            words.append(self.costed(typed, entry_like("未知", kana, "", "unknown kana"), look))
        elif not may_go_on and hiragana(typed[-1]) in OPENS_AN_ENDING:
            may_go_on = bool(self._spellings_of(typed[:-1]))
        found = (words, may_go_on) if words or may_go_on else _NOTHING
        for each in (look,) if words else self._found:  # Only costs depend on the look.
            self._found[each][typed] = found
        return found

    def _with_own_first(self, typed: str, words: list[Word]) -> list[Word]:
        """A user's reading wins over the others of its word class, unless the metre asks for one of those."""

        def cheapened(size: int, cost: int, entry: Entry) -> Word:
            rivals = (
                other
                for _, other, rival in words
                if rival.word_class == entry.word_class and not is_own(rival)
            )
            return size, min(cost, min(rivals, default=cost + lead) - lead), entry

        def is_own(entry: Entry) -> bool:
            return (typed, entry.kana) in self.listed.own

        lead = round(_OWN_LEAD * self.weights.unit)
        return [cheapened(*word) if is_own(word[2]) else word for word in words]

    def _likeliest(self, words: list[Word]) -> list[Word]:
        """The cheapest word of each reading and class. One that has a reading to itself is kept longer."""
        if len(words) < 2:
            return words
        words.sort(key=lambda word: word[1])
        cutoff, closer = (words[0][1] + beam * self.weights.unit for beam in (_BEAM, _BEAM_IN_A_READING))
        kept: list[Word] = []
        classes: dict[str, list[int]] = {}
        for word in words:
            entry = word[2]
            seen = classes.setdefault(entry.kana, [])
            if word[1] > (closer if seen else cutoff) or (seen and len(kept) >= _MOST_FOR_A_SPELLING):
                continue
            if entry.word_class not in seen and len(seen) < _MOST_FOR_A_READING + 3 * (word[0] == 1):
                seen.append(entry.word_class)
                kept.append(word)
        return kept

    def _spellings_of(self, typed: str) -> list[Spelling]:
        found = self._spellings.get(typed)
        if found is None:
            if len(typed) == 1:
                found = spelt.first_spellings(typed, self.listed, self._unmarked)
            else:
                before = self._spellings_of(typed[:-1])
                found = spelt.next_spellings(before, typed[-1], self.listed, self._unmarked)
            if found and typed[-1] > "ヿ":
                found += spelt.with_okurigana(found)
            self._spellings[typed] = found
        return found

    def _spelt(self, spelling: str) -> list[Entry]:
        entries = self._of_spelling.get(spelling)
        if entries is None:
            found = (entry_of(token, spelling) for token in unidic().spelt(spelling))
            # Numbers are read by rule.
            entries = [entry for entry in found if entry and entry.word_class != _NUMERAL]
            # Whether a word is voiced in a compound does not depend on how often UniDic saw it so.
            for entry in entries:
                if entry.word_class == _VOICED:
                    entry.cost = min(each.cost for each in entries if each.lemma == entry.lemma)
            if rows := self.listed.rows(folded(spelling) if "々" in spelling else spelling):
                entries = with_listed(entries, rows, spelling)
            self._of_spelling[spelling] = entries
        return entries


def _may_be_respelt(typed: str, entry: Entry, traits: tuple[str, ...]) -> bool:
    if spelt.IN_HIRAGANA in traits:
        return len(typed) > 1 and entry.pos == "名詞"
    if spelt.BEFORE_KANA in traits and entry.pos not in ("動詞", "形容詞"):
        return False
    if not _UNUSUAL.isdisjoint(traits):
        # Of nouns, only those made from verbs have okurigana to leave out.
        is_verbal = entry.pos == "名詞" and entry.origin == "和" and entry.kana[-1] in ENDS_A_CONTINUATIVE
        is_plain = entry.word_class != _VOICED and VARIANT not in entry.traits
        return is_plain and (is_verbal or entry.pos in ("動詞", "形容詞", "形状詞") or typed[-1] <= "ヶ")
    return typed not in ("を", "ヲ") or spelt.HISTORICAL not in traits


@lru_cache(maxsize=2)
def shipped_vocabulary(own_words: frozenset[tuple[str, str]] = frozenset()) -> Vocabulary:
    """With the spelling and reading of each of a user's words."""
    return Vocabulary(shipped_words(sorted(own_words)), shipped_weights())
