"""Searching the real Hachidaishū."""

import jaconv
import pytest

import honka

QUERY = "九重のにほひなりせばさくらばな春知りそむるかひやあらまし"
KANA = "ここのへのにほひなりせばさくらばなはるしりそむるかひやあらまし"
pytestmark = pytest.mark.usefixtures("module_hachidaishu")


@pytest.mark.parametrize(
    "typed",
    [
        KANA,
        jaconv.hira2hkata(KANA),
        "こゝのへの匂なりせは櫻花春知そむる甲斐やあらまし",
        "ここのえの においなりせば さくらばな はるしりそむる かいやあらまし",
        "Kokonoe no nioi nariseba sakurabana haru shirisomuru kai ya aramashi",
    ],
)
def test_every_spelling_gives_the_same_results(typed):
    def scores(query):
        return [(result.id, result.score) for result in honka.search(query, top=5).results]

    assert scores(typed) == scores(QUERY)
    assert scores(typed)[0][0] == "kokin:49"


@pytest.mark.parametrize(("top", "within"), [(100, ()), (1000, ()), (300, "shika")])
def test_top_gives_that_many_different_poems(top, within):
    results = honka.search(QUERY, top=top, within=within).results
    ids = [poem_id for result in results for poem_id in (result.id, *result.also_in)]
    assert (len(results), len(ids)) == (top, len(set(ids)))


def test_a_variant_reading_matches():
    # Another manuscript of kinyo:589 has another third line.
    best = honka.search(
        "ちとせまで すまむいづみの そこによよも つきのひかりぞ さえまさりける", top=1
    ).results[0]
    assert (best.id, best.evidence.variant) == ("kinyo:589", True)


def test_the_ranker_beats_tfidf_on_every_set(gold):
    figures = {(row.method, row.gold_set): row for row in honka.evaluate(gold, methods=["honka", "tfidf"])}
    for (method, gold_set), row in figures.items():
        if method == "honka":
            assert row.mrr > figures["tfidf", gold_set].mrr + 0.1
    assert figures["honka", "all"].recall > 0.96
