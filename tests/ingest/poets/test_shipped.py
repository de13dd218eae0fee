"""The shipped table, against the shipped attributions and the real anthologies."""

from collections import Counter

import honka
from honka.api.session import changing
from honka.ingest.catalogue.offers import offers
from honka.ingest.catalogue.sources.facts import facts
from honka.ingest.poets.poet import shipped_poets

GIVEN = [
    (offer.info.name, offer.info.year, known.poet)
    for offer in offers()
    for known in facts(offer.info.name).values()
    if known.poet
]


def test_each_poet_stands_once_with_a_possible_life():
    poets = shipped_poets()
    assert len({poet.name for poet in poets}) == len(poets)
    assert [poet.name for poet in poets if poet.born and not 15 <= poet.died - poet.born <= 105] == []


def test_every_attribution_is_one_poet_who_was_alive_in_time(db):
    with changing(db):
        pass
    poets = {poet.name: poet for poet in shipped_poets()}
    kinds = Counter()
    for (corpus, year, given), count in Counter(GIVEN).items():
        [(name,)] = db.execute("SELECT poet_named(%s, %s)", [given, corpus])
        assert name and poets[name].could_write_by(year), (corpus, given)
        kinds["dated" if poets[name].born else poets[name].kind] += count
    assert kinds["dated"] / (len(GIVEN) - kinds["anonymous"]) > 0.98


def test_the_real_anthologies(hachidaishu):
    counts = dict(
        hachidaishu.execute(
            "SELECT poet, count(*) FROM poems WHERE corpus = 'shinkokin' GROUP BY 1"
        ).fetchall()
    )
    assert [counts[name] for name in ("藤原定家", "西行", "源通具", "源通光")] == [46, 94, 17, 14]
    assert [honka.poem(f"kokin:{number}").poet for number in (836, 852)] == ["壬生忠岑", "紀貫之"]
    assert honka.sql("SELECT id FROM poems WHERE corpus = 'kokin' AND poet IS NULL") == []


def test_an_upgrade_fills_in_poets_and_keeps_the_users(hachidaishu, table, monkeypatch, tmp_path):
    hachidaishu.execute("UPDATE entry SET poet = NULL WHERE corpus = 'shinkokin'")
    honka.ingest_files([table("poets.csv", "id,poet", "shinkokin:38,某")])
    assert honka.poem("shinkokin:40").poet is None
    hachidaishu.execute("UPDATE state SET value = 'upgraded' WHERE name = 'set_up'")
    monkeypatch.setenv("HONKA_MIRROR", str(tmp_path))
    honka.upgrade_database()
    assert [honka.poem(f"shinkokin:{number}").poet for number in (38, 40)] == ["某", "藤原定家"]
    honka.ingest_files([tmp_path / "poets.csv"], undo=True)
    assert honka.poem("shinkokin:38").poet == "藤原定家"


def test_an_upgrade_adds_structure_and_names_and_asks_for_a_fetch(hachidaishu, monkeypatch, tmp_path, capsys):
    query = "SELECT id, section, reply_to FROM poems ORDER BY id"
    fetched = hachidaishu.execute(query).fetchall()
    hachidaishu.execute("""
        UPDATE entry SET division = NULL, reply_to = NULL WHERE num_nonnulls(division, reply_to) > 0;
        UPDATE corpus SET aliases = '{}';
        UPDATE corpus SET fingerprint = 'older' WHERE name = 'gosen';
        UPDATE state SET value = 'upgraded' WHERE name = 'set_up';
    """)
    assert hachidaishu.execute(query).fetchall() != fetched
    monkeypatch.setenv("HONKA_MIRROR", str(tmp_path))
    honka.upgrade_database()
    assert hachidaishu.execute(query).fetchall() == fetched
    assert "二十一代集" in honka.corpora()[0].aliases
    assert "`honka fetch gosen`" in capsys.readouterr().err
