"""Restoring the voicing marks that manuscripts and old editions leave out."""

from dataclasses import replace
from functools import cache
from itertools import accumulate

from honka.text.inflection import is_verb
from honka.text.lexicon.lexicon import Lexicon
from honka.text.reader.reader import read
from honka.text.reading import Form, Reading
from honka.text.script.kana import is_kana, unvoiced, voiced
from honka.text.script.normalise import normalise
from honka.text.word_lists import table


def with_marks_restored(kana: str, lexicon: Lexicon, form: Form = "waka") -> Reading:
    """Sound historical kana with the reader's lines and voicing, but with none of its respellings."""
    reading, given = read(kana, lexicon, form), normalise(kana).chars
    if len(reading.kana) == len(given):
        pairs = zip(reading.kana, given, strict=True)
        reading = replace(
            reading,
            kana="".join(mine if unvoiced(mine) == its or not is_kana(its) else its for mine, its in pairs),
        )
    return with_compounds_voiced(reading)


def with_compounds_voiced(reading: Reading) -> Reading:
    """ゆふ + くれ is ゆふぐれ, and 難し is がたし after a verb. The words stay as the lexicon knows them."""
    kana, words = reading.kana, reading.words
    cuts = [0, *accumulate(len(word.kana) for word in words)]
    for at, word in enumerate(words):
        start, end = cuts[at : at + 2]
        joined = at + 1 < len(words) and end not in reading.line_ends
        for last in (end, cuts[at + 2]) if joined else (end,):
            if compound := _compounds().get(unvoiced(kana[start:last])):
                kana = kana[:start] + compound + kana[last:]
        if joined and is_verb(word.pos) and words[at + 1].lemma == "難し":
            kana = kana[:end] + voiced(kana[end]) + kana[end + 1 :]
    return replace(reading, kana=kana)


@cache
def _compounds() -> dict[str, str]:
    return {unvoiced(kana): kana for (kana,) in table("voiced_compounds")}
