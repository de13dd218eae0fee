import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from honka.haiku.neighbours import HaikuIndex, Keys
from honka.text.edit_index import EditIndex

words = st.lists(st.text("あいう月𠮷", max_size=14), max_size=25)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(words, words, st.integers(0, 5))
def test_the_index_finds_what_brute_force_does(stored, queries, limit):
    distances = [
        (q, s, Levenshtein.distance(a, b)) for q, a in enumerate(queries) for s, b in enumerate(stored)
    ]
    found = sorted(map(tuple, EditIndex(stored, limit).pairs(queries).tolist()))
    assert found == [pair for pair in distances if pair[2] <= limit]


def edited(text, dice, alphabet):
    for _ in range(dice.randrange(9)):
        at = dice.randrange(len(text) + 1)
        text = text[:at] + dice.choice(["", dice.choice(alphabet)]) + text[at + dice.randrange(2) :]
    return text


@pytest.mark.parametrize(("count", "limit"), [(1, 5), (3, 5), (500, 5), (4, 2), (1, None), (7, None), (7, 8)])
def test_the_nearest_are_those_of_brute_force(count, limit):
    dice, alphabet = random.Random(0), [chr(code) for code in range(0x3042, 0x3072)]
    roots = [["".join(dice.choices(alphabet, k=size)) for size in (12, 17)] for _ in range(30)]
    stored, queries = (
        [Keys(*(edited(key, dice, alphabet) for key in dice.choice(roots))) for _ in range(size)]
        for size in (400, 150)
    )
    names = [str(row) for row in range(len(stored))]
    for query, found in zip(
        queries, HaikuIndex(names, names, stored).nearest(queries, count, limit), strict=True
    ):
        every = sorted((min(map(Levenshtein.distance, query, keys)), row) for row, keys in enumerate(stored))
        wanted = [pair for pair in every[:count] if limit is None or pair[0] <= limit]
        assert [(near.distance, int(near.id)) for near in found] == wanted


def test_unreadable_characters_never_match():
    keys = Keys("〓" * 7 + "の月", "〓" * 7 + "のつき")
    [[near]] = HaikuIndex(["a"], ["a"], [keys]).nearest([keys], 1)
    assert near.distance == 7
