"""The institute's ￥-tagged files. The sample follows the format's description."""

import pytest

import honka
from honka.ingest.formats.document import FileOptions
from honka.ingest.formats.readers import read_document
from honka.ingest.record import Variant

SAMPLE = """\
￥Ａ古今和歌集
￥Ｂ仮名序
￥Ｊやまとうたは、人の心をたねとして
よろつのことの葉とそなれりける
￥Ｍ古今和歌集巻第一
￥Ｖ春歌上
￥Ｎ００００１
￥Ｋ春たちける日、人＋＋
よめる（＊よみけるイ）
￥Ｌはるたちけるひ、ひとひとよめる
￥Ｈ紀貫之〈望行男〉
￥Ｗ袖ひちて／むすひし水の／こほれるを／春たつけふの／風やとくらん
￥Ｘそてひちて／むすひしみつの／こほれるを／はるたつけふの／かせやとくらむ
￥Ｓ／
￥Ｎ００００２
￥Ｋ返し
￥Ｉ読人不知／人麿
￥Ｗ春霞／＊たゝるやいつこ／みよしのゝ／吉野の山に／雪はふりつゝ／＊２たてるやいつこイ
￥Ｘはるかすみ／＊たたるやいつこ／みよしのの／よしののやまに／ゆきはふりつつ／＊２たてるやいつこイ
￥Ｙある人のいはく、人麿か歌也
￥Ｓ／
￥Ｍ古今和歌集巻第二
￥Ｎ００００３
￥Ｗ夕されは／野への松虫／声たえて／霜をきそむる／深草の里
￥Ｘゆふされは／のへのまつむし／こゑたえて／しもおきそむる／ふかくさのさと
￥Ｓナシ／ナシ
￥Ｚ正保四年刊
"""


@pytest.fixture
def sample(tmp_path):
    path = tmp_path / "01古今.txt"
    path.write_text(SAMPLE, encoding="cp932", newline="\r\n")
    return path


def test_fields_marks_and_headings(sample):
    first, second, third = read_document(sample, FileOptions()).records
    assert (first.number, first.poet, first.book) == ("1", "紀貫之", "春歌上")
    assert first.headnote == "春たちける日、人〳〵よめる"
    assert second.text == "春霞 たゝるやいつこ みよしのゝ 吉野の山に 雪はふりつゝ"
    assert second.variants == (Variant("たてるやいつこ", line=2),)
    assert (second.poet, dict(second.extra)["作者異伝"]) == ("読人不知", "人麿")
    assert (third.book, third.poet, third.headnote) == ("古今和歌集巻第二", None, None)


def test_a_poem_without_a_text_is_a_bad_row(sample):
    sample.write_text(SAMPLE + "￥Ｎ００００４\n￥Ｋ題しらす\n", encoding="cp932")
    [fault] = read_document(sample, FileOptions()).faults
    assert "line 28" in fault
    assert "neither ￥Ｗ nor ￥Ｘ" in fault


def test_poems_attach_by_text_and_the_rest_are_reported(starter, sample, run):
    before = honka.poem("kokin:2")
    result = run("ingest", sample)
    assert result.exit_code == 0
    assert "line 23: nothing in kokin is left to match 夕されは" in result.stderr
    poem = honka.poem("kokin:2")
    assert (poem.text, poem.original) == (
        before.text,
        "袖ひちて むすひし水の こほれるを 春たつけふの 風やとくらん",
    )
    assert honka.poem("kokin:1").original is None, "the file's own numbers do not count"
    assert honka.poem("kokin:3").extra["左注"] == "ある人のいはく、人麿か歌也"
    assert honka.poem("kokin:3").reply_to == "kokin:2"
    assert honka.ingest_files(sample).loads[0].updated == 0

    honka.ingest_files(sample, undo=True)
    assert (honka.poem("kokin:2"), honka.poem("kokin:3").extra) == (before, {})


def test_what_attached_outlives_a_fetch(starter, mirror, sample):
    honka.ingest_files(sample)
    honka.fetch("kokin")
    assert honka.poem("kokin:2").headnote == "春たちける日、人〳〵よめる"
    assert "左注" in honka.poem("kokin:3").extra


def test_an_anthology_that_is_not_loaded_or_is_another_is_refused(starter, sample):
    with pytest.raises(honka.HonkaError, match="no poem of this file is like any in senzai"):
        honka.ingest_files(sample, "senzai")
    sample.write_text(SAMPLE.replace("￥Ａ古今", "￥Ａ風雅"), encoding="cp932")
    with pytest.raises(honka.HonkaError, match=r"風雅和歌集.* is not loaded"):
        honka.ingest_files(sample)
    assert "風雅和歌集" not in {corpus.name for corpus in honka.corpora()}


def test_as_a_corpus_of_ones_own_it_is_voiced_and_teaches_nothing(starter, sample):
    assert honka.ingest_files(sample, "shoho").loads[0].added == 3
    poem = honka.poem("shoho:1")
    assert poem.voiced == "袖ひちて むすびし水の こほれるを 春たつけふの 風やとくらん"
    assert (poem.voicing_inferred, poem.section, poem.also_in) == (True, "春上", ("kokin:2",))
    assert not starter.execute("SELECT FROM lexicon_page WHERE corpus = 'shoho'").rowcount


@pytest.mark.parametrize(
    ("name", "beside"), [("木工権頭", "木工権頭"), ("凡河内躬恒", "凡河内躬恒"), ("紀貫之朝臣", None)]
)
def test_a_dated_poet_stays_and_another_name_is_kept_beside(starter, sample, name, beside):
    before = honka.poem("kokin:2")
    sample.write_text(SAMPLE.replace("紀貫之〈望行男〉", name), encoding="cp932")
    honka.ingest_files(sample)
    poem = honka.poem("kokin:2")
    assert (poem.poet, poem.earliest, poem.extra.get("作者表記")) == ("紀貫之", before.earliest, beside)
    honka.ingest_files(sample, undo=True)
    assert honka.poem("kokin:2") == before


def test_a_file_gives_way_to_what_a_user_filled_in(starter, sample, tmp_path, run):
    details = tmp_path / "details.csv"
    details.write_text("id,poet,headnote,extra:左注\nkokin:3,某,私の詞書,私の注\n", encoding="utf-8")
    honka.ingest_files(details)
    assert "which you had filled in: 1." in run("ingest", sample).stderr
    poem = honka.poem("kokin:3")
    assert (poem.poet, poem.headnote, poem.extra["左注"]) == ("某", "私の詞書", "私の注")
    assert poem.original.startswith("春霞")
