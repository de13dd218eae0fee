"""Poems as the models learn them, and which are held out."""

import re
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from honka.haiku.check import is_well_formed
from honka.haiku.kigo_finding import KigoUse, Saijiki, main_kigo
from honka.haiku.scansion import Scansion
from honka.text import morae
from honka.text.metre import HAIKU, TANKA
from honka.text.script.kana import is_kana, key_of
from honka.text.spoken import SpokenWord

_KATAKANA = re.compile("[ァ-ヺー]{3,}")
_FOLDS = 32
# The reader is fitted for readings, and may tag these as nouns, which could then open a line.
_POS = {
    **dict.fromkeys(("より", "て", "で", "と", "から", "つつ", "こそ"), "助詞"),
    **dict.fromkeys(("ば", "や", "か", "も", "は", "とも", "とす"), "助詞"),
    **dict.fromkeys(("けり", "らん"), "助動詞"),
    **dict.fromkeys(("あり", "ある", "くふ"), "動詞"),
    "なし": "形容詞",
}


class Token(NamedTuple):
    """A word, or a whole kigo, with its reading."""

    text: str
    kana: str = ""
    season: str = ""
    """Set for a kigo alone."""
    pos: str = ""
    """For a kigo, its section of the saijiki."""
    lemma: str = ""

    @property
    def morae(self) -> int:
        return morae.count(self.kana)


@dataclass(frozen=True, slots=True)
class TrainingPoem:
    words: tuple[tuple[str, ...], ...]
    """The words of each line."""
    tokens: tuple[tuple[Token, ...], ...]
    """The same, with each kigo as one token."""
    topic: Token | None
    """Its main kigo."""
    well_formed: bool

    @property
    def lines(self) -> list[str]:
        return ["".join(line) for line in self.words]

    @property
    def all_tokens(self) -> list[Token]:
        return [token for line in self.tokens for token in line]

    @property
    def fold(self) -> int:
        # Drafts of one haiku tend to share a middle line, and so stay on one side of the split.
        return zlib.crc32(key_of("".join(token.kana for token in self.tokens[1])).encode()) % _FOLDS


@dataclass(slots=True)
class Examples:
    training: list[TrainingPoem] = field(default_factory=list)
    validation: list[TrainingPoem] = field(default_factory=list)
    """Decides when training stops."""
    test: list[TrainingPoem] = field(default_factory=list)
    """Gives the reported perplexity."""
    pretraining: list[TrainingPoem] = field(default_factory=list)


def split(haiku: Iterable[TrainingPoem], pretraining: Iterable[TrainingPoem] = ()) -> Examples:
    examples = Examples(pretraining=list(pretraining))
    for example in haiku:
        if example.fold > 1:
            examples.training.append(example)
        elif example.well_formed:
            (examples.test if example.fold else examples.validation).append(example)
    return examples


def example_of(scansion: Scansion, saijiki: Saijiki) -> TrainingPoem | None:
    """None unless every word is known and every line is in metre, or one mora over."""
    shape = HAIKU if len(scansion.morae) == len(HAIKU) else TANKA
    if (
        len(scansion.morae) != len(shape)
        or scansion.straddling
        or not all(word.known and word.chars for word in scansion.words)
    ):
        return None
    if any(count - aim not in (0, 1) for count, aim in zip(scansion.morae, shape, strict=True)):
        return None
    lines = scansion.line_words
    uses = [saijiki.find(line) for line in lines]
    tokens = tuple(tuple(tokens_of(line, found)) for line, found in zip(lines, uses, strict=True))
    main = main_kigo([use for found in uses for use in found])
    topics = (
        token for line in tokens for token in line if main and token.season and token.lemma == main.word
    )
    words = tuple(tuple(map(_spelling, line)) for line in lines)
    return TrainingPoem(
        words, tokens, next(topics, None), is_well_formed(scansion, saijiki.find(scansion.words))
    )


def tokens_of(words: Sequence[SpokenWord], uses: Sequence[KigoUse], as_typed: bool = False) -> list[Token]:
    tokens = [
        Token(
            word.text if as_typed else _spelling(word),
            word.kana,
            "",
            _POS.get(word.chars, word.pos),
            word.lemma,
        )
        for word in words
    ]
    for use in reversed(uses):
        run = tokens[use.first : use.end]
        text, kana = "".join(token.text for token in run), "".join(token.kana for token in run)
        tokens[use.first : use.end] = [Token(text, kana, use.kigo.season, use.kigo.category, use.kigo.word)]
    return tokens


def _spelling(word: SpokenWord) -> str:
    """Modern kanji, and katakana for loanwords alone."""
    if _KATAKANA.fullmatch(word.text):
        return word.text
    return word.kana if "ゝ" in word.chars and is_kana(word.kana) else word.chars
