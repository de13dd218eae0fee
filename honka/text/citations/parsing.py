"""Taking a typed citation apart. Whether it names a loaded poem is for `honka.schema.citations` to say."""

import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from honka.text.script.kana import KANJI
from honka.text.script.normalise import fold

LONGEST = 160
_K = "〇一二三四五六七八九十百千廿"
_GAP = r"\s・·•,、，。:;/|()\[\]『』「」〔〕【】〈〉《》<>\"“”"
_LIKE_A_CITATION = re.compile(rf"[\d①-⑳]|[{_K}○◯](?:[番段\Wa-zａ-ｚ]|歌?$)|初段|^\w{{2,8}}・\w{{1,4}}$")
_COUNT = rf"\d\d?(?!\d)|[一二][{_K[:10]}](?=[{_GAP}])|二?十[{_K[1:10]}]?|廿|[{_K[1:10]}]"
_VOLUME = re.compile(
    rf"(?:巻[第之の]?\s*|\b(?:vol|book|bk)\b\.?\s*)({_COUNT})|第?(?<![\d{_K}])({_COUNT})巻"
    r"|(?<![\w.-])(xx|x(?:ix|iv|v?i{0,3})|ix|iv|vi{0,3}|i{1,3})(?![\w-])\.?"
)
_EPISODE = re.compile(rf"第?\s*(\d{{1,3}}|[{_K}]{{1,5}})段|(初段)")
# The numeral of 恋四 is part of the book, even in 恋四六八九.
_NUMBERED_BOOK = re.compile(
    r"[恋雑](?:歌|部)?(?:第|其|その)?(?:[一二三四五六](?![〇十百千])|[1-6](?![\d番]|$)(?=.*[\d" + _K + "]))"
)
_NUMBER = re.compile(
    rf"(?:第|#|\bnos?\.?\s*|\bpoem\s*)?(?:(?<![\da-z])(\d{{1,2}}|[{_K}]{{1,3}})[-.](?=[\d{_K}]))?"
    rf"(\d+|[{_K}]+(?=[a-z番{_GAP}]|歌?\.?$))([a-z]\d*(?![a-z]))?(?:番の?歌|番目|番|歌(?!\w))?\.?"
)
_ROMAN = (
    *("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"),
    *("xi", "xii", "xiii", "xiv", "xv", "xvi", "xvii", "xviii", "xix", "xx"),
)
_OTHER_TITLE = re.compile(
    r"『(?P<bracketed>[^』]{1,24})』"
    rf"|(?P<titled>[{KANJI}々ぁ-ヺー]{{1,10}}?(?:集|物語|日記|百首|歌合|六帖|抄|愚草|草子|文集)"
    rf"(?:[{KANJI}]{{1,3}}本)?)(?=[\d{_K}巻第春夏秋冬恋雑{_GAP}])"
    rf"|(?P<bare>[{KANJI}]{{2,6}}?(?=[\d{_GAP}]|[{_K}]+(?:番歌?)?$)|[a-z][a-zāīūēō'_-]*)"
)
_MOST_WORDS, _LONGEST_WORD, _MOST_VOLUMES = 5, 24, 20


class Citation(NamedTuple):
    title: str
    """One of the known titles, or else as it was typed."""
    known: bool
    parts: tuple[str, ...]
    """All that follows the title, cut at its separators."""
    numbers: tuple[str, ...]
    """In digits. A sound citation has one, or else an episode."""
    volume: int | None
    volume_named: bool
    """False for the 3 of 3-265, which may be no volume at all."""
    episode: int | None
    before: tuple[str, ...]
    """The words between the title and the number: a book, or sometimes a poet."""
    after: tuple[str, ...]
    joined: str | None
    """The first of `before`, if nothing parts it from the title. It may be the rest of a longer title."""


def may_be_citation(typed: str) -> bool:
    """A quick test, which nearly every poem fails."""
    return len(typed) <= LONGEST and bool(_LIKE_A_CITATION.search(typed.strip()))


def folded(text: str) -> str:
    """Half-width, in lower case and in modern kanji. A circled number is a volume: ③265."""
    text = re.sub("[①-⑳]", lambda circled: f" 巻{_plain(circled[0])} ", text)
    text = re.sub(f"[{KANJI}]", lambda kanji: fold(kanji[0]), _plain(text).lower())
    text = re.sub(rf"(?<=[\d{_K}])[‐‑‒–—−ー](?=[\d{_K}])", "-", re.sub("[○◯]", "〇", text))
    return text.replace("’", "'").replace("哥", "歌").strip()


def parse_citation(typed: str, titles: Collection[str]) -> Citation | None:
    """None if it reads as a poem or a sentence. `titles` are the loaded corpora's names, folded."""
    text = folded(typed)
    unwrapped = re.sub(f"^[{_GAP}]+", "", text)
    for title in sorted(titles, key=len, reverse=True):
        start = next((each for each in (text, unwrapped) if title and each.startswith(title)), None)
        rest = (start or "").removeprefix(title)
        if start and not re.fullmatch(r"\d\d|[a-z][a-z]", title[-1] + rest[:1]):
            return taken_apart(title, rest)

    other = _OTHER_TITLE.match(text.lstrip("(〔[【")) or _OTHER_TITLE.match(unwrapped)
    if not other:
        return None
    cited = taken_apart(other[other.lastgroup or 0], other.string[other.end() :], known=False)
    if not cited or not (cited.numbers or cited.episode):
        return None
    # 昭和20年の歌 is a phrase, and 玉葉・春上・123 a citation.
    return None if other["bare"] and (cited.before or cited.after) and "・" not in text else cited


def taken_apart(title: str, rest: str, known: bool = True) -> Citation | None:
    """`rest` is what follows the title, folded."""
    parts = _words(rest)
    volume, episode = _VOLUME.search(rest), _EPISODE.search(rest)
    rest = _EPISODE.sub(" ", _VOLUME.sub(" ", rest, 1), 1)
    # The book is hidden from the search for numbers, but keeps its place.
    hidden = _NUMBERED_BOOK.sub(lambda book: "\0" * len(book[0]), rest)
    found = list(_NUMBER.finditer(hidden))
    # A name may end in a numeral, so one that stands alone comes first.
    alone = [each for each in found if each[2].isdecimal() or not hidden[: each.start()][-1:].isalnum()]
    found = alone or found[:1]
    values = [_value(each[2]) for each in found]
    if None in values:
        return None
    numbers = [f"{value}{each[3] or ''}" for value, each in zip(values, found, strict=True)]
    start, end = (found[0].start(), found[-1].end()) if found else (len(rest), len(rest))
    before, after = _words(rest[:start]), _words(rest[end:])
    if len(before + after) > _MOST_WORDS or any(len(word) > _LONGEST_WORD for word in before + after):
        return None

    counted = next(filter(None, volume.groups())) if volume else found[0][1] if found else None
    if not counted and len(numbers) == 2 and 0 < (values[0] or 0) <= _MOST_VOLUMES and not found[0][3]:
        counted = numbers.pop(0)
        before += _words(rest[found[0].end() : found[1].start()])
    return Citation(
        title,
        known,
        parts,
        tuple(numbers),
        _value(counted) if counted else None,
        bool(volume),
        (_value(episode[1] or "1") if episode else None),
        before,
        after,
        before[0] if before and rest.startswith(before[0]) else None,
    )


def _words(text: str) -> tuple[str, ...]:
    return tuple(filter(None, (word.strip(".-") for word in re.split(f"[{_GAP}]+", text))))


def _value(numeral: str) -> int | None:
    if numeral.isdecimal():
        return int(numeral)
    if numeral in _ROMAN:
        return _ROMAN.index(numeral) + 1
    from kanjize import kanji2number

    with suppress(ValueError):
        return int(kanji2number(numeral.replace("廿", "二十")))
    return None


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text)
