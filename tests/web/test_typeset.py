from hypothesis import given, settings
from hypothesis import strategies as st

from honka.text.lexicon.lexicon import Lexicon
from honka.text.reader.reader import read
from honka.web.typeset import typeset

POEM = read("春の夜の闇はあやなし", Lexicon(), kana="はるのよの やみはあやなし")


def text_of(stretch):
    return "".join(piece.text for piece in stretch.pieces)


def test_a_mark_that_crosses_a_line_is_cut_and_closes_once():
    lines = typeset(POEM, [(2, 6)])
    assert [[(text_of(s), s.mark) for s in line] for line in lines] == [
        [("春の", None), ("夜の", 0)],
        [("闇は", 0), ("あやなし", None)],
    ]
    assert [s.closes for line in lines for s in line if s.mark == 0] == [False, True]


def test_only_kanji_take_ruby():
    pieces = [piece for line in typeset(POEM, ruby=True) for stretch in line for piece in stretch.pieces]
    assert [piece for piece in pieces if piece.ruby] == [("春", "はる"), ("夜", "よ"), ("闇", "やみ")]


def test_the_first_of_two_overlapping_spans_wins():
    [line] = typeset(POEM, [(1, 3), (2, 4)], [7, 8], lined=False)
    assert [(text_of(s), s.mark) for s in line if s.mark] == [("の夜", 7), ("の", 8)]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.text("春花山々ゝのはかき゛ 、/\n<q𠮟《》", max_size=40),
    st.lists(st.tuples(st.integers(0, 45), st.integers(0, 45)), max_size=4),
    st.booleans(),
)
def test_every_character_is_set_once_and_in_order(text, spans, ruby):
    lines = typeset(read(text, Lexicon()), spans, ruby=ruby)
    assert "".join(text_of(stretch) for line in lines for stretch in line) == text
    if not ruby:
        marks = [stretch.mark is not None for line in lines for stretch in line for _ in text_of(stretch)]
        assert marks == [any(start <= place < end for start, end in spans) for place in range(len(text))]
