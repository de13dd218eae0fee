"""UniDic, through fugashi: every word of MeCab's lattice for a text, and the readings of a kanji."""

import os
import re
import shlex
import threading
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from honka.errors import ModelError
from honka.text.lexicon.unidic_file import Unidic, unidic
from honka.text.script.kana import hiragana, is_kana

_LONGEST_TEXT = 200
# One or two kana can be almost any word, so only those on the best path are kept.
_NODE = re.compile(r"\n(\d+);(\*| (?!;[ぁ-ゖ]{1,2};));(.*)")
_LOCK = threading.Lock()
_ENDINGS = (
    "",
    *"うくぐすつぶむるいし",
    *(kana + last for kana in "れめえけてせねべげ" for last in ("", "る")),
)


class Morpheme(NamedTuple):
    surface: str
    kana: str
    """As UniDic spells it: modern where the surface has kanji, as written elsewhere."""
    lemma: str
    pos: str
    detail: str
    conjugation: str
    origin: str
    """和 for a native word, 漢 for a Chinese one, 外 for a loan and 固 for a name."""
    cost: int
    form: str = ""
    voiced_in_compound: bool = False


def folder() -> str:
    """HONKA_UNIDIC names another UniDic, such as NINJAL's for waka."""
    return os.environ.get("HONKA_UNIDIC", "")


def lattice_nodes(text: str) -> list[tuple[int, bool, str]]:
    """Each word's start, whether it lies on MeCab's best path, and its line of output for `morpheme`."""
    found = []
    for offset in range(0, len(text), _LONGEST_TEXT):
        part = text[offset : offset + _LONGEST_TEXT]
        starts, byte = {}, 0
        for at, char in enumerate(part, offset):
            starts[str(byte)] = at
            byte += len(char.encode())
        with _LOCK:
            listing = _tagger(folder()).parse(part)
        found += [(starts[start], best == "*", rest) for start, best, rest in _NODE.findall("\n" + listing)]
    return found


@lru_cache(maxsize=1 << 16)
def morpheme(node: str) -> Morpheme | None:
    surface, cost, features = node.split(";", 2)
    fields = features.split(",")
    if len(fields) < 13 or fields[0].endswith("記号"):
        return None
    # Editions of UniDic agree on the first ten fields, so the others are known by what they hold.
    spoken = hiragana(fields[9])
    kana = next(
        (each for each in map(hiragana, [*fields[17:23], fields[10]]) if _sounds_like(each, spoken)), spoken
    )
    if not kana or not is_kana(kana.replace("ー", "")):
        return None
    origin = next((field for field in fields[11:13] if field in ("和", "漢", "混", "外", "固")), "")
    lemma = surface if fields[1] == "固有名詞" else fields[7].partition("-")[0]
    return Morpheme(
        surface,
        kana,
        lemma,
        fields[0],
        fields[1],
        fields[4],
        origin,
        int(cost),
        fields[5],
        "濁音形" in fields[13:19],
    )


def _sounds_like(kana: str, spoken: str) -> bool:
    return abs(len(kana) - len(spoken)) <= 1 and kana != "" and is_kana(kana.replace("ー", ""))


@cache
def readings_of(kanji: str) -> tuple[str, ...]:
    """The readings of one kanji, alone or as the stem of a verb or adjective, commonest first."""
    words = (word for ending in _ENDINGS for word in words_spelt(kanji + ending))
    found = sorted(
        (word.cost, word.kana[: len(word.kana) + len(kanji) - len(word.surface)]) for word in words
    )
    return tuple(dict.fromkeys(kana for _, kana in found if kana))


def words_spelt(surface: str) -> Iterator[Morpheme]:
    """Several times as quick as a lattice, but it does not tell which is likeliest."""
    for token in _words(folder()).spelt(surface):
        if word := morpheme(f"{surface};{token.cost};{','.join(token.fields)}"):
            yield word


@cache
def _words(chosen: str) -> Unidic:
    if not chosen:
        return unidic()
    _tagger(chosen)  # refuses a folder that holds no dictionary
    return Unidic(Path(chosen).expanduser())


@cache
def _tagger(chosen: str) -> Any:
    import fugashi
    import unidic_lite

    path = Path(chosen or unidic_lite.DICDIR).expanduser()
    settings = Path(unidic_lite.DICDIR) / "mecabrc"
    options = ["-d", str(path), "-r", str(settings), "-a", "-O", "", "-F", r"%ps;%pb;%m;%c;%H\n", "-U", r"\n"]
    try:
        return fugashi.GenericTagger(shlex.join(options))
    except RuntimeError as error:
        raise ModelError("read.not_a_dictionary", path=path) from error
