"""Sources that are not loaded, such as 古今六帖 423 or a line of Bai Juyi, and the verdicts on them."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, NamedTuple

from honka.arguments import check_rows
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


class Cited(NamedTuple):
    """A source as it is stored."""

    name: str
    text: str | None
    key: str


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


def loaded_poem(db: Connection, source: str) -> Poem | None:
    """The waka that a citation names, if it is loaded. A verdict on a pair takes no other source."""
    try:
        poem = find_poem(db, source)
    except NotFoundError as error:
        # A citation whose book or poet belies its number has a slip in it, and is no other source.
        if error.code == "poem.contradicted":
            raise
        return None
    return poem if poem and poem.form == "waka" else None


def cited(db: Connection, source: str, text: str | None) -> Cited:
    name, words = verdicts.checked("citation", source), verdicts.checked("text", text)
    if not name:
        raise HonkaError("outside.no_source")
    if poem := loaded_poem(db, name):
        raise HonkaError("outside.is_loaded", source=name, id=poem.id)
    return Cited(name, words, source_key(name, words))


def give(db: Connection, borrower: Poem, source: Cited, said: verdicts.Said, file: str | None = None) -> int:
    """`file` is the name of the table that it comes from."""
    values = source._asdict() | said._asdict() | {"borrower": borrower.pk, "file": file}
    [(number,)] = db.execute(_SQL["give"], values)
    return int(number)


def undo(db: Connection, number: int, reviewer: str | None) -> OutsideVerdict:
    """With a `reviewer`, only one that they recorded."""
    name = None if reviewer is None else verdicts.reviewer_named(reviewer)
    if not db.execute(_SQL["undo"], {"number": number, "reviewer": name}).rowcount:
        raise NotFoundError("outside.nothing_to_undo", number=number)
    return numbered(db, number)


def numbered(db: Connection, number: int) -> OutsideVerdict:
    [row] = db.execute(_SQL["history"].format(condition="number = %s"), [number])
    return OutsideVerdict(*row)


def history(db: Connection, borrower: Poem | None = None) -> list[OutsideVerdict]:
    statement = _SQL["history"].format(condition="borrower_work = %s" if borrower else "true")
    return [OutsideVerdict(*row) for row in db.execute(statement, [borrower.work] if borrower else [])]


def files(db: Connection) -> dict[int, str | None]:
    """By its number, the name of the file that each verdict came from."""
    return dict(db.execute(_SQL["files"]))


def _selected(db: Connection, wanted: Selection) -> list[tuple[Any, ...]]:
    """A condition on the source, the score or the scan leaves none."""
    if not db.execute(_SQL["any"]).rowcount:
        return []
    where, values = where_clause(db, wanted)
    # Every search asks about one poem, which must not cost a look at each verdict's text.
    near = _SQL["on_texts"] if "borrower_pks" in values else "true"
    if not db.execute(f"SELECT FROM outside_verdict WHERE {near} LIMIT 1", values).rowcount:
        return []
    return db.execute(_SQL["sources"].format(conditions=where), values, prepare=False).fetchall()


def count_sources(db: Connection, wanted: Selection) -> int:
    return len(_selected(db, wanted))


def list_sources(
    db: Connection, wanted: Selection, limit: int | None = None, offset: int = 0
) -> list[OutsideSource]:
    """In the borrowers' order."""
    check_rows(limit, offset)
    rows = _selected(db, wanted)[offset:][:limit]
    if not rows:
        return []
    poems, loaded = get_poems(db, {row[0] for row in rows}), _loaded_ids(db, {row[1] for row in rows})
    return [
        OutsideSource(
            poems[pk],
            source,
            text,
            tuple(Opinion(**each) for each in opinions),
            disputed,
            loaded.get(source),
        )
        for pk, source, text, opinions, disputed in rows
    ]


def _loaded_ids(db: Connection, sources: Iterable[str]) -> dict[str, str]:
    """The id of each source that is loaded by now. A work that is not is looked for only once."""
    ids, absent = {}, set()
    for source in sources:
        work = _LAST_NUMBER.sub("", source)
        try:
            if work not in absent and (poem := find_poem(db, source)) and poem.form == "waka":
                ids[source] = poem.id
        except NotFoundError as error:
            if error.code == "corpus.not_loaded":
                absent.add(work)
    return ids


def commentaries(db: Connection) -> list[str]:
    """The names under which opinions stand, the most used first."""
    return [name for (name,) in db.execute(_SQL["commentaries"])]
