"""What a user asks of generated haiku: a season, a kigo or an opening line."""

from honka.errors import HonkaError
from honka.haiku.check import Checker, HaikuCheck
from honka.haiku.decoding import Constraints
from honka.haiku.model.examples import Token, tokens_of
from honka.text.metre import HAIKU
from honka.text.script.kana import is_kana
from honka.text.script.markup import strip_markup
from honka.text.script.normalise import normalise
from honka.text.spoken import SpokenWord

# Sets a lone first line in a haiku, so that the reader does not stretch it to seventeen morae.
_OTHER_LINES = " それからそれへ ゆくところ"


def constraints_for(
    checker: Checker, season: str | None, kigo: str | None, opening: str | None
) -> Constraints:
    """It raises if no haiku can meet them."""
    first, first_text = _opening(checker, opening) if opening is not None else ([], "")
    topics = [token for token in first if token.season]
    if len(topics) > 1:
        raise HonkaError("haiku.opening_many_kigo", count=len(topics))
    if kigo is not None:
        wanted = _kigo(checker, kigo)
        if topics and topics[0].lemma != wanted.lemma:
            raise HonkaError("haiku.opening_has_kigo", kigo=topics[0].text)
        topics = topics or [wanted]
    if topics and season not in (None, topics[0].season):
        raise HonkaError(
            "haiku.kigo_of_other_season", kigo=topics[0].text, season=topics[0].season, asked=season
        )
    return Constraints(season, topics[0] if topics else None, tuple(first), first_text)


def is_met(constraints: Constraints, result: HaikuCheck) -> bool:
    """Whether a draft that was read afresh passes, and has what was asked for in the sense that was meant."""
    opening = "".join(token.kana for token in constraints.opening)
    return (
        result.ok
        and constraints.season in (None, result.season)
        and opening in ("", result.lines[0])
        and (not constraints.kigo or constraints.kigo.lemma == result.kigo_entries[0].word)
    )


def _opening(checker: Checker, line: str) -> tuple[list[Token], str]:
    """Its words, and its text. That keeps the user's ruby only where honka would read it otherwise."""
    typed = "".join(line.split())
    checker.read(typed)  # refuses what is no haiku at all
    words, bare = _first_line(checker, typed), strip_markup(typed).text
    if unknown := [word.text for word in words if not word.known]:
        raise HonkaError("haiku.opening_unreadable", word=unknown[0])
    kana = "".join(word.kana for word in words)
    if (morae := sum(word.morae for word in words)) != HAIKU[0]:
        raise HonkaError("haiku.opening_morae", kana=kana, morae=morae)
    needs_ruby = "".join(word.kana for word in _first_line(checker, bare)) != kana
    tokens = tokens_of(words, checker.saijiki.find(words), as_typed=True)
    return tokens, typed if needs_ruby else bare


def _first_line(checker: Checker, line: str) -> list[SpokenWord]:
    return checker.read(line + _OTHER_LINES).line_words[0]


def _kigo(checker: Checker, word: str) -> Token:
    plain = strip_markup(word).text.strip()
    entry = checker.saijiki.look_up(plain)
    if entry is None:
        raise HonkaError("haiku.unknown_kigo", word=word[:40])
    # Two kana alone may be any of several words, so such a kigo takes its usual spelling.
    chars = normalise(plain).chars
    text = entry.word if is_kana(chars) and len(chars) < 3 else plain
    token = Token(
        text, _reading(checker, text, entry.word) or entry.reading, entry.season, entry.category, entry.word
    )
    if token.morae > max(HAIKU):
        raise HonkaError("haiku.kigo_too_long", kigo=token.text, morae=token.morae)
    return token


def _reading(checker: Checker, text: str, headword: str) -> str | None:
    """A variant may be another word than its headword, of another length."""
    return None if text == headword else "".join(word.kana for word in _first_line(checker, text))
