"""What `--output` writes when there is nothing to list, and that it loads back when there is."""

import csv
import shlex
from dataclasses import replace

import pytest

import honka
from honka.ingest.poets.own_table import read_poets

pytestmark = pytest.mark.usefixtures("module_starter")


def rows_of(path):
    return list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines(keepends=True)))


@pytest.mark.parametrize(
    ("line", "heading"),
    [
        ("words count 電話", "per 10,000 words"),
        ("words collocates 電話", "MI"),
        ("poets list --own", "born"),
        ("outside list", "commentary"),
        ("outside list --history", "taken back"),
        ("grep でんわでんわ", "poet"),
        ("haiku kigo 電話電話", "season"),
    ],
)
def test_an_empty_list_is_written_with_its_own_headings(run, tmp_path, line, heading):
    for name in ("a.csv", "a.xlsx", "a.docx"):
        result = run(*shlex.split(line), "--output", tmp_path / name)
        assert (result.exit_code, result.stdout) == (0, "") and (tmp_path / name).exists()
    [header] = rows_of(tmp_path / "a.csv")
    assert heading in map(str.casefold, header) or heading in header


@pytest.mark.parametrize("language", ["en", "ja"])
def test_poets_and_a_corpus_load_back(run, monkeypatch, tmp_path, language):
    monkeypatch.setenv("HONKA_LANG", language)
    run("poets", "list", "貫之", "--output", tmp_path / "poets.xlsx")
    [shipped] = honka.poets("貫之")
    assert read_poets(tmp_path / "poets.xlsx") == [replace(shipped, origin="user")]
    run("export", "kokin", "--output", tmp_path / "kokin.xlsx")
    [records] = honka.ingest_files(tmp_path / "kokin.xlsx", "again", dry_run=True).records.values()
    stored = honka.sql("SELECT number, poet FROM poems WHERE corpus = 'kokin' ORDER BY position")
    assert [(each.number, each.poet) for each in records] == [tuple(row.values()) for row in stored]


def test_a_verdict_on_an_excerpt_of_a_long_passage_loads_back(tmp_path):
    filler = "その日は朝より雨ふりて、人々あつまりて物語などしつつ、つれづれと暮らしたまふ。" * 2
    passage = f"{filler}春知りそむるさくらばな、散るといふことはならはざらなむと思す。{filler}"
    (tmp_path / "tale.csv").write_text(f"number,text\n1,{passage}\n", encoding="utf-8")
    honka.ingest_files(tmp_path / "tale.csv", "tale", form="prose", year=1300)
    honka.export_table(honka.quotes_in("tale", top=1), path := tmp_path / "a.csv")
    header, row = rows_of(path)
    assert row[1].startswith("…")
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([[*header, "verdict"], [*row, "honka"]])
    assert honka.import_verdicts(path, reviewer="甲").changed == 1
