"""Telling the poems of an Aozora Bunko text from its headnotes and prose, which it does not mark."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from honka.ingest.formats.aozora_layout import AozoraLine
from honka.ingest.formats.length import TYPICAL, guess_morae, has_length_of, is_short_for
from honka.ingest.formats.values import KANJI_DIGITS
from honka.text.reading import Form
from honka.text.script.kana import ANY_KANA
from honka.text.script.markup import strip_markup

_EDITORS_MARK = re.compile(r"^[＊*○◎△・┌│└\s]+|[＊*]$")
_STARRED_NOTE = re.compile(r"［＊[^［］]*+］")
_ASIDE = re.compile(r"[（(〔][^（）()〔〕]*+[）)〕](?=\s|$)")
_TOPIC = re.compile(r"([^\s《]{1,6})\s+(?=\S)")
_GAP = re.compile(r"\s+")
_WIDE_GAP = re.compile(r"\s{3}")
_DATE = re.compile(rf"(?:明治|大正|昭和|同)?[元{KANJI_DIGITS}]+[年月日](?:[{KANJI_DIGITS}、\s]|ヨリ|$)")
_HEADNOTE = re.compile(rf"[0-9【]|[、」]$|[{KANJI_DIGITS}][首句章]$|(?:よめる|詠める|作れる)(?:歌|うた)?$")
_APPARATUS = re.compile("(?:序|跋|解題|解説|編注|出典|年譜|後記|あとがき|緒言)$")
_LONGEST_LINE = 500


@dataclass(slots=True)
class PoemCandidate:
    """A line, or a few, with the shape of a poem."""

    line: AozoraLine
    text: str
    signature: str | None = None
    count: int = 1
    topic: str | None = None
    """A word set above it in the same column."""


class Poems(NamedTuple):
    found: dict[int, PoemCandidate]
    """By their first line."""
    is_essay: bool
    style: tuple[int, bool]
    """The indent of most of them, and whether they are in small type."""
    apparatus: set[int]


def find_poems(lines: list[AozoraLine], form: Form) -> Poems:
    """A headnote may have the length of a poem, so a poem must also be laid out as this work's poems are."""
    apparatus = set(_apparatus(lines))
    body = [line for line in lines if line.text and not line.heading]
    one_line = [each for line in body if (each := _as_candidate(line, form))]
    candidates = [each for each in one_line if "。" not in each.text]
    several_lines = list(_over_several_lines(lines, form))
    if len(several_lines) > len(candidates):
        found = {each.line.number: each for each in several_lines}
        return Poems(found, False, _style(several_lines[0].line), apparatus)

    lines_by_style = Counter(_style(line) for line in body if ANY_KANA.search(line.text))
    candidates_by_style = Counter(_style(each.line) for each in candidates)
    usual_style = max(candidates_by_style, key=candidates_by_style.__getitem__, default=(0, False))
    prose = [line for line in body if line.text.endswith("。") and len(line.text) > 60]
    # An essay indents its quotations.
    is_essay = usual_style[0] > 1 and sum(len(line.text) for line in prose) > sum(
        len(each.text) for each in candidates
    )

    # A full stop marks prose, unless the poet often uses one.
    with_full_stop = [each for each in one_line if "。" in each.text and _style(each.line) == usual_style]
    if not is_essay and len(with_full_stop) > 0.1 * len(candidates):
        candidates += with_full_stop

    def is_poem(candidate: PoemCandidate) -> bool:
        style = _style(candidate.line)
        if style == usual_style:
            return True
        if (
            candidate.line.small
            or "、" in candidate.text
            or (candidate.line.number in apparatus and not is_essay)
        ):
            return False
        return (
            candidate.line.indent > 1
            if is_essay
            else candidates_by_style[style] >= 0.7 * lines_by_style[style]
        )

    found = {each.line.number: each for each in candidates if is_poem(each)}
    return Poems(found, is_essay, usual_style, apparatus)


def bare_text(text: str) -> str:
    """Without an editor's marks and asides."""
    return _EDITORS_MARK.sub("", _ASIDE.sub("\u3000", _STARRED_NOTE.sub("", text)).strip())


def as_name(signature: str) -> str | None:
    name = _GAP.sub("", strip_markup(signature).text)
    return name if name.isalpha() and len(name) <= 12 and not _DATE.match(name) else None


def _apparatus(lines: list[AozoraLine]) -> Iterator[int]:
    """The lines of a collection's preface and commentary, which quote drafts and other people's poems."""
    level = 0
    for line in lines:
        if line.heading and (not level or line.heading <= level):
            level = line.heading if _APPARATUS.search(line.text) else 0
        if level:
            yield line.number


def _style(line: AozoraLine) -> tuple[int, bool]:
    return line.indent, line.small


def _as_candidate(line: AozoraLine, form: Form) -> PoemCandidate | None:
    if len(line.text) > _LONGEST_LINE:
        return None
    bare = bare_text(line.text)
    topic = _TOPIC.match(bare)
    if topic and is_short_for(form, guess_morae(bare[topic.end() :].split()[0])):
        topic = None
    text, signature = _without_signature(bare[topic.end() if topic else 0 :], form)
    plain = strip_markup(text)
    if (
        _WIDE_GAP.search(text)
        or _HEADNOTE.search(plain.text)
        or _DATE.match(plain.text)
        or not ANY_KANA.search(text)
    ):
        return None
    if not has_length_of(form, guess_morae(plain)):
        return None
    return PoemCandidate(line, text, as_name(signature or line.foot), topic=topic[1] if topic else None)


def _without_signature(text: str, form: Form) -> tuple[str, str]:
    """Cut at the first gap that follows a whole poem. Before a wide gap, a shorter text counts as whole."""
    for gap in _GAP.finditer(text):
        morae = guess_morae(text[: gap.start()])
        if morae >= TYPICAL[form] - 2.5 or (len(gap[0]) > 1 and not is_short_for(form, morae)):
            rest = text[gap.end() :]
            return (text[: gap.start()], rest) if guess_morae(rest) < morae else (text, "")
    return text, ""


def _over_several_lines(lines: list[AozoraLine], form: Form) -> Iterator[PoemCandidate]:
    """Poems set over several lines between blank ones, as Takuboku's are."""
    for filled, run in groupby(lines, lambda line: bool(line.text) and not line.heading and not line.small):
        block = list(run)
        if filled and 2 <= len(block) <= 5:
            text = "\u3000".join(line.text for line in block)
            if len(text) < _LONGEST_LINE and has_length_of(form, guess_morae(text)):
                yield PoemCandidate(block[0], text, count=len(block))
