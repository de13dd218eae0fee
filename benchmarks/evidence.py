"""How well the evidence marks shared words, against the tags of the Hachidaishū dataset.

Needs the Hachidaishū loaded. The pairs are the five best results of searches for poems of the Senzaishū and
the Shinkokinshū. The rules were developed on odd numbers (`--odd`), and the docs give the even ones.
"""

import argparse
import random
import re
from collections import Counter
from itertools import accumulate
from typing import NamedTuple

import numpy as np

import honka
from honka.api.session import searching
from honka.engine.explain.evidence import Text, explain
from honka.engine.query import query_of
from honka.ingest.catalogue.offers import read_source
from honka.ingest.load.readings import read_record
from honka.text.inflection import is_verb
from honka.text.lexicon.lexicon import Lexicon
from honka.text.reader.reader import read
from honka.text.script.kana import KANJI, key_of
from honka.text.script.normalise import normalise

BORROWERS = ("senzai", "shinkokin")
LONGEST_TANKA = 40
UNCOMMON = 20
"""A word is uncommon if fewer than one poem in this many has it."""


class Tag(NamedTuple):
    start: int
    end: int
    name: str
    """The lemma of a verb or an adjective. The dataset gives other words none, so they go by their kana."""
    kanji: frozenset[str]
    is_content: bool


def tags_of(reading):
    tags = []
    for word, end in zip(reading.words, accumulate(len(word.kana) for word in reading.words), strict=True):
        inflects = is_verb(word.pos) or word.pos.startswith("形")
        name = word.lemma if inflects else key_of(word.kana)
        kanji = frozenset(re.findall(f"[{KANJI}]", normalise(word.lemma + word.surface).chars))
        tags.append(Tag(end - len(word.kana), end, name, kanji, inflects or word.pos in ("名", "副", "代")))
    return [tag for tag in tags if tag.start < tag.end]


def same_word(one, other):
    """Short nouns in different kanji are homophones, such as 世 and 夜."""
    differ = one.kanji and other.kanji and one.kanji.isdisjoint(other.kanji) and len(one.name) < 3
    return one.name == other.name and one.is_content == other.is_content and not differ


def under(span, tags, reading):
    """The tagged words that have a kana in this span of the text."""
    kana = [at for at in range(len(reading.kana)) if span[0] <= reading.starts[at] < span[1]]
    return [tag for tag in tags if kana and tag.start <= kana[-1] and tag.end > kana[0]]


def is_accident(item, mine, theirs):
    """The two spans have no word in common, nor a part of a compound, and no pun is shown."""
    if item.kind == "word":
        mine, theirs = ([tag for tag in tags if tag.is_content] for tags in (mine, theirs))
    related = any(same_word(one, other) or one.kanji & other.kanji for one in mine for other in theirs)
    in_compound = any(
        len(tags) == 1 and tags[0].end - tags[0].start > len(item.kana) for tags in (mine, theirs)
    )
    unspelt = in_compound and not all(tag.kanji for tag in (*mine, *theirs))
    return not (related or unspelt or item.puns or item.source_puns)


def measure(snapshot, pairs, texts, tags, poems_with, show):
    sides = [[texts[pair[side]] for pair in pairs] for side in (0, 1)]
    windows = [np.concatenate([query_of("", text.reading).windows[:1] for text in side]) for side in sides]
    counts = Counter()
    for pair, *both, evidence in zip(pairs, *sides, explain(snapshot, *sides, *windows), strict=True):
        marked = [set(), set()]
        for item in evidence.shared:
            spans = (item.query, item.source)
            words = [
                under(span, tags[id], text.reading) for span, id, text in zip(spans, pair, both, strict=True)
            ]
            marked = [done.union(new) for done, new in zip(marked, words, strict=True)]
            counts.update(items=1, accidents=is_accident(item, *words))
            if show and is_accident(item, *words):
                print("accident", item.kana, *(tag.name for each in words for tag in each), *pair)
        shared = [
            (one, other)
            for one in tags[pair[0]]
            for other in tags[pair[1]]
            if one.is_content and same_word(one, other) and poems_with[one.name] * UNCOMMON < len(tags)
        ]
        found = {one.name for one, other in shared if one in marked[0] and other in marked[1]}
        names = {one.name for one, _ in shared}
        counts.update(shared=len(names), marked=len(found))
        if show and names - found:
            print("missed", *names - found, *pair, *(text.reading.text for text in both))
    return counts


def main(queries, odd, show):
    readings = {
        f"{info.name}:{record.number}": read_record(record, Lexicon())
        for info, records in read_source("hachidaishu")
        for record in records
    }
    tags = {id: tags_of(reading) for id, reading in readings.items()}
    poems_with = Counter(
        name for each in tags.values() for name in {tag.name for tag in each if tag.is_content}
    )
    tanka = [id for id, reading in readings.items() if len(reading.kana) <= LONGEST_TANKA]
    borrowers = [id for id in tanka if id.startswith(BORROWERS) and int(id.partition(":")[2]) % 2 == odd]
    stored, pairs = {}, []
    for id in random.Random(0).sample(borrowers, queries):
        answer = honka.search(id, top=5, within="hachidaishu")
        results = [each.poem for each in answer.results if len(each.poem.kana) <= LONGEST_TANKA]
        stored |= {poem.id: Text(poem.reading, poem) for poem in (answer.poem, *results)}
        pairs += [(id, poem.id) for poem in results if poem.id in tags]

    lexicon = Lexicon.learnt_from(each for id, each in readings.items() if not id.startswith(BORROWERS))
    ways = {"stored": stored}
    for way, typed in (
        ("typed as written", lambda each: each.text),
        ("typed in bare kana", lambda each: each.key),
    ):
        ways[way] = stored | {id: Text(read(typed(readings[id]), lexicon)) for id, _ in pairs}
    with searching() as snapshot:
        for way, texts in ways.items():
            same = [
                pair
                for pair in pairs
                if all(len(texts[id].reading.kana) == len(readings[id].kana) for id in pair)
            ]
            counts = measure(snapshot, same, texts, tags, poems_with, show)
            marked, accidents = counts["marked"] / counts["shared"], counts["accidents"] / counts["items"]
            print(f"{way}: {len(same)} pairs; {marked:.1%} of {counts['shared']} words marked;", end=" ")
            print(f"{accidents:.1%} of {counts['items']} marks are accidents")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--queries", type=int, default=400)
    parser.add_argument("--odd", action="store_true")
    parser.add_argument("--show", action="store_true", help="print each word missed and each accident")
    main(**vars(parser.parse_args()))
