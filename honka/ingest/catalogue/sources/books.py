"""The book (部立) in which each poem of an anthology stands."""

from functools import cache

from honka.ingest.catalogue.sources.described import rows_of
from honka.ingest.catalogue.sources.facts import facts

_IN_SOME_MANUSCRIPTS = ("異本歌", "異同歌", "異本所載歌")
_TITLES = {"離別羈旅": "離別・羈旅", "慶賀哀傷": "慶賀・哀傷"}


@cache
def books(corpus: str) -> dict[str, str]:
    """By number, from `poems.tsv`, and from the model-written `books.tsv` where that has gaps."""
    # A run of x numbers was gathered from headnotes and other manuscripts, and stands after the last book.
    known = facts(corpus)
    poems = [
        poem
        for number, poem in known.items()
        if "x" not in number or number.partition("x")[0] + "x2" not in known
    ]
    found = {}
    book = None
    for at, poem in enumerate(poems):
        # Rows were linked by text, so a poem that stands twice in an anthology may have its twin's book.
        stray = any(following.book == book for following in poems[at + 1 : at + 3])
        if not stray and poem.book not in _IN_SOME_MANUSCRIPTS:
            book = poem.book
        if book:
            found[poem.number] = _TITLES.get(book, book)
    return found | _ranges("books", corpus)


@cache
def divisions(corpus: str) -> dict[str, str]:
    """By number, the 部立 where a book is only a volume or holds two. They are model-written."""
    return _ranges("divisions", corpus)


def _ranges(table: str, corpus: str) -> dict[str, str]:
    return {
        str(number): title
        for name, first, last, title in rows_of(table)
        if name == corpus
        for number in range(int(first), int(last) + 1)
    }
