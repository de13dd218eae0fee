"""The Hachidaishū Part-of-Speech Dataset: a number, then `surface/lemma/POS/reading` for each word.

Its editorial marks:

| mark | meaning |
| --- | --- |
| `＊` | a variant begins here |
| `＊３ 白雲 の イ` | after the poem: another manuscript has this in line 3 |
| `※` | a syllable that is read but not written |
| `かす〈かす〉` | a repeat mark, spelt out |
| `す〔る〕` | letters that the editor supplied |
| `松〔秋イ〕風`, `そり(反る` | a variant or a gloss inside a word |
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from honka.ingest.record import Variant
from honka.text.reading import Word

WITNESS = "八代集データセット"
_MARK_TAGS = ("記号", "注釈")
_NOT_TEXT = re.compile(r"〔[^〕]*イ〕|\(.*|[〈〉〔〕※？]")
_NOTE = re.compile(r"＊(\d+)")
_KANJI_STEM = re.compile(r"[一-鿿]+([ぁ-ゖ]*)")
_WITNESSES = {"後撰△": "後撰集", "古今": "古今集", "＊両説": "両説"}
_LINE_STARTS = (0, 5, 12, 17, 24)


@dataclass(frozen=True, slots=True)
class TaggedPoem:
    anthology: int
    number: int
    words: tuple[Word, ...]
    variants: tuple[Variant, ...]


def parse(source: str) -> Iterator[TaggedPoem]:
    rows = [line.split() for line in source.splitlines() if line.strip()]
    stems = _readings_left_in_kanji({token for row in rows for token in row[1:]})

    @cache
    def word(token: str) -> Word:
        surface, lemma, pos, kana = token.split("/")
        if pos in _MARK_TAGS:
            return Word(surface, "", pos=pos)
        kana = stems.get(kana, kana)
        lemma = _NOT_TEXT.sub("", lemma) or kana
        return Word(_NOT_TEXT.sub("", surface), kana, lemma, pos)

    for code, *tokens in rows:
        body, notes = _split_notes([word(token) for token in tokens])
        variants = (_variant(note, body) for note in notes)
        words = tuple(word for word in body if word.kana)
        yield TaggedPoem(int(code[0]), int(code[1:]), words, tuple(filter(None, variants)))


def _readings_left_in_kanji(tokens: Iterable[str]) -> Mapping[str, str]:
    """Where a reading is 告げ, the stem comes from a place that spells the word つけ."""
    mended = {}
    for token in sorted(tokens):
        surface, _, _, kana = token.split("/")
        if (stem := _KANJI_STEM.fullmatch(kana)) and not _KANJI_STEM.match(surface):
            mended[kana] = surface[: len(surface) - len(stem[1])] + stem[1]
    return mended


def _split_notes(words: list[Word]) -> tuple[list[Word], list[list[Word]]]:
    starts = [at for at, word in enumerate(words) if _NOTE.fullmatch(word.surface)]
    marks = [at for at, word in enumerate(words) if word.surface == "＊"]
    if not starts and len(marks) > 1:
        starts = marks[-1:]  # a note that names no line
    ends = [*starts, len(words)]
    return words[: ends[0]], [words[start:end] for start, end in zip(starts, ends[1:], strict=True)]


def _variant(note: Sequence[Word], body: Sequence[Word]) -> Variant | None:
    surfaces = [word.surface for word in note]
    witness = next((_WITNESSES[surface] for surface in surfaces if surface in _WITNESSES), None)
    remark_end = surfaces.index("）") if "）" in surfaces else 0
    words = [word for word in note[remark_end:] if word.kana]
    numbered = _NOTE.fullmatch(surfaces[0])
    line = int(numbered[1]) if numbered else _marked_line(body)
    text, kana = "".join(word.surface for word in words), "".join(word.kana for word in words)
    if numbered and len(kana) == 7 and line in (1, 3) and "＊" in (word.surface for word in body):
        line = _marked_line(body)  # a few notes miscount
    return Variant(text, kana, line, witness) if words else None


def _marked_line(body: Sequence[Word]) -> int:
    mark = [word.surface for word in body].index("＊")
    before = sum(len(word.kana) for word in body[:mark])
    return sum(start <= before for start in _LINE_STARTS)
