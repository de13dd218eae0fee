"""The catalogue's files, each pinned by repository, commit, path and SHA-256 in `pinned.tsv`."""

import csv
import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import quote

from honka import settings
from honka.errors import HonkaError
from honka.message import Message
from honka.progress import track

UPSTREAM = "https://raw.githubusercontent.com"
_CONNECT_AND_READ_SECONDS = (3, 30)


class UnreachableError(HonkaError):
    """A catalogue file that neither the network nor the mirror can supply."""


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
    """pooch keeps a file only if its checksum is right, and fetches again one that was damaged since."""
    import pooch

    pooch.get_logger().setLevel("WARNING")
    target = settings.home() / "downloads" / pin.repository / pin.path
    target.parent.mkdir(parents=True, exist_ok=True)
    downloader = pooch.HTTPDownloader(timeout=_CONNECT_AND_READ_SECONDS, chunk_size=1 << 16)
    try:
        pooch.retrieve(_url(pin), pin.sha256, target.name, target.parent, downloader=downloader)
    except OSError as error:
        if error.errno is not None and not hasattr(error, "request"):
            raise  # the disk failed, not the network
        status = getattr(getattr(error, "response", None), "status_code", None)
        raise UnreachableError(
            "catalogue.cannot_download",
            url=_url(pin),
            reason=Message("catalogue.http_status", status=status)
            if status
            else Message("catalogue.no_connection"),
        ) from error
    except ValueError as error:
        raise HonkaError("catalogue.download_checksum", url=_url(pin)) from error
    return target


def _url(pin: Pin) -> str:
    return f"{UPSTREAM}/{pin.repository}/{pin.commit}/{quote(pin.path)}"
