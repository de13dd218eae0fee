"""Precision and recall of patterns in kanji, against the tags of the Hachidaishū.

    python benchmarks/concordance.py [--patterns 400] [--seed 2] [--read shinkokin] [--errors]

A pattern is one to three words in a row as a poem writes them, drawn from running text. `--read` also tests
honka's own reading: that anthology is loaded again in unvoiced kana with no tags, and is left out of the
lexicon and of the model of homophones. That is rolled back.
"""

import argparse
import random
import tempfile
from collections import Counter, defaultdict
from functools import cache
from itertools import accumulate
from pathlib import Path
from statistics import mean

from honka.api.session import with_words
from honka.ingest.catalogue.offers import read_source
from honka.ingest.load.corpora import remove_corpus
from honka.ingest.load.loader import load
from honka.ingest.record import CorpusInfo, Record
from honka.schema.locks import lock_for_loading
from honka.schema.words import stored_words
from honka.text.reader.reader import from_words
from honka.text.script.kana import key_of, unvoiced
from honka.text.script.normalise import normalise
from honka.text.words import headwords, homophones
from honka.text.words.lemmas import possible_words
from honka.training.reader.homophones import fit_homophones

HITS = """
    SELECT e.id, h.first - 1, h.last FROM concordance_hits(%s, NULL, %s, NULL, NULL, false, NULL, NULL, 1) h
    JOIN entry e ON e.pk = h.entry WHERE h.variant IS NULL
"""


@cache
def kanji(spelling):
    return headwords.kanji_in(normalise(spelling).chars)


class Tags:
    """What the tags say of a place: True, False, or None where they cannot tell."""

    def __init__(self, poems):
        self.poems = poems
        self.starts = {
            id: list(accumulate((len(w.kana) for w in words), initial=0)) for id, words in poems.items()
        }
        self.keys = {id: key_of("".join(word.kana for word in words)) for id, words in poems.items()}
        self.kanji, self.spells = defaultdict(set), defaultdict(set)
        for word in {word for words in poems.values() for word in words}:
            self.kanji[self.name(word)] |= kanji(word.surface) | kanji(word.lemma)
            self.spells[normalise(word.surface).chars].add((key_of(word.kana), self.name(word)))

    @staticmethod
    def name(word):
        """The dataset tells verbs apart by their lemma, and nouns only by their sound."""
        pos = headwords.part_of_speech(word.pos)
        if pos in headwords.INFLECTING:
            return normalise(word.lemma).chars
        return key_of(word.kana), pos in (headwords.PARTICLE, headwords.AUXILIARY)

    @cache  # noqa: B019 (there is one Tags)
    def same(self, sought, word):
        if key_of(sought.kana) != key_of(word.kana):
            return False
        if not kanji(sought.surface) or kanji(sought.surface) == kanji(word.surface):
            return True
        mine, its = (possible_words(w.surface, w.kana, w.lemma, w.pos, True) for w in (sought, word))
        if isinstance(self.name(sought), str) or self.name(sought) != self.name(word):
            return self.name(sought) == self.name(word) or mine == its
        # Whether 浪 is 波, or よ has homophones, is for the list of headwords to say.
        return (None if len(its) > 1 else True) if mine[0] in its else False

    def places(self, pattern, ids):
        """Those where the tags have the pattern's words, or may have."""
        key, found = key_of("".join(word.kana for word in pattern)), {}
        for id in ids:
            for at, start in enumerate(self.starts[id] if key in self.keys[id] else ()):
                words = self.poems[id][at : at + len(pattern)]
                if self.keys[id].startswith(key, start) and len(words) == len(pattern):
                    verdicts = list(map(self.same, pattern, words))
                    if False not in verdicts:
                        found[id, start] = None if None in verdicts else True
        return found

    def other_place(self, pattern, id, start, end):
        """Other words are right if they have the pattern's kanji, in a compound or another reading."""
        words = [
            word
            for word, first in zip(self.poems[id], self.starts[id], strict=False)
            if first < end and first + len(word.kana) > start
        ]
        written = kanji("".join(word.surface for word in words))
        for sought in pattern:
            own = self.spells[normalise(sought.surface).chars]
            if not kanji(sought.surface) or kanji(sought.surface) <= written:
                continue
            if any(
                (key_of(word.kana), self.name(word)) in own - {(key_of(sought.kana), self.name(sought))}
                for word in words
            ):
                continue
            if any(self.same(sought, word) is not False for word in words):
                continue
            longer = [word for word in words if key_of(word.kana) != key_of(sought.kana)]
            forms = possible_words(sought.surface, sought.kana, sought.lemma, sought.pos, True)[0].spellings
            elsewhere = set().union(*(self.kanji[self.name(word)] for word in longer))
            if not any(kanji(form) and kanji(form) <= elsewhere for form in (sought.surface, *forms)):
                # The dataset writes some compounds only in kana, wholly or in part.
                return (
                    None
                    if any(
                        len(self.kanji[self.name(w)]) < 2 < len(w.kana) and not isinstance(self.name(w), str)
                        for w in longer
                    )
                    else False
                )
        return True


def draw(poems, count, seed):
    rng, ids, patterns = random.Random(seed), sorted(poems), {}
    while len(patterns) < count:
        words = poems[rng.choice(ids)]
        at = rng.randrange(len(words))
        run = words[at : at + rng.randint(1, 3)]
        text = "".join(word.surface for word in run)
        if kanji(run[0].surface) and run[-1].surface and text[0] not in "ゝ々":
            patterns.setdefault(text, run)
    return patterns


def measure(db, tags, corpora, options):
    ids = [id for id in tags.poems if id.partition(":")[0] in corpora]
    total, precisions, recalls = Counter(), [], []
    for text, pattern in draw({id: tags.poems[id] for id in ids}, options.patterns, options.seed).items():
        gold = tags.places(pattern, ids)
        hits = {(id, start): end for id, start, end in db.execute(HITS, [text, corpora])}
        judged = {
            hit: gold[hit] if hit in gold else tags.other_place(pattern, *hit, end)
            for hit, end in hits.items()
        }
        wanted = [place for place, sure in gold.items() if sure]
        tally = Counter(judged.values()) + Counter(
            wanted=len(wanted), found=sum(place in hits for place in wanted)
        )
        total += tally
        precisions += [tally[True] / (tally[True] + tally[False])] if tally[True] or tally[False] else []
        recalls += [tally["found"] / len(wanted)] if wanted else []
        for sign, places in (
            ("+", [hit for hit in hits if judged[hit] is False]),
            ("-", sorted(set(wanted) - set(hits))),
        ):
            if options.errors and places:
                print(
                    text,
                    sign,
                    len(places),
                    *(tags.keys[id][max(at - 3, 0) : at + 7] for id, at in places[:3]),
                )
    judged, wanted = total[True] + total[False], total["wanted"]
    print(f"precision {total[True] / judged:.1%} of {judged:,} places, {mean(precisions):.1%} by pattern")
    print(f"recall {total['found'] / wanted:.1%} of {wanted:,} places, {mean(recalls):.1%} by pattern")
    print(f"{total[None]:,} more places were found that the tags cannot judge")


def lemmas_right(db, tags, corpus):
    """The share of the content words that the tags name which honka reads with that span and lemma."""
    ids = dict(db.execute("SELECT pk, id FROM entry WHERE corpus = %s", [corpus]).fetchall())
    right = []
    for pk, found in stored_words(db, ids).items():
        read = {(word.end - len(word.kana), word.end): word.lemma for word in found}
        for word, start in zip(tags.poems[ids[pk]], tags.starts[ids[pk]], strict=False):
            [named, *others] = possible_words(word.surface, word.kana, word.lemma, word.pos, True)
            if not others and named.pos not in (headwords.PARTICLE, headwords.AUXILIARY):
                right.append(read.get((start, start + len(word.kana))) == named.lemma)
    print(f"lemmas right {mean(right):.1%} of {len(right):,} content words")


def as_read(db, tags, corpus, options):
    others = (from_words(words) for id, words in tags.poems.items() if not id.startswith(corpus + ":"))
    records = [
        Record(unvoiced("".join(word.kana for word in words)), id.partition(":")[2], unvoiced=True)
        for id, words in tags.poems.items()
        if id.startswith(corpus + ":")
    ]
    with tempfile.TemporaryDirectory() as folder, db.transaction(force_rollback=True):
        homophones.MODEL = Path(folder) / "homophones.tsv.gz"
        homophones.MODEL.write_bytes(fit_homophones(others))
        lock_for_loading(db)
        remove_corpus(db, corpus, despite_verdicts=True)
        load(db, CorpusInfo(corpus, corpus, "catalogue"), records)
        lemmas_right(db, tags, corpus)
        measure(db, tags, [corpus], options)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--patterns", type=int, default=400)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--read", metavar="CORPUS")
    parser.add_argument("--errors", action="store_true", help="list the false (+) and the missed (-) places")
    options = parser.parse_args()
    source = dict(read_source("hachidaishu"))
    poems = {f"{info.name}:{each.number}": each.words for info, records in source.items() for each in records}
    with with_words() as db:
        if options.read:
            as_read(db, Tags(poems), options.read, options)
        else:
            measure(db, Tags(poems), [info.name for info in source], options)


if __name__ == "__main__":
    main()
