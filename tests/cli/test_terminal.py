"""Control characters in users' text never reach a terminal, and stay whole in a pipe."""

import csv
import io
import json
import re
import shlex
from contextlib import redirect_stderr, redirect_stdout, suppress

import pytest

import honka
from honka.cli.main import honka as command

ODD = "印\x1b]0;title\x07\x9b2J\u202e"
CONTROLS = re.compile("\x1b]|[\x07\x9b\u202e]")
POEM = f"九重のにほひなりせばさくらばな{ODD}春知りそむるかひやあらまし"
HAIKU = f"古池や蛙飛び込む{ODD}水の音"
PROSE = f"春知りそむるさくらばな、散るといふことはならはざらなむと{ODD}思す。"
WITH_FORMATS = [
    f"search '{POEM}'",
    "borrowers kokin:49",
    "similar kokin:49 --in mine",
    f"read '{POEM}'",
    "grep さくらばな",
    "words count 桜花 --by poet",
    f"quotes '{PROSE}'",
    "corpora",
    "pairs --corpus mine",
    "pairs --kind quotation",
    "review --history",
    "sql 'TABLE opinions'",
    f"haiku check '{HAIKU}'",
    f"haiku similar '{HAIKU}'",
]
COMMANDS = [
    *(f"{start} --format {name}" for start in WITH_FORMATS for name in ("table", "csv", "jsonl")),
    "export mine",
    "export ku --format tei",
    "network",
    "review --corpus mine",
    f"review mine:1 kokin:50 unsure --by '{ODD}'",
    f"ingest '{ODD}.csv' --corpus mine",
]


class Terminal(io.BytesIO):
    def isatty(self):
        return True


@pytest.fixture(scope="module", autouse=True)
def odd_library(module_starter, tmp_path_factory):
    folder = tmp_path_factory.mktemp("odd")
    for corpus, form, text in [("mine", "waka", POEM), ("ku", "haiku", HAIKU), ("tale", "prose", PROSE)]:
        row = {"number": 1, "text": text.replace(ODD, "")} | dict.fromkeys(
            ("poet", "headnote", "book", "translation"), ODD
        )
        if corpus == "ku":  # for TEI, which refuses the controls that XML forbids
            row = json.loads(re.sub(r"\\u00(1b|07)", "", json.dumps(row)))
        (folder / "poems.jsonl").write_text(json.dumps(row))
        details = dict.fromkeys(("title", "credit", "licence", "edition"), row["poet"])
        honka.ingest_files([folder / "poems.jsonl"], corpus=corpus, form=form, year=1300, **details)
    honka.scan(jobs=1)
    honka.review("mine:1", "kokin:53", "related", reviewer="tester", note=ODD)


@pytest.mark.parametrize("line", COMMANDS, ids=ascii)
def test_no_command_sends_them_to_a_terminal(line, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("q\n"))
    terminal = io.TextIOWrapper(Terminal(), encoding="utf-8", write_through=True)
    with redirect_stdout(terminal), redirect_stderr(terminal), suppress(SystemExit):
        command(shlex.split(line))
    shown = terminal.buffer.getvalue().decode()
    assert "Usage:" not in shown
    assert "印" in shown
    assert not CONTROLS.search(shown)


def test_a_pipe_keeps_them(run):
    [row] = csv.DictReader(
        io.StringIO(run("sql", "SELECT note FROM opinions WHERE note > ''", "--format", "csv").stdout)
    )
    assert row == {"note": ODD}
    assert ODD in run("export", "mine").stdout
    line = run("sql", "SELECT note FROM opinions WHERE note > ''", "--format", "jsonl").stdout
    assert json.loads(line) == {"note": ODD} and not CONTROLS.search(line)


@pytest.mark.parametrize("no_color", ["", "1"])
def test_pairs_mark_shared_words_with_brackets_under_no_color(monkeypatch, no_color):
    monkeypatch.setenv("NO_COLOR", no_color)
    terminal = io.TextIOWrapper(Terminal(), encoding="utf-8", write_through=True)
    with redirect_stdout(terminal), suppress(SystemExit):
        command(["pairs", "--corpus", "mine"])
    shown = terminal.buffer.getvalue().decode()
    assert "mine:1" in shown
    assert ("【" in shown, bool(re.search("\x1b\\[[39]\\dm", shown))) == (bool(no_color), not no_color)
