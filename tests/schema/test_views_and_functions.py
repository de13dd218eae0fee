import pytest

import honka
from honka.api.session import loading
from honka.ingest.load.loader import load
from honka.ingest.record import CorpusInfo, Record, Variant

NEW = "九重のにほひなりせばさくらばな春しりそむるかひやあらまし"
NEW_KANA = "ここのへの にほひなりせば さくらばな はるしりそむる かひやあらまし"
LATE_KANA = "ここのへの にほひなりせば やまかぜの はるしりそむる たにのうぐひす"


@pytest.fixture(scope="module", autouse=True)
def poems(module_starter):
    variant = Variant("やまざくら", "やまざくら", line=3, witness="甲本")
    corpora = {
        CorpusInfo("mid", "中", year=1250): [
            Record(NEW, "1", kana=NEW_KANA, variants=(variant,)),
            Record("はるしりそむるころなりけり。", "2", form="prose"),
        ],
        CorpusInfo("again", "再", year=1300): [
            Record(NEW_KANA.replace(" ", ""), "1", kana=NEW_KANA, poet="某")
        ],
        CorpusInfo("late", "後", year=1500): [
            Record(LATE_KANA.replace(" ", ""), "1", kana=LATE_KANA),
            Record(
                "にほひなりせばうめのはな",
                "2",
                kana="ゆきのうちに にほひなりせば うめのはな たれかをりける そでのわかれぢ",
                year=1200,
            ),
        ],
    }
    with loading() as db:
        for info, records in corpora.items():
            load(db, info, records)


def column(query, *parameters):
    return [next(iter(row.values())) for row in honka.sql(query, parameters or None)]


def test_poems_are_waka_and_take_a_poet_from_a_copy():
    assert honka.sql("SELECT id, text, poet, year FROM poems WHERE corpus = 'mid'") == [
        {"id": "mid:1", "text": NEW, "poet": "某", "year": 1250}
    ]
    assert column("SELECT id FROM passages WHERE corpus = 'mid'") == ["mid:2"]
    assert column("SELECT (poems, haiku, passages)::text FROM corpora WHERE name = 'mid'") == ["(1,0,1)"]


def test_lines_are_spelt_as_each_poem_spells_them():
    assert column("SELECT kana FROM lines WHERE poem = 'mid:1' ORDER BY position") == NEW_KANA.split()
    assert column("SELECT string_agg(text, '' ORDER BY position) FROM lines WHERE poem = 'mid:1'") == [NEW]
    assert column("SELECT text FROM lines WHERE poem = 'again:1' AND position = 1") == ["ここのへの"]


def test_copies_and_variants():
    assert honka.sql("SELECT copy, differs FROM copies WHERE poem = 'mid:1'") == [
        {"copy": "again:1", "differs": False}
    ]
    assert column("SELECT (line, kana, witness)::text FROM variants WHERE poem = 'mid:1'") == [
        "(3,やまざくら,甲本)"
    ]


def test_candidates_lead_with_the_honka_and_leave_out_copies_and_later_poems():
    assert column("SELECT id FROM honka_candidates('mid:1', 1)") == ["kokin:49"]
    everything = column("SELECT id FROM honka_candidates('again:1', 10000)")
    assert sorted(everything) == sorted(column("SELECT id FROM poems WHERE year <= 1250 AND id <> 'mid:1'"))
    assert "late:2" in everything


@pytest.mark.parametrize("count", [0, 7, 150])
def test_candidates_are_as_many_as_were_asked_for(count):
    assert column("SELECT rank FROM honka_candidates('mid:1', %s)", count) == list(range(1, count + 1))


def test_similar_poems_leave_out_copies_and_a_filter_loses_none():
    exact = column("""
        SELECT p.id FROM poems p JOIN poem_embedding v ON v.entry = p.pk,
                         poems q JOIN poem_embedding w ON w.entry = q.pk
        WHERE q.id = 'mid:1' AND p.work <> q.work ORDER BY v.embedding <#> w.embedding LIMIT 3
    """)
    assert column("SELECT id FROM similar_poems('mid:1', 3)") == exact
    assert "again:1" not in column("SELECT id FROM similar_poems('mid:1', 1000)")
    assert sorted(column("SELECT id FROM similar_poems('kokin:49', 5, '{後}')")) == ["late:1", "late:2"]


def test_similar_lines_are_those_that_comparing_every_line_gives():
    exact = column("""
        SELECT l.key FROM line l JOIN line_embedding v ON v.line = l.pk,
                          line q JOIN line_embedding w ON w.line = q.pk
        WHERE q.key = 'さくらはな' AND l.pk <> q.pk
          AND l.key IN (SELECT key FROM lines WHERE corpus = 'kokin')
        ORDER BY v.embedding <#> w.embedding, l.pk LIMIT 12
    """)
    assert column("SELECT key FROM similar_lines('サクラバナ', 12, '{kokin}')") == exact


def test_shared_words_keep_each_spelling():
    [source] = column("SELECT text FROM poems WHERE id = 'kokin:49'")
    rows = honka.sql("SELECT * FROM shared_words('mid:1', 'kokin:49')")
    assert [(row["text"], row["kana"]) for row in rows] == [
        ("春しりそむる", "はるしりそむる"),
        ("さくらばな",) * 2,
    ]
    for row in rows:
        assert NEW.startswith(row["text"], row["start"] - 1)
        assert source.startswith(row["other_text"], row["other_start"] - 1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("honka_candidates('kokin:0', 5)", "no waka has the id kokin:0"),
        ("honka_candidates('mid:2', 5)", "no waka has the id mid:2"),
        ("similar_poems('mid:1', 5, '{nowhere}')", "no corpus named nowhere"),
        ("similar_lines('ぬぬぬぬぬ')", "no loaded waka has the line"),
    ],
)
def test_a_wrong_name_is_an_error_and_not_an_empty_answer(call, message):
    with pytest.raises(honka.HonkaError, match=message):
        honka.sql(f"SELECT * FROM {call}")


def test_a_read_only_login_can_search(monkeypatch):
    url = honka.database_url().replace("honka@", "honka_reader@")
    monkeypatch.setenv("HONKA_DATABASE_URL", f"{url}&options=-c%20default_transaction_read_only%3Don")
    assert "kokin:49" in [match.poem.id for match in honka.search(NEW, top=3).results]
    assert len(column("SELECT id FROM honka_candidates('mid:1', 9)")) == 9
