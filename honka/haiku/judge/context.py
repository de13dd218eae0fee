"""Words as arrays of hashes, and what the judge remembers of a batch of drafts as it reads them."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import jaconv
import numpy as np
from numpy.typing import NDArray

from honka.haiku.model.examples import Token
from honka.haiku.model.kinds import is_predicate, kind_of
from honka.haiku.model.lstm import Integers
from honka.haiku.scansion import BREAKS
from honka.text.lexicon.grammar import is_bound
from honka.text.script.kana import KANJI

Hashes = NDArray[np.uint64]
Words = NDArray[Any]
"""Records of `_WORD`."""

REMEMBERED = 4
"""How many content words back the judge looks."""

_KANJI = re.compile(f"[{KANJI}]")
_ODD = np.uint64(0x9E3779B97F4A7C15)
_WORD = np.dtype(
    [(name, np.uint64) for name in ("spelling", "lemma", "kind", "form", "kanji", "particle")]
    + [(name, np.bool_) for name in ("is_content", "is_predicate", "is_kigo", "has_kind")]
    + [("morae", np.int32)]
)


def mix(*parts: Any) -> Hashes:
    """One hash of several arrays, which broadcast."""
    mixed = np.ones(1, np.uint64)
    for part in parts:
        mixed = mixed + np.asarray(part).astype(np.uint64, copy=False)
        mixed *= _ODD
        mixed ^= mixed >> np.uint64(29)
    return mixed


def words_of(tokens: Sequence[Token]) -> Words:
    return np.array([_word(token) for token in tokens], _WORD)


def ends_line(spoken: Integers) -> NDArray[np.bool_]:
    return np.asarray((spoken == BREAKS[0]) | (spoken == BREAKS[1]) | (spoken == BREAKS[2]))


@dataclass(slots=True)
class Context:
    """A row for each draft. Every field has a second axis, so that it broadcasts over candidate words."""

    spoken: Integers
    spelling: Hashes
    """Of the last word."""
    forms: Hashes
    """Of the last three words, the latest first."""
    pattern: Hashes
    """All the forms so far."""
    lemmas: Hashes
    """Of the last content words, the latest first, and 0 where there is none."""
    kinds: Hashes
    links: Hashes
    """The ending and particles of each of those, which say what it is to the words after it."""
    kanji: Hashes
    """A bit for each kanji so far."""
    particles: Hashes
    """A bit for each particle so far."""

    @classmethod
    def start(cls, count: int) -> "Context":
        widths = (1, 3, 1, REMEMBERED, REMEMBERED, REMEMBERED, 1, 1)
        return cls(np.zeros((count, 1), np.int64), *(np.zeros((count, width), np.uint64) for width in widths))

    def __getitem__(self, rows: NDArray[Any]) -> "Context":
        return Context(*(getattr(self, field.name)[rows] for field in fields(self)))

    def form_of(self, words: Words) -> Hashes:
        """A word's form, with the line that it ends if it ends one."""
        spoken = self.spoken + words["morae"]
        return mix(words["form"], spoken * ends_line(spoken))

    def after(self, words: Words) -> "Context":
        """With one more word in each draft."""
        words = words[:, None]
        spoken, form, is_content = self.spoken + words["morae"], self.form_of(words), words["is_content"]
        # A noun that ends a line stands alone, where one inside a line is a subject or half a compound.
        bare = mix(words["form"], ends_line(spoken) & ~words["is_predicate"])
        attached = np.hstack([mix(self.links[:, :1], words["spelling"]), self.links[:, 1:]])
        return Context(
            spoken,
            words["spelling"],
            _pushed(form, self.forms),
            mix(self.pattern, form),
            np.where(is_content, _pushed(words["lemma"], self.lemmas), self.lemmas),
            np.where(is_content, _pushed(words["kind"], self.kinds), self.kinds),
            np.where(is_content, _pushed(bare, self.links), attached),
            self.kanji | words["kanji"],
            self.particles | words["particle"],
        )


def _pushed(latest: Hashes, earlier: Hashes) -> Hashes:
    return np.hstack([latest, earlier[:, :-1]])


def _word(token: Token) -> tuple[int, ...]:
    kind, is_content = kind_of(token), not is_bound(token.pos)
    text = "かな" if token.text == "哉" else token.text
    predicate = is_predicate(token) or bool(token.season and not kind and not _KANJI.match(text[-1]))
    form = _form(token, predicate) if is_content else text
    lemma = token.lemma if is_content and (predicate or token.season) else text
    unlisted = token.pos if token.season else "predicate" if predicate else form
    hashes = (zlib.crc32(name.encode()) for name in (text, lemma or text, kind or unlisted, form))
    kanji = sum({1 << ord(char) % 61 for char in _KANJI.findall(text)})
    particle = 0 if is_content else 1 << zlib.crc32(text.encode()) % 61
    return *hashes, kanji, particle, is_content, predicate, bool(token.season), bool(kind), token.morae


def _form(token: Token, predicate: bool) -> str:
    """A content word's part of speech, and as much of its ending as decides what may follow."""
    if not predicate:
        return token.pos[0] if token.pos.startswith(("副", "接", "連", "感")) else "noun"
    last = token.kana[-1]
    if token.pos.startswith("形"):
        return f"adjective {last}"
    return f"verb {last if last in 'るっん' else jaconv.kana2alphabet(last)[-1]}"
