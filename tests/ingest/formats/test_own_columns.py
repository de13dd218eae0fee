"""Columns that honka does not know are kept."""

import json

import pytest

import honka

ONE = "夕されば野辺の松虫声たえて霜置きそむる深草の里"
TWO = "さむしろに待つ夜の月の影ふけて我を忘るる宇治の橋姫"
REMARK = "この歌は後の撰集にも採られたが、本文に小異があると伝えられる"


@pytest.fixture
def load(tmp_path):
    def load(content, corpus="mine", name="poems.csv", **options):
        path = tmp_path / name
        path.write_text(content, encoding="utf-8")
        return honka.ingest_files(path, corpus, **options)

    return load


def test_they_show_and_can_be_queried(db, load, run):
    load(f"番号,和歌,歌題,他出,社外秘\n1,{ONE},夕虫,なし,x\n2,{TWO},〃,,y\n", columns={"ignore": "社外秘"})
    assert honka.poem("mine:1").extra == {"歌題": "夕虫", "他出": "なし"}
    assert db.execute("SELECT count(*) FROM poems WHERE extra ->> '歌題' = '夕虫'").fetchall() == [(2,)]
    assert "歌題: 夕虫" in run("show", "mine:2").stdout
    assert json.loads(run("show", "mine:2", "--format", "jsonl").stdout)["extra"] == {"歌題": "夕虫"}


@pytest.mark.parametrize("suffix", ["csv", "xml"])
def test_they_export_and_load_back(db, load, run, tmp_path, suffix):
    load(
        f"番号,Gedicht,本文,=備考,備考,備考,返歌先\n1,{ONE},甲,=1+1,a,b,\n2,{TWO},,,,,1\n",
        columns={"text": "Gedicht"},
    )
    path = tmp_path / f"out.{suffix}"
    honka.export_corpus("mine", path)
    assert suffix == "xml" or ",=" not in path.read_text(encoding="utf-8")
    assert honka.ingest_files(path, "mine").loads[0].updated == 0
    honka.ingest_files(path, "again")
    assert honka.poem("again:1").extra == {"本文": "甲", "=備考": "=1+1", "備考": "a", "備考 (6)": "b"}
    assert honka.poem("again:2").reply_to == "again:1"


def test_each_column_is_merged_on_its_own(db, load):
    load(f"番号,和歌,歌題,他出\n1,{ONE},夕虫,甲\n2,{TWO},橋月,乙\n")
    load(f"番号,和歌,歌題\n1,{ONE},\n2,{TWO},寄橋恋\n")
    assert honka.poem("mine:1").extra == {"他出": "甲"}
    load("番号,他出,評\n2,丙,秀歌\n", name="notes.csv")
    load(f"番号,和歌,他出\n1,{ONE},甲\n2,{TWO},乙\n")
    assert honka.poem("mine:2").extra == {"歌題": "寄橋恋", "他出": "丙", "評": "秀歌"}
    load("番号,他出,評\n2,丙,秀歌\n", name="notes.csv", undo=True)
    assert honka.poem("mine:2").extra == {"歌題": "寄橋恋", "他出": "乙"}


def test_a_long_remark_on_a_catalogue_poem_is_kept_once_it_is_named(starter, load):
    with pytest.raises(honka.HonkaError, match='"extra": "備考"'):
        load(f"id,備考\nkokin:2,{REMARK}\n", None)
    load(f"id,備考\nkokin:2,{REMARK}\n", None, columns={"extra": "備考"})
    assert honka.poem("kokin:2").extra == {"備考": REMARK}
