"""How well `honka haiku check` counts and dates haiku that it has never seen.

    python benchmarks/haiku_checks.py --gold DIR

DIR holds haiku-issa.tsv, with the columns text, season and morae (such as 5-7-5, or empty). Faults are
studied in its development half, and figures are reported from the other.
"""

import argparse
import csv
import zlib
from pathlib import Path

import honka
from honka.ingest.catalogue.offers import read_source
from honka.text.script.normalise import strip_markup


def half(path, name):
    with path.open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [row for row in rows if zlib.crc32(row["text"].encode()) % 2 == (name == "test")]


def checked(texts):
    return [
        result if isinstance(result, honka.HaikuCheck) else None
        for result in honka.check_haiku_entries(texts)
    ]


def passes(result, *checks):
    return result is not None and all(result.checks[check] for check in checks)


def show(label, outcomes):
    print(f"{label:58} {sum(outcomes) / len(outcomes):6.1%} of {len(outcomes):,}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--gold", type=Path, required=True)
    parser.add_argument("--half", choices=["test", "development"], default="test")
    options = parser.parse_args()

    rows = half(options.gold / "haiku-issa.tsv", options.half)
    pairs = list(zip(rows, checked([row["text"] for row in rows]), strict=True))
    regular = [result for row, result in pairs if row["morae"] == "5-7-5"]
    irregular = [result for row, result in pairs if row["morae"] not in ("", "5-7-5")]
    [(_, records)] = read_source("free-verse")
    free = checked([strip_markup(record.text).text for record in records])

    for label, results in {"true 5-7-5": regular, "irregular": irregular, "free verse": free}.items():
        show(f"{label}: passes morae", [passes(result, "morae") for result in results])
        show(f"{label}: passes morae and no_straddle", [passes(r, "morae", "no_straddle") for r in results])
    show("free verse: passes all six", [result is not None and result.ok for result in free])
    seasons = [result is not None and (result.season or "無季") == row["season"] for row, result in pairs]
    show("season is right", seasons)


if __name__ == "__main__":
    main()
