"""A database that 0.1.0 made opens whole. The release itself, taken from git, makes it."""

import os
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest

import honka

RELEASE = "59eed68"
WORK = Path(__file__).with_name("work_with_0_1_0.py")
BORROWER = "九重のにほひなりせばさくらばな春知りそむるかひやあらまし"
MOVED = "さむしろに待つ夜の月の影ふけて我を忘るる宇治の橋姫"
GONE = "夕されば野辺の松虫声たえて霜置きそむる深草の里"
KEPT = {
    "texts": "SELECT id, text, kana, headnote FROM poems WHERE corpus = 'mine' ORDER BY 1",
    "corpus": "SELECT name, title, year, credit FROM corpora WHERE origin = 'user' ORDER BY 1",
    "details": "SELECT id, poet, year FROM poems WHERE id IN ('mine:1', 'kokin:49') ORDER BY 1",
    "history": "SELECT number, verdict, reviewer, note, citation, given_at, undone_at, borrower_text"
    " FROM verdicts ORDER BY 1",
    "saijiki": "SELECT word, reading, season FROM kigo WHERE word = '試験語'",
    "haiku": "SELECT text, kigo, model FROM generated_haiku ORDER BY 1",
    "own view": "SELECT * FROM my_confirmed ORDER BY 1",
    "own table": "SELECT * FROM my_notes",
}


@pytest.fixture(scope="module")
def released(databases, tmp_path_factory, pytestconfig):
    """Its files, and what each query gave before the upgrade."""
    folder = tmp_path_factory.mktemp("released")
    archive = subprocess.run(
        ["git", "archive", RELEASE, "honka"], cwd=pytestconfig.rootpath, capture_output=True
    )
    if archive.returncode:
        pytest.skip(f"This is not a clone that holds {RELEASE}")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    with databases.clone("template0") as url, pytest.MonkeyPatch.context() as patch:
        patch.setenv("HONKA_DATABASE_URL", url)
        patch.setenv("HONKA_HOME", str(folder / "home"))
        patch.setenv("HONKA_MIRROR", str(folder / "no mirror"))
        environment = os.environ | {"PYTHONPATH": str(folder)}
        subprocess.run([sys.executable, WORK, BORROWER, MOVED, GONE], cwd=folder, env=environment, check=True)
        with psycopg.connect(url) as db:
            assert db.execute("SELECT version_num FROM alembic_version").fetchall() == [("0001",)]
            before = {name: db.execute(query).fetchall() for name, query in KEPT.items()}
        yield folder, before


@pytest.mark.parametrize("name", KEPT)
def test_all_that_was_stored_is_there(released, name):
    _, before = released
    assert [tuple(row.values()) for row in honka.sql(KEPT[name])] == before[name] != []


def test_a_ranker_of_the_users_does_not_stop_a_search(released):
    assert honka.search(BORROWER).results[0].id == "kokin:49"


def test_opinions_that_were_overwritten_stand_again(released):
    pair = honka.pair("mine:1", "kokin:49")
    assert [(each.author, each.verdict) for each in pair.opinions] == [
        ("甲", "related"),
        ("乙", "honka"),
        ("某注", "honka"),
    ]


def test_a_verdict_that_a_renumbering_had_lost_finds_its_poem(released):
    assert [pair.borrower.text for pair in honka.pairs(source="kokin:689", verdict="honka")] == [MOVED]


def test_haiku_are_read_again_but_keep_the_users_readings(released):
    found = honka.sql("SELECT kana, kigo FROM haiku WHERE corpus = 'club' ORDER BY position")
    assert [tuple(row.values()) for row in found] == [
        ("あきばれやもんのしまったしょうがっこう", "秋晴"),
        ("ふるゐどやかへるとびこむよるのおと", "蛙"),
        ("くにのはは", None),
    ]


def test_old_pairs_are_not_new_again(released):
    honka.scan(jobs=1)
    assert honka.pair("shinkokin:420", "kokin:689").first_scan == 1


def test_old_work_follows_the_new_rules(released):
    folder, _ = released
    honka.ingest_files(folder / "mine.csv", "mine")
    assert honka.poem("mine:1").poet == "正しい作者"
    (folder / "gone.txt").write_text(GONE.replace("たえて", "さえて"), encoding="utf-8")
    honka.ingest_files(folder / "gone.txt", "gone")
    assert honka.pair("gone:1", "kokin:1").note == "消した歌"


def test_old_texts_gain_their_words(released):
    assert not honka.sql("SELECT id FROM entry WHERE pk NOT IN (SELECT pk FROM words)")
    assert "mine:1" in [place.id for place in honka.grep("知る", lemma=True)]


def test_old_poems_gain_their_poets_years(released):
    poem = honka.poem("shinkokin:112")
    assert (poem.poet, poem.poet_as_given, poem.earliest) == ("藤原俊成女", "俊成卿女", 1186)


def test_old_vectors_are_indexed(released):
    found = honka.sql("SELECT indexname FROM pg_indexes WHERE indexname ~ '_embedding_.*_(hnsw|ivfflat)$'")
    [active] = honka.sql("SELECT pk FROM encoder WHERE active")
    assert sorted(row["indexname"] for row in found) == [
        f"line_embedding_{active['pk']}_hnsw",
        f"poem_embedding_{active['pk']}_ivfflat",
    ]


def test_an_old_file_of_known_pairs_can_be_taken_back(released):
    folder, _ = released
    assert honka.import_verdicts(folder / "known.csv", known=True, undo=True).changed == 1
    assert honka.import_verdicts(folder / "known.csv", known=True).changed == 1


def test_an_old_dump_can_replace_a_database_of_this_release(released, databases):
    folder, _ = released
    with databases.use("starter"):
        honka.restore_database(folder / "old.dump", replace=True)
        assert honka.poem("shinkokin:112").poet == "藤原俊成女" and honka.poem("mine:1").poet == "正しい作者"
