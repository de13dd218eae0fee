"""Ruby for haiku. It is the reading that was counted, in modern kana."""

import re
from collections.abc import Iterable, Iterator

from starlette.requests import Request

from honka.api.haiku import read_haiku_words
from honka.text.script.kana import UNKNOWN
from honka.text.script.markup import strip_markup
from honka.web.typeset import RubyText
from honka.web.view import View

_OKURIGANA = re.compile(r"([ぁ-ヾ]*)(.*?)([ぁ-ヾ]*)", re.DOTALL)

Rubies = dict[str, list[RubyText]]


def rubies_for(request: Request, haiku: Iterable[tuple[str, str | None]]) -> Rubies:
    """For each text with its reading, if it has one of its own. Empty unless the visitor wants ruby."""
    readings = dict(haiku) if View(request).ruby else {}
    words = read_haiku_words(list(readings), list(readings.values())) if readings else []
    return {text: with_ruby(text, found) for text, found in zip(readings, words, strict=True)}


def with_ruby(text: str, words: Iterable[tuple[str, str]]) -> list[RubyText]:
    """`words` are its words in order, each as written and as read."""
    rest, pieces = strip_markup(text).text, []
    for written, kana in words:
        word = strip_markup(written).text
        if word and word in rest:
            before, _, rest = rest.partition(word)
            pieces += [RubyText(before), *_word(word, kana)]
    return [piece for piece in (*pieces, RubyText(rest)) if piece.text]


def _word(word: str, kana: str) -> Iterator[RubyText]:
    parts = _OKURIGANA.fullmatch(word)
    before, stem, after = parts.groups() if parts else ("", word, "")
    ruby = kana[len(before) : len(kana) - len(after)]
    yield from (RubyText(before), RubyText(stem, "" if UNKNOWN in ruby else ruby), RubyText(after))
