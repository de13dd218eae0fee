"""Counts how prose spells its words, for the reader: `python benchmarks/prose_spellings.py`.

The sources are the Genji's readings and the ruby of Aozora's prose in historical kana, without the texts that
benchmarks/reading.py measures on. It needs the catalogue's files, and no database.
"""

import gzip
import re
from collections import Counter
from itertools import groupby

from reading import ICHIYO_STUDIED, ICHIYO_TESTED, RUBY, records

from honka.text.lexicon.align import align
from honka.text.lexicon.learning import count_spellings, given_spellings
from honka.text.lexicon.shipped import PROSE_SPELLINGS
from honka.text.reading import Word
from honka.text.script.kana import is_kana
from honka.text.script.normalise import normalise

LEAST_IN_GENJI, LEAST_IN_AOZORA = 3, 8
# Meiji writers read many kanji as no older text does, so their ruby counts for less.
AOZORA_PER_COUNT = 4


def of_genji():
    given = [record for record in records("genji")["genji"] if record.kana]
    for place, record in enumerate(given):
        if record.form == "prose" and place % 15:
            chars = normalise(record.text).chars
            pieces, agrees = align(chars, normalise(record.kana).chars)
            if agrees:
                yield runs_of(chars, pieces)


def runs_of(chars, pieces):
    runs = [list(run) for _, run in groupby(pieces, lambda piece: is_kana(chars[piece.start]))]
    return [Word(chars[run[0].start : run[-1].end], "".join(piece.kana for piece in run)) for run in runs]


def of_aozora():
    for record in records("old-prose")["old-prose"]:
        if not (record.book or "").startswith((*ICHIYO_STUDIED, *ICHIYO_TESTED)):
            words = []
            for found in re.finditer(RUBY.pattern + "([ぁ-ゖ]?)", record.text):
                following = found[3] or "、"
                words += [Word(found[1], normalise(found[2]).chars), Word(following, following)]
            yield words


def counted(texts, least, per_count=1):
    seen = Counter(
        (normalise(surface).chars, kana) for words in texts for surface, kana in given_spellings(tuple(words))
    )
    return Counter({pair: count // per_count for pair, count in seen.items() if count >= least and pair[0]})


if __name__ == "__main__":
    seen = counted(of_genji(), LEAST_IN_GENJI) + counted(of_aozora(), LEAST_IN_AOZORA, AOZORA_PER_COUNT)
    rows = "".join(f"{name}\t{page}\n" for name, page in count_spellings(seen).rows())
    PROSE_SPELLINGS.write_bytes(gzip.compress(rows.encode(), mtime=0))
