"""A search engine for allusion in classical Japanese poetry.

`__init__.pyi` lists the names. Each is imported on first use, so that a search never pays for training
or the web server.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
