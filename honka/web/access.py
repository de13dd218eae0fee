"""Who may reach the reading room, and who may change anything through it."""

import hmac
import ipaddress
import re
import secrets
import socket
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.requests import Request

from honka.errors import HonkaError

_TOKEN = re.compile(r"[!-~]{16,200}")
_MOST_SESSIONS = 10_000
_HOST_HEADER = re.compile(
    r"(?:\[(?P<ipv6>[\da-f:.]+)\]|(?P<name>[\w.-]+?)\.?)(?::(?P<port>\d{1,5}))?", re.ASCII
)


class ForbiddenError(HonkaError):
    """A visitor who may only read asked for a change."""


class Rights(NamedTuple):
    """What one visitor may do, as a page needs to know it."""

    signed_in: bool
    may_read: bool
    may_write: bool
    has_token: bool
    read_only: bool
    private: bool
    needs_name: bool
    """Otherwise every visitor's verdict would bear the login name of whoever runs the server."""


@dataclass
class Access:
    host: str = "127.0.0.1"
    """The address that the server listens on."""
    token: str | None = field(default=None, repr=False)
    """Only those who show it may write."""
    other_names: tuple[str, ...] = ()
    """Further names by which visitors reach the server, such as a proxy's."""
    read_only: bool = False
    private: bool = False
    """Whether reading needs the token too. It does unless another setting shares the site."""
    _sessions: dict[str, None] = field(default_factory=dict, init=False, repr=False)
    """The cookies of the browsers that are signed in, oldest first."""

    def __post_init__(self) -> None:
        if self.token is not None and not _TOKEN.fullmatch(self.token):
            raise HonkaError("access.bad_token")
        if self.token and self.read_only and not self.private:
            raise HonkaError("access.token_and_read_only")
        for name in self.other_names:
            if not _name_in(name):
                raise HonkaError("access.bad_host_name", name=name)
        self.private = self.private or (self.is_local and not self.token and not self.read_only)
        if self.private and not self.token:
            self.token = secrets.token_hex(24)

    @property
    def is_local(self) -> bool:
        """Whether only this machine can reach the server."""
        return is_loopback(self.host) and not self.other_names

    def knows(self, host_header: str) -> bool:
        """Refusing other names stops a site that points its own name at this address."""
        name = _name_in(host_header)
        if not name:
            return False
        if is_loopback(name) or name in map(_name_in, self.other_names):
            return True
        if is_loopback(self.host):
            return False
        machine = socket.gethostname().lower()
        return bool(_address(name)) or name in (self.host.lower(), machine, f"{machine}.local")

    def rights(self, request: Request) -> Rights:
        signed_in = self._is_signed_in(request)
        return Rights(
            signed_in=signed_in,
            may_read=signed_in or not self.private,
            may_write=signed_in and not self.read_only,
            has_token=self.token is not None,
            read_only=self.read_only,
            private=self.private,
            needs_name=not (self.private and self.is_local),
        )

    def _is_signed_in(self, request: Request) -> bool:
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return self.is_token(bearer)
        has_session = request.cookies.get(session_cookie(request)) in self._sessions
        return has_session or self.is_token(request.query_params.get("token", ""))

    def is_token(self, given: str) -> bool:
        return self.token is not None and _same(given.strip(), self.token)

    def open_session(self, request: Request) -> str:
        """What a browser keeps in place of the token. One that is signed in keeps what it has."""
        session = request.cookies.get(session_cookie(request), "")
        if session not in self._sessions:
            for oldest in list(self._sessions)[:-_MOST_SESSIONS]:
                self._sessions.pop(oldest, None)
            session = secrets.token_urlsafe()
            self._sessions[session] = None
        return session

    def close_session(self, request: Request) -> None:
        self._sessions.pop(request.cookies.get(session_cookie(request), ""), None)


def access_of(request: Request) -> Access:
    access: Access = request.app.state.access
    return access


def rights_of(request: Request) -> Rights:
    """As `Guard` found them."""
    rights: Rights = request.state.rights
    return rights


def port_cookie(request: Request, purpose: str) -> str:
    """A cookie's name. Browsers share cookies among a host's ports, and each port is another server."""
    match = _HOST_HEADER.fullmatch(request.headers.get("host", "").lower())
    port = match["port"] if match else None
    return f"honka_{purpose}_{port or 'default'}"


def session_cookie(request: Request) -> str:
    return port_cookie(request, "session")


def require_writer(request: Request) -> None:
    rights = rights_of(request)
    if rights.may_write:
        return
    if rights.has_token and not rights.read_only:
        raise ForbiddenError("access.needs_token")
    raise ForbiddenError("access.read_only")


def is_cross_site(request: Request) -> bool:
    """Whether a browser sent this from another origin. Other clients send none of these headers."""
    headers = request.headers
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = headers.get("origin") or headers.get("referer")
    try:
        return origin is not None and urlsplit(origin).netloc.lower() != headers["host"].lower()
    except ValueError:
        return True


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _name_in(host_header: str) -> str | None:
    match = _HOST_HEADER.fullmatch(host_header.lower()) if len(host_header) < 300 else None
    return match["ipv6"] or match["name"] if match else None


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode())
