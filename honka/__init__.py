"""A search engine for allusion in classical Japanese poetry.

Each name is imported on first use, so that a search never pays for training or the web server.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from honka.errors import HonkaError as HonkaError
    from honka.schema.poem import Poem as Poem
    from honka.text.reading import Reading as Reading

_MODULE_OF = {
    "HonkaError": "honka.errors",
    "Poem": "honka.schema.poem",
    "Reading": "honka.text.reading",
}
__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'honka' has no attribute {name!r}")
    return getattr(import_module(_MODULE_OF[name]), name)


def __dir__() -> list[str]:
    return __all__
