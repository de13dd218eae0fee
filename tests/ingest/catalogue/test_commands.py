"""`fetch`, `corpora` and `remove`, first use, and a load that is killed."""

import json
import random
import time

import honka
from honka.ingest.catalogue.starter import starter_waka


def listed(run, *arguments):
    lines = run("corpora", "--format", "jsonl", *arguments).stdout.splitlines()
    return {row["name"]: row for row in map(json.loads, lines)}


def test_first_use_without_the_corpus_loads_the_starter_set_and_says_so(db, run, monkeypatch, tmp_path):
    monkeypatch.setenv("HONKA_MIRROR", str(tmp_path))
    db.execute("DELETE FROM state WHERE name = 'set_up'")
    result = run("corpora")
    assert "starter set" in result.stderr
    assert "model-transcribed" in result.stdout
    assert sum(corpus.poems for corpus in honka.corpora()) > 200

    result = run("fetch")
    assert result.exit_code == 1
    assert "HONKA_MIRROR lacks" in result.stderr


def test_the_starter_set_gives_way_one_anthology_at_a_time(starter, mirror, run, tmp_path):
    query = "SELECT pk, poet, book FROM entry WHERE id = %s"
    [(pk, _, _)] = starter.execute(query, ["shika:29"])
    details = tmp_path / "poets.csv"
    details.write_text("id,poet\nshika:229,新院\n", encoding="utf-8")
    honka.ingest_files(details)

    assert "shika: 415 texts" in run("fetch", "詞花集").stderr
    assert starter.execute(query, ["shika:29"]).fetchall() == [(pk, "伊勢大輔", "春")]
    assert starter.execute(query, ["shika:229"]).fetchone()[1] == "新院"
    corpora = listed(run)
    assert (corpora["shika"]["origin"], corpora["kokin"]["origin"]) == ("catalogue", "starter")

    [report] = honka.fetch("shika")
    assert (report.unchanged, report.updated) == (415, 0)
    starter.execute("DELETE FROM entry WHERE id = 'shika:1'")
    assert honka.fetch("shika")[0].added == 1


def test_the_catalogue_is_listed_without_a_database(run):
    assert listed(run, "--available")["kokin"]["source"] == "hachidaishu"


def test_removing_a_corpus_with_verdicts_needs_confirming_and_keeps_them(starter, run):
    assert run("remove", "金葉集").exit_code == 0
    honka.review("shinkokin:420", "kokin:689", "honka")
    refused = run("remove", "gosen", "kokin")
    assert refused.exit_code == 1
    assert "--yes" in refused.stderr
    assert {"gosen", "kokin"} <= listed(run).keys()

    assert run("remove", "kokin", "--yes").exit_code == 0
    assert not {"kokin", "kinyo"} & listed(run).keys()
    assert starter.execute("SELECT FROM verdict WHERE source = 'kokin:689'").rowcount
    assert not starter.execute("SELECT FROM line WHERE pk NOT IN (SELECT line FROM entry_line)").rowcount
    assert "No corpus named" in run("remove", "kokin").stderr


def test_a_judged_poems_id_never_passes_to_another(starter, tmp_path):
    judged, other = (
        "さむしろに待つ夜の月の影ふけて我を忘るる宇治の橋姫",
        "夕されば野辺の松虫声たえて霜置きそむる深草の里",
    )
    path = tmp_path / "poems.txt"
    path.write_text(judged, encoding="utf-8")
    honka.ingest_files(path, "mine")
    honka.review("mine:1", "kokin:689", "honka")
    honka.remove("mine", despite_verdicts=True)
    path.write_text(f"{other}\n{judged}", encoding="utf-8")
    honka.ingest_files(path, "mine")
    loaded = starter.execute("SELECT id, text FROM entry WHERE corpus = 'mine'").fetchall()
    assert dict(loaded) == {"mine:1": judged, "mine:2": other}


def test_a_killed_load_leaves_nothing_and_can_be_run_again(db, spawn, run, tmp_path):
    chance = random.Random(0)
    lines = [record.kana.split() for _, records in starter_waka() for record in records]
    poems = [" ".join(chance.choice(lines)[place] for place in range(5)) for _ in range(1600)]
    path = tmp_path / "poems.txt"
    path.write_text("\n".join(poems), encoding="utf-8")

    # The load writes its poems, and then waits here to write their lines.
    with db.transaction():
        db.execute("LOCK entry_line IN SHARE MODE")
        process = spawn("ingest", path, "--corpus", "mine")
        waiting = "SELECT FROM pg_locks WHERE NOT granted AND relation = 'entry_line'::regclass"
        while not db.execute(waiting).rowcount:
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.1)
        process.kill()
        process.wait()
    assert not db.execute("SELECT FROM corpus UNION SELECT FROM entry").rowcount

    assert run("ingest", path, "--corpus", "mine").exit_code == 0
    assert listed(run)["mine"]["poems"] == 1600
