"""What the Shōhō edition has where a tagged poem is too short. Run as a module, it prints `mends.tsv`."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from rapidfuzz import process
from rapidfuzz.distance import Indel, Levenshtein

from honka.ingest.catalogue.sources import hachidaishu, metre_repair, shoho
from honka.ingest.catalogue.sources.mends import Mend
from honka.text.inflection import stem_of
from honka.text.metre import TANKA
from honka.text.reading import Word
from honka.text.script.kana import is_kana, key_of

_SAME_POEM = 0.85
_HEADER = """\
# Where the tagged Hachidaishū lacks a word or misreads one, so that a poem is too short: the poem, the words
# replaced (from, to), and their spelling and reading. From the Shōhō edition (National Institute of Japanese
# Literature, 日本古典籍データセット) by python -m honka.ingest.catalogue.derive_mends.
# The voicing is model-written."""

Readings = Mapping[str, Sequence[Word]]


def found_mends() -> Iterator[tuple[str, Mend]]:
    poems = hachidaishu.unmended()
    readings = metre_repair.other_readings(word for words in poems.values() for word in words)
    rows = shoho.rows()
    keys = list(map(key_of, rows))
    found = []
    for id, words in poems.items():
        key = key_of("".join(word.kana for word in words))
        if len(key) < sum(TANKA) or len(key) > 2 * sum(TANKA):
            match = process.extractOne(key, keys, scorer=Indel.normalized_similarity, score_cutoff=_SAME_POEM)
            found += (
                [(id, mend, len(key)) for mend in _mends(words, rows[match[2]], readings)] if match else []
            )
    # A chōka has no fixed length. It is given only the words that the dataset drops wherever they stand.
    dropped = Counter(mend.kana for _, mend, size in found if size < sum(TANKA) and mend.start == mend.end)
    for id, mend, size in found:
        if size < sum(TANKA) or (len(mend.kana) > 1 and dropped[mend.kana] > 1):
            yield id, mend


def _mends(words: Sequence[Word], row: str, readings: Readings) -> Iterator[Mend]:
    """Only what lengthens the poem: other differences are another manuscript's readings."""
    kana = "".join(word.kana for word in words)
    cuts = [0, *accumulate(len(word.kana) for word in words)]
    size = len(kana)
    for start, end, letters in sorted(_differences(key_of(kana), row), key=lambda each: -len(each[2])):
        if len(letters) <= end - start or len(kana) < sum(TANKA) <= size:
            continue
        size += len(letters) - (end - start)
        if start == end:
            start, letters = _slid(kana, start, letters, cuts)
            end = start
        first = max(at for at, cut in enumerate(cuts) if cut <= start)
        last = min(at for at, cut in enumerate(cuts) if cut >= end)
        sound = kana[cuts[first] : start] + letters + kana[end : cuts[last]]
        if first == last:
            yield _between(words, first, sound, readings)
        else:
            surface = "".join(word.surface for word in words[first:last])
            yield Mend(first, last, sound if is_kana(surface) else surface, sound)


def _differences(key: str, row: str) -> list[tuple[int, int, str]]:
    """Each stretch of the key that the row has otherwise, with the row's letters."""
    found: list[tuple[int, int, str]] = []
    for tag, start, end, row_start, row_end in Levenshtein.opcodes(key, key_of(row)).as_list():
        if tag != "equal":
            joined = found.pop() if found and found[-1][1] == start else (start, end, "")
            found.append((joined[0], end, joined[2] + row[row_start:row_end]))
    return found


def _slid(kana: str, at: int, letters: str, cuts: Sequence[int]) -> tuple[int, str]:
    """The same insertion moved to between two words, if a repeated kana lets it move."""
    whole = kana[:at] + letters + kana[at:]
    for cut in cuts:
        if key_of(whole[:cut] + whole[cut + len(letters) :]) == key_of(kana):
            return cut, whole[cut : cut + len(letters)]
    return at, letters


def _between(words: Sequence[Word], at: int, kana: str, readings: Readings) -> Mend:
    """A longer reading of a kanji beside the gap, such as おも for 面, or else a word of its own."""
    for start in (at - 1, at):
        for word in words[max(start, 0) : start + 1]:
            longer = word.kana + kana if start < at else kana + word.kana
            if word.surface in readings and _may_be_read(word, longer, readings):
                return Mend(start, start + 1, word.surface, longer)
    return Mend(at, at, kana, kana)


def _may_be_read(word: Word, kana: str, readings: Readings) -> bool:
    """As another form of the same verb, or as the dataset reads these kanji, alone or opening a compound."""
    stem = stem_of(word.kana, word.pos)
    return bool(stem and stem == stem_of(kana, word.pos)) or any(
        key_of(other.kana).startswith(key_of(kana)) and (surface == word.surface or len(word.surface) > 1)
        for surface, others in readings.items()
        if surface.startswith(word.surface)
        for other in others
    )


if __name__ == "__main__":
    print(_HEADER, *("\t".join(map(str, (id, *mend))) for id, mend in found_mends()), sep="\n")
