"""The catalogue's files, each pinned by repository, commit, path and SHA-256 in `pinned.tsv`."""

import csv
import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import quote

from honka import settings
from honka.errors import HonkaError, UnreachableError
from honka.progress import track

UPSTREAM = "https://raw.githubusercontent.com"


@dataclass(frozen=True, slots=True)
class Pin:
    group: str
    repository: str
    commit: str
    path: str
    sha256: str


@cache
def pins(group: str) -> list[Pin]:
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8", newline="") as table:
        return [Pin(**row) for row in csv.DictReader(table, delimiter="\t") if row["group"] == group]


def files(group: str) -> list[Path]:
    """A group's files in the order pinned, from the mirror or else downloaded, with checksums checked."""
    if mirror := settings.mirror():
        return [_mirrored(pin, mirror) for pin in pins(group)]
    return [_downloaded(pin) for pin in track(pins(group), f"Downloading {group}")]


def at_hand(group: str) -> bool:
    """Whether a group's files can be read with no download."""
    folder = settings.mirror() or settings.home() / "downloads"
    return all((folder / pin.repository / pin.path).is_file() for pin in pins(group))


def text(group: str) -> str:
    """The text of a group that is one file in UTF-8."""
    [path] = files(group)
    return path.read_text(encoding="utf-8-sig")


def _mirrored(pin: Pin, mirror: Path) -> Path:
    path = mirror / pin.repository / pin.path
    if not path.is_file():
        raise UnreachableError("catalogue.not_in_mirror", path=path, url=_url(pin))
    if hashlib.sha256(path.read_bytes()).hexdigest() != pin.sha256:
        raise HonkaError("catalogue.mirror_checksum", path=path, url=_url(pin))
    return path


def _downloaded(pin: Pin) -> Path:
    from honka.ingest.catalogue.downloading import download

    target = settings.home() / "downloads" / pin.repository / pin.path
    download(_url(pin), pin.sha256, target)
    return target


def _url(pin: Pin) -> str:
    return f"{UPSTREAM}/{pin.repository}/{pin.commit}/{quote(pin.path)}"
