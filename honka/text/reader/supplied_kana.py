"""Readings that a source or a user gives: placing them in the text, and finding their lines."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, groupby

from honka.text.lexicon.align import Piece, align, align_word
from honka.text.lexicon.entry import LexiconEntry
from honka.text.lexicon.grammar import Context, is_bound
from honka.text.lexicon.lexicon import Lexicon
from honka.text.metre import HAIKU_METRE, WAKA_METRE, Metre
from honka.text.morae import count, modern
from honka.text.reader.decoder import Lattice, best_path
from honka.text.reader.guess import guess, line_breaks
from honka.text.reading import Form, Reading, Word
from honka.text.script.kana import UNKNOWN, is_kana, key_of, without_long_marks
from honka.text.script.markup import Ruby
from honka.text.script.normalise import Script, normalise

_REGULAR = {"waka": (5, 12, 17, 24, 31), "haiku": (5, 12, 17)}
_ANYTHING, _LINE_START = (Context({}, defaultdict(float)) for _ in range(2))
_AFTER_PREFIX, _BEFORE_BOUND_WORD, _INSIDE_WORD = 4.0, 12.0, 11.0


def with_kana(
    text: str, script: Script, supplied: Script, lexicon: Lexicon, form: Form, metre: Metre | None
) -> Reading:
    kana = without_long_marks(supplied.chars)
    if not is_kana(kana.replace(UNKNOWN, "")):
        # A reading with some kanji left in it is itself read first.
        reread = guess(
            "", replace(supplied, starts=range(len(kana)), ends=range(1, len(kana) + 1)), lexicon, "prose"
        )
        first = {start: at for at, start in reversed(list(enumerate(reread.starts)))}
        kana = reread.kana
        supplied = replace(
            supplied, chars=kana, gaps={first[at]: gap for at, gap in supplied.gaps.items() if at in first}
        )
    pieces, agrees = align(script.chars, kana)
    owners = [piece for piece in pieces for _ in piece.kana]
    gaps = {
        at: script.gaps[piece.start]
        for at, piece in enumerate(owners)
        if at and piece.start in script.gaps and owners[at - 1].start != piece.start
    }
    if supplied.gaps and line_breaks(supplied, form) and form != "prose":
        gaps = {}
    gaps |= {at: max(gap, gaps.get(at, gap)) for at, gap in supplied.gaps.items()}
    spoken = Script(kana, range(len(kana)), range(1, len(kana) + 1), gaps)
    starts = tuple(script.starts[piece.start] for piece in owners)
    ends = tuple(script.ends[piece.end - 1] for piece in owners)
    if form == "haiku":
        words, line_ends = _haiku_words(text, script, pieces, spoken, supplied.chars, lexicon, metre)
    else:
        words = _script_runs(text, script, pieces, agrees)
        line_ends = _line_ends(spoken, owners, lexicon, form)
    return Reading(text, kana, starts, ends, line_ends, words)


def _line_ends(spoken: Script, owners: list[Piece], lexicon: Lexicon, form: Form) -> tuple[int, ...]:
    breaks, size = line_breaks(spoken, form), len(spoken.chars)
    if form == "prose" or (len(breaks) >= 4 and size < 12 * (len(breaks) + 1)):
        return (*sorted(breaks), size)
    regular = _REGULAR[form]
    if (
        size == regular[-1]
        and breaks <= set(regular)
        and not any(owners[at] is owners[at - 1] for at in regular[:-1])
    ):
        return regular
    inside = {at: 8.0 for at in range(1, size) if owners[at] is owners[at - 1]}
    return _lines_of(guess("", spoken, lexicon, form, None, inside), size)


def _lines_of(reading: Reading, size: int) -> tuple[int, ...]:
    """The line ends of a reading of kana, by position in those kana."""
    return tuple(sorted({reading.starts[end] for end in reading.line_ends[:-1]} - {0} | {size}))


def _script_runs(text: str, script: Script, pieces: list[Piece], agrees: bool) -> tuple[Word, ...]:
    """Runs of kanji and of kana stand in for words. They are all that the lexicon needs."""
    if not agrees or is_kana(script.chars):
        return (Word(text, "".join(piece.kana for piece in pieces), guessed=True),)
    words, run = [], [pieces[0]]
    for piece in (*pieces[1:], None):
        if (
            piece is None
            or piece.start in script.gaps
            or (script.chars[piece.start] > "ゖ") != (script.chars[run[0].start] > "ゖ")
        ):
            surface = text[script.starts[run[0].start] : script.ends[run[-1].end - 1]]
            words.append(Word(surface, "".join([each.kana for each in run])))
            run = []
        if piece:
            run.append(piece)
    return tuple(words)


def _haiku_words(
    text: str,
    script: Script,
    pieces: list[Piece],
    spoken: Script,
    supplied_kana: str,
    lexicon: Lexicon,
    metre: Metre | None,
) -> tuple[tuple[Word, ...], tuple[int, ...]]:
    """Real words for a haiku, found with the given reading as ruby over the whole text."""
    merged = [
        (start, "".join(piece.kana for piece in same))
        for start, same in groupby(pieces, lambda piece: piece.start)
    ]
    firsts = [0, *(start for start, _ in merged[1:])]
    offsets = [0, *accumulate(len(kana) for _, kana in merged)]
    ruby = [
        Ruby(start, end, supplied_kana[offsets[index] : offsets[index + 1]])
        for index, (start, end) in enumerate(zip(firsts, (*firsts[1:], len(script.chars)), strict=True))
    ]
    place = dict(zip(offsets, firsts, strict=False))
    gaps = {place[at]: gap for at, gap in spoken.gaps.items() if at in place}
    found = guess(text, replace(script, ruby=ruby, gaps=gaps), lexicon, "haiku", metre)
    offset_of = {script.starts[first]: offset for offset, first in reversed(place.items())}
    size = len(spoken.chars)

    def moved(at: int) -> int:
        if len(found.kana) == size or at in (0, len(found.kana)):
            return at and at + size - len(found.kana)
        return offset_of.get(found.starts[at], min(at, size))

    cuts = [0, *accumulate((moved(at) for at in accumulate(len(word.kana) for word in found.words)), max)]
    words = tuple(
        _with_supplied_kana(word, spoken.chars[start:end], supplied_kana[start:end])
        for word, start, end in zip(found.words, cuts, cuts[1:], strict=False)
    )
    breaks = line_breaks(spoken, "haiku")
    if len(breaks) < 2:
        breaks |= {moved(end) for end in found.line_ends}
    return words, tuple(sorted(breaks - {0} | {size}))


def _with_supplied_kana(word: Word, kana: str, typed: str) -> Word:
    """Kana with small letters or ー are modern already, and are counted as they stand."""
    if count(typed) < len(typed) or "ー" in typed or "っ" in typed:
        return replace(word, kana=kana, modern=typed)
    fits = key_of(kana) == key_of(word.kana) and (len(word.modern) == len(kana) or modern(kana) != kana)
    return replace(word, kana=kana, modern=word.modern if fits else "")


def from_words(words: Sequence[Word], form: Form = "waka") -> Reading:
    """The reading of a text that a source has cut into words. An unwritten word has no surface."""
    starts: list[int] = []
    ends: list[int] = []
    at = 0
    for word in words:
        for start, end in _spans(word.surface, word.kana):
            starts.append(max(at + start, 0))
            ends.append(max(at + end, 1))
        at += len(word.surface)
    text, kana = "".join(word.surface for word in words), "".join(word.kana for word in words)
    line_ends = _lines_between([word for word in words if word.kana], form) if kana else ()
    return Reading(text, kana, tuple(starts), tuple(ends), line_ends, tuple(words))


@lru_cache(maxsize=1 << 16)
def _spans(surface: str, kana: str) -> tuple[tuple[int, int], ...]:
    if surface.startswith(tuple("ゝゞヽヾ")) and kana:
        # It repeats the end of the word before, which is not at hand: に and ゝほひ.
        surface = kana[0] + surface[1:]
    script = normalise(surface)
    if not script.chars:
        return ((0, len(surface)) if surface else (-1, 0),) * len(kana)
    pieces = align_word(script.chars, kana)
    return tuple((script.starts[start], script.ends[end - 1]) for start, end, part in pieces for _ in part)


def _lines_between(words: list[Word], form: Form) -> tuple[int, ...]:
    cuts = list(accumulate(len(word.kana) for word in words))
    if form == "prose":
        return (cuts[-1],)
    costs = {
        cut: _AFTER_PREFIX if word.pos == "接頭" else _BEFORE_BOUND_WORD * is_bound(following.pos)
        for cut, word, following in zip(cuts, words, words[1:], strict=False)
    }
    if cuts[-1] == _REGULAR[form][-1] and all(costs.get(cut) == 0 for cut in _REGULAR[form][:-1]):
        return _REGULAR[form]
    kana = "".join(word.kana for word in words)
    edges = [[(at + 1, 0.0, _mora(letter))] for at, letter in enumerate(kana)]
    lattice = Lattice(edges, _LINE_START, (), costs, _INSIDE_WORD)
    path = best_path(lattice, HAIKU_METRE if form == "haiku" else WAKA_METRE)
    return (*(end for end, entry in (path.steps if path else ()) if entry is None), len(kana))


@lru_cache(maxsize=256)
def _mora(letter: str) -> LexiconEntry:
    """A kana as a word that costs nothing, so that only the metre and the cost of each cut decide."""
    return LexiconEntry(
        letter, "", "", "", "", _ANYTHING, 0.0, 0.0, 0.0, count(letter), int(letter in "あいうお")
    )
