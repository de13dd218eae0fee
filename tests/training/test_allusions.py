import pytest

import honka

_SOURCE = "kokin:49"


def _table(tmp_path, *rows):
    path = tmp_path / "allusions.tsv"
    path.write_text(
        "query\tsources\tkind\n" + "".join("\t".join(row) + "\n" for row in rows), encoding="utf-8"
    )
    return path


def test_each_kind_is_measured_apart_and_a_source_that_is_not_loaded_is_passed_over(starter, tmp_path):
    path = _table(
        tmp_path,
        ("九重のにほひなりせばさくらばな春知りそむるかひやあらまし", f"{_SOURCE},nowhere:3", "waka"),
        ("わが庵も春知りそむる桜かな", _SOURCE, "verse"),
        ("今年より春知りそむる桜の、散るといふことは、とうち誦じたまふ。", _SOURCE, "prose"),
    )
    rows = honka.evaluate_allusions(path)
    assert [(row.gold_set, row.method, row.mrr) for row in rows] == [
        ("waka", "honka", 1),
        ("verse", "honka", 1),
        ("prose", "quotes", 1),
    ]
    assert all(row.source_score == row.first_score > 0 for row in rows)
    assert [row.gold_set for row in honka.evaluate_allusions(path, kinds=["verse"])] == ["verse"]


@pytest.mark.parametrize(
    ("row", "says"),
    [
        (("わが庵も春知りそむる桜かな", _SOURCE, "noh"), "waka, verse"),
        (("わが庵も春知りそむる桜かな", "nowhere:3", "verse"), "not a loaded poem"),
        (("月", _SOURCE, "verse"), "allusions.tsv"),
    ],
)
def test_a_bad_row_is_named(starter, tmp_path, row, says):
    with pytest.raises(honka.HonkaError, match=says):
        honka.evaluate_allusions(_table(tmp_path, row))
