"""Listening on an address, and saying what visitors there may do."""

import errno
import signal
import socket
from contextlib import nullcontext
from functools import cache

import uvicorn
from starlette.types import ASGIApp

from honka.api.warming import warm_up
from honka.errors import HonkaError
from honka.message import Message
from honka.progress import note
from honka.web.access import Access
from honka.web.app import create_app, create_routes
from honka.web.launch import browser_at
from honka.web.templating import compile_macros, link
from honka.web.workers import Workers, started, worker_count

# The longest passage travels in the address, at 9 bytes a character. One far too long still gets its message.
_MOST_HEADER_BYTES = 1024 * 1024


def serve(access: Access, port: int, open_browser: bool = False, workers: int | None = None) -> None:
    """Serve until interrupted. Port 0 takes any that is free."""
    with _bound(access.host, port) as listener:
        _warm_routes()
        with started(worker_count(workers), _warm_routes) as pool:
            _run(listener, access, pool, open_browser)


@cache
def _warm_routes() -> ASGIApp:
    """A forked worker inherits all this from the server. Any other does it again."""
    warm_up()
    compile_macros()
    return create_routes()


def _run(listener: socket.socket, access: Access, workers: Workers | None, open_browser: bool) -> None:
    config = uvicorn.Config(
        create_app(access, workers),
        http="h11",  # httptools takes no address over 64 KB
        ws="none",
        log_level="warning",
        access_log=False,  # it would record the token in the link
        server_header=False,
        h11_max_incomplete_event_size=_MOST_HEADER_BYTES,
        timeout_graceful_shutdown=5,
    )
    port = listener.getsockname()[1]
    # So that the workers, which hold the port too, have ended when this process has.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        note(announcement(access, port))
        with browser_at(address_of(access, port)) if open_browser else nullcontext():
            uvicorn.Server(config).run([listener])
    except KeyboardInterrupt:
        note(Message("serve.closed"))


def address_of(access: Access, port: int) -> str:
    """With the token, if the site is private."""
    host = socket.gethostname() if access.host in ("0.0.0.0", "::") else access.host
    origin = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    return origin + link("/", token=access.token if access.private else None)


def announcement(access: Access, port: int) -> Message:
    if access.private:
        rule = Message("serve.private")
    elif access.token:
        rule = Message("serve.with_token")
    elif access.read_only:
        rule = Message("serve.read_only")
    else:
        rule = Message("serve.exposed")
    return Message("serve.open_at", address=address_of(access, port), rule=rule)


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
