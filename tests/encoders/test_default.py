import subprocess
import sys
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from honka.encoders.default import SHIPPED, default_encoder
from honka.encoders.ngrams import line_ngrams, ngrams
from honka.encoders.protocol import Phrase
from honka.encoders.table import DamagedModelError, NgramVectors, describe_table
from honka.errors import HonkaError

keys = st.text("あおきくさしつのはもゆらり〓", max_size=12)
quick = settings(max_examples=40, deadline=None, derandomize=True)


def cosine(one, other):
    first, second = default_encoder().encode_keys([one, other])
    return first @ second


@quick
@given(st.lists(keys, min_size=1, max_size=5))
def test_ngrams_have_equal_codes_just_when_they_are_equal(texts):
    found = ngrams(texts, range(1, 4))
    plain = [
        (owner, text[at : at + size])
        for size in range(1, 4)
        for owner, text in enumerate(texts)
        for at in range(len(text) - size + 1)
        if "〓" not in text[at : at + size]
    ]
    assert found.owners.tolist() == [owner for owner, _ in plain]
    grams = [gram for _, gram in plain]
    assert len(set(zip(grams, found.codes, strict=True))) == len(set(grams)) == len(set(found.codes))


def test_codes_never_change():
    """Trained encoders on users' disks hold them."""
    assert line_ngrams(["はる"]).codes.tolist() == [
        1401248730,
        2149586091,
        430126948,
        1370896012,
        1012046350,
        1715060062,
    ]


@quick
@given(st.lists(st.builds(Phrase, st.text(max_size=20), keys), max_size=5))
def test_any_text_has_a_unit_vector_whatever_its_batch(phrases):
    for encode in (default_encoder().encode, default_encoder().encode_lines):
        vectors = encode(phrases)
        assert np.linalg.norm(vectors, axis=1) == pytest.approx([1] * len(phrases), abs=1e-5)
        for phrase, vector in zip(phrases, vectors, strict=True):
            assert encode([phrase])[0] == pytest.approx(vector, abs=1e-5)


@quick
@given(
    st.builds(Phrase, st.text("春花の〓x", max_size=9), keys), st.builds(Phrase, st.text(max_size=9), keys)
)
def test_rescoring_is_symmetric(one, other):
    rescore = default_encoder().rescore
    assert rescore(one, [other]) == pytest.approx(rescore(other, [one]), abs=1e-5)


def test_a_lines_spelling_plays_no_part():
    kanji, kana = default_encoder().encode_lines(
        [Phrase("桜花", "さくらはな"), Phrase("さくら花", "さくらはな")]
    )
    assert (kanji == kana).all()


def test_unreadable_characters_never_match():
    assert cosine("さくら〓〓", "さくら〓") == pytest.approx(1)
    assert cosine("〓〓〓〓つゆ", "〓〓〓〓やま") < 0.5


@pytest.mark.parametrize(
    ("line", "related", "unrelated"),
    [
        ("つゆのしらたま", "たまとみるつゆ", "みねのしらゆき"),
        ("うつらなくなる", "とこのうつらも", "なみたなるらむ"),
        ("ちるさくら", "さくらちりけり", "ふるしくれ"),
    ],
)
def test_lines_that_share_words_lie_together(line, related, unrelated):
    assert cosine(line, related) > cosine(line, unrelated) + 0.1


def test_the_weights_keep_to_their_budget():
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) <= 11_000_000


def test_search_by_meaning_imports_nothing_heavy():
    heavy = "{'torch', 'transformers', 'scipy', 'sklearn', 'sqlalchemy'}"
    code = f"import sys, honka.api.similar; print(*{heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


@settings(quick, max_examples=150)
@given(st.data())
def test_a_changed_byte_is_noticed_or_harmless(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "table.npz"
    table = NgramVectors.quantised(np.arange(3, dtype=np.uint32), np.eye(3, dtype=np.float32))
    table.save(path)
    version, _ = describe_table(path)
    content = bytearray(path.read_bytes())
    content[data.draw(st.integers(0, len(content) - 1))] ^= data.draw(st.integers(1, 255))
    path.write_bytes(content)
    with suppress(DamagedModelError):
        assert repr(NgramVectors.load(path, version)) == repr(table)


def test_weights_replaced_under_a_running_process_are_refused():
    with pytest.raises(HonkaError, match="replaced"):
        NgramVectors.load(SHIPPED / "lines.npz", "an older digest")
