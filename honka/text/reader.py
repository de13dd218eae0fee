"""From a text to its reading and lines."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate

from rapidfuzz.distance import Levenshtein

from honka.errors import HonkaError
from honka.text import metre
from honka.text.kana import UNKNOWN, hiragana, is_kana, key_of
from honka.text.lexicon import Lexicon
from honka.text.markup import Ruby
from honka.text.normalise import Gap, normalise
from honka.text.reading import Form, Reading, Word

MAX_CHARACTERS = 100_000


@cache
def _tagger():  # type: ignore[no-untyped-def]
    import fugashi

    return fugashi.Tagger()


def read(
    text: str, lexicon: Lexicon, form: Form = "waka", kana: str | None = None, ruby: Sequence[Ruby] = ()
) -> Reading:
    if len(text) > MAX_CHARACTERS:
        raise HonkaError(f"The text is over {MAX_CHARACTERS:,} characters. Split it into passages.")
    script = normalise(text, ruby)
    words, starts, ends, at, places = [], [], [], 0, {}
    for token in _tagger()(script.chars):  # type: ignore[no-untyped-call]
        surface = token.surface
        sound = surface if is_kana(surface) else hiragana(token.feature.kana or UNKNOWN * len(surface))
        words.append(
            Word(surface, sound, token.feature.lemma or "", token.feature.pos1, not token.is_unk, True)
        )
        for index in range(len(sound)):
            char = at + index * len(surface) // len(sound)
            places.setdefault(char, len(starts))
            starts.append(script.starts[char])
            ends.append(script.ends[char])
        at += len(surface)
    sound = "".join(word.kana for word in words)
    cuts = dict.fromkeys(accumulate(len(word.kana) for word in words), 0.0)
    breaks = [
        places[at]
        for at, gap in script.gaps.items()
        if at in places and gap >= (Gap.PUNCTUATION if form == "prose" else Gap.SEPARATOR)
    ]
    if kana and starts:
        given = normalise(kana)
        source = []
        for _, a, b, c, d in Levenshtein.opcodes(key_of(sound), key_of(given.chars)):
            source += [min(a + i * (b - a) // (d - c), len(sound) - 1) for i in range(d - c)]
        starts, ends, sound = [starts[i] for i in source], [ends[i] for i in source], given.chars
        words, breaks = [Word(text, sound)], [at for at, gap in given.gaps.items() if gap >= Gap.PUNCTUATION]
    line_ends = (
        (*breaks, len(sound))
        if sound and (breaks or form == "prose")
        else metre.split(cuts, len(sound), form)
    )
    return Reading(text, sound, tuple(starts), tuple(ends), line_ends, tuple(words))


def from_words(words: Sequence[Word], form: Form = "waka") -> Reading:
    starts, ends, at = [], [], 0
    for word in words:
        for index in range(len(word.kana)):
            char = at + index * len(word.surface) // len(word.kana) if word.surface else max(at - 1, 0)
            starts.append(char)
            ends.append(char + 1)
        at += len(word.surface)
    kana = "".join(word.kana for word in words)
    cuts = dict.fromkeys(accumulate(len(word.kana) for word in words), 0.0)
    text = "".join(word.surface for word in words)
    return Reading(text, kana, tuple(starts), tuple(ends), metre.split(cuts, len(kana), form), tuple(words))
