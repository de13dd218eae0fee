"""A scan stores the relation that a search and a comparison give, and keeps it up to date."""

import pytest

import honka
from honka.ingest.record import Record

OLD = Record(
    "ゆふつつのかけもなかるるすみたかはみやことりなくふねのゆくへに",
    kana="ゆふつつの かけもなかるる すみたかは みやことりなく ふねのゆくへに",
)
MIDDLE = Record(
    "ゆふつつのかけもなかるるやまみつにもみちをわけてしかそなくなる",
    kana="ゆふつつの かけもなかるる やまみつに もみちをわけて しかそなくなる",
)
LATE = Record(
    "ゆふつつのかけもなかるるあしのやにほたるとひかふなたのしほかせ",
    kana="ゆふつつの かけもなかるる あしのやに ほたるとひかふ なたのしほかせ",
)
FILLER = Record("冬枯れの森の朽葉の霜の上に落ちたる月の影の寒けさ")
ASKING = Record("誰か来し草のいほりの冬の夜に雪かあられか窓を打つ音")
ANSWER = "かきくもる空のあられの音ならで誰かは窓をたたきしもせむ"


@pytest.fixture
def rescanned(starter, stored):
    """Scan what is new, check it against a scan from scratch, and give the pairs."""

    def scan(*borrowers, **options):
        options |= {"min_score": 0, "top": 10, "jobs": 1}
        honka.scan(*borrowers, **options)
        incremental = stored(starter)
        starter.execute("DELETE FROM comparison")
        honka.scan(*borrowers, **options)
        assert incremental == stored(starter)
        return incremental

    return scan


def test_search_compare_and_scan_agree(scanned):
    pairs = honka.pairs(relation="all")
    assert len({pair.relation for pair in pairs}) >= 3
    compared = honka.compare_many([(pair.borrower.id, pair.source.id) for pair in pairs])
    searched = 0
    for pair, direct in zip(pairs, compared, strict=True):
        found = {result.id: result for result in honka.search(pair.borrower.id, top=30).results}
        searched += pair.source.id in found
        for other in filter(None, (direct, found.get(pair.source.id))):
            assert other.relations == pytest.approx(pair.relations, abs=2e-3)
            assert other.score == pytest.approx(pair.score, abs=2e-3)
            assert other.assessment.reasons == pair.assessment.reasons
            assert other.assessment.third_poem == pair.assessment.third_poem
    assert searched > 0.9 * len(pairs)


def test_a_pair_has_one_score_from_either_end_and_wherever_a_search_looks(starter):
    scores = [
        next(found.score for found in answer.results if found.id in ("kokin:689", "shinkokin:420"))
        for answer in (
            honka.search("shinkokin:420", top=30),
            honka.search("shinkokin:420", top=30, within="kokin"),
            honka.borrowers("kokin:689", top=30),
        )
    ]
    assert scores == pytest.approx([honka.compare("shinkokin:420", "kokin:689").score] * 3, abs=1e-3)


@pytest.mark.parametrize("within", [(), "middle"])
def test_a_rival_in_another_corpus_comes_and_goes(rescanned, add, within):
    add("middle", [MIDDLE], year=1100)
    add("late", [LATE], year=1300)
    alone = rescanned("late", within=within)
    assert honka.pair("late:1", "middle:1").assessment.third_poem is None

    add("old", [OLD], year=900)
    assert rescanned("late", within=within) != alone
    explained = honka.pair("late:1", "middle:1").assessment
    assert explained.third_poem == "old:1" and "third_poem" in explained.reasons

    add("old", [OLD], year=1250)
    rescanned("late", within=within)
    assert honka.pair("late:1", "middle:1").assessment.third_poem is None

    honka.remove("old")
    assert rescanned("late", within=within) == alone


def test_a_third_poem_follows_a_renumbering_and_goes_with_its_corpus(rescanned, add):
    for name, poem, year in (("old", OLD, 900), ("middle", MIDDLE, 1100), ("late", LATE, 1300)):
        add(name, [poem], year=year)
    rescanned("late")
    add("old", [FILLER, OLD], replace=True)
    assert honka.pair("late:1", "middle:1").assessment.third_poem == "old:2"
    rescanned("late")
    honka.remove("old")
    left = honka.pair("late:1", "middle:1").assessment
    assert left.third_poem is None and "third_poem" not in left.reasons


def test_a_reply_follows_its_headnote_and_its_neighbour(rescanned, add):
    def answered(poems):
        add("mine", poems, year=1300, replace=True)
        rescanned("mine")
        pairs = honka.sql("SELECT borrower, source FROM borrowings WHERE 'reply' = ANY(reasons)")
        return {frozenset(honka.poem(poem).text for poem in pair.values()) for pair in pairs}

    plain, reply = Record(ANSWER, headnote="題しらず"), Record(ANSWER, headnote="返し")
    assert answered([ASKING, plain]) == set()
    assert answered([ASKING, reply]) == {frozenset((ASKING.text, ANSWER))}
    assert answered([ASKING, FILLER, reply]) == {frozenset((FILLER.text, ANSWER))}
    assert answered([ASKING, reply]) == {frozenset((ASKING.text, ANSWER))}
    assert answered([reply]) == set()
    assert answered([ASKING, reply]) == {frozenset((ASKING.text, ANSWER))}
    assert answered([ASKING, plain]) == set()


def test_a_change_of_book_or_of_the_answered_poems_poet_is_followed(rescanned, add, tmp_path):
    add("mine", [LATE, FILLER, Record(ANSWER, headnote="返し"), MIDDLE], year=1300)
    before = rescanned("mine")
    for row in ("id,book\nmine:1,恋一\nmine:4,春上", "id,poet\nmine:2,紀貫之"):
        (tmp_path / "details.csv").write_text(row, encoding="utf-8")
        honka.ingest_files([tmp_path / "details.csv"])
        after = rescanned("mine")
        assert after != before
        before = after


def test_the_report_counts_by_relation_with_honkadori_first(starter):
    report = honka.scan(jobs=1)
    assert sum(report.new.values()) == honka.count_pairs(relation="all")
    assert report.new["borrowing"] == honka.review_queue()[1] == report.as_dict()["new_borrowings"]
    assert next(iter(report.best)) == "borrowing" and len(report.best) > 1
    for name in report.best.keys() - {"borrowing", "stock"}:
        assert {pair.relation for pair in report.best[name]} == {name}
    assert report.best["borrowing"][0].assessment.explained[0] in report.path.read_text(encoding="utf-8")
