"""How well `honka haiku check` counts and dates haiku that it has never seen.

    python benchmarks/haiku_checks.py --gold DIR [--today FILE]

DIR holds haiku-issa.tsv, with the columns text, season and morae (such as 5-7-5, or empty). FILE has text,
reading (with spaces between lines), kigo (with commas between), season and kind. Each is split in two. The
reader is developed on one half, and figures are reported from the other.
"""

import argparse
from pathlib import Path

import honka
from honka.haiku.kigo import SEASONS
from honka.ingest.catalogue.offers import read_source
from honka.text.morae import count
from honka.text.script.normalise import strip_markup
from honka.training.haiku_reader.readings import sounded
from honka.training.haiku_reader.rebuilding import is_held_out
from honka.training.labels.tsv import read_tsv


def checked(texts):
    return [
        result if isinstance(result, honka.HaikuCheck) else None
        for result in honka.check_haiku_entries(texts)
    ]


def passes(result, *checks):
    return result is not None and all(result.checks[check] for check in checks)


def show(label, outcomes):
    print(f"{label:58} {sum(outcomes) / len(outcomes):6.1%} of {len(outcomes):,}")


def show_readings(rows):
    pairs = list(zip(rows, checked([row["text"] for row in rows]), strict=True))
    for kind in sorted({row["kind"] for row in rows}):
        own = [(row, result) for row, result in pairs if row["kind"] == kind]
        show(
            f"{kind}: read exactly", [sounded("".join(r.lines)) == sounded(row["reading"]) for row, r in own]
        )
    show(
        "every line's morae right", [r.morae == tuple(map(count, row["reading"].split())) for row, r in pairs]
    )
    kigo = [len(r.kigo) == len([*filter(None, row["kigo"].split(","))]) for row, r in pairs]
    show("the right number of kigo", kigo)
    show("season is right", [SEASONS.get(r.season, "none") == row["season"] for row, r in pairs])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--gold", type=Path, required=True)
    parser.add_argument("--today", type=Path)
    parser.add_argument("--half", choices=["test", "development"], default="test")
    options = parser.parse_args()

    is_test = options.half == "test"
    if options.today:
        show_readings(read_tsv(options.today)[is_test::2])
    rows = [row for row in read_tsv(options.gold / "haiku-issa.tsv") if is_held_out(row["text"]) == is_test]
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
