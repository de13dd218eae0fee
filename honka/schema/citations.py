"""The stored text that an id or a citation names, checked against all else that the citation says."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from honka.errors import NotFoundError
from honka.schema.statements import Connection, statements_beside
from honka.text.citations.parsing import Citation, folded, may_be_citation, parse_citation, taken_apart
from honka.text.citations.writing import write_citation

_SQL = statements_beside(__file__)
_FORMAL_ID = re.compile(r"(?P<corpus>[^\s:]{1,63})\s*:\s*(?P<number>\S{1,64})")
_ABBREVIATIONS = {
    **{"kks": "kokin", "gss": "gosen", "sis": "shui", "gsis": "goshui", "kys": "kinyo", "sks": "shika"},
    **{"szs": "senzai", "skks": "shinkokin", "万": "manyo", "古": "kokin", "新古": "shinkokin"},
}
_ANONYMOUS = "よみ人しらず"
_MOST_CHOICES = 8


class _Text(NamedTuple):
    pk: int
    id: str
    number: str
    title: str
    book: str | None
    section: str | None
    poet: str | None

    @property
    def citation(self) -> str:
        return write_citation(self.title, self.book, self.section, self.number, self.poet)


def cited_text(db: Connection, typed: str) -> int | None:
    """The pk of the text that `kokin:49` or `古今・春上・四九` names, or None if this is no id at all."""
    plain = unicodedata.normalize("NFKC", typed).strip()
    formal = _FORMAL_ID.fullmatch(plain)
    if not (formal or may_be_citation(typed)) or not plain.replace("\t", " ").isprintable():
        return None
    if formal and (exact := db.execute(_SQL["with_id"], [plain]).fetchone()):
        return int(exact[0])
    titles = _titles(db)
    if formal and (corpora := titles.get(folded(formal["corpus"]))):
        if found := _numbered(db, corpora, formal["number"]):
            return _only(found, plain).pk
        if not may_be_citation(formal["number"]):
            raise NotFoundError("poem.no_such_number", corpus=formal["corpus"], number=formal["number"])
    elif formal and plain.isascii():  # 題:花の色は… is a text, but kokn:49 is a mistyped id.
        raise NotFoundError("corpus.not_loaded", name=formal["corpus"])
    cited = parse_citation(typed, titles)
    if cited and not cited.known:
        raise NotFoundError("corpus.not_loaded", name=cited.title)
    return _resolved(db, cited, titles[cited.title], plain) if cited else None


def _titles(db: Connection) -> dict[str, list[str]]:
    """The loaded corpora under each of their names. A corpus's own name wins over another's title."""
    titles: dict[str, list[str]] = {}
    rows = db.execute(_SQL["titles"]).fetchall()
    for name, title, aliases in rows:
        stem = re.sub("(?<=..)(和歌)?集$", "", title)
        short = [abbreviation for abbreviation, corpus in _ABBREVIATIONS.items() if corpus == name]
        spellings = [title, *aliases, *short, *([stem, f"{stem}集"] if stem != title else [])]
        for each in set(map(folded, spellings)):
            titles.setdefault(each, []).append(name)
    return titles | {folded(name): [name] for name, _, _ in rows}


def _resolved(db: Connection, cited: Citation, corpora: list[str], typed: str) -> int | None:
    # A corpus may have numbers of its own kind, such as 3-12, 4.6 or spring-1.
    for part in cited.parts:
        number = part.removesuffix("番")
        if not number.isdecimal() and (found := _numbered(db, corpora, number)):
            text = _only(found, typed)
            others = taken_apart(cited.title, " ".join(each for each in cited.parts if each != part))
            if others:
                _check(db, others._replace(before=(), after=others.before + others.after), text, typed)
            return text.pk

    if not (cited.numbers or cited.episode):
        if (cited.volume_named and not cited.before) or _are_books(db, corpora, cited.before):
            raise NotFoundError("poem.no_number", citation=typed)
        return None
    if cited.joined and not _are_books(db, corpora, [cited.joined]):
        if re.search("[ぁ-ゖ]", cited.joined) or len(cited.title) == 1:
            return None
        raise NotFoundError("corpus.not_loaded", name=cited.title + cited.joined)  # 古今六帖, or 伊勢集
    if len(cited.numbers) > 1:
        raise NotFoundError("poem.several_numbers", citation=typed)

    number = cited.numbers[0] if cited.numbers else str(cited.episode)
    found = _numbered(db, corpora, number) if cited.numbers else []
    if not found and not (cited.numbers and cited.episode):
        found = _texts(db, "in_episode", corpora, number)
    if not found and cited.episode and not cited.numbers:
        found = _numbered(db, corpora, number)
    if cited.volume and not cited.volume_named and not (found and _volume_of(db, found[0])):
        found, number = [], f"{cited.volume}-{number}"
    if not found:
        raise NotFoundError("poem.no_such_number", corpus=cited.title, number=number)
    text = _only(found, typed)
    _check(db, cited, text, typed)
    return text.pk


def _numbered(db: Connection, corpora: list[str], number: str) -> list[_Text]:
    return _texts(db, "numbered", corpora, number)


def _texts(db: Connection, statement: str, corpora: list[str], number: str) -> list[_Text]:
    query = _SQL["texts"].format(pks=_SQL[statement])
    return [_Text(*row) for row in db.execute(query, {"corpora": corpora, "number": number})]


def _only(found: list[_Text], typed: str) -> _Text:
    if len(found) > 1:
        choices = [text.id for text in found[:_MOST_CHOICES]]
        raise NotFoundError("poem.ambiguous_id", id=typed, choices=choices)
    return found[0]


def _are_books(db: Connection, corpora: list[str], words: Sequence[str]) -> bool:
    return bool(words) and all(
        db.execute(_SQL["is_book"], {"word": word, "corpora": corpora}).rowcount for word in words
    )


def _check(db: Connection, cited: Citation, text: _Text, typed: str) -> None:
    """Editions number differently, so a book or a poet that does not fit points to another poem."""
    wrong = []
    if cited.volume and _volume_of(db, text) not in (None, cited.volume):
        wrong.append(f"巻{cited.volume}")
    episode = re.match(r"(\d+)段", text.book or "")
    if cited.episode and episode and int(episode[1]) != cited.episode:
        wrong.append(f"{cited.episode}段")
    for word in (*cited.before, *cited.after):
        fits = _fits(db, word, text)
        # After the number, a word that honka cannot place may be a headnote. Before it, another edition.
        if fits is False or (fits is None and word in cited.before and text.book):
            wrong.append(word)
    if wrong:
        raise NotFoundError(
            "poem.contradicted", citation=typed, words=wrong, id=text.id, stored=text.citation
        )


def _fits(db: Connection, word: str, text: _Text) -> bool | None:
    """None if the word is no book and no poet, or if the text has nothing to hold against it."""
    [(fits_book, is_poet, is_its_poet)] = db.execute(_SQL["word"], {"word": word, "pk": text.pk})
    if fits_book or is_its_poet or (fits_book is None and word in folded(text.citation)):
        return True
    if is_poet and fits_book is None:
        # Scholars may name the poet of a poem that its anthology leaves anonymous.
        return text.poet in (None, _ANONYMOUS)
    return None if fits_book is None else False


def _volume_of(db: Connection, text: _Text) -> int | None:
    """As its book says, or in an imperial anthology the place of its book among the others."""
    if (book := taken_apart(text.title, folded(text.book or ""))) and book.volume_named:
        return book.volume
    [(volume,)] = db.execute(_SQL["volume"], {"pk": text.pk})
    return int(volume) if volume else None
