"""What kind of thing a word names: a bird, a building, a sound. The models share what they learn by kind."""

from functools import cache
from pathlib import Path

from honka.haiku.model.examples import Token
from honka.text.lexicon.grammar import inflects, is_bound
from honka.text.word_lists import rows_of

DATA = Path(__file__).with_name("data")


def kind_of(token: Token) -> str:
    """Empty for a word that is not listed."""
    if is_bound(token.pos):
        return ""
    names = (token.lemma, token.text) if token.season or is_predicate(token) else (token.text,)
    return next((_kinds()[name] for name in names if name in _kinds()), "")


def is_predicate(token: Token) -> bool:
    """Whether it is a verb or adjective, by the tags of the corpora or of UniDic."""
    return inflects(token.pos) or token.pos == "動詞"


@cache
def _kinds() -> dict[str, str]:
    return {word: kind for kind, words in rows_of(DATA / "kinds.tsv") for word in words.split()}
