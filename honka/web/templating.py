"""Jinja, set up once for each language, with everything escaped."""

import re
from collections.abc import Mapping
from datetime import date
from functools import cache, lru_cache, partial
from itertools import product
from typing import Any
from urllib.parse import quote, unquote, urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.requests import Request

from honka import __version__
from honka.browsing.lineage import in_doubt
from honka.ingest.catalogue.credits import in_language, source_links
from honka.reviewing.verdicts import VERDICTS
from honka.web import inputs
from honka.web.access import rights_of
from honka.web.drawing import shade
from honka.web.haiku_ruby import with_ruby
from honka.web.typeset import as_html, differences, typeset
from honka.web.view import View
from honka.web.wording import LANGUAGES, has_phrase, retell, say

_ESCAPED_TEXT = re.compile(r"%E[0-9A-F](?:%[89AB][0-9A-F]){2}")


def fill(request: Request, template: str, values: Mapping[str, Any]) -> str:
    view = View(request)
    common = {
        "view": view,
        "path": request.scope["path"],
        **rights_of(request)._asdict(),
        "running": request.state.running,
        "today": date.today(),
        "corpora": {},
        "problem": None,
    }
    return environment(view.language, view.ruby).get_template(template).render({**common, **values})


def compile_macros() -> None:
    """The templates that most pages share. The others are compiled when a page first needs them."""
    for language, name in product(LANGUAGES, ("base.html", "parts.html", "poems.html")):
        environment(language, False).get_template(name)


def link(path: str, /, **query: Any) -> str:
    given = {name: value for name, value in query.items() if value not in (None, "", [])}
    return _quoted(path) + (f"?{urlencode(given, doseq=True, safe=':')}" if given else "")


@lru_cache(maxsize=4096)
def _quoted(path: str) -> str:
    return quote(path, safe="/:")


@cache
def environment(language: str, ruby: bool) -> Environment:
    """Macros see only globals, which lets Jinja compile and import them once."""
    jinja = Environment(
        loader=PackageLoader("honka.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        extensions=["jinja2.ext.do"],
    )
    jinja.globals.update(
        language=language,
        t=partial(say, language),
        has_phrase=has_phrase,
        retell=partial(retell, language),
        typeset=partial(typeset, ruby=ruby),
        with_ruby=with_ruby,
        differences=differences,
        shade=shade,
        verdicts=VERDICTS,
        in_doubt=in_doubt,
        link=link,
        described=partial(in_language, language=language),
        source_links=source_links,
        zip=zip,
        cache=cache,
        limits=inputs,
        version=__version__,
    )
    jinja.filters["as_html"] = as_html
    jinja.filters["thousands"] = "{:,}".format
    jinja.filters["readable_address"] = readable_address
    return jinja


def readable_address(address: str) -> str:
    """With Japanese as it is written, as a browser's address bar shows it."""
    return _ESCAPED_TEXT.sub(lambda char: _readable(char[0]), address)


@lru_cache(maxsize=4096)
def _readable(escaped: str) -> str:
    return char if (char := unquote(escaped)).isalnum() else escaped
