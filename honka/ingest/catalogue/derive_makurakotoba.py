"""The makurakotoba that ONCOJ tags. Run as a module, it prints `makurakotoba_oncoj.tsv`."""

from collections import Counter
from collections.abc import Iterable

from honka.ingest.catalogue.sources import manyo
from honka.ingest.catalogue.sources.oncoj import OncojText

_LENGTHS = range(4, 7)
_HEADER = """\
# Makurakotoba of the Man'yōshū, with how often each is tagged as one.
# Derived from the MK tags of the Oxford-NINJAL Corpus of Old Japanese (CC BY 4.0) by
# python -m honka.ingest.catalogue.derive_makurakotoba"""


def tagged_makurakotoba(texts: Iterable[OncojText]) -> dict[str, int]:
    """Phrases that are tagged at least half of the times that they stand as a line.

    That leaves out 秋風の and the like, which are epithets once or twice and plain words elsewhere.
    """
    tagged: Counter[str] = Counter()
    lines: Counter[str] = Counter()
    for text in texts:
        tagged.update(text.makurakotoba)
        lines.update(text.lines)
    return {
        kana: count
        for kana, count in sorted(tagged.items())
        if len(kana) in _LENGTHS and lines[kana] and 2 * count >= lines[kana]
    }


if __name__ == "__main__":
    rows = (f"{kana}\t{count}" for kana, count in tagged_makurakotoba(manyo.texts()).items())
    print(_HEADER, *rows, sep="\n")
