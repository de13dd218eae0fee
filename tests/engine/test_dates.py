"""A date is an interval, and direction is a probability."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import honka
from honka.engine.index.dates import (
    ANONYMOUS,
    DATE_FIELDS,
    DatedBy,
    dates_of_poems,
    older_probability,
    order_of,
)
from honka.schema.poem import get_poems

SOURCE = "いはまより もりくるしみづ こほりゐて おとせぬたにに ふゆはきにけり"
BORROWER = "つきさえて もりくるしみづ こほりゐて まつのあらしの こゑぞのこれる"
YEARS = st.integers(600, 2000)
DATES = st.one_of(
    st.builds(lambda first, more: (first, first + more, DatedBy.POET, 1), YEARS, st.integers(0, 90)),
    st.tuples(st.just(0), YEARS, st.sampled_from([DatedBy.ANTHOLOGY, DatedBy.CORPUS]), st.integers(-1, 1)),
)


def older(this, that):
    return older_probability(np.array([this], DATE_FIELDS), np.array([that], DATE_FIELDS))[0]


@given(DATES, DATES)
def test_one_of_two_poems_is_the_older(this, that):
    assert 0 <= older(this, that) <= 1
    assert older(this, that) + older(that, this) == pytest.approx(1, abs=2e-6)
    if this[1] < that[0]:
        assert older(this, that) == 1


def test_two_lives_agree_with_drawing_years_at_random():
    these, those = np.random.default_rng(0).uniform([[1133], [1177]], [[1191], [1206]], (2, 200_000))
    computed = older((1133, 1190, DatedBy.POET, 1), (1177, 1205, DatedBy.POET, 2))
    assert computed == pytest.approx((these < those).mean(), abs=0.003)


def test_what_an_anthology_alone_tells():
    manyo, kokin = ((0, year, DatedBy.ANTHOLOGY, ANONYMOUS) for year in (759, 905))
    assert older(manyo, kokin) == 1
    assert older(kokin, (885, 905, DatedBy.POET, 1)) > 0.95
    assert np.isnan(older(kokin, (0, 0, DatedBy.NOTHING, 0)))


def test_a_late_ascription_is_old_but_never_older_than_the_manyoshu(starter):
    ascribed, heian = honka.poem("shinkokin:675"), honka.poem("kokin:689")
    assert (ascribed.poet, ascribed.latest, ascribed.dated_by) == ("山部赤人", 740, "ascription")
    late_manyo = np.array([(745, 759, DatedBy.POET, 1)], DATE_FIELDS)
    assert older_probability(late_manyo, dates_of_poems([ascribed])) == 1
    assert older_probability(dates_of_poems([ascribed]), dates_of_poems([heian])) > 0.9


def test_sql_gives_the_same(starter, load):
    rows = f"{SOURCE},,", f"{BORROWER},,1209-1213"
    load("mine", *rows, header="text,poet,year", year=1250)
    load("ancient", "をとめらが そでふるやまの みづがきの ひさしきときゆ おもひきわれは", year=700)
    load("undated", "ふゆがれの をののしのはら かぜさえて あられたばしる みちのかたはら")
    starter.execute("UPDATE attribution SET person = 0 WHERE earliest IS NULL AND entry % 2 = 0")
    kinds = "SELECT min(entry) AS pk FROM attribution GROUP BY earliest, latest, dated_by, sign(person)"
    pairs = starter.execute(f"""
        SELECT b.pk, s.pk, direction_of(p), p FROM ({kinds}) b, ({kinds}) s, older_probability(s.pk, b.pk) p
    """).fetchall()
    poems = get_poems(starter, {pair[0] for pair in pairs})
    ours = order_of(*(dates_of_poems(poems[pair[side]] for pair in pairs) for side in (0, 1)))
    assert len(pairs) > 1000
    assert [pair[3] for pair in pairs] == pytest.approx([p for _, p in ours], abs=2e-6)
    assert [pair[2] for pair in pairs] == [direction for direction, _ in ours]


def test_an_old_poem_in_a_late_corpus_is_the_source(db, load):
    load("late", f"{SOURCE},貫之", header="text,poet", year=1312)
    load("early", f"{BORROWER},定家", header="text,poet", year=1205)
    [found] = honka.search("early:1").results
    assert found.score > 0.05 > 1e-6 > honka.search("late:1").results[0].score
    assert found.evidence.teika.old_poet == "kept"
    honka.scan(jobs=1)
    assert [(p.borrower.id, p.direction, p.source_older) for p in honka.pairs()] == [
        ("early:1", "forward", 1)
    ]
    assert [pair.borrower.id for pair in honka.lineage("late:1").borrowers] == ["early:1"]
    assert [row["id"] for row in honka.sql("SELECT id FROM honka_candidates('early:1')")] == ["late:1"]
    assert honka.sql("SELECT id FROM honka_candidates('late:1')") == []


def test_a_pair_that_no_scan_keeps_has_a_direction_too(db, load):
    load("old", SOURCE, year=759)
    load("new", f"{BORROWER},1213", header="text,year")
    honka.review("new:1", "old:1", "honka", reviewer="test")
    honka.review("old:1", "new:1", "rejected", reviewer="test")
    assert [honka.pair(*ids).direction for ids in (("new:1", "old:1"), ("old:1", "new:1"))] == [
        "forward",
        "backward",
    ]


@pytest.mark.parametrize(
    ("source", "ruling"),
    [
        ("貫之", "kept"),
        ("俊頼", "kept"),
        ("俊成", "broken"),
        ("西行", "broken"),
        ("京極黄門", "broken"),
        ("", "unknown"),
    ],
)
def test_teikas_first_rule_follows_the_poets(db, load, source, ruling):
    load("mine", f"{SOURCE},{source}", f"{BORROWER},定家", header="text,poet")
    assert honka.search("mine:2").results[0].evidence.teika.old_poet == ruling
