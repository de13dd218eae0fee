"""Checks the shipped table of poets, and measures how old an anthology's poems are.

Run `honka fetch nijuichidaishu manyo` with no poets of your own loaded, and then
python benchmarks/poets.py DATES.tsv, where the file has the columns name, born and died from another source.
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np

import honka
from honka.engine.index.dates import AGES
from honka.ingest.catalogue.sources.facts import facts
from honka.ingest.poets.poet import shipped_poets
from honka.training.labels.tsv import read_tsv

POETS = {poet.name: poet for poet in shipped_poets()}
# Few poets wait this long after their death for a first poem in an imperial anthology.
LONG_DEAD = 120
ATTRIBUTED = """
    SELECT p.id, p.corpus, p.number, p.poet, p.work, c.year
    FROM poems p JOIN entry e USING (pk) JOIN corpus c ON c.name = p.corpus
    WHERE e.poet IS NOT NULL AND p.poet <> 'よみ人しらず' AND is_anthology(c) AND c.name <> 'hyakunin'
    ORDER BY c.year, p.position
"""


def against_other_dates(path):
    rows = read_tsv(Path(path))
    gaps = []
    for row in rows:
        poet = POETS.get(honka.sql("SELECT poet_named(%s) AS name", [row["name"]])[0]["name"])
        if poet and poet.born:
            gaps.append(max(abs(poet.born - int(row["born"])), abs(poet.died - int(row["died"]))))
            if gaps[-1]:
                guess = " (estimated)" * (poet.born_estimated or poet.died_estimated)
                print(
                    f"  {row['name']}: {row['born']}-{row['died']}, and here {poet.born}-{poet.died}{guess}"
                )
    within = ", ".join(f"{sum(gap <= most for gap in gaps)} within {most}" for most in (0, 1, 5))
    print(f"{len(gaps)} of its {len(rows)} people are in the table. Both years agree: {within}.")


def against_first_anthologies(poems):
    firsts = {poem["poet"]: poem for poem in reversed(poems) if poem["life"]}
    young = [name for name, poem in firsts.items() if poem["year"] - POETS[name].born < 15]
    late = [
        f"{name} (died {POETS[name].died}, {poem['id']})"
        for name, poem in firsts.items()
        if poem["year"] - POETS[name].died > LONG_DEAD and poem["corpus"] != "manyo"
    ]
    print(f"Of {len(firsts)} poets with dates, {len(young)} first appear before they are 15:", *young)
    print(f"{len(late)} first appear over {LONG_DEAD} years after their death:", *late, sep="\n  ")


def against_copies(poems):
    by_work = {}
    for poem in poems:
        by_work.setdefault(poem["work"], []).append(poem)
    twice = [copies for copies in by_work.values() if len({poem["corpus"] for poem in copies}) > 1]
    differing = Counter(
        " / ".join(names) for copies in twice if len(names := dict.fromkeys(p["poet"] for p in copies)) > 1
    )
    print(f"{len(twice)} poems are attributed in two anthologies, and {differing.total()} differently:")
    print(*(f"  {count} {names}" for names, count in differing.most_common(12)), sep="\n")


def ages(poems):
    """The shares in engine/index/dates.py. A minor poet is one to whom Nichibunken gives no number."""
    imperial = [poem for poem in poems if poem["life"] and poem["corpus"] != "manyo"]
    minor = [poem for poem in imperial if not facts(poem["corpus"])[poem["number"]].poet_code]
    print("Share of poems by age, in bands from", *AGES)
    for name, chosen in (("any poet", imperial), ("minor poet", minor)):
        years = [poem["year"] - np.linspace(*poem["life"], 20) for poem in chosen]
        counts, _ = np.histogram(years, [*AGES, np.inf])
        print(f"  {name} ({len(chosen):,} poems):", *(counts / counts.sum()).round(3))


def main():
    poems = list(honka.sql(ATTRIBUTED))
    for poem in poems:
        poem["life"] = POETS[poem["poet"]].working_life(poem["year"]) if poem["poet"] in POETS else None
    dated = sum(bool(poem["life"]) for poem in poems)
    print(f"{dated:,} of the {len(poems):,} poems with a named poet have dates ({dated / len(poems):.1%}).")
    against_other_dates(sys.argv[1])
    against_first_anthologies(poems)
    against_copies(poems)
    ages(poems)


if __name__ == "__main__":
    main()
