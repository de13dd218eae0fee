"""Long and woven passages, pasted chapters, and what stands around a quotation. All are made up."""

import random

import numpy as np
import pytest

import honka
from honka.browsing.marking import paragraphs
from honka.engine.explain.evidence import Text
from honka.engine.index.missed_words import with_missed_words
from honka.engine.index.passage import Passage, prose_windows
from honka.engine.index.tale_phrases import shipped_tale_phrases
from honka.engine.index.vocabulary import shipped_vocabulary
from honka.engine.index.window import KeyedText, make_windows
from honka.engine.rank.rival_claims import Claimed, against_rivals
from honka.engine.situating import situate
from honka.ingest.catalogue.offers import read_source
from honka.text.lexicon.lexicon import Lexicon
from honka.text.reader.reader import read

PLAIN = "その日は、御方々に御文たてまつりたまひて、夕つ方、内裏に参りたまひぬ。"
MOON = "「月やあらぬ春や昔の」とうち誦じたまふ。"
PLUM = "「春の夜の闇はあやなし」と口ずさびて立ちたまひぬ。"
OWN_POEM = "浜風に吹き寄せらるる忘れ貝拾ふ袂に千鳥鳴くなり"
CHAPTER = [
    "浦づたひに歩きたまひて、人々の拾ふ貝どもを御覧じつつ、都のことのみ思ひ出でたまふ。",
    OWN_POEM,
    f"とのたまへば、供の人みな袖を濡らしけり。夜更けて、{MOON}",
]


def test_a_long_passage_gives_every_quotation_in_the_order_of_the_text(starter, run):
    poems = [honka.poem(row["id"]) for row in honka.sql("SELECT id FROM poems ORDER BY md5(id) LIMIT 14")]
    poems.append(poems[0])
    text = "".join(f"{PLAIN}\r\n「{''.join(poem.reading.lines[:3])}」と誦じたまふ。" for poem in poems)
    answer = honka.quotes(text)
    assert [found.poem.work for found in answer.quotations] == [poem.work for poem in poems]
    assert len(answer.results) == 14
    assert [found.score for found in answer.results] == sorted(
        (f.score for f in answer.results), reverse=True
    )

    cut = honka.quotes(text, top=3)
    assert (len(cut.results), len(cut.quotations)) == (3, 15)
    assert "14 in all" in cut.notes[-1]
    rows = run("quotes", text, "--order", "text", "--format", "csv").stdout
    assert rows.count(f",{answer.quotations[0].id},") == 2


def test_one_sentence_may_weave_several_poems(starter):
    answer = honka.quotes(
        "春の夜の闇はあやなしとたどりて、月やあらぬ春や昔のと眺め、昔の人の袖の香ぞするとのたまふ。"
    )
    assert [found.id for found in answer.quotations] == ["kokin:41", "kokin:747", "kokin:139"]


def test_poems_compete_only_for_the_same_words():
    claim, kana = np.repeat([0, 1, 2], 5), np.r_[0:5, 0:5, 20:25]
    claimed = Claimed(claim, np.zeros(15, int), kana, np.full(15, 2.0))
    best, rival, apart = against_rivals(np.array([6.0, 3.0, 3.0]), np.zeros(3), np.zeros(3, bool), claimed)
    assert rival < 0 < best < apart == pytest.approx(3)


def test_a_pasted_chapter_does_not_quote_its_own_poems(starter, load, jsonl):
    text = "\n".join(CHAPTER)
    rows = (f"{line},{'waka' if line == OWN_POEM else 'prose'}" for line in CHAPTER)
    load("tale", *rows, header="text,form", year=1100)
    answer = honka.quotes(text)
    assert [found.id for found in answer.quotations] == ["kokin:747"]
    assert answer.notes[-1].code == "quotes.own_poems"
    by_line = jsonl("quotes", "--file", "-", input=text)
    assert [[found["id"] for found in line["quotations"]] for line in by_line] == [[], [], ["kokin:747"]]
    # Anyone else who cites the poem does quote it.
    assert honka.quotes(f"ある物語に、{OWN_POEM}とあるこそをかしけれ。").quotations[0].id == "tale:2"


def test_a_pasted_passage_takes_the_date_and_the_neighbours_of_its_tale(starter, load):
    load("tale", PLUM, CHAPTER[0], PLAIN, form="prose", year=1100)
    essay = f"{CHAPTER[0][:20]}とある段は、後の世の人、その心をさまざまに説きたれど、いまだ定まれる説なし。"
    pasted, citing = situate(starter, [Text(honka.read(text, "prose")) for text in (CHAPTER[0], essay)])
    assert (pasted.year, pasted.before[0].text, pasted.after[0].text) == (1100, PLUM, PLAIN)
    assert (citing.year, citing.before) == (None, ())


def test_the_words_around_and_a_named_poet_count(starter):
    def score(text):
        return next(found.score for found in honka.quotes(text, top=50).results if found.id == "kokin:42")

    quotation = "立ち出でたまひて、「人はいさ」とばかりのたまふ。"
    alone = score(PLAIN + quotation)
    assert score(f"故郷の梅の花、昔の香に匂ひて咲きたり。{PLAIN}{quotation}") > alone
    assert score(f"貫之を思して、{PLAIN}{quotation}") > 3 * alone


def test_a_reworded_phrase_calls_up_the_poem_that_it_stands_for(hachidaishu):
    found = honka.quotes("幼き子を残し置きて、親の身は、ただ心の闇に暮れたまふ。", top=2).results
    assert "gosen:1102" in [each.id for each in found]


def test_a_missed_word_replaces_those_that_it_overlaps():
    key = "ひとのおやのこころはやみにあらねともこおおもふみちにまとひぬるかな"
    windows = make_windows([KeyedText(key, [6, 13, 18, 26, 33])], shipped_vocabulary())[0]
    [mended] = with_missed_words(windows)
    words = [
        key[start:end] for start, end in zip(mended["word_start"], mended["word_end"], strict=True) if end
    ]
    assert words[:4] == ["ひと", "おや", "こころ", "やみ"]


def test_a_passage_of_the_genji_is_left_out_of_its_own_count(mirror):
    table, lexicon = shipped_tale_phrases(), Lexicon()
    texts = [r.text for _, records in read_source("genji") for r in records[:120] if r.form == "prose"]
    passages = [Passage(read(text, lexicon, "prose")) for text in texts]
    own, none = table.own_takings(passages), (np.zeros(0, np.int64),) * 2
    passage, poem = own[0], table._poem[own[1]]
    assert len(passage) > 10
    assert (table.takers(passage, poem, own) < table.takers(passage, poem, none)).all()
    windows = prose_windows(passages)
    assert table.calls(windows, own).takers.sum() < table.calls(windows, none).takers.sum() - 1


def test_paragraphs_keep_the_text_and_the_marks(starter):
    chance = random.Random(0)
    for _ in range(5):
        text = "".join(chance.choices([PLAIN, MOON, PLUM, "\n", "\r\n", "。", "　"], k=30))
        answer = honka.quotes(text)
        pieces = paragraphs(answer)
        assert "".join(reading.text for reading, _ in pieces) == text
        assert [[r.text[slice(*item.query)] for item in q.shared] for r, found in pieces for q in found] == [
            [text[slice(*item.query)] for item in q.shared] for q in answer.quotations
        ]
