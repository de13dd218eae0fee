"""Choosing the words of JMdict and of the haiku's ruby that the reader would misread from their parts."""

import lzma
import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from math import log
from pathlib import Path
from typing import NamedTuple

from honka.errors import HonkaError
from honka.progress import track
from honka.schema.statements import statements_beside
from honka.text.lexicon.lexicon import Lexicon
from honka.text.lexicon.unidic_file import unidic
from honka.text.reader.haiku.entry import CLASS, HAS_KANJI, entry_of
from honka.text.reader.haiku.lattice import lattice_of
from honka.text.reader.haiku.listed import COMPOUNDS, WordList, folded, listed_rows
from honka.text.reader.haiku.search import Search
from honka.text.reader.haiku.vocabulary import Vocabulary
from honka.text.reader.haiku.weights import Weights
from honka.text.script.kana import KANJI, hiragana, is_kana, unvoiced
from honka.text.script.normalise import normalise
from honka.training.haiku_reader.priors import priors

_SQL = statements_beside(__file__)
_CANDIDATE = re.compile(f"[ァ-ヴ][ァ-ヴー]{{1,7}}|(?=.*[{KANJI}])[{KANJI}ぁ-ゖ]{{1,6}}")
_AFTER_A_NOUN = re.compile(f"[のにをもとやへ{KANJI}]|かな|$")
_MOST_KANJI, _MOST_READINGS = 3, 3
_MOST_VOICED = -1.5
"""Two nouns in a row are not always a compound."""
_LEXICON = Lexicon()
_UNSURE = {CLASS[name] for name in ("連濁", "未知", "人名", "地名")}


class Jmdict(NamedTuple):
    words: dict[str, dict[str, bool]]
    """By spelling, each reading and whether it is a common one."""
    chinese: dict[str, list[str]]
    """The Chinese readings of each kanji, unvoiced."""


def read_jmdict(path: Path) -> Jmdict:
    try:
        return _read_jmdict(path)
    except sqlite3.Error as error:
        raise HonkaError("haiku_model.not_jmdict", file=path) from error


def _read_jmdict(path: Path) -> Jmdict:
    found = Jmdict(defaultdict(dict), defaultdict(list))
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as db:
        for spelling, reading, is_common in db.execute(_SQL["words"]):
            chars, kana = folded(spelling), hiragana(reading)
            if (
                len(chars) == len(spelling)
                and _CANDIDATE.fullmatch(chars)
                and is_kana(kana.replace("ー", ""))
            ):
                found.words[chars][kana] = found.words[chars].get(kana, False) or bool(is_common)
        for kanji, kana in db.execute(_SQL["chinese_readings"]):
            found.chinese[kanji].append(unvoiced(hiragana(kana)))
    return found


def write_compounds(jmdict: Jmdict, texts: Sequence[str]) -> None:
    """A rare word is kept only if `texts`, the haiku to be read, have each of its kanji."""
    seen = Counter(char for text in texts for char in normalise(text).chars)
    vocabulary = Vocabulary(WordList(listed_rows()), Weights(priors()))
    chosen: dict[str, list[str]] = defaultdict(list)
    for spelling, readings in track(sorted(jmdict.words.items()), "Choosing compounds"):
        kanji, is_common = HAS_KANJI.findall(spelling), any(readings.values())
        is_familiar = len(spelling) == 1 or all(seen[char] for char in kanji)
        if (is_common or (len(kanji) <= _MOST_KANJI and is_familiar)) and _is_needed(
            spelling, readings, vocabulary
        ):
            likeliest = sorted(readings, key=lambda kana: not readings[kana])[:_MOST_READINGS]
            chosen[spelling] = [
                kana * bool(kanji) + "C" * _is_chinese(spelling, kana, jmdict.chinese) + "+" * readings[kana]
                for kana in likeliest
            ]
    for spelling, kana in sorted({word for text in texts for word in _only_in_ruby(text, vocabulary)}):
        if not any(marked.rstrip("C+") == kana for marked in chosen[spelling]):
            chosen[spelling].append(kana + "R")
    lines = [f"{spelling}\t{' '.join(marked)}" for spelling, marked in chosen.items()]
    COMPOUNDS.write_bytes(lzma.compress("\n".join(sorted(lines)).encode(), preset=9 | lzma.PRESET_EXTREME))


def voicing_priors(jmdict: Jmdict) -> dict[str, float]:
    """For each word that UniDic may voice, the log odds against that at the end of JMdict's compounds."""
    endings: dict[str, list[str]] = defaultdict(list)
    for spelling, readings in jmdict.words.items():
        for size in range(1, min(len(spelling), 4)):
            if HAS_KANJI.match(spelling[-size]) and spelling[-size - 1] not in "のがおご御なついる":
                endings[spelling[-size:]].append(next(iter(readings)))
    odds = {}
    for spelling, said in endings.items():
        for token in unidic().spelt(spelling) if len(said) > 1 else ():
            if (entry := entry_of(token, spelling)) and entry.word_class == CLASS["連濁"]:
                forms = entry.kana, unvoiced(entry.kana[0]) + entry.kana[1:]
                with_mark, without = (sum(kana.endswith(form) for kana in said) for form in forms)
                odds[f"{spelling}/{entry.kana}"] = max(log((without + 0.5) / (with_mark + 0.5)), _MOST_VOICED)
    return odds


def _is_needed(spelling: str, readings: dict[str, bool], vocabulary: Vocabulary) -> bool:
    usual = [kana for kana, is_common in readings.items() if is_common]
    whole = {entry.kana for entry in vocabulary.entries(spelling) if entry.word_class not in _UNSURE}
    if whole and (len(spelling) == 1 or not whole.isdisjoint(usual or readings)):
        # It is still worth saying which of UniDic's readings are the common ones.
        return len(spelling) > 1 and bool(usual) and not whole.issubset(usual)
    if usual and HAS_KANJI.search(spelling) and len(spelling) <= _MOST_KANJI:
        return True
    lattice = lattice_of(spelling, normalise(spelling), vocabulary, _LEXICON)
    parts = [step.entry for step in Search(lattice.words, vocabulary.weights).without_metre().steps]
    if not HAS_KANJI.search(spelling):
        return any(part.word_class == CLASS["未知"] for part in parts) or (bool(usual) and len(parts) > 2)
    return "".join(part.kana for part in parts) not in readings or any(p.word_class in _UNSURE for p in parts)


def _only_in_ruby(text: str, vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    """The nouns whose ruby no word explains: compounds, and kanji that the dictionary lacks."""
    script = normalise(text)
    if script.ruby:
        lattice = lattice_of(text, script, vocabulary, _LEXICON)
        for start, end, entry, _ in Search(lattice.words, vocabulary.weights).without_metre().steps:
            spelling = lattice.chars[start:end]
            is_new = len(spelling) > 1 or not vocabulary.entries(spelling)
            if "ruby alone" in entry.traits and is_new and _AFTER_A_NOUN.match(lattice.chars, end):
                yield spelling, entry.kana


def _is_chinese(spelling: str, kana: str, chinese: dict[str, list[str]]) -> bool:
    plain = unvoiced(kana)
    return any(plain.startswith(each[:-1] or each) for each in chinese[spelling[0]]) and any(
        plain.endswith(each) for each in chinese[spelling[-1]]
    )
