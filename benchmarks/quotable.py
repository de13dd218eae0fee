"""How well honka gives lines, voicing and kanji to poems in unvoiced kana, for docs/structure.md.

    python benchmarks/quotable.py

The lists and thresholds were chosen on every other Genji poem, and figures come from the rest. It needs the
catalogue's files, and no database.
"""

from collections import Counter
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import Indel, Levenshtein

from honka.ingest.catalogue.offers import records_of
from honka.ingest.load.readings import read_record
from honka.text.kanji_form import spelt_words
from honka.text.lexicon.lexicon import Lexicon
from honka.text.metre import TANKA
from honka.text.script.kana import is_kana, key_of, unvoiced, voiced
from honka.text.script.normalise import normalise
from honka.text.voicing import with_marks_restored

COPY = 0.88


def compare(label, pairs, lines=True):
    """Each pair is honka's reading and the true one. Only the kana and the breaks that they share count."""
    count = Counter()
    for mine, true in pairs:
        wrong = 0
        for tag, start, end, true_start, _ in Levenshtein.opcodes(mine.key, true.key):
            for at in range(start, end) if tag == "equal" else ():
                place = true_start + at - start
                if true.kana[place] != "う" and voiced(true.kana[place]) != unvoiced(true.kana[place]):
                    count["kana"] += 1
                    wrong += mine.kana[at] != true.kana[place]
                    count["false"] += mine.kana[at] not in (true.kana[place], unvoiced(mine.kana[at]))
                if at > start and place in true.line_ends:
                    count["breaks"] += 1
                    count["found"] += at in mine.line_ends
        count.update(wrong=wrong, whole=not wrong)
    breaks = f"{count['found'] / count['breaks']:.1%} of breaks right" if lines else ""
    print(
        f"{label:46} {len(pairs):5} poems, {count['whole'] / len(pairs):.0%} wholly right; "
        f"{count['wrong'] / count['kana']:.1%} of voiceable kana wrong, "
        f"{count['false'] / count['kana']:.1%} by a false mark; {breaks}"
    )


def copies(poems, others, read):
    """Each of `poems` that has a copy among the readings in `others`, read, with that copy."""
    keys = [key_of(poem.kana or poem.text) for poem in poems]
    found = (
        (process.extractOne(other.key, keys, scorer=Indel.normalized_similarity, score_cutoff=COPY), other)
        for other in others
    )
    return [(read(poems[match[2]]), other) for match, other in found if match]


def kanji(poems, lexicon):
    """A word is wrong if the edition writes it in kanji, and with none of ours: 河 for 川 counts as wrong."""
    count = Counter()
    for true in poems:
        words = spelt_words(with_marks_restored(unvoiced(true.kana), lexicon), lexicon)
        for (start, _), (end, word) in pairwise([(0, ""), *words]):
            ours, theirs = (
                {char for char in normalise(text).chars if not is_kana(char)}
                for text in (word, true.spelling(start, end))
            )
            count.update(theirs=bool(theirs), both=bool(ours and theirs))
            count["wrong"] += bool(ours and theirs and not ours & theirs)
    print(
        f"Kanji for {len(poems)} Genji poems: {count['wrong']} of {count['both']} words wrong "
        f"({count['wrong'] / count['both']:.1%}), and {count['both'] / count['theirs']:.0%} covered"
    )


def main():
    tagged = {record.place: read_record(record, Lexicon()) for record in records_of("hachidaishu", "waka")}
    lexicon = Lexicon.learnt_from(tagged.values())
    known = {
        name: [read_record(record, lexicon) for record in records_of(name, "waka") if record.kana]
        for name in ("manyo", "hyakunin", "genji")
    }
    later, genji = records_of("jusandaishu", "waka"), known["genji"][1::2]

    def restored(poems, lexicon):
        return [(with_marks_restored(unvoiced(poem.kana), lexicon), poem) for poem in poems]

    for name in ("manyo", "hyakunin"):
        compare(
            f"Later thirteen, by copies in {name}",
            copies(later, known[name], lambda r: read_record(r, lexicon)),
        )
    compare("Genji poems without their marks", restored(genji, lexicon), lines=False)
    compare("The same with nothing loaded", restored(genji, Lexicon()), lines=False)
    eight = records_of("hachidaishu", "waka")
    compare("Hachidaishū, by copies in hyakunin", copies(eight, known["hyakunin"], lambda r: tagged[r.place]))
    sample = [read_record(record, lexicon) for record in later[::8]]
    scanning = sum(
        len(poem.lines) == len(TANKA)
        and all(len(line) - aim in (0, 1) for line, aim in zip(poem.lines, TANKA, strict=True))
        for poem in sample
    )
    print(
        f"Of {len(sample)} later poems, {scanning / len(sample):.1%} get five lines, none short or two over"
    )
    kanji(genji, lexicon)


if __name__ == "__main__":
    main()
