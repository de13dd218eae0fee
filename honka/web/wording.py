"""The reading room's words, in English and Japanese."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape

from honka.message import Coded

LANGUAGES = ("en", "ja")

_CODE = re.compile(r"`([^`]+)`")
_LINK = re.compile(r"\[([^]]+)]\((/[a-z]+)\)")


def say(language: str, key: str, /, **values: object) -> Markup:
    """The phrase at `section.name`."""
    phrase = _phrase(language, key)
    if not values:
        return phrase
    # As Markup.format does, in a quarter of the time.
    return Markup(str.format_map(phrase, {name: escape(value) for name, value in values.items()}))


def has_phrase(section: str, name: str) -> bool:
    return name in _phrases()[section]


def retell(language: str, message: str | Coded) -> Markup:
    """An error or a note, worded for the site. Text that has no code is marked as English."""
    if isinstance(message, Coded):
        return _with_code(message.worded(language, "web"))
    return Markup('<span lang="en">{}</span>').format(_with_code(message))


@cache
def _phrase(language: str, key: str) -> Markup:
    section, name = key.split(".")
    return Markup(
        _LINK.sub(
            r'<a href="\2">\1</a>', str(_with_code(_phrases()[section][name][LANGUAGES.index(language)]))
        )
    )


@lru_cache(maxsize=256, typed=True)
def _with_code(text: str) -> Markup:
    return Markup(_CODE.sub(r"<code>\1</code>", str(escape(text))))


@cache
def _phrases() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))
