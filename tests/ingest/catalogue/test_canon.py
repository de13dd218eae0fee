"""The later thirteen anthologies, and the facts that ship for all 21."""

import pytest

import honka
from honka.ingest.catalogue.derive_mends import found_mends
from honka.ingest.catalogue.offers import choose, read_source
from honka.ingest.catalogue.sources import shoho
from honka.ingest.catalogue.sources.books import books
from honka.ingest.catalogue.sources.mends import shipped_mends
from honka.ingest.record import Variant
from honka.schema.poem import get_poem
from honka.text.script.kana import key_of


@pytest.mark.parametrize(
    ("name", "count"),
    [("jusandaishu", 13), ("十三代集", 13), ("nijuichidaishu", 21), ("二十一代集", 21), ("hachidaishu", 8)],
)
def test_groups(name, count):
    assert len(choose([name])) == count


def test_each_short_form_names_one_anthology():
    for offer in choose(["jusandaishu"]):
        short = offer.info.title.removesuffix("和歌集")
        assert choose([short]) == choose([short + "集"]) == choose([offer.info.name + "shu"]) == [offer]


def test_a_group_cannot_name_a_corpus_of_ones_own(db, tmp_path):
    path = tmp_path / "poems.txt"
    path.write_text("夕されば野辺の松虫声たえて霜置きそむる深草の里", encoding="utf-8")
    with pytest.raises(honka.HonkaError, match="several corpora"):
        honka.ingest_files(path, "jusandaishu")


def test_books_pass_over_rows_linked_to_a_twin_or_found_in_few_manuscripts():
    assert (books("gosen")["1067"], books("senzai")["427"], books("shika")["229"]) == ("恋六", "冬", "恋上")
    assert len(books("gosen")) == 1425
    assert "2211x7" not in books("fuga")
    assert ("2800x4" in books("gyokuyo"), books("shinchokusen")["1332x1"]) == (False, "雑四")


def test_a_variant_line_is_taken_off_a_tanka_but_not_off_a_sedoka():
    tanka = "はつしくれふりしそむれはことのはのいろのみまさるころとこそみれ"
    assert shoho.poem_of(tanka + "ころとこそしれ") == (tanka, (Variant("ころとこそしれ", line=5),))
    sedoka = "しらゆきのふりしくふゆはすきにけらしもはるかすみたなひくのへにうくひすなくも"
    assert shoho.poem_of(sedoka) == (sedoka, ())
    assert shoho.poem_of(tanka[:-2] + "（みれ）") == (tanka, ())


def test_the_later_thirteen_are_whole_and_clean(mirror):
    poems = [record for _, records in read_source("jusandaishu") for record in records]
    assert len({poem.place for poem in poems}) == 24_401
    assert all("ぁ" <= kana <= "ん" or kana == "〓" for poem in poems for kana in poem.text)


def test_a_later_anthology_gets_lines_and_voicing_and_teaches_the_reader_nothing(starter, mirror):
    honka.fetch("新勅撰集")
    poem = get_poem(starter, "新勅撰849")
    assert poem.text == "こぬひとをまつほのうらのゆふなきにやくやもしほのみもこかれつつ"
    assert poem.reading.lines[2:] == ["ゆふなぎに", "やくやもしほの", "みもこがれつつ"]
    assert poem.book == "恋三"
    assert "定家" in poem.poet
    assert not starter.execute("SELECT FROM lexicon_page WHERE corpus = 'shinchokusen'").rowcount


def test_the_shipped_mends_are_what_the_shoho_edition_gives(mirror):
    def unmarked(id, mend):
        return id, mend._replace(kana=key_of(mend.kana))

    shipped = [unmarked(id, mend) for id, mends in shipped_mends().items() for mend in mends]
    assert shipped == [unmarked(*each) for each in found_mends()]


def test_every_short_poem_of_the_hachidaishu_is_mended_or_flagged(mirror):
    poems = {
        f"{info.name}:{poem.number}": poem for info, records in read_source("hachidaishu") for poem in records
    }
    short = {id: poem.text_status for id, poem in poems.items() if len(poem.kana.replace(" ", "")) < 31}
    assert short == {"senzai:859": "incomplete"}
    assert (poems["gosen:769"].text_status, poems["gosen:769"].text[-10:]) == (
        "mended",
        "たくひの下にこかるれ",
    )
    assert poems["senzai:294"].text_status is None, "only its reading was short"


def test_a_mended_poem_says_so_and_keeps_its_sources_text(starter, mirror, run):
    honka.fetch("gosen")
    shown = run("show", "gosen:753").stdout
    assert "あしたづのさはべにとしは" in shown
    assert "supplied from the Shōhō edition" in shown
    assert "あしたつのにとしはへぬれとも" in shown
    assert starter.execute("SELECT count(reply_to) > 180 FROM poems WHERE corpus = 'gosen'").fetchone()[0]
    assert (honka.poem("gosen:1386").book, honka.poem("gosen:1386").theme) == ("慶賀・哀傷", "lament")


def test_the_manyoshus_divisions_keep_within_its_volumes(mirror):
    [(_, poems)] = read_source("manyo")
    undivided = {poem.book for poem in poems if not poem.division}
    assert undivided == {"巻15", "巻17", "巻18", "巻19", "巻20"}
    assert not undivided & {poem.book for poem in poems if poem.division}
    assert {poem.division for poem in poems if poem.book == "巻2"} == {"相聞", "挽歌"}
