"""Quotations in passages that were made up for these tests."""

import pytest

import honka

QUOTING = "いと心細くて、端近う眺めたまふに、「月やあらぬ春や昔の」とうち誦じたまひて、涙落としたまふ。"
PLAIN = "その日は、御方々に御文たてまつりたまひて、夕つ方、内裏に参りたまひぬ。"


def test_the_quoted_words_are_shown_and_plain_prose_scores_low(starter, jsonl):
    quoting, plain = jsonl("quotes", "--file", "-", "--top", 3, input=f"{QUOTING}\n{PLAIN}\n")
    best = quoting["results"][0]
    assert (best["id"], len(quoting["results"]), len(plain["results"])) == ("kokin:747", 3, 3)
    assert "月やあらぬ春や昔の" in [QUOTING[slice(*item["query"])] for item in best["shared"]]
    assert best["score"] > 0.3 > 0.01 > plain["results"][0]["score"]


def test_a_passage_too_short_to_quote_is_no_error(starter, run, jsonl):
    answers = jsonl("quotes", "--file", "-", "--top", 1, input=f"とて、\n{QUOTING}\n")
    assert [len(answer["results"]) for answer in answers] == [0, 1]
    assert "too short" in run("quotes", "月").stderr


def test_offsets_hold_far_into_a_long_passage(starter):
    passage = PLAIN * 20 + QUOTING
    [best] = honka.quotes(passage, top=1).results
    assert "月やあらぬ春や昔の" in [passage[slice(*item.query)] for item in best.shared]


def test_a_loaded_corpus_gives_only_the_passages_that_quote(starter, load, jsonl):
    load("tale", PLAIN, QUOTING, form="prose", year=1100)
    [answer] = jsonl("quotes", "--corpus", "tale")
    assert (answer["query"], answer["results"][0]["id"]) == ("tale:2", "kokin:747")
    assert honka.quotes("tale:2").results[0].score == pytest.approx(answer["results"][0]["score"], abs=1e-3)
    with pytest.raises(honka.HonkaError, match="honka quotes"):
        honka.search("tale:2")


def test_bad_input_gets_one_message(starter, run):
    for arguments, message in [
        (["It was the best of times"], "not Japanese"),
        (["kokin:49"], "honka search"),
        (["--corpus", "kokin"], "holds no prose"),
        (["あ" * 30_000], "at most"),
    ]:
        result = run("quotes", *arguments)
        assert (result.exit_code, message in result.stderr) == (1, True)
