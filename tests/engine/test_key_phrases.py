"""The cues of a text, and the poems that later poets make them stand for."""

import random

import numpy as np

from honka.engine.index.codes import ALPHABET
from honka.engine.index.cues import CueKind, cues_of, kind_of, matches, shared_cues
from honka.engine.index.key_phrases import shipped_key_phrases
from honka.engine.index.places import place_of
from honka.engine.index.vocabulary import shipped_vocabulary
from honka.engine.index.window import KeyedText, make_windows


def windows_of(*keys):
    return make_windows([KeyedText(key, [len(key)]) for key in keys], shipped_vocabulary())[0]


def test_two_words_are_one_cue_in_either_order():
    rows, cues = shared_cues(
        windows_of("そてのなみた", "そてのつゆ"), windows_of("なみたはそてに", "なみたはそてに")
    )
    assert rows[kind_of(cues) == CueKind.PAIR].tolist() == [0]


def test_cues_are_distinct_and_lie_inside_their_window():
    chance = random.Random(0)
    keys = ["".join(chance.choices(ALPHABET + "〓", k=chance.randint(1, 40))) for _ in range(100)]
    cues = cues_of(windows_of(*keys))
    assert len(set(zip(cues.window, cues.code, strict=True))) == len(cues.code) > 100
    assert ((cues.start < cues.end) & (cues.end <= np.take([len(key) for key in keys], cues.window))).all()


def test_matches_pairs_all_equal_values():
    rows, places = matches(np.array([5, 1, 2]), np.array([2, 2, 3, 5]))
    assert list(zip(rows, places, strict=True)) == [(0, 3), (2, 0), (2, 1)]


def test_a_phrase_stands_for_the_poem_that_poets_take_it_from():
    table = shipped_key_phrases()
    calls = table.calls(windows_of("たちはなのそてのか"))
    poem, copy, nowhere = table.rows_of(np.array([place_of("kokin:139"), place_of("ise:60.12"), 0]))
    assert calls.poem[calls.share.argmax()] == poem == copy != nowhere == 0
