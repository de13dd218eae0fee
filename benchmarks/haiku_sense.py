"""A blind shuffle of generated and real haiku to label, and the share of each that the labels call sound.

    python benchmarks/haiku_sense.py shuffle DIR [--seed 0] [--others FILE]
    python benchmarks/haiku_sense.py score DIR LABELS

`shuffle` writes DIR/haiku.tsv (number, text) and DIR/key.tsv. The generated haiku are batches of ten, as
`honka haiku generate` gives them, without any that the judge learnt from. The real ones are from the loaded
corpus and pass the checks of form. --others adds the haiku in a file, such as another release's. LABELS has a
number and + (sound), - or x on each line, by the rubric in docs/haiku-writing.md.
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path

import honka
from honka.api.haiku import haiku_session
from honka.text.word_lists import rows_of
from honka.training.haiku_judge.drafts import LABELS

GENERATED, REAL = 200, 100


def shuffle(options):
    seen, generated, seed = {text for _, text in rows_of(LABELS)}, {}, options.seed * 1000
    while len(generated) < GENERATED:
        batch = honka.generate_haiku(10, seed=(seed := seed + 1), store=False).haiku
        generated |= {haiku.text: "generated" for haiku in batch if haiku.text not in seen}
    with haiku_session() as db:
        # Spelt as the model spells, so that old kanji and spaces do not give them away.
        stored = db.execute(
            "SELECT written FROM haiku_scansion WHERE well_formed ORDER BY written"
        ).fetchall()
    chance = random.Random(options.seed)
    rows = [
        *list(generated.items())[:GENERATED],
        *((text, "real") for (text,) in chance.sample(stored, REAL)),
    ]
    rows += [(text, "others") for (text,) in rows_of(options.others)] if options.others else []
    chance.shuffle(rows)
    options.folder.mkdir(parents=True, exist_ok=True)
    for name, column in (("haiku", 0), ("key", 1)):
        lines = (f"{number}\t{row[column]}\n" for number, row in enumerate(rows, 1))
        (options.folder / f"{name}.tsv").write_text("".join(lines), encoding="utf-8")


def score(options):
    labels, by_source = dict(rows_of(options.labels)), defaultdict(list)
    for number, source in rows_of(options.folder / "key.tsv"):
        by_source[source].append(labels[number])
    for source, given in sorted(by_source.items()):
        sound, grammatical = given.count("+") / len(given), 1 - given.count("x") / len(given)
        margin = 1.96 * (sound * (1 - sound) / len(given)) ** 0.5
        print(f"{source:10} {len(given):4}  grammatical {grammatical:.0%}  sound {sound:.0%} ± {margin:.0%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("step", choices=["shuffle", "score"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("labels", type=Path, nargs="?")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--others", type=Path)
    options = parser.parse_args()
    (shuffle if options.step == "shuffle" else score)(options)


if __name__ == "__main__":
    main()
