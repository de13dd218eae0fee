"""The real corpora. These run when HONKA_MIRROR is set."""

from functools import cache

import pytest

from honka.ingest.catalogue.derive_makurakotoba import tagged_makurakotoba
from honka.ingest.catalogue.fetching import load_offers
from honka.ingest.catalogue.offers import choose, read_source
from honka.ingest.catalogue.sources import hyakunin, manyo
from honka.ingest.catalogue.starter import starter_waka
from honka.ingest.copies.likeness import is_possible_variant
from honka.schema.poem import get_poem
from honka.text.script.kana import is_kana, key_of
from honka.text.word_lists import table

pytestmark = pytest.mark.usefixtures("mirror")


@cache
def source(name):
    return {
        f"{info.name}:{record.number}": record for info, records in read_source(name) for record in records
    }


def test_the_hachidaishu_is_whole_and_clean():
    poems = source("hachidaishu").values()
    assert len(poems) == 9498
    assert all(is_kana(poem.kana.replace(" ", "")) for poem in poems)
    assert not [poem.text for poem in poems if set(poem.text) & set("＊※〈〉〔〕(イ ")]
    assert sum(bool(poem.variants) for poem in poems) > 540


def test_the_kokinshu_has_the_teis_text_and_details():
    poems = source("hachidaishu")
    assert (poems["kokin:49"].poet, poems["kokin:49"].book) == ("紀貫之", "春歌上")
    assert poems["kokin:49"].headnote and poems["kokin:49"].translation
    assert poems["kokin:972"].kana.split()[3] == "かりにだにやは"
    assert poems["kokin:1105"].kana.split()[1] == "よそめとのみぞ"
    assert "すさめぬ" in poems["kokin:50"].kana


def test_the_starter_set_has_the_real_ids():
    for info, records in starter_waka():
        for record in records:
            real = source("hachidaishu")[f"{info.name}:{record.number}"]
            assert is_possible_variant(*(key_of(each.kana.replace(" ", "")) for each in (record, real))), (
                real.place
            )


@pytest.mark.parametrize(
    ("name", "texts", "poems"),
    [
        ("manyo", 4694, 4694),
        ("genji", 13687, 794),
        ("ise", 874, 210),
        ("tosa", 510, 58),
        ("hyakunin", 100, 100),
    ],
)
def test_counts(name, texts, poems):
    records = source(name).values()
    assert (len(records), sum(record.form == "waka" for record in records)) == (texts, poems)


def test_the_aozora_corpora():
    [(_, tanka)], [(_, prose)] = read_source("modern-tanka"), read_source("old-prose")
    assert 12_500 < len(tanka) < 13_500
    assert all(1890 < record.year < 1950 for record in tanka)
    assert len({record.place.split(",")[0] for record in prose}) == 41


def test_the_shipped_makurakotoba_are_what_the_tags_give():
    assert {kana: int(n) for kana, n in table("makurakotoba_oncoj")} == tagged_makurakotoba(manyo.texts())


def test_copies_across_corpora(hachidaishu):
    db = hachidaishu
    [(copied,)] = db.execute("SELECT count(DISTINCT poem) FROM copies")
    assert 140 < copied < 220
    load_offers(db, choose(["hyakunin", "ise", "manyo"]))

    eight = {offer.info.title.replace("和歌", "") for offer in choose(["hachidaishu"])}
    [(unfolded,)] = db.execute("SELECT count(*) FROM poems WHERE corpus = 'hyakunin' AND work = pk")
    assert unfolded < 15  # six are from later anthologies, and a few differ by a phrase
    for id, record in source("hyakunin").items():
        found = {other.split(":")[0] for other in get_poem(db, id).also_in} - {"ise", "manyo"}
        if found and record.book.split()[0] in eight:
            assert choose([record.book.split()[0]])[0].info.name in found, id
    assert "kokin:92" not in get_poem(db, "shui:1186").also_in
    assert "shui:881" not in get_poem(db, "kinyo:699").also_in
    assert get_poem(db, "gosen:302").poet == "天智天皇"
    assert "ise:4.6" in get_poem(db, "kokin:747").also_in
    assert "manyo:318" not in get_poem(db, "shinkokin:675").also_in
    assert "kokin:646" not in get_poem(db, "kokin:645").also_in, "a reply"
    assert "kokin:689" not in get_poem(db, "shinkokin:420").also_in, "a borrowing"

    held_out = list(hyakunin.held_out_translations().values())
    assert not db.execute("SELECT FROM entry WHERE translation = ANY(%s)", [held_out]).rowcount
