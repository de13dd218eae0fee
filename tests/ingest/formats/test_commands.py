import csv
import io
import json

import pytest

import honka
from tests.ingest.formats.samples import HAIKU, SPACED, A, B, C

POEMS = f"番号,和歌,作者\n1,{A},天智天皇\n2,{B},持統天皇\n"
EVERYTHING = """
    SELECT number, form, text, kana, kana_given, line_ends, poet, book, e.year, headnote, original,
           translation, kigo, season, title, c.year, edition, licence, credit,
           (SELECT array_agg((line, v.text, v.kana, witness)::text ORDER BY v.position)
            FROM variant v WHERE entry = pk)
    FROM entry e JOIN corpus c ON c.name = corpus WHERE corpus = %s ORDER BY position"""


def stored(db, columns="id, text, poet", corpus="mine"):
    return db.execute(f"SELECT {columns} FROM entry WHERE corpus = %s ORDER BY position", [corpus]).fetchall()


def test_a_corrected_file_updates_poems_in_place(db, run, write):
    result = run(
        "ingest", write(POEMS), "--corpus", "mine", "--year", 1235, "--title", "私撰", "--format", "jsonl"
    )
    assert json.loads(result.stdout)["added"] == 2
    keys = stored(db, "pk")
    [load] = honka.ingest_files(write(POEMS.replace("持統天皇", "高天原広野姫")), "私撰").loads
    assert (load.updated, load.unchanged) == (1, 1)
    assert stored(db) == [("mine:1", A, "天智天皇"), ("mine:2", B, "高天原広野姫")]
    assert stored(db, "pk") == keys
    assert db.execute("SELECT title, year FROM corpus").fetchall() == [("私撰", 1235)]


def test_one_bad_row_stops_every_file_unless_it_is_skipped(db, run, write):
    files = write(C, "more.txt"), write(POEMS + "3,,紀貫之\n")
    result = run("ingest", *files, "--corpus", "mine")
    assert result.exit_code == 1
    assert "poems.csv, line 4: the text is empty" in result.stderr
    assert stored(db) == []
    result = run("ingest", *files, "--corpus", "mine", "--skip-bad-rows")
    assert result.exit_code == 0
    assert "line 4" in result.stderr
    assert len(stored(db)) == 3


def test_replace_removes_what_the_file_lacks_but_never_a_skipped_row(db, write):
    honka.ingest_files(write(POEMS), "mine")
    with pytest.raises(honka.HonkaError, match="skipped rows"):
        honka.ingest_files(write(POEMS.replace(B, "")), "mine", replace=True, skip_bad_rows=True)
    shorter = write(f"番号,和歌\n1,{A}\n")
    assert honka.ingest_files(shorter, "mine").loads[0].kept == 1
    assert honka.ingest_files(shorter, "mine", replace=True).loads[0].removed == 1


def test_a_dry_run_shows_the_rows_and_needs_no_database(run, write, monkeypatch, tmp_path):
    monkeypatch.setenv("HONKA_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("HONKA_DATABASE_URL", raising=False)
    path = write(POEMS.replace("和歌", "詠草") + f"2,{C},紀貫之\n")
    result = run("ingest", path, "--corpus", "mine", "--column", "text=詠草", "--dry-run")
    assert B in result.stdout
    assert "詠草 as text" in result.stderr
    assert result.exit_code == 1
    assert "line 4: number 2 is also" in result.stderr
    assert not (tmp_path / "home").exists()


def test_details_go_to_the_corpora_that_their_ids_name(starter, run, write):
    details = write("id,作者,年\nkokin:49,つらゆき,延喜元年\n古今62,よみ人しらず,\n")
    assert run("ingest", details, "--corpus", "hachidaishu").exit_code == 0
    assert ("kokin:49", "つらゆき", 901) in stored(starter, "id, poet, year", "kokin")
    result = run("ingest", write("番号,部立\n49,春上\n99999,春上\n"), "--corpus", "kokin")
    assert "line 3: kokin has no number 99999" in result.stderr
    assert "--corpus NAME" in run("ingest", write("番号,部立\n49,春上\n")).stderr


@pytest.fixture
def mine(db, write):
    """A corpus with every field, and with values that a spreadsheet or XML would alter."""
    rows = [
        {
            "number": "3-12",
            "text": SPACED[0],
            "poet": "=HYPERLINK(1)",
            "headnote": '<b>"題"\n&しらず,',
            "year": 671,
        },
        {
            "text": B.replace("白妙", "白妙《しろたへ》"),
            "book": "+夏",
            "original": "春過而",
            "translation": "@春が",
        },
        {
            "number": "235a",
            "text": C,
            "kana": "ひとはいさ こころもしらず ふるさとは はなぞむかしの かににほひける",
        },
        {
            "text": A.replace("秋", "春"),
            "variants": [{"line": 3, "text": "苫をあらめ", "witness": "前"}, {"text": B}],
        },
        {"text": HAIKU[0], "form": "haiku", "kigo": "蛙", "season": "春"},
        {"text": "むかし、男ありけり。\n東の方に行きけり。", "form": "prose", "poet": "'=1"},
    ]
    description = {"title": "私撰", "year": 1235, "licence": "CC0", "credit": "-某", "edition": "架蔵本"}
    honka.ingest_files(write(json.dumps(rows), "poems.json"), "mine", **description)


@pytest.mark.parametrize("suffix", ["csv", "xml"])
def test_an_export_loads_back_unchanged(db, mine, run, tmp_path, suffix):
    path = tmp_path / f"mine.{suffix}"
    before = db.execute(EVERYTHING, ["mine"]).fetchall()
    assert run("export", "mine", "-o", path).exit_code == 0
    assert honka.ingest_files(path, "mine").loads[0].unchanged == 6
    honka.remove("mine")
    honka.ingest_files(path, "again")
    assert db.execute(EVERYTHING, ["again"]).fetchall() == before


def test_csv_opens_in_excel_and_runs_nothing(mine, run):
    data = run("export", "mine").stdout_bytes
    assert data.startswith(b"\xef\xbb\xbfid,")
    cells = [cell for row in csv.reader(io.StringIO(data.decode())) for cell in row]
    assert "'=HYPERLINK(1)" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_edits_to_an_export_are_heeded(db, write, tmp_path):
    honka.ingest_files(write(POEMS), "mine")
    honka.export_corpus("mine", tmp_path / "out.csv")
    header, first, second = csv.reader(io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig")))
    first[1] = A.replace("秋", "春")
    second[2] = "はるすぎて なつきにけらし しらたへの ころもほすてふ あめのかぐやま"
    honka.ingest_files(write("\n".join(map(",".join, [header, first, second]))))
    [(reread, guessed), corrected] = stored(db, "kana, NOT kana_given")
    assert reread.startswith("はる")
    assert guessed
    assert corrected == (second[2].replace(" ", ""), False)


def test_an_export_never_costs_a_file(db, run, write, tmp_path):
    path = write(POEMS)
    honka.ingest_files(path, "mine")
    assert "--overwrite" in run("export", "mine", "-o", path).stderr
    assert "No corpus named" in run("export", "other", "-o", path, "--overwrite").stderr
    assert ".csv" in run("export", "mine", "-o", tmp_path / "mine.pdf").stderr
    assert path.read_text("utf-8") == POEMS
    assert list(tmp_path.iterdir()) == [path]
