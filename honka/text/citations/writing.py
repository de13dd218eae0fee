"""A citation as Japanese articles print it. In SQL, `citation_of`."""

import re

_DIGITS = str.maketrans("0123456789", "〇一二三四五六七八九")
# Longer numbers, and 4.6 or 0101, are an edition's own references rather than poem numbers.
_POEM_NUMBER = re.compile(r"([1-9][0-9]{0,4})([a-z][0-9]*)?")
_VOLUME = re.compile(r"巻([1-9][0-9]?)|([1-9][0-9]{0,2})段(?: .*)?")
# Books that are cited under their own title, where the section has another form.
_OWN_TITLES = ("別", "旅", "慶賀", "大歌所御歌", "神遊歌", "神楽歌", "墨滅歌")
_LONGEST_BOOK = 20


def write_citation(title: str, book: str | None, section: str | None, number: str, poet: str | None) -> str:
    plain = _POEM_NUMBER.fullmatch(number)
    cited = plain[1].translate(_DIGITS) + (plain[2] or "") if plain else number
    return "・".join(filter(None, [short_title(title), cited_book(title, book, section), cited, poet]))


def short_title(title: str) -> str:
    return re.sub("(?<=.)和歌集$", "集", title)


def cited_book(title: str, book: str | None, section: str | None) -> str | None:
    """恋四 for 恋歌四, 巻十一 for 巻11, and 九段 for an episode with its title."""
    if title == "百人一首":  # Its books are those of the anthologies that it draws on.
        return None
    if volume := _VOLUME.fullmatch(book or ""):
        return f"巻{_counted(volume[1])}" if volume[1] else f"{_counted(volume[2])}段"
    if section and book not in _OWN_TITLES:
        return section
    return book if book and len(book) <= _LONGEST_BOOK else None


def _counted(digits: str) -> str:
    """With 十 below a hundred: 二十一."""
    if len(digits) == 2:
        digits = f"{digits[0].strip('1')}十{digits[1].strip('0')}"
    return digits.translate(_DIGITS)
