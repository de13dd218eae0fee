"""Counts cut into pages, so that reading one poem fetches only a few of them."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

Page = Mapping[str, Mapping[str, int]]
"""For each key, how often each item was seen."""
Fetch = Callable[[Sequence[str] | None], Iterable[tuple[str, str]]]
"""The name and JSON of the pages with these names, or of all. Several corpora may each give one."""

FORMAT = "1"
"""Opens every page's name, so that pages of another format are passed over and never misread."""
SPELLINGS, STEMS, WORDS, CLASSES, PARTS = "s", "t", "w", "c", "p"
_FETCHES_BEFORE_LOADING_ALL = 400


def page_name(kind: str, key: str) -> str:
    return FORMAT + kind + ("" if kind == CLASSES else key[:2])


class Counts:
    """Pages being written."""

    def __init__(self) -> None:
        self.pages: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))

    def add(self, kind: str, key: str, item: str, count: int) -> None:
        self.pages[page_name(kind, key)][key][item] += count

    def rows(self) -> list[tuple[str, str]]:
        return [
            (name, json.dumps(page, ensure_ascii=False, separators=(",", ":"), sort_keys=True))
            for name, page in sorted(self.pages.items())
        ]


class Pages:
    """Pages being read. Threads may share them, since each is stored whole and never changed."""

    def __init__(self, rows: Iterable[tuple[str, str]] | None = None) -> None:
        """Given no rows, they are fetched as they are needed."""
        self._raw = _grouped(rows or ())
        self._parsed: dict[str, list[Page]] = {}
        self._fetches = 0
        self.complete = rows is not None

    def load(self, names: Iterable[str] | None, fetch: Fetch | None) -> None:
        if self.complete or fetch is None:
            return
        if names is None or self._fetches > _FETCHES_BEFORE_LOADING_ALL:
            self._raw.update(_grouped(fetch(None)))
            self.complete = True
        elif missing := [name for name in set(names) if name not in self._raw]:
            self._fetches += 1
            self._raw.update({name: [] for name in missing} | _grouped(fetch(missing)))

    def get(self, name: str, fetch: Fetch | None) -> list[Page]:
        if name not in self._parsed:
            self.load([name], fetch)
            if not self._raw.get(name):
                return []
            self._parsed[name] = json.loads(f"[{','.join(self._raw[name])}]")
        return self._parsed[name]


def _grouped(rows: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    grouped: dict[str, list[str]] = {}
    for name, page in rows:
        grouped.setdefault(name, []).append(page)
    return grouped
