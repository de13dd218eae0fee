"""Searching poems that the ranker never saw. They were made up for these tests."""

import pytest

import honka
from honka.errors import HonkaError

SOURCE = "いはまより もりくるしみづ てにくみて みやまのおくに ひとりすむかな"
BORROWER = "あきのよは もりくるしみづ てにくみて やどれるつきの かげをみるかな"


def only(answer, poem_id):
    [result] = [result for result in answer.results if result.id == poem_id]
    return result


def test_nothing_loaded_says_what_to_do(db):
    with pytest.raises(HonkaError, match="honka fetch"):
        honka.search(BORROWER)


def test_a_close_match_beats_famous_poems_and_leaves_with_its_corpus(starter, load):
    load("mine", SOURCE)
    [best] = honka.search(BORROWER, top=1).results
    assert best.id == "mine:1"
    assert best.relations["honka"] + best.relations["similar"] > 0.8  # with no dates, it may be either
    assert best.shared[0].kana == "もりくるしみづてにくみて"
    with pytest.raises(HonkaError, match="only this poem"):
        honka.search("mine:1", within="mine")
    honka.remove("mine")
    assert honka.search(BORROWER, top=1).results[0].poem.corpus != "mine"


def test_a_corrected_poem_is_found_by_its_new_words(db, load):
    load("mine", "1,あさぼらけ きりたちわたる かはのせに ふねこぐおとの ほのかなるかな", header="number,text")
    before = honka.search(BORROWER).results[0].score
    load("mine", f"1,{SOURCE}", header="number,text")
    assert before < 0.01 < 0.5 < honka.search(BORROWER).results[0].score


def test_copies_are_folded_and_a_later_poem_is_no_source(db, load):
    load("old", SOURCE, year=900)
    load("reprint", SOURCE, year=1400)
    load("new", BORROWER, year=1200)
    [source] = honka.search("new:1").results
    assert (source.id, source.also_in) == ("old:1", ("reprint:1",))
    assert honka.search("reprint:1").results[0].score < 0.05


def test_a_poem_composed_later_is_ruled_out(db, load):
    load("mine", f"{SOURCE},1201", f"{BORROWER},1200", header="text,year")
    assert honka.search("mine:2").results[0].score < 0.001


def test_unknown_never_equals_unknown(db, load):
    load("mine", "〓〓〓〓〓 もりくるしみづ てにくみて みやまのおくに ひとりすむかな")
    [result] = honka.search("〓〓〓〓〓 ふるしらゆきの きえぬまに はるはきにけり うぐひすのこゑ").results
    assert result.shared == ()
    assert result.score < 0.01


def test_a_repeating_phrase_gives_one_span(db, load):
    load("mine", "あかあかや あかあかあかや あかあかや あかあかあかや あかあかやつき")
    [result] = honka.search("あかあかやあかあかあかやもみぢばのちりしくにはにしぐれふるなり").results
    assert [item.query for item in result.shared] == [(0, 12)]


def test_an_epithet_alone_is_stock_and_scores_low(db, load):
    load("mine", "あしひきの いはねのこけを ふみならし たびゆくひとの あともたえせず")
    [result] = honka.search("あしひきの みねのもみぢば ちりはてて しぐれぞさむき ふゆのゆふぐれ").results
    assert [(item.kana, item.stock) for item in result.shared] == [("あしひきの", True)]
    assert result.evidence.only_stock
    assert result.score < 0.05


def test_evidence_names_moved_lines_places_and_puns(db, load):
    load("mine", "すみのえの きしのひめまつ としふりて なみのおとのみ かはらざりけり")
    [result] = honka.search("ゆふされば しほかぜさむし すみのえの まつにかかれる しらゆきのいろ").results
    place = next(item for item in result.shared if item.places)
    assert (place.kana, place.moved, place.source_line, place.query_line) == ("すみのえの", True, 1, 3)
    [pun] = honka.search("こぬひとを まつのとぼその あけくれに", top=1).results[0].shared
    assert "待つ" in pun.puns[0]


def test_two_honka_are_each_shown_against_their_own_words(db, load):
    load("mine", SOURCE, "ふゆがれの をののしのはら かぜさえて あられたばしる みちのかたはら")
    answer = honka.search("いはまより もりくるしみづ こほりゐて あられたばしる をののしのはら")
    assert max(item.query[1] for item in only(answer, "mine:1").shared) <= 13
    assert min(item.query[0] for item in only(answer, "mine:2").shared) >= 20


@pytest.mark.parametrize(
    ("details", "rulings"),
    [
        ("乙,恋一,1200", ("kept", "kept", "kept")),
        ("甲,夏,1200", ("broken", "kept", "broken")),
        (",,1200", ("kept", "kept", "unknown")),
        ("乙,,940", ("broken", "kept", "unknown")),
        ("乙,,", ("unknown", "kept", "unknown")),
    ],
)
def test_teikas_rules(db, load, details, rulings):
    load("mine", f"{SOURCE},甲,夏,900", f"{BORROWER},{details}", header="text,poet,book,year")
    rules = honka.search("mine:2").results[0].evidence.teika
    assert (rules.old_poet, rules.amount, rules.new_theme) == rulings


def test_words_deep_in_a_choka_are_found_in_place(db, load):
    filler = "あめつちの ひらけしときゆ かみさびて たかくたふとき くにはらは けぶりたちたつ "
    load("mine", filler * 4 + SOURCE)
    [result] = honka.search(BORROWER).results
    assert "もりくるしみづ てにくみて" in [result.text[slice(*item.source)] for item in result.shared]


def test_an_index_from_another_release_is_rebuilt(starter):
    expected = honka.search("shinkokin:134").results
    starter.execute("UPDATE state SET value = 'older' WHERE name = 'index_version'")
    starter.execute("UPDATE text_window SET packed = 'x'")
    assert honka.search("shinkokin:134").results[0] == expected[0]
