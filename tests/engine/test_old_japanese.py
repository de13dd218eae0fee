"""Man'yō forms match their Heian ones, in recall, features and evidence."""

import pytest

import honka
from honka.text.old_japanese import heian_line
from honka.text.script.kana import key_of
from honka.text.word_lists import table


@pytest.mark.parametrize(
    ("old", "heian"),
    [
        ("しらえぬこひは", "しられぬこひは"),
        ("いのねらえぬに", "いのねられぬに"),
        ("いめにみえつる", "ゆめにみえつる"),
        ("みるよしもがも", "みるよしもがな"),
        ("あがこふらくは", "わがこふらくは"),
        ("くもがくりにき", "くもがくれにき"),
        ("かなしけいもそ", "かなしきいもそ"),
        ("かすがぬの", "かすがのの"),
        ("われこひめやも", "われこひめやは"),
    ],
)
def test_an_old_form_becomes_its_heian_one(old, heian):
    assert heian_line(key_of(old)) == key_of(heian)


@pytest.mark.parametrize(
    "line",
    [
        "ひとりかもねむ",
        "あかこまの",
        "あればこそ",
        "うちふせば",
        "をののくさぶし",
        "うらゆこぐ",
        "かたときも",
    ],
)
def test_words_that_only_look_old_stay(line):
    assert heian_line(key_of(line)) == key_of(line)


def test_every_kana_keeps_its_place():
    assert all(len(old) == len(heian) for _, old, _, heian, _ in table("old_japanese"))


def test_a_search_finds_and_marks_a_phrase_in_either_form(starter, load):
    old = "あしひきの いめにしらえぬ あかときに かりがねさむく なきわたるかも"
    heian = "あしひきの ゆめにしられぬ あかつきに かりがねさむく なきわたるかな"
    query = "かぜさわぐ ゆめにしられぬ あかつきに まくらそばだて たれをまつらむ"
    load("old", f"{old},{old}", header="text,kana")
    load("heian", f"{heian},{heian}", header="text,kana")
    [in_old], [in_heian] = (
        honka.search(query, kana=query, top=1, within=corpus).results for corpus in ("old", "heian")
    )
    assert in_old.score == in_heian.score
    [phrase] = [item for item in in_old.shared if item.kind == "phrase"]
    assert old[slice(*phrase.source)] == "いめにしらえぬ あかときに"
