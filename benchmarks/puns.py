"""How often the puns in the evidence are right, and how many are found, by the model-labelled puns.tsv.

Needs the 21 anthologies and the Man'yōshū loaded. The cues were written on poems whose number is 4n + 1, and
both samples are of poems numbered 4n + 3 that have no copy among those. `shown` holds the first 100 puns that
searches for such poems showed. `blind` holds every pun of 120 love poems, labelled without honka's answer.
"""

from pathlib import Path

import honka
from honka.training.labels.tsv import read_tsv


def puns_of(poem):
    return {pun for item in honka.compare(poem, poem).evidence.shared for pun in item.puns}


def main():
    rows = read_tsv(Path(__file__).with_suffix(".tsv"))
    found = [row for row in rows if row["pun"] in puns_of(row["poem"])]
    shown = [row["right"] == "1" for row in found if row["sample"] == "shown"]
    print(f"right: {sum(shown)} of the {len(shown)} labelled puns that are shown")
    blind = [sum(row["sample"] == "blind" for row in each) for each in (found, rows)]
    print(f"found: {blind[0]} of {blind[1]} puns")


if __name__ == "__main__":
    main()
