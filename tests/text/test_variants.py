from honka.text.variants import variant_readings

KEY, ENDS = "あいうかきくさしす", [3, 6, 9]


def test_variants_of_different_lines_make_one_reading_and_of_one_line_several():
    variants = [(1, "なに"), (3, "はひふへ"), (3, "まみむ")]
    assert variant_readings(KEY, ENDS, variants) == [
        ("なにかきくはひふへ", [2, 5, 9]),
        ("あいうかきくまみむ", [3, 6, 9]),
    ]


def test_a_whole_variant_takes_the_proportions_of_the_poem():
    assert variant_readings(KEY, ENDS, [(None, "なにはひまみ")]) == [("なにはひまみ", [2, 4, 6])]


def test_a_variant_that_changes_nothing_gives_no_reading():
    assert variant_readings(KEY, ENDS, [(None, KEY), (2, "かきく"), (7, "なにぬ")]) == []
