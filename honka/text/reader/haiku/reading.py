"""Reading a haiku: from its script to its words, their historical kana and its lines."""

import re
from dataclasses import replace
from functools import cache, partial
from itertools import accumulate

from honka.text import morae
from honka.text.lexicon.align import align_word
from honka.text.lexicon.dictionary import Morpheme
from honka.text.lexicon.grammar import inflects
from honka.text.lexicon.lexicon import Lexicon
from honka.text.lexicon.unidic_entries import historical_kana
from honka.text.reader.haiku.entry import CLASS, HAS_KANJI, Entry
from honka.text.reader.haiku.lattice import FROM_RUBY, Lattice, lattice_of
from honka.text.reader.haiku.search import Path, Search, Step
from honka.text.reader.haiku.spellings import UNMARKED
from honka.text.reader.haiku.style import style_of
from honka.text.reader.haiku.vocabulary import Vocabulary, shipped_vocabulary
from honka.text.reader.haiku.weights import OLD
from honka.text.reading import Reading, Word
from honka.text.script.kana import UNKNOWN, hiragana, is_kana, unvoiced, without_long_marks
from honka.text.script.normalise import Script, normalise
from honka.text.word_lists import table

_LONGEST_IN_METRE = 48
_MANY_UNMARKED = 7
_RARE_AS_ONE_KANA = ("", "名詞", "接頭辞", "感動詞")
_UNKNOWN = CLASS["未知"]
_VOICEABLE = re.compile("[か-ぢつ-どは-ぽ]")
_DOUBLED = re.compile(r"([か-ち])\1")
_NOT_NATIVE = re.compile(f"[ゃゅょっ{UNKNOWN}]")
"""A list does not say whether its word is Chinese, and such a word stays in modern kana."""
_MAY_HAVE_CHANGED = re.compile("^[いえお]|.[わいうえお]|[じず]")


def haiku_reading(text: str, script: Script, breaks: set[int], lexicon: Lexicon) -> Reading:
    """`breaks` are the positions at which the writer ended a line."""
    vocabulary = shipped_vocabulary(lexicon.own_words)
    found = _best(text, script, breaks, lexicon, vocabulary)
    if _may_lack_marks(script.chars, found[2].steps):
        unmarked = _best(text, script, breaks, lexicon, vocabulary.without_marks)
        found = unmarked if unmarked[2].cost < found[2].cost else found
    return _assembled(text, script, *found, lexicon)


def said_alone(word: str) -> str:
    """The likeliest reading of a word or phrase in modern kana, with no metre."""
    script, vocabulary = normalise(word), shipped_vocabulary()
    words = lattice_of(word, script, vocabulary, _without_corpora()).words
    steps = Search(words, vocabulary.weights).without_metre().steps if words else []
    return "".join(step.entry.kana for step in steps)


@cache
def _without_corpora() -> Lexicon:
    return Lexicon()


def _may_lack_marks(chars: str, steps: list[Step]) -> bool:
    """Whether no kana is voiced, though many could be, one is doubled (すすし) or some make only scraps."""
    voiceable = "".join(_VOICEABLE.findall(chars))
    if not voiceable or voiceable != unvoiced(voiceable):
        return False
    scraps = (step for step in steps if step.end - step.start == 1 and chars[step.start] <= "ゖ")
    return (
        len(voiceable) >= _MANY_UNMARKED
        or bool(_DOUBLED.search(chars))
        or any(step.entry.pos in _RARE_AS_ONE_KANA for step in scraps)
    )


def _best(
    text: str, script: Script, breaks: set[int], lexicon: Lexicon, vocabulary: Vocabulary
) -> tuple[Lattice, Search, Path]:
    lattice = lattice_of(text, script, vocabulary, lexicon)
    search = Search(lattice.words, vocabulary.weights)
    in_metre = len(script.chars) <= _LONGEST_IN_METRE and len(breaks) < 3
    path = search.in_metre({at: at in breaks for at in script.gaps}) if in_metre else None
    if path is None:
        cost, steps = search.without_metre()
        path = Path(cost, [step._replace(line_break=0) if step.start in breaks else step for step in steps])
    return lattice, search, path


def _assembled(
    text: str, script: Script, lattice: Lattice, search: Search, path: Path, lexicon: Lexicon
) -> Reading:
    words: list[Word] = []
    starts: list[int] = []
    ends: list[int] = []
    line_ends: list[int] = []
    steps, text_starts, text_ends = _with_unknown_kana_joined(path.steps, script), script.starts, script.ends
    for index, (start, end, entry, line_break) in enumerate(steps):
        typed = lattice.chars[start:end]
        kana, firsts, lasts, style, in_kanji = lexicon.cached(
            (typed, entry.kana, entry.word_class, entry.traits, lattice.look),
            partial(_spelt, typed, entry, lattice.look, lexicon),
        )
        if line_break is not None:
            line_ends.append(len(starts) + (line_break and _kana_in(line_break, entry.kana, kana)))
        starts += [text_starts[start + at] for at in firsts]
        ends += [text_ends[start + at] for at in lasts]
        guessed = FROM_RUBY not in entry.traits
        surface, known = text[text_starts[start] : text_ends[end - 1]], entry.word_class != _UNKNOWN
        others = search.other_counts(steps, index) if in_kanji and guessed else ()
        words.append(
            Word(surface, kana, entry.lemma, entry.pos, known, guessed, entry.kana, True, style, others)
        )
    whole = "".join([word.kana for word in words])
    if "ー" in whole:
        whole = without_long_marks(whole)
        cuts = accumulate(len(word.kana) for word in words)
        words = [
            replace(word, kana=whole[cut - len(word.kana) : cut])
            for word, cut in zip(words, cuts, strict=True)
        ]
    line_ends = sorted({*line_ends, len(whole)} - {0})
    return Reading(text, whole, tuple(starts), tuple(ends), tuple(line_ends), tuple(words))


def _with_unknown_kana_joined(steps: list[Step], script: Script) -> list[Step]:
    joined: list[Step] = []
    for step in steps:
        last = joined[-1] if joined else None
        if (
            last
            and last.entry.word_class == step.entry.word_class == _UNKNOWN
            and step.line_break is None
            and step.start not in script.gaps
            and is_kana(script.chars[last.start : step.end].replace("ー", ""))
        ):
            entry = replace(last.entry, kana=last.entry.kana + step.entry.kana)
            joined[-1] = last._replace(end=step.end, entry=entry)
        else:
            joined.append(step)
    return joined


def _kana_in(size: int, said: str, kana: str) -> int:
    """How many of a word's historical kana its first morae take."""
    letters = max(end for end in range(len(said) + 1) if morae.count(said[:end]) <= size)
    return min(letters, len(kana) - 1)


def _spelt(
    typed: str, entry: Entry, look: str, lexicon: Lexicon
) -> tuple[str, list[int], list[int], str, bool]:
    """A word's historical kana, the first and last character of each, its style, and whether it has kanji."""
    chars, style, is_old = hiragana(typed), style_of(typed, entry, look), look == OLD
    if is_kana(chars.replace("ー", "")) and "ゖ" not in chars and "ゕ" not in chars:
        kana = _in_kana(chars, entry, is_old, lexicon)
        places = [min(at, len(chars) - 1) for at in range(len(kana))]
        return kana, places, places, style, False
    said = entry.kana if entry.kana[0] == "ー" else without_long_marks(entry.kana)
    if entry.origin in ("和", "固") and _MAY_HAVE_CHANGED.search(said) and not _NOT_NATIVE.search(said):
        word = Morpheme(chars, said, "", entry.pos, "", entry.conjugation, entry.origin, 0)
        said = _old_spellings().get((chars, said)) or historical_kana(word, said, lexicon)
    pieces = [
        (start, end, chars[start] if _is_as_typed(chars[start:end], part, is_old) else part)
        for start, end, part in align_word(chars, said)
    ]
    firsts = [start for start, _, part in pieces for _ in part]
    lasts = [end - 1 for _, end, part in pieces for _ in part]
    return "".join(part for _, _, part in pieces), firsts, lasts, style, bool(HAS_KANJI.search(chars))


@cache
def _old_spellings() -> dict[tuple[str, str], str]:
    return {(chars, said): kana for chars, said, kana in table("haiku_old_spellings")}


def _is_as_typed(chars: str, part: str, is_old: bool) -> bool:
    """Okurigana stay as typed, unless they lack a voicing mark or are a modern form of は行."""
    if len(chars) != 1 or len(part) != 1 or not "ぁ" <= chars <= "ゔ" or unvoiced(part) == chars:
        return False
    return is_old or chars not in "わいうえお"


def _in_kana(chars: str, entry: Entry, is_old: bool, lexicon: Lexicon) -> str:
    if UNMARKED in entry.traits and len(chars) == len(entry.kana):
        voiced = (said if unvoiced(said) == own else own for own, said in zip(chars, entry.kana, strict=True))
        return "".join(own.translate(_OLD_VOICED) if new == own != said and said in "じず" else new
                       for own, new, said in zip(chars, voiced, entry.kana, strict=True))  # fmt: skip
    if (
        is_old
        or chars != entry.kana
        or len(chars) < 2
        or entry.origin != "和"
        or not _MAY_HAVE_CHANGED.search(chars)
    ):
        return chars
    if entry.pos in ("助詞", "助動詞") or entry.word_class in _MODERN_FORMS:
        return chars
    same = [
        each
        for each in lexicon.look_up(chars)[0]
        if not (each.difference.unmarked or each.difference.cost)
        and inflects(each.pos) == inflects(entry.pos)
    ]
    return min(same, key=lambda each: each.rarity + each.cost).kana if same else chars


_OLD_VOICED = str.maketrans("ちつ", "ぢづ")
_MODERN_FORMS = frozenset(CLASS[name] for name in ("動詞音便", "形容詞終止", "形容詞連体", "未知"))
