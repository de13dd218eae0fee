"""Teika's three rules for honkadori, as far as the data can settle them."""

from honka.engine.results import Ruling, TeikaRules
from honka.schema.poem import Poem

# "Poets of the last seventy or eighty years" (Eiga no taigai).
_CONTEMPORARY_YEARS = 70
_MOST_KANA = 7 + 7 + 4
_ANONYMOUS = ("よみ人", "よみひと", "読人", "読み人", "詠み人", "讀人", "不詳", "未詳")
_THEMES = {
    "season": "春夏秋冬",
    "love": "恋戀",
    "celebration": "賀祝",
    "parting": "別",
    "travel": "旅",
    "lament": "哀挽",
    "religion": "神釈釋",
    "miscellany": "雑雜物誹俳",
}


def teika_rules(borrower: Poem | None, source: Poem | None, gap: int | None, shared_kana: int) -> TeikaRules:
    """`gap` is how many years later than the source the borrower is first found, if both are dated."""
    poets = [poem.poet if poem else None for poem in (borrower, source)]
    books = [poem.book if poem else None for poem in (borrower, source)]
    return TeikaRules(
        old_poet=_old_poet(poets[0], poets[1], gap),
        amount="kept" if shared_kana <= _MOST_KANA else "broken",
        new_theme=_new_theme(books[0], books[1]),
    )


def _old_poet(borrower: str | None, source: str | None, gap: int | None) -> Ruling:
    if not borrower or not source:
        return "unknown"
    if borrower == source and not any(word in source for word in _ANONYMOUS):
        return "broken"
    # Two close anthologies settle nothing, since an anthology's date only bounds a poem's.
    return "kept" if gap is not None and gap >= _CONTEMPORARY_YEARS else "unknown"


def _new_theme(borrower: str | None, source: str | None) -> Ruling:
    themes = [_theme(borrower or ""), _theme(source or "")]
    if None in themes:
        return "unknown"
    return "broken" if themes[0] == themes[1] else "kept"


def _theme(book: str) -> str | None:
    """Each season is a theme of its own."""
    for theme, kanji_of_theme in _THEMES.items():
        for kanji in kanji_of_theme:
            if kanji in book:
                return kanji if theme == "season" else theme
    return None
