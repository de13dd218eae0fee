"""The catalogue's editions, credits and licences in Japanese, and where each corpus comes from."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from honka.ingest.catalogue import pinned
from honka.ingest.load.corpora import Corpus


def in_language(fact: str, language: str) -> str:
    """By its English wording, so that a user's own description, or an older one, stays as it is."""
    if language != "ja":
        return fact
    # Editions differ only in their last number.
    last = re.search(r"(?<=numbered 1 to )\d+", fact)
    pattern = fact.replace(f"1 to {last[0]}", "1 to {last}") if last else fact
    return str(_table()["ja"].get(pattern, fact).replace("{last}", last[0] if last else ""))


def source_links(corpus: Corpus) -> dict[str, str]:
    """By name, the address of each repository at the commit that is pinned, and of each DOI in its credit."""
    from honka.ingest.catalogue.offers import offers

    if corpus.origin != "catalogue":
        return {}
    of_others = {group for name, own in _table()["files"].items() if name != corpus.name for group in own}
    groups = [group for offer in offers() if offer.info.name == corpus.name for group in offer.source.FILES]
    pins = [pin for group in groups if group not in of_others for pin in pinned.pins(group)]
    links = {pin.repository: f"https://github.com/{pin.repository}/tree/{pin.commit}" for pin in pins}
    dois = re.findall(r"doi:([\w./]+\w)", corpus.credit or "")
    return links | {f"doi:{doi}": f"https://doi.org/{doi}" for doi in dois}


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
