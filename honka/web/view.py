"""A visitor's language and layout. The address sets them, and cookies keep them."""

import re
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote, urlencode

from starlette.requests import Request
from starlette.responses import Response

from honka.web.wording import LANGUAGES

_CHOICES = {"lang": LANGUAGES, "vertical": ("0", "1"), "ruby": ("0", "1")}
_ON_THIS_SITE = re.compile(r"/(?![/\\]|sign-)[^\x00-\x20\x7f]*")
A_YEAR = 365 * 24 * 3600


@dataclass(frozen=True)
class View:
    request: Request

    @property
    def language(self) -> str:
        # Browsers list languages in order of preference.
        accepted = re.search(r"\b(en|ja)\b", self.request.headers.get("accept-language", "").lower())
        return self._chosen("lang") or (accepted[1] if accepted else "en")

    @cached_property
    def vertical(self) -> bool:
        return self._chosen("vertical") == "1"

    @cached_property
    def ruby(self) -> bool:
        return self._chosen("ruby") == "1"

    def query(self, **changes: object) -> str:
        """This page's query with some values changed, and without empty ones or the visitor's own."""
        kept = [encoded for name, encoded in self._parameters if name not in changes]
        changed = urlencode({name: value for name, value in changes.items() if value is not None}, safe=":")
        return "?" + "&".join(filter(None, [*kept, changed]))

    @cached_property
    def _parameters(self) -> list[tuple[str, str]]:
        """Encoded once, since a page has a dozen links that repeat them."""
        return [
            (name, urlencode({name: value}, safe=":"))
            for name, value in self.request.query_params.multi_items()
            if value and name != "token" and name not in _CHOICES
        ]

    @property
    def origin(self) -> str:
        return f"{self.request.scope['scheme']}://{self.request.headers['host']}"

    @property
    def permalink(self) -> str:
        return self.origin + self.address

    @cached_property
    def address(self) -> str:
        # Two slashes at the start would name another host.
        return quote("/" + self.request.scope["path"].lstrip("/"), safe="/:") + self.query().rstrip("?")

    @property
    def way_back(self) -> str:
        """Where signing in leads: to this page, or to the one whose form was sent here. Empty if unknown."""
        if self.request.scope["path"] == "/sign-in":
            address = self.request.query_params.get("next", "")
        elif self.request.method == "GET":
            address = self.address
        else:
            address = self.request.headers.get("referer", "").removeprefix(self.origin)
        return address if _ON_THIS_SITE.fullmatch(address) else ""

    def remember(self, response: Response) -> None:
        for name, choices in _CHOICES.items():
            if (value := self.request.query_params.get(name, "")) in choices:
                response.set_cookie(f"honka_{name}", value, max_age=A_YEAR, httponly=True)

    def _chosen(self, name: str) -> str | None:
        given = self.request.query_params.get(name), self.request.cookies.get(f"honka_{name}")
        return next((value for value in given if value in _CHOICES[name]), None)
