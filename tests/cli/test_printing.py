"""What the commands print, on other terminals and in other languages."""

import io
import re
from contextlib import redirect_stdout

import pytest
from rich.console import Console

from honka.cli.output import print_rows
from honka.cli.results import marked


def test_a_csv_has_no_blank_rows_where_the_system_ends_lines_in_two_characters():
    windows = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="\r\n", write_through=True)
    with redirect_stdout(windows):
        print_rows([{"id": "kokin:49"}], "csv")
    assert windows.buffer.getvalue() == b"id\r\nkokin:49\r\n"


def test_shared_words_that_overlap_do_not_repeat_a_poems_text():
    shown = marked("山桜花の色", [(0, 2), (1, 3)], Console(color_system=None))
    assert re.sub("[【】]", "", shown.plain) == "山桜花の色"


@pytest.mark.parametrize(
    "line",
    [
        "db upgrade",
        "encoder use default",
        "export kokin --output FILE",
        "grep さくらばな --top 1",
        "review shinkokin:420 kokin:689 honka --by 甲",
        "train ranker --reset",
    ],
)
def test_notes_follow_the_language(module_starter, run, monkeypatch, tmp_path, line):
    monkeypatch.setenv("HONKA_LANG", "ja")
    result = run(*(tmp_path / "out.csv" if word == "FILE" else word for word in line.split()))
    assert result.exit_code == 0 and result.output
    assert not re.search("[A-Z][a-z]+(:| [a-z0-9])|[a-z][.]$", result.output.replace(str(tmp_path), ""), re.M)
