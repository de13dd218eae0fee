"""Sources that are not loaded, such as 古今六帖 423 or a line of Bai Juyi, and the verdicts on them."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from functools import cache, partial
from typing import Any

from honka.errors import HonkaError, NotFoundError
from honka.reviewing import verdicts
from honka.reviewing.listing import Selection, where_clause
from honka.reviewing.pair import Opinion
from honka.schema.poem import Poem, find_poem, get_poems
from honka.schema.statements import Connection, statements_beside

_SQL = statements_beside(__file__)
_NUMERAL = "〇一二三四五六七八九十百千"
# A volume holds many sources, so its number is not one's own.
_LAST_NUMBER = re.compile(
    rf"(?<![巻卷\d{_NUMERAL}])(?<!巻第|巻 )(\d{{1,9}}|[{_NUMERAL}]{{1,9}})(?:番歌?)?\W{{0,9}}$"
)


@dataclass(frozen=True, slots=True)
class OutsideVerdict:
    number: int
    """Counted apart from the verdicts on loaded pairs."""
    borrower: str
    """Its id now."""
    source: str
    """As it was cited."""
    source_text: str | None
    verdict: str
    reviewer: str
    note: str | None
    citation: str | None
    """The commentary whose opinion it is. None for the reviewer's own."""
    given_at: datetime
    undone_at: datetime | None
    borrower_text: str
    """As it was at the time."""


@dataclass(frozen=True, slots=True)
class OutsideSource:
    """A source of one text, with what each reviewer and commentary holds of it."""

    borrower: Poem
    source: str
    """As it was last cited."""
    text: str | None
    opinions: tuple[Opinion, ...]
    """Oldest first."""
    disputed: bool
    loaded_as: str | None = None
    """The id of the text that the citation names, if that has been loaded since."""

    @property
    def is_rejected(self) -> bool:
        return all(opinion.verdict == "rejected" for opinion in self.opinions)

    def as_dict(self) -> dict[str, Any]:
        return {
            "borrower": self.borrower.id,
            "source": self.source,
            "source_text": self.text,
            "opinions": list(map(asdict, self.opinions)),
            "disputed": self.disputed,
            "loaded_as": self.loaded_as,
        }


def source_key(source: str, text: str | None) -> str:
    """The same for 古今六帖 423 and 『古今六帖』四二三番. Without a number, only its words tell a source."""
    from kanjize import kanji2number

    cited = unicodedata.normalize("NFKC", source)
    if last := _LAST_NUMBER.search(cited):
        with suppress(ValueError):
            number = int(last[1]) if last[1].isdecimal() else kanji2number(last[1])
            return f"{_letters(cited[: last.start()])} {number}"
    return f"{_letters(cited)} {_letters(text or '')}"


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).casefold()


def loaded_poem(db: Connection, source: str, strict: bool = True) -> Poem | None:
    """The waka that a citation names, if it is loaded. A verdict on a pair takes no other source."""
    try:
        poem = find_poem(db, source)
    except NotFoundError as error:
        # A citation whose book or poet belies its number has a slip in it, and is no other source.
        if strict and error.code == "poem.contradicted":
            raise
        return None
    return poem if poem and poem.form == "waka" else None


def cited(db: Connection, source: str, text: str | None) -> dict[str, object]:
    """A source as it is stored."""
    name, words = verdicts.checked("citation", source), verdicts.checked("text", text)
    if not name:
        raise HonkaError("outside.no_source")
    if poem := loaded_poem(db, name):
        raise HonkaError("outside.is_loaded", source=name, id=poem.id)
    return {"source": name, "source_text": words, "source_key": source_key(name, words)}


def give(
    db: Connection, borrower: Poem, source: dict[str, object], said: dict[str, object]
) -> OutsideVerdict:
    """`source` is from `cited`, and `said` from `verdicts.said`."""
    [(number,)] = db.execute(_SQL["give"], source | said | {"borrower": borrower.pk})
    return history(db, number=number)[0]


def undo(db: Connection, number: int, reviewer: str | None) -> OutsideVerdict:
    """With a `reviewer`, only one that they recorded."""
    name = None if reviewer is None else verdicts.reviewer_named(reviewer)
    if not db.execute(_SQL["undo"], {"number": number, "reviewer": name}).rowcount:
        raise NotFoundError("outside.nothing_to_undo", number=number)
    return history(db, number=number)[0]


def history(db: Connection, borrower: Poem | None = None, number: int | None = None) -> list[OutsideVerdict]:
    rows = db.execute(_SQL["history"], {"work": borrower and borrower.work, "number": number})
    return [OutsideVerdict(*row) for row in rows]


def list_sources(db: Connection, wanted: Selection) -> list[OutsideSource]:
    """In the borrowers' order. A condition on the source, the score or the scan leaves none."""
    if not db.execute(_SQL["any"]).rowcount:
        return []
    where, values = where_clause(db, wanted)
    rows = db.execute(_SQL["sources"].format(conditions=where), values, prepare=False).fetchall()
    poems, loaded = get_poems(db, {row[0] for row in rows}), cache(partial(loaded_poem, db, strict=False))
    return [
        OutsideSource(
            poems[pk],
            source,
            text,
            tuple(Opinion(**each) for each in opinions),
            disputed,
            poem.id if (poem := loaded(source)) else None,
        )
        for pk, source, text, opinions, disputed in rows
    ]


def commentaries(db: Connection) -> list[str]:
    """The names under which opinions stand, the most used first."""
    return [name for (name,) in db.execute(_SQL["commentaries"])]
