"""The words of a reading that was given, and so came without any."""

from functools import lru_cache, partial
from itertools import groupby

from honka.text.lexicon.align import loose_key
from honka.text.lexicon.lexicon import Lexicon
from honka.text.metre import LineRule, Metre
from honka.text.reader.decoder import Lattice, best_path
from honka.text.reader.known_words import known_words
from honka.text.reader.orthography import Orthography
from honka.text.reader.reader import read
from honka.text.reading import Form, Reading, Word
from honka.text.script.kana import key_of
from honka.text.script.markup import Ruby
from honka.text.script.normalise import normalise
from honka.text.words.headwords import kanji_in

_LINE = Metre({"any": LineRule(0, first=0, last=0)}, beam=8.0, beam_size=4)
_LAST_LINE = Metre({"last": LineRule(7, first=0, last=0)}, 0.0, 0.0, 0.0, 0.0, beam=8.0, beam_size=4)
"""The grammar knows what ends a poem. The line's length costs nothing, since it is settled."""
_ORTHOGRAPHY = Orthography(unmarked=0.2)
"""The reading has the voicing marks, so it hardly matters whether the text has them."""
_OTHER_VOICING = 4.0
_REPEAT_MARKS = "ゝゞヽヾ々〻〱〲〳〴／/"
_DEAREST_LINE, _DEAREST_PER_KANA = 12.0, 2.5
_word = lru_cache(maxsize=1 << 16)(Word)
"""The cached lines share one object for each word."""


def words_of(reading: Reading, lexicon: Lexicon, form: Form) -> list[Word]:
    """A waka is taken line by line, since no word crosses a line's end and many lines recur."""
    if form != "waka":
        return list(_read_again(reading, lexicon, form))
    words: list[Word] = []
    for start, end in reading.line_spans:
        if start < end:
            text, kana, last = reading.spelling(start, end), reading.kana[start:end], end == len(reading.kana)
            find = partial(_words_of_line, reading, start, end, lexicon)
            words += lexicon.cached((text, kana, last), find)
    return words


def _words_of_line(reading: Reading, start: int, end: int, lexicon: Lexicon) -> tuple[Word, ...]:
    first, last = reading.text_span(start, end)
    text, kana = reading.text[first:last], reading.kana[start:end]
    metre = _LAST_LINE if end == len(reading.kana) else _LINE
    if words := _known_words_read_so(text, kana, lexicon, metre):
        return words
    starts, ends = (tuple(at - first for at in each[start:end]) for each in (reading.starts, reading.ends))
    line = Reading(text, kana, starts, ends, (len(kana),))
    if text[0] in _REPEAT_MARKS:  # What it repeats stands in the line before.
        return read(kana, lexicon, metre=metre).words
    return _read_again(line, lexicon, "waka", metre)


def _known_words_read_so(text: str, kana: str, lexicon: Lexicon, metre: Metre) -> tuple[Word, ...]:
    """Empty, unless the lexicon's words spell the line with this reading and are likely together."""
    script, key = normalise(text), key_of(kana)
    edges = [
        [
            (end, cost if entry.kana in kana else cost + _OTHER_VOICING, entry)
            for end, cost, entry in here
            if entry.kana in kana or key_of(entry.kana) in key
        ]
        for here in known_words(script, lexicon, _ORTHOGRAPHY)
    ]
    path = best_path(Lattice(edges, lexicon.grammar.line_start), metre)
    if not path or path.cost > _DEAREST_LINE + _DEAREST_PER_KANA * len(kana):
        return ()
    words, start = [], 0
    for end, entry in path.steps:
        if entry:
            words.append(_word(script.chars[start:end], entry.kana, entry.lemma, entry.pos))
        start = end
    return tuple(words) if key_of("".join([word.kana for word in words])) == key else ()


def _read_again(
    reading: Reading, lexicon: Lexicon, form: Form, metre: Metre | None = None
) -> tuple[Word, ...]:
    """The reader finds them, with the given reading as ruby if it errs."""
    ruby = []
    for (start, end), places in groupby(
        range(len(reading.kana)), lambda at: (reading.starts[at], reading.ends[at])
    ):
        if kanji_in(reading.text[start:end]):
            ruby.append(Ruby(start, end, "".join(reading.kana[at] for at in places)))
    if form != "prose" or not ruby:
        unaided = read(reading.voiced if metre else reading.text, lexicon, form, metre=metre)
        if not ruby or loose_key(unaided.kana) == loose_key(reading.kana):
            return unaided.words
    return read(reading.text, lexicon, form, ruby=ruby, metre=metre).words
