"""Whatever a user does, in whatever order, nothing that they said is lost or sits on another poem."""

import csv
import random
from dataclasses import dataclass, field
from itertools import count

import pytest

import honka
from honka.ingest.catalogue.starter import starter_waka

SOURCES = ("kokin:49", "kokin:689")
LINES = list(zip(*(record.kana.split() for _, records in starter_waka() for record in records), strict=False))
STEPS = 30


@dataclass(eq=False)
class Poem:
    """What the user believes of one poem."""

    text: str
    number: int
    poet_in_file: str
    poet_filled: str | None = None
    verdicts: dict = field(default_factory=dict)
    """By reviewer and source, the verdict and its note."""


class Scholar:
    def __init__(self, db, folder, run, seed):
        self.db, self.folder, self.run, self.chance = db, folder, run, random.Random(seed)
        self.serial = count(1)
        self.lines = [self.chance.sample(sorted(set(place)), 60) for place in LINES]
        self.file = [self.new_poem(number) for number in range(1, 7)]
        self.numbered = seed % 3 > 0
        self.loaded, self.dropped, self.exports = [], [], []
        self.load()

    def new_poem(self, number):
        return Poem("".join(place.pop() for place in self.lines), number, f"作者{next(self.serial)}")

    def write(self, name, rows):
        with (self.folder / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        return self.folder / name

    def id_of(self, poem):
        [(poem_id,)] = self.db.execute(
            "SELECT id FROM entry WHERE corpus = 'mine' AND text = %s", [poem.text]
        )
        return poem_id

    def load(self):
        rows = [("number", "text", "poet"), *((p.number, p.text, p.poet_in_file) for p in self.file)]
        path = self.write("poems.csv", [row[not self.numbered :] for row in rows])
        gone = [poem for poem in self.loaded if poem not in self.file]
        if any(poem.poet_filled or poem.verdicts for poem in gone):
            with pytest.raises(honka.HonkaError, match="would remove"):
                honka.ingest_files(path, "mine", replace=True)
            honka.ingest_files(path, "mine", replace=True, despite_verdicts=True)
        else:
            honka.ingest_files(path, "mine", replace=bool(gone) or self.chance.random() < 0.3)
        self.loaded = list(self.file)

    def renumber(self):
        for number, poem in enumerate(self.file, self.chance.choice([1, 1, 2, 100])):
            poem.number = number
        self.load()

    def insert(self):
        poem = self.dropped.pop() if self.dropped and self.chance.random() < 0.6 else self.new_poem(0)
        self.file.insert(self.chance.randrange(len(self.file) + 1), poem)
        self.renumber()

    def drop(self):
        if len(self.file) > 4:
            self.dropped.append(self.file.pop(self.chance.randrange(len(self.file))))
            self.chance.choice([self.load, self.renumber])()

    def reorder(self):
        self.chance.shuffle(self.file)
        self.chance.choice([self.load, self.renumber])()

    def edit(self):
        poem = self.chance.choice(self.file)
        at = self.chance.randrange(len(poem.text))
        poem.text = poem.text[:at] + self.chance.choice("かさたなま") + poem.text[at + 1 :]
        self.chance.choice([self.load, self.reorder])()

    def fill_in(self):
        poem = self.chance.choice(self.file)
        poem.poet_filled = f"訂正{next(self.serial)}"
        honka.ingest_files(self.write("details.csv", [("id", "poet"), (self.id_of(poem), poem.poet_filled)]))

    def judge(self):
        poem, reviewer, source = map(self.chance.choice, (self.file, "甲乙", SOURCES))
        verdict, note = self.chance.choice(["honka", "related", "rejected"]), f"注{next(self.serial)}"
        honka.review(self.id_of(poem), source, verdict, reviewer=reviewer, note=note)
        poem.verdicts[reviewer, source] = verdict, note

    def remove_and_reload(self):
        honka.remove("mine", despite_verdicts=True)
        self.loaded = []
        self.chance.choice([self.load, self.edit, self.reorder])()

    def export_corpus_and_load_it(self):
        path = self.folder / self.chance.choice(["export.csv", "export.xml"])
        honka.export_corpus("mine", path, overwrite=True)
        honka.ingest_files(path, "mine", replace=self.chance.random() < 0.5)

    def export_pairs(self):
        self.exports.append(self.folder / f"pairs{next(self.serial)}.csv")
        assert self.run("pairs", "--output", self.exports[-1]).exit_code == 0

    def import_old_pairs(self):
        if self.exports:
            self.run("review", "--file", self.chance.choice(self.exports), "--skip-bad-rows")

    def check(self):
        stored = self.db.execute(
            "SELECT text, poet, number FROM entry WHERE corpus = 'mine' ORDER BY position"
        ).fetchall()
        assert [row[:2] for row in stored] == [(p.text, p.poet_filled or p.poet_in_file) for p in self.file]
        assert not self.numbered or [int(row[2]) for row in stored] == [p.number for p in self.file]
        assert {
            (pair.borrower.text, each.reviewer, pair.source.id): (each.verdict, each.note)
            for pair in honka.pairs()
            for each in pair.opinions
        } == {(poem.text, *key): said for poem in self.file for key, said in poem.verdicts.items()}


ACTIONS = (
    *(
        "load",
        "renumber",
        "insert",
        "drop",
        "reorder",
        "edit",
        "fill_in",
        "fill_in",
        "judge",
        "judge",
        "judge",
    ),
    *("remove_and_reload", "export_corpus_and_load_it", "export_pairs", "import_old_pairs"),
)


@pytest.mark.parametrize("seed", range(6))
def test_nothing_that_a_user_said_is_lost_or_misplaced(starter, tmp_path, run, seed):
    scholar = Scholar(starter, tmp_path, run, seed)
    for action in scholar.chance.choices(ACTIONS, k=STEPS):
        print(action)
        getattr(scholar, action)()
        scholar.check()
