"""The vectorised comparisons, held against plain Python."""

from itertools import accumulate

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer

from honka.engine.baselines.ngram_counts import NgramCounts
from honka.engine.index import codes
from honka.engine.index.vocabulary import shipped_vocabulary
from honka.engine.index.window import KANA, KeyedText, make_windows
from honka.engine.rank.features.table import GROUPS
from honka.engine.rank.matching import Side, WindowPairs
from honka.text.script.kana import key_of

quick = settings(max_examples=60, deadline=None, derandomize=True)
# Few letters, so that runs repeat and overlap.
lines = st.lists(st.text("あかはな〓", min_size=1, max_size=8), min_size=1, max_size=5)


def windows_of(*poems):
    verses = [KeyedText(key_of("".join(poem)), list(accumulate(map(len, poem)))) for poem in poems]
    return make_windows(verses, shipped_vocabulary())[0]


def pair_of(borrower, source):
    first = np.zeros(1, np.intp)
    return WindowPairs(
        Side(windows_of(borrower), first), Side(windows_of(source), first), shipped_vocabulary()
    )


def features_of(pairs):
    return {name: column for group in GROUPS.values() for name, column in group(pairs).items()}


def longest_common(a, b):
    spans = (a[start:end] for start in range(len(a)) for end in range(start + 1, len(a) + 1))
    return max((len(span) for span in spans if "〓" not in span and span in b), default=0)


def common_subsequence(a, b):
    row = [0] * (len(b) + 1)
    for x in a:
        above = row[:]
        for place, y in enumerate(b, 1):
            row[place] = above[place - 1] + 1 if x == y != "〓" else max(above[place], row[place - 1])
    return row[-1]


@quick
@given(lines, lines)
def test_runs_are_shared_and_include_the_longest(borrower, source):
    a, b = "".join(borrower), "".join(source)
    runs = pair_of(borrower, source).runs
    for here, there, length in zip(runs.borrower_start, runs.source_start, runs.length, strict=True):
        assert a[here : here + length] == b[there : there + length]
        assert "〓" not in a[here : here + length]
    longest = longest_common(a, b)
    assert runs.length.max(initial=0) == (longest if longest >= 3 else 0)


@quick
@given(lines, lines)
def test_features_are_finite_and_the_subsequence_is_exact(borrower, source):
    features = features_of(pair_of(borrower, source))
    assert all(np.isfinite(column).all() for column in features.values())
    assert features["common_subsequence"][0] == common_subsequence("".join(borrower), "".join(source))


@quick
@given(st.lists(lines, min_size=2, max_size=4))
def test_a_pair_is_measured_alike_alone_and_in_a_batch(poems):
    windows = windows_of(*poems)
    rows = np.arange(len(poems))
    together = features_of(WindowPairs(Side(windows, rows), Side(windows, rows[::-1]), shipped_vocabulary()))
    for name, alone in features_of(pair_of(poems[-1], poems[0])).items():
        assert float(together[name][-1]) == pytest.approx(float(alone[0]), abs=1e-4), name


@quick
@given(st.lists(st.text(codes.ALPHABET, min_size=1, max_size=60), min_size=1, max_size=12))
def test_every_line_length_phrase_of_a_long_text_lies_in_some_window(text):
    key = "".join(text)
    windows = windows_of(text)
    cuts = [(int(s["offset"]), int(s["offset"]) + int(s["line_end"][-1])) for s in windows]
    for window, (start, end) in zip(windows, cuts, strict=True):
        assert end - start <= KANA
        assert window["kana"][: end - start].tolist() == codes.encode(key[start:end]).tolist()
    for first in range(len(key)):
        assert any(start <= first and min(first + 5, len(key)) <= end for start, end in cuts)


def test_words_match_in_another_order_inflection_and_compound():
    borrower = ["あをやぎの", "えだよりちりぬ", "あきのかぜ"]
    source = ["あきかぜに", "ちらばちらなむ", "やなぎかな"]
    shared = pair_of(borrower, source).parts.word
    content_words = shipped_vocabulary().segmenter.content_words
    expected = [content_words(key)[0].word for key in ("やなきの", "ちりぬる", "あきの", "かせに")]
    assert sorted(shared) == sorted(expected)


def test_tfidf_agrees_with_scikit_learn():
    keys = ["はるのよのゆめのうきはし", "あきのよのつきのひかり", "ゆめのかよいち", "はるはる"]
    reference = TfidfVectorizer(analyzer="char", ngram_range=(2, 4))
    expected = (reference.fit_transform(keys) @ reference.transform(["はるのゆめのよの"]).T).toarray()[:, 0]
    assert NgramCounts(keys).cosines("はるのゆめのよの") == pytest.approx(expected)


def test_bm25_follows_its_formula():
    # One shared bigram, in one text of two, which has 1 n-gram where the average is 2.
    expected = np.log(1 + 1.5 / 1.5) * 2.5 / (1 + 1.5 * (0.25 + 0.75 / 2))
    assert NgramCounts(["はる", "あきの"]).bm25("はる") == pytest.approx([expected, 0])
