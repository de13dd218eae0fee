"""Opening the reading room in the user's browser."""

import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from markupsafe import Markup

_ONWARD = Markup('<!doctype html><meta http-equiv="refresh" content="0;url={0}"><a href="{0}">honka</a>')


@contextmanager
def browser_at(address: str) -> Iterator[None]:
    """Every user can list a browser's arguments, so it gets the name of a private file that leads onward."""
    with tempfile.TemporaryDirectory(prefix="honka-") as folder:
        page = Path(folder, "open.html")
        page.write_text(_ONWARD.format(address), encoding="utf-8")
        # With some browsers, the call returns only when they close.
        threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
        yield
