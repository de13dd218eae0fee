"""What a program may pass to the functions of `import honka`, and how a wrong value is refused."""

import re

import pytest

import honka

pytestmark = pytest.mark.usefixtures("module_starter")

PROSE = "端近う眺めたまひて、「月やあらぬ春や昔の」とうち誦じたまふ。"
HALF_A_CHARACTER = "\udc8c\udcc3"


def test_one_text_stands_for_a_list_of_one():
    assert [answer.query for answer in honka.search_many("kokin:49")] == ["kokin:49"]
    assert [answer.query for answer in honka.quotes_many(PROSE)] == [PROSE]


def test_queries_may_come_from_a_generator():
    assert len(list(honka.search_many(f"kokin:{number}" for number in (49, 50)))) == 2
    assert len(list(honka.compare_many(zip(["shinkokin:420"], ["kokin:689"], strict=True)))) == 1


def test_one_name_or_file_stands_for_a_list_of_one(tmp_path):
    labels = tmp_path / "labels.tsv"
    labels.write_text("query\tsources\tkind\nshinkokin:420\tkokin:689\twaka\n", encoding="utf-8")
    assert len(honka.evaluate_allusions(labels, within="all", kinds="waka")) == 1
    assert honka.train_ranker(pairs=str(labels), output=tmp_path / "ranker").queries == 1


def test_quotes_takes_a_least_score_as_the_command_does():
    assert 0 < len(honka.quotes(PROSE, min_score=0.1).results) < len(honka.quotes(PROSE).results)


@pytest.mark.parametrize(
    "call",
    [
        lambda: honka.scan(top=0),
        lambda: honka.scan(min_score=2),
        lambda: honka.scan(jobs=-1),
        lambda: honka.scan(batch_size=0),
        lambda: honka.worker(0),
        lambda: honka.borrowed("kokin", min_score=2),
        lambda: honka.lineage("kokin:49", min_score=2),
        lambda: list(honka.quotes_many([PROSE], min_score=50)),
        lambda: honka.outside_sources(offset=-1),
        lambda: honka.poems_by("紀貫之", limit=2**63),
        lambda: honka.undo_review(number=2**63),
        lambda: honka.loaded_poets(order="age"),
    ],
)
def test_a_value_out_of_range_is_refused_without_naming_an_option(call):
    with pytest.raises(honka.HonkaError) as refusal:
        call()
    assert not re.search("--[a-z]", refusal.value.worded("en", "web"))


@pytest.mark.parametrize("name", [HALF_A_CHARACTER, "ko\0kin"], ids=ascii)
@pytest.mark.parametrize(
    "call",
    [
        lambda name: honka.search("kokin:49", within=name),
        lambda name: honka.pairs(poet=name),
        lambda name: honka.pairs(borrower=[name]),
        lambda name: honka.forget_comparison(name),
    ],
)
def test_a_name_that_is_not_text_is_refused(call, name):
    with pytest.raises(honka.HonkaError):
        call(name)


def test_a_commentary_without_a_pair_does_not_undo_your_own_verdict():
    honka.review("shinkokin:420", "kokin:689", "honka", reviewer="甲")
    with pytest.raises(honka.HonkaError):
        honka.undo_review(reviewer="甲", commentary="私注")
    assert honka.pair("shinkokin:420", "kokin:689").verdict == "honka"
