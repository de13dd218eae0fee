"""Listening on an address, and saying what visitors there may do."""

import errno
import socket
from contextlib import nullcontext

import uvicorn

from honka.api.browse import warm_up
from honka.errors import HonkaError
from honka.progress import note
from honka.web.access import Access
from honka.web.app import create_app
from honka.web.launch import browser_at
from honka.web.templating import link

# The longest passage travels in the address, at 9 bytes a character. One far too long still gets its message.
_MOST_HEADER_BYTES = 1024 * 1024


def serve(access: Access, port: int, open_browser: bool = False) -> None:
    """Serve until interrupted. Port 0 takes any that is free."""
    with _bound(access.host, port) as listener:
        warm_up()
        config = uvicorn.Config(
            create_app(access),
            http="h11",
            ws="none",
            log_level="warning",
            access_log=False,  # it would record the token in the link
            server_header=False,
            h11_max_incomplete_event_size=_MOST_HEADER_BYTES,
            timeout_graceful_shutdown=5,
        )
        port = listener.getsockname()[1]
        note(announcement(access, port))
        try:
            with browser_at(address_of(access, port)) if open_browser else nullcontext():
                uvicorn.Server(config).run([listener])
        except KeyboardInterrupt:
            note("The reading room is closed.")


def address_of(access: Access, port: int) -> str:
    """With the token, if the site is private."""
    host = socket.gethostname() if access.host in ("0.0.0.0", "::") else access.host
    origin = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    return origin + link("/", token=access.token if access.private else None)


def announcement(access: Access, port: int) -> str:
    if access.private:
        rule = "It is private: only this link opens it."
    elif access.token:
        rule = "Anyone who can reach it may read. Changes need the token: sign in at /sign-in."
    elif access.read_only:
        rule = "It is read-only, and anyone who can reach it may read."
    else:
        rule = "Others can reach it, so it is read-only unless given a token."
    return f"The reading room is at {address_of(access, port)} (Ctrl-C closes it). {rule}"


def _bound(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", 0)
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        if number in (errno.EADDRINUSE, errno.EACCES):
            taken = number == errno.EADDRINUSE
            raise HonkaError(
                "serve.port_taken" if taken else "serve.port_forbidden", host=host, port=port, reason=reason
            ) from error
        raise HonkaError("serve.bad_host", host=host, port=port, reason=reason) from error
    # Accepted connections inherit it. Without it, a kept-alive client waits 40 ms for each body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
