"""A user's table of poets."""

import pytest

import honka


def facts(poem_id):
    poem = honka.poem(poem_id)
    return poem.poet, poem.earliest, poem.latest


def test_it_wins_and_can_be_removed(starter, table, run):
    assert run("poets", "load", table("p.csv", "歌人,生年,没年", "藤原定家,1150,1200")).exit_code == 0
    assert facts("shinkokin:38") == ("藤原定家", 1165, 1200)
    assert honka.sql("SELECT born, origin FROM poets WHERE name = poet_named('京極黄門')") == [
        {"born": 1150, "origin": "user"}
    ]
    assert run("poets", "remove", "定家").exit_code == 0
    assert facts("shinkokin:38") == ("藤原定家", 1177, 1205)
    with pytest.raises(honka.HonkaError, match="shipped poet cannot be removed"):
        honka.remove_poets("定家")


def test_another_name_of_a_shipped_poet_becomes_the_standard_one(starter, table):
    honka.load_poets(table("p.csv", "name", "九条良経"))
    assert facts("shinkokin:1") == ("九条良経", 1184, 1205)
    assert [poet.name for poet in honka.poets("藤原良経")] == ["九条良経"]


def test_a_new_poet_names_and_dates_poems_loaded_before_and_after(db, mine, table):
    mine("真淵", year=1800)
    honka.load_poets(
        table("p.csv", "name,born,died,aliases", "賀茂真淵,元禄十年,1769,真淵、県居", "某,1700頃,,")
    )
    assert facts("mine:1") == ("賀茂真淵", 1712, 1769)
    assert mine("真淵", "県居")[1].poet == "賀茂真淵"
    assert honka.sql("SELECT born, died, estimated FROM poets WHERE name = '某'") == [
        {"born": 1700, "died": 1765, "estimated": True}
    ]


def test_a_namesake_stands_beside_the_old_poet(starter, mine, table):
    honka.load_poets(table("p.csv", "name,born,died", "千里,1930,2000"))
    assert facts(mine("千里", year=1990)[0].id) == ("千里", 1945, 1990)
    assert facts("kokin:193") == ("大江千里", 870, 905)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("乙,1300,1200", "born in 1300"),
        (",1100,1150", "no name"),
        ("乙,昔,", "not a year"),
        ("甲,1,2", "line 3"),
    ],
)
def test_a_bad_row_loads_nothing(db, table, row, cause):
    with pytest.raises(honka.HonkaError, match=cause):
        honka.load_poets(table("p.csv", "name,born,died", "甲,1100,1150", row))
    assert honka.poets(own=True) == []


def test_what_the_list_prints_loads_again(starter, table, run):
    def rows():
        return honka.sql("SELECT name, born, died, born_estimated, other_names, kind FROM poets ORDER BY 1")

    before, poems = rows(), honka.sql("SELECT * FROM attribution ORDER BY 1")
    honka.load_poets(table("all.csv", run("poets", "list", "--format", "csv").stdout))
    assert rows() == before and honka.sql("SELECT * FROM attribution ORDER BY 1") == poems
    assert honka.remove_poets(everyone=True) == len(before)


def test_it_is_in_a_dump(starter, databases, table, tmp_path, monkeypatch):
    honka.load_poets(table("p.csv", "name,born,died", "藤原定家,1150,1200"))
    honka.dump_database(tmp_path / "all.dump")
    with databases.clone("template0") as url:
        monkeypatch.setenv("HONKA_DATABASE_URL", url)
        honka.restore_database(tmp_path / "all.dump")
        assert [poet.name for poet in honka.poets(own=True)] == ["藤原定家"]
        assert facts("shinkokin:38") == ("藤原定家", 1165, 1200)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_an_exported_table_loads_back_with_its_estimates(starter, tmp_path, language):
    shipped = honka.poets("柿本人麻呂")[0]
    assert shipped.born_estimated
    honka.export_table([shipped], tmp_path / "poets.xlsx", language=language)
    honka.load_poets(tmp_path / "poets.xlsx")
    [own] = honka.poets(own=True)
    assert (own.born_estimated, own.died_estimated) == (shipped.born_estimated, shipped.died_estimated)
