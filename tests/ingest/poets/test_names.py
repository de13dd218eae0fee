"""One person under many names."""

import pytest

import honka

TEIKA = [
    "定家",
    "藤原定家",
    "權中納言定家",
    "前中納言定家",
    "定家朝臣",
    "藤原朝臣定家",
    "藤原　定家",
    "参議定家卿",
]


def named(name, corpus=None):
    return honka.sql("SELECT poet_named(%s, %s) AS name", [name, corpus])[0]["name"]


def found(poet, **filters):
    return {place.id for place in honka.grep("の", poet=poet, **filters)}


def test_every_name_of_a_poet_finds_the_same(starter, run):
    honka.scan(jobs=1)
    poems, pairs = found("藤原定家"), honka.pairs(borrower_poet="藤原定家", within="kokin")
    assert "shinkokin:38" in poems and "kokin:689" in [pair.source.id for pair in pairs]
    for name in TEIKA:
        assert named(name) == "藤原定家"
        assert found(name) == poems
        assert honka.pairs(borrower_poet=name, within="kokin") == pairs
        assert {
            row["id"] for row in honka.sql("SELECT id FROM concordance('の', by_poet => %s)", [name])
        } == poems
    assert "shinkokin:420" in run("pairs", "--borrower-poet", "定家", "--in", "kokin").stdout


def test_a_users_spellings_are_one_person_and_stay_as_given(db, mine, tmp_path):
    poems = mine(*TEIKA[:6])
    assert {(poem.poet, poem.earliest, poem.latest, poem.dated_by) for poem in poems} == {
        ("藤原定家", 1177, 1241, "poet")
    }
    assert [poem.poet_as_given for poem in poems] == TEIKA[:6]
    honka.export_corpus("mine", tmp_path / "out.csv")
    assert "權中納言定家" in (tmp_path / "out.csv").read_text("utf-8-sig")


def test_a_known_name_is_that_person_only_and_any_other_is_part_of_a_name(db, mine):
    mine("伊勢", "伊勢大輔", "伊勢屋太郎", "権中納言定家", "源定家")
    assert found("伊勢") == {"mine:1"}
    assert found("定家") == {"mine:4"}
    assert found("伊勢屋") == found("太郎") == {"mine:3"}
    assert found("藤原") == found("中納言") == {"mine:4"}
    assert found("%") == set()


def test_a_title_is_read_by_anthology_or_left_open(db, mine):
    [poem] = mine("入道前太政大臣", year=1300)
    assert (poem.poet, poem.dated_by) == ("入道前太政大臣", "corpus")
    assert found("入道前太政大臣") == {"mine:1"}
    assert [named("入道前太政大臣", corpus) for corpus in ("shinchokusen", "gyokuyo", None)] == [
        "藤原公経",
        "西園寺実兼",
        None,
    ]


def test_of_two_who_share_a_name_one_may_be_too_late(db, mine):
    assert mine("為忠", year=1150)[0].poet == "藤原為忠"
    assert mine("為忠", year=1400)[0].poet == "為忠"
    assert [poet.name for poet in honka.poets("為忠")] == ["藤原為忠", "二条為忠"]


@pytest.mark.parametrize(("row", "options"), [("大江千里", {"year": 1990}), ("千里,1985", {})])
def test_a_modern_namesake_is_not_the_heian_poet(db, mine, row, options):
    [poem] = mine(row, **options)
    assert poem.poet == poem.poet_as_given and poem.latest > 1900 and (poem.earliest or 1985) == 1985


def test_a_modern_selection_of_old_poems_is_old(db, mine):
    poems = mine("貫之", "西行法師", "式子内親王", "某", year=2020)
    assert [(poem.poet, poem.latest) for poem in poems] == [
        ("紀貫之", 945),
        ("西行", 1190),
        ("式子内親王", 1201),
        ("某", 2020),
    ]


def test_anonymous_is_not_unrecorded_and_a_filter_counts_the_unrecorded(db, mine, run):
    poems = mine("読人不知", "よみ人しらす", "", "", "定家")
    assert [poem.poet for poem in poems] == ["よみ人しらず", "よみ人しらず", None, None, "藤原定家"]
    assert found("詠み人知らず") == {"mine:1", "mine:2"}
    for arguments in (["grep", "の", "--poet", "定家"], ["pairs", "--borrower-poet", "定家"]):
        assert "2 of the 5 poems in range have no poet recorded" in run(*arguments).stderr
    assert "recorded" not in run("grep", "の").stderr + run("pairs").stderr


def test_that_count_is_of_the_side_that_is_filtered(starter, mine):
    mine("", "定家")
    assert honka.poet_filter_note(borrower_poet="定家", borrowers="mine", within="kokin").params == {
        "count": 1,
        "total": 2,
    }
    assert honka.poet_filter_note(source_poet="貫之", borrowers="mine", within="kokin") is None


def test_a_copy_takes_the_poet_and_the_years_until_its_original_goes(db, mine):
    mine("貫之", corpus="old", year=905)
    [copy] = mine("", year=1300)
    assert (copy.poet, copy.year, copy.earliest, copy.latest) == ("紀貫之", 1300, 885, 905)
    honka.remove("old")
    alone = honka.poem("mine:1")
    assert (alone.poet, alone.earliest, alone.latest) == (None, None, 1300)


@pytest.mark.parametrize("suffix", ["csv", "xml"])
def test_spans_of_years_load_export_and_reload(db, mine, tmp_path, suffix):
    def years(poems):
        return [(poem.earliest, poem.latest, poem.year) for poem in poems]

    poems = mine(",1209-1213", ",承元頃", ",寛政中", ",建仁元年", "西行,12世紀後半", ",1205年以前")
    expected = [
        (1209, 1213, 1213),
        (1204, 1214, 1211),
        (1789, 1801, 1801),
        (1201, 1201, 1201),
        (1151, 1190, 1200),
        (None, 1205, 1205),
    ]
    assert years(poems) == expected
    honka.export_corpus("mine", tmp_path / f"out.{suffix}")
    honka.remove("mine")
    honka.ingest_files([tmp_path / f"out.{suffix}"], "mine")
    assert years(map(honka.poem, (poem.id for poem in poems))) == expected


def test_one_year_can_replace_a_span(db, mine, table):
    mine(",1209-1213")
    honka.ingest_files([table("years.csv", "id,year", "mine:1,1213")])
    assert honka.poem("mine:1").earliest == 1213
