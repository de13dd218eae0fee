"""A typed verse is a form of its own, and a part of a waka is not one."""

import random

import pytest

import honka

LONG, SHORT = "わが庵も春知りそむる桜かな", "春知りそむる桜咲く里"


@pytest.mark.parametrize("verse", [LONG, SHORT, "ベランダに春知りそむる桜草"])
def test_a_verse_is_recognised_and_its_source_found(module_starter, verse):
    answer = honka.search(verse)
    assert answer.form == answer.as_dict()["form"] == "verse"
    assert "search.taken_as_verse" in [note.code for note in answer.notes]
    assert answer.results[0].id == "kokin:49" and answer.results[0].score > 0.3
    assert len(answer.results) == 10


def test_a_haiku_that_alludes_to_nothing_gets_low_scores(module_starter):
    assert honka.search("自転車の鍵をなくして夏終る").results[0].score < 0.05


@pytest.mark.parametrize(
    "text",
    [
        "今年より春知りそむる桜花",  # the upper half of a stored poem
        f"{LONG}…",
        "九重のにほひなりせば",
        "さくらばな春知りそむるかひやあらまし",
        "九重のにほひなりせばさくらばな春知りそむるかひやあらまし",
    ],
)
def test_a_waka_or_a_part_of_one_is_not_a_verse(module_starter, text):
    answer = honka.search(text)
    assert answer.form == "waka" and "search.taken_as_verse" not in [note.code for note in answer.notes]


def test_compare_agrees_with_search_wherever_that_looked(module_starter):
    results = honka.search(LONG, top=4).results + honka.search(LONG, top=2, within="gosen").results
    pairs = [(LONG, result.id) for result in results]
    compared = list(honka.compare_many([*pairs, ("shinkokin:420", "kokin:689")]))
    assert [each.score for each in compared[:-1]] == pytest.approx([each.score for each in results], rel=1e-3)
    assert compared[0].evidence.teika is None and compared[-1].evidence.teika


def test_the_spelling_and_the_users_reading_give_the_same_results(module_starter):
    kana = "わがいほも はるしりそむる さくらかな"
    answers = [honka.search(LONG), honka.search(kana), honka.search(LONG, kana=kana)]
    assert len({tuple((each.id, each.score) for each in answer.results) for answer in answers}) == 1


def test_any_half_of_recombined_lines_is_read_as_its_verse(module_starter):
    query = "SELECT kana FROM lines WHERE position = %s AND length(kana) = %s ORDER BY poem"
    lines = [module_starter.execute(query, place).fetchall() for place in enumerate((5, 7, 5, 7, 7), 1)]
    chance = random.Random(0)
    for half in [lines[:3], lines[3:]] * 10:
        chosen = [chance.choice(place)[0] for place in half]
        answer = honka.search("".join(chosen), top=1)
        assert answer.poem or (answer.form, len(answer.reading.lines)) == ("verse", len(half)), chosen
