import lxml.etree
import pytest

import honka


def borrowers_of(poem_id):
    return {pair.borrower.id: pair for pair in honka.lineage(poem_id).borrowers}


def test_a_lineage_has_each_span_on_its_own_side(library):
    pair = borrowers_of("kokin:689")["tale:3"]
    taken = [pair.borrower.text[slice(*item.query)] for item in pair.evidence.shared]
    given = [pair.source.text[slice(*item.source)] for item in pair.evidence.shared]
    assert "衣かたしき" in "".join(taken) and "衣片敷き" in "".join(given)


def test_a_lineage_heeds_verdicts_and_dates(library):
    honka.review("tale:3", "kokin:689", "rejected")
    honka.review("shinkokin:671", "kokin:689", "honka")
    honka.review("tale:3", "shinkokin:671", "related")
    found = borrowers_of("kokin:689")
    assert "tale:3" not in found and next(iter(found)) == "shinkokin:671"
    assert [
        pair.source.id for pair in honka.lineage("kokin:689", min_score=0).honka if pair.source.latest > 905
    ] == []


def test_a_lineage_goes_a_generation_further(library):
    honka.review("shinkokin:671", "kokin:2", "honka")
    honka.review("tale:3", "shinkokin:671", "honka")
    further = honka.lineage("kokin:2").further
    assert ("tale:3", "shinkokin:671") in [(pair.borrower.id, pair.source.id) for pair in further]


def test_any_two_poems_can_be_compared(library):
    assert honka.pair("kokin:747", "kokin:1") is None
    assert "はる" in [item.kana[:2] for item in honka.compare("kokin:747", "kokin:1").evidence.shared]


def test_leaves_cover_a_corpus_once_and_turn_back(library):
    leaves = [honka.read_corpus("tale", size=20)]
    while leaves[-1].next:
        leaves.append(honka.read_corpus("tale", leaves[-1].next.removeprefix("tale:"), size=20))
    assert [text.id for leaf in leaves for text in leaf.texts] == [f"tale:{n}" for n in range(1, 49)]
    assert [leaf.previous for leaf in leaves] == [None, "tale:1", "tale:21"]
    assert [(c.title, c.first) for c in leaves[0].chapters] == [("春の巻", "tale:1"), ("夏の巻", "tale:4")]


def test_a_confirmed_pair_counts_one_in_the_heat_map(library):
    def flow():
        return next(f for f in honka.heat_map().flows if (f.borrower, f.source) == ("tale", "kokin"))

    before, score = flow(), honka.pair("tale:3", "kokin:689").score
    honka.review("tale:3", "kokin:689", "honka")
    assert flow().confirmed == 1
    assert flow().expected == pytest.approx(before.expected + 1 - score, abs=0.02)


def test_the_network_is_graphml_with_confirmed_and_without_rejected_pairs(library, run, tmp_path):
    honka.review("shinkokin:420", "kokin:689", "rejected")
    honka.review("tale:3", "kokin:1", "honka")
    path = tmp_path / "network.graphml"
    assert run("network", path).exit_code == 0
    graph = lxml.etree.parse(path)
    nodes = {node.get("id"): {d.get("key"): d.text for d in node} for node in graph.iter("{*}node")}
    edges = {(edge.get("source"), edge.get("target")): edge[0].text for edge in graph.iter("{*}edge")}
    assert float(edges["tale:3", "kokin:1"]) == 1 and ("shinkokin:420", "kokin:689") not in edges
    assert set(nodes) == {id for edge in edges for id in edge}
    assert nodes["tale:3"]["poet"].startswith("<img") and nodes["kokin:1"]["year"] == "905"
    assert "--overwrite" in run("network", path).stderr
    assert run("network").stdout_bytes == path.read_bytes()


def test_no_network_is_written_before_a_scan(starter, run, tmp_path):
    result = run("network", tmp_path / "network.graphml")
    assert result.exit_code == 1 and "honka scan" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_lineage_gives_a_borrower_its_own_puns(starter):
    def puns(shared):
        return [(item.puns, item.source_puns) for item in shared]

    traced = [
        pair
        for poem in honka.sql("SELECT id FROM poems WHERE corpus = 'kokin' LIMIT 25")
        for pair in honka.lineage(poem["id"], min_score=0).borrowers
    ]
    uneven = [pair for pair in traced if any(own != other for own, other in puns(pair.evidence.shared))]
    assert uneven
    for pair in uneven[:3]:
        assert puns(pair.evidence.shared) == puns(
            honka.compare(pair.borrower.id, pair.source.id).evidence.shared
        )
