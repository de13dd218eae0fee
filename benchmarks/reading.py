"""How well the reader reads texts whose readings it has not learnt, beside plain unidic-lite.

    python benchmarks/reading.py [--development]

Faults are studied in the Senzaishū and in every other text of the Genji. Figures come from the Kokinshū and
from the rest of the Genji. It needs the catalogue's files, and no database.
"""

import argparse
import re
import time
from dataclasses import replace
from itertools import accumulate

import fugashi
from rapidfuzz.distance import Levenshtein

from honka.ingest.catalogue.offers import read_source, records_of
from honka.ingest.load.readings import read_record
from honka.text.lexicon.lexicon import Lexicon
from honka.text.metre import TANKA
from honka.text.morae import pronounce
from honka.text.reader.reader import read
from honka.text.script.kana import hiragana, is_kana, katakana, key_of, unvoiced
from honka.text.script.normalise import normalise
from honka.training.reader.prose_spellings import GENJI_LEFT_OUT, ICHIYO_STUDIED, ICHIYO_TESTED, RUBY

REGULAR = tuple(accumulate(TANKA))
OTHER_SOURCES = ("hyakunin", "ise", "tosa", "modern-tanka")


def without_spaces(text):
    return "".join(text.split())


def unidic_lite():
    tagger = fugashi.Tagger()

    def plain(text, _form):
        words = (word for word in tagger(text) if not word.feature.pos1.endswith("記号"))
        kana = "".join(
            word.surface if is_kana(word.surface) else word.feature.kana or word.surface for word in words
        )
        return key_of(hiragana(kana)), REGULAR

    return plain


def with_lexicon(lexicon):
    def reader(text, form):
        reading = read(text, lexicon, form)
        return reading.key, reading.line_ends

    return reader


def breaks_right(key, line_ends, true_key, true_ends):
    """A break is right if it falls at the same place once the two readings are aligned."""
    places = {}
    for _, start, end, true_start, true_end in Levenshtein.opcodes(key, true_key):
        for at in range(start, end + 1):
            places.setdefault(at, set()).add(min(true_start + at - start, true_end))
        places[end].add(true_end)
    return sum(any(end in places.get(mine, ()) for mine in line_ends[:-1]) for end in true_ends[:-1])


def measure(label, reader, cases, form="waka"):
    """Each case is a text, its true key, and its true line ends if the source settles them."""
    started = time.process_time()
    found = [reader(text, form) for text, _, _ in cases]
    each = 1000 * (time.process_time() - started) / len(cases)
    pairs = list(zip(found, cases, strict=True))
    wrong = sum(Levenshtein.distance(mine[0], case[1]) for mine, case in pairs) / sum(
        len(case[1]) for case in cases
    )
    lined = [(mine, case) for mine, case in pairs if case[2]]
    right = sum(breaks_right(*mine, *case[1:]) for mine, case in lined)
    lines = f"{right / sum(len(case[2]) - 1 for _, case in lined):6.1%} of breaks right" if lined else ""
    print(f"{label:48} {len(cases):5} texts {wrong:7.2%} of kana wrong {lines:22} {each:5.1f} ms each")


def kokin(anthologies):
    """The manuscript's own lines are the truth. Poems that another anthology repeats are left out."""
    learnt = {
        reading.key for name, readings in anthologies.items() if name != "kokin" for reading in readings
    }
    poems = [poem for poem in anthologies["kokin"] if poem.key not in learnt]
    lexicon = Lexicon.learnt_from(
        poem for name, poems in anthologies.items() if name != "kokin" for poem in poems
    )
    spellings = {
        "as written": lambda poem: without_spaces(poem.text),
        "in unvoiced katakana": lambda poem: katakana(unvoiced(poem.kana)),
        "in modern kana": lambda poem: "".join(map(pronounce, poem.words)),
    }
    for name, spell in spellings.items():
        cases = [(spell(poem), poem.key, poem.line_ends) for poem in poems]
        if name == "as written":
            measure("Kokinshū as written, unidic-lite", unidic_lite(), cases)
        measure(f"Kokinshū {name}, the other seven", with_lexicon(lexicon), cases)


def genji(tagged, development):
    """The source gives no lines, so breaks are scored on the poems of exactly 31 kana."""
    lexicon = Lexicon.learnt_from(tagged)
    others = [
        read_record(record, lexicon)
        for source in OTHER_SOURCES
        for record in records_of(source)
        if record.kana or "《" in record.text
    ]
    readers = {
        "unidic-lite": unidic_lite(),
        "nothing loaded": with_lexicon(Lexicon()),
        "the Hachidaishū": with_lexicon(Lexicon.learnt_from(tagged)),
        "and the other poetry": with_lexicon(Lexicon.learnt_from(tagged + others)),
    }
    given = [record for record in records_of("genji") if record.kana]
    poems = [record for record in given if record.form == "waka"][0 if development else 1 :: 2]
    left_out = given[::GENJI_LEFT_OUT]
    prose = [record for record in left_out[0 if development else 1 :: 2] if record.form == "prose"]
    for form, texts in {"waka": poems, "prose": prose}.items():
        cases = []
        for record in texts:
            key = read_record(replace(record, form="prose"), lexicon).key
            regular = form == "waka" and len(key) == REGULAR[-1]
            cases.append((without_spaces(record.text), key, REGULAR if regular else ()))
        for name, reader in readers.items():
            measure(f"Genji {form}, {name}", reader, cases, form)


def later_prose(tagged, development):
    """No medieval prose has readings here. Ichiyō wrote the old literary language, with full ruby."""
    titles = ICHIYO_STUDIED if development else ICHIYO_TESTED
    paragraphs = [r.text for r in records_of("old-prose") if (r.book or "").startswith(titles)]
    cases = []
    for clause in re.split("[、。]", "。".join(paragraphs)):
        kana = normalise(RUBY.sub(r"\2", clause)).chars
        if is_kana(kana) and 10 < len(kana) < 200:
            cases.append((RUBY.sub(r"\1", clause), key_of(kana), ()))
    readers = {"unidic-lite": unidic_lite(), "the Hachidaishū": with_lexicon(Lexicon.learnt_from(tagged))}
    for name, reader in readers.items():
        measure(f"Ichiyō's prose, {name}", reader, cases[::4], "prose")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--development", action="store_true", help="use the Genji texts that were studied")
    options = parser.parse_args()

    anthologies = {
        info.name: [read_record(record, Lexicon()) for record in found if record.words]
        for info, found in read_source("hachidaishu")
    }
    tagged = [reading for readings in anthologies.values() for reading in readings]
    kokin(anthologies)
    genji(tagged, options.development)
    later_prose(tagged, options.development)


if __name__ == "__main__":
    main()
