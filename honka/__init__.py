"""A search engine for allusion in classical Japanese poetry.

`__init__.pyi` lists the names. Each is imported on first use, so that a search never pays for training
or the web server.
"""

import lazy_loader

__version__ = "0.2.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
