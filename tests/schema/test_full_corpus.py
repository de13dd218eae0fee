"""The SQL functions where the HNSW indexes come into play."""

import csv

import pytest


@pytest.mark.parametrize(
    "call",
    [
        "similar_poems('kokin:49', %s, '{shinkokin}')",
        "similar_poems('kokin:49', %s)",
        "similar_lines('さくらばな', %s, '{shinkokin}')",
        "honka_candidates('gosen:100', %s)",
    ],
)
@pytest.mark.parametrize("count", [100, 1200])
def test_nothing_cuts_a_result_short(module_hachidaishu, call, count):
    assert module_hachidaishu.execute(f"SELECT FROM {call}", [count]).rowcount == count


def test_stage_one_recalls_most_known_honka(module_hachidaishu, gold):
    with (gold / "model-labelled.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    query = "SELECT FROM honka_candidates(%s, 200) WHERE id = ANY(%s)"
    found = [
        module_hachidaishu.execute(query, [row["query"], row["sources"].split(",")]).rowcount for row in rows
    ]
    assert sum(map(bool, found)) / len(found) > 0.85
