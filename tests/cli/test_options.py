"""No option is dropped without a word, and a file that cannot be written is refused before the work."""

import pytest
from python_calamine import CalamineWorkbook

import honka


@pytest.mark.parametrize(
    "line",
    [
        "train ranker --reset --verdicts",
        "evaluate --tale --relations FILE",
        "evaluate --allusions FILE --relations FILE",
        "outside list --history --corpus kokin",
        "outside list --history --by 甲",
    ],
)
def test_options_that_do_not_go_together_are_refused(module_starter, run, line):
    result = run(*(__file__ if word == "FILE" else word for word in line.split()))
    assert result.exit_code == 2 and "Usage:" in result.stderr


@pytest.mark.parametrize("name", ["old.xlsx", "no folder/new.xlsx"])
def test_a_file_is_checked_before_anything_is_scanned(module_starter, run, tmp_path, name):
    (tmp_path / "old.xlsx").write_text("old")
    result = run("borrowed", "shinkokin", "--output", tmp_path / name)
    assert result.exit_code == 1 and name in result.stderr
    assert honka.scans() == [] and (tmp_path / "old.xlsx").read_text() == "old"


def test_overwrite_may_follow_the_file(module_starter, run, tmp_path):
    (tmp_path / "old.csv").write_text("old")
    assert run("show", "kokin:49", "--output", tmp_path / "old.csv", "--overwrite").exit_code == 0
    assert "kokin:49" in (tmp_path / "old.csv").read_text(encoding="utf-8")


def test_a_table_of_pairs_notes_each_filter(module_starter, run, tmp_path):
    run("pairs", "--undisputed", "--max-score", 0, "--output", tmp_path / "pairs.xlsx")
    book = CalamineWorkbook.from_path(tmp_path / "pairs.xlsx")
    written = str(
        [book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names]
    )
    assert "disputed=False" in written and "max_score=0" in written and "new=" not in written


def test_quotations_can_be_gone_through(starter, run, tmp_path):
    prose = tmp_path / "tale.txt"
    prose.write_text("端近う眺めたまひて、「月やあらぬ春や昔の」とうち誦じたまふ。", encoding="utf-8")
    honka.ingest_files(prose, "tale", form="prose", year=1008)
    honka.scan("tale", jobs=1)
    run("review", "--kind", "quotation", input="h\nq\n")
    assert [(each.borrower, each.source) for each in honka.verdicts()] == [("tale:1", "kokin:747")]
