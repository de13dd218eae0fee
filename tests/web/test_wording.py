import re
import tomllib
from pathlib import Path

import pytest

import honka.web
from honka.ingest.catalogue.credits import in_language, source_links
from honka.ingest.catalogue.offers import offers
from honka.ingest.catalogue.starter import starter_waka
from honka.web.wording import retell, say

WEB = Path(honka.web.__file__).parent
PHRASES = tomllib.loads((WEB / "phrases.toml").read_text(encoding="utf-8"))


def test_each_phrase_is_in_both_languages_with_the_same_blanks():
    for section in PHRASES.values():
        for english, japanese in section.values():
            assert set(re.findall(r"{\w+}", english)) == set(re.findall(r"{\w+}", japanese))


def test_each_phrase_that_a_template_names_exists():
    templates = "".join(path.read_text(encoding="utf-8") for path in (WEB / "templates").iterdir())
    named = re.findall(r"""\bt\(["'](\w+)\.(\w+)["'](?! ~)""", templates)
    assert len(named) > 100
    assert [key for key in named if key[1] not in PHRASES[key[0]]] == []


def test_values_and_unknown_messages_stay_text():
    assert "&lt;b&gt;" in say("ja", "search.of", query="<b>")
    assert retell("ja", "Odd {0} `<b>`") == '<span lang="en">Odd {0} <code>&lt;b&gt;</code></span>'


@pytest.mark.parametrize(
    "address",
    [
        "/search?q=an English sentence about the moon",
        "/search?q=月",
        "/search?q=さむしろ…",
        "/search?q=闇はあやなし…",
        "/search?q=ぽぽぽ…",
        "/search?q=kokin:99999",
        "/search?q=kokin:49&in=nowhere",
        "/search?q=tale:1",
        "/search?q=tale:3&in=tale",
        "/search?q=" + "あ" * 2001,
        "/similar?q=an English sentence",
        "/poems/what",
        "/haiku?q=秋の空見上げて靴を買いに行った",
        "/haiku?q=古池やqzx蛙飛び込む水の音",
        "/haiku?q=八重桜見れば彼方も八重桜",
        "/haiku?q=古池や蛙飛び込む水の音",
        "/haiku?q=机かなその上にある本なりけり",
        "/nowhere",
    ],
    ids=lambda address: address[:40],
)
def test_common_messages_reach_japanese_readers_in_japanese(client, address):
    client.headers["Accept-Language"] = "ja"
    response = client.get(address)
    assert 'class="notice' in response.text
    assert re.findall('<span lang="en">.*', response.text) == []
    notices = " ".join(re.findall('<p class="notice.*', response.text))
    assert re.search("[ぁ-ん]。", notices) and not re.search("honka [a-z]|--[a-z]", notices)


@pytest.mark.parametrize(
    "address",
    [
        "/search?q=kokin:49&top=ten",
        "/search?q=古今六帖 423",
        "/search?q=古今・49・西行",
        "/search?q=kokin:49&method=svm",
        "/search?q=kokin:49&export=pdf",
        "/pairs?disputed=perhaps",
        "/pairs?min_score=high",
        "/pairs?" + "relation=all&" * 11,
        "/map?measure=most",
        "/lineage?q=tale:1",
    ],
    ids=lambda address: address[:40],
)
def test_a_japanese_error_holds_no_english_sentence(client, address):
    client.headers["Accept-Language"] = "ja"
    [problem] = re.findall('<p class="notice problem.*', client.get(address).text)
    assert not re.search("[a-z]+ [a-z]+|prose", re.sub("<code>.*?</code>|<.*?>", "", problem))


def test_the_catalogue_is_described_in_japanese_with_links():
    infos = [offer.info for offer in offers()] + [info for info, _ in starter_waka()]
    facts = {fact for info in infos for fact in (info.edition, info.credit, info.licence)}
    assert [fact for fact in facts if re.search("[a-z]+ [a-z]+", in_language(fact, "ja"))] == []
    links = {info.name: source_links(info) for info in infos if info.origin == "catalogue"}
    assert all(address.startswith("https://") for each in links.values() for address in each.values())
    assert all(links.values()) and list(links["gosen"]) == ["yamagen/cw-tools", "doi:10.5281/zenodo.13940187"]


def test_pages_credit_corpora_in_the_readers_language(client):
    for address in ("/corpora?lang=ja", "/poems/kokin:49?lang=ja"):
        assert (
            "引用には使えない" in client.get(address).text and "transcribed" not in client.get(address).text
        )
    assert "not for citation" in client.get("/corpora?lang=en").text
