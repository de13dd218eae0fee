"""Downloading one file from a host that may be busy or may limit requests."""

import math
from functools import partial
from pathlib import Path

import pooch
import requests
from requests.adapters import HTTPAdapter
from urllib3 import BaseHTTPResponse, Retry

from honka.errors import HonkaError, UnreachableError
from honka.message import Message
from honka.progress import note

_CONNECT_AND_READ_SECONDS = (3, 30)
_LONGEST_WAIT = 120
_BACKOFF = 1.0
"""Without Retry-After, the retries wait 0, 2, 4, 8 and 16 times this many seconds."""


class _AnnouncedRetry(Retry):
    """Tells the user of a wait that the host asks for, and gives up on a long one."""

    def sleep_for_retry(self, response: BaseHTTPResponse) -> bool:
        if seconds := math.ceil(self.get_retry_after(response) or 0):
            if seconds > _LONGEST_WAIT:
                raise UnreachableError("catalogue.rate_limited", minutes=math.ceil(seconds / 60))
            note(Message("catalogue.waiting", seconds=seconds))
        return super().sleep_for_retry(response)


def download(url: str, sha256: str, target: Path) -> None:
    """pooch keeps a file only if its checksum is right, and fetches again one that is cut off or damaged."""
    pooch.get_logger().setLevel("WARNING")
    target.parent.mkdir(parents=True, exist_ok=True)
    folder = pooch.Pooch(target.parent, "", {target.name: sha256}, {target.name: url}, retry_if_failed=2)
    # A connection that cannot be made is not tried again, so that having no network fails at once.
    retry = _AnnouncedRetry(
        total=5,
        connect=0,
        other=0,
        read=2,
        status_forcelist=(408, 429, 500, 502, 503, 504),
        backoff_factor=_BACKOFF,
        raise_on_status=False,
    )
    with requests.Session() as session:
        session.mount(url.partition("//")[0] + "//", HTTPAdapter(max_retries=retry))
        try:
            folder.fetch(target.name, downloader=partial(_save, session))
        except requests.RequestException as error:
            raise _unreachable(url, error) from error
        except ValueError as error:
            raise HonkaError("catalogue.download_checksum", url=url) from error


def _save(session: requests.Session, url: str, path: str, _: pooch.Pooch) -> None:
    try:
        response = session.get(url, stream=True, timeout=_CONNECT_AND_READ_SECONDS)
        response.raise_for_status()
    except requests.RequestException as error:
        raise _unreachable(url, error) from error  # urllib3 has done the retrying, so pooch must not
    with response, Path(path).open("wb") as file:
        file.writelines(response.iter_content(1 << 16))


def _unreachable(url: str, error: requests.RequestException) -> UnreachableError:
    if error.response is None:
        reason = Message("catalogue.no_connection")
    else:
        reason = Message("catalogue.http_status", status=error.response.status_code)
    return UnreachableError("catalogue.cannot_download", url=url, reason=reason)
