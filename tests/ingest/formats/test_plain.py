import pytest

from honka.errors import HonkaError
from tests.ingest.formats.samples import HAIKU, LINES, POEMS, SPACED, A, B

POETS = ["天智天皇", "持統天皇", "紀貫之"]


def fields(document, name):
    assert document.faults == []
    return [getattr(record, name) for record in document.records]


@pytest.mark.parametrize(
    "pattern",
    [
        "{n} {text}\t{poet}",
        "{n}\t{poet}\t{text}",
        "{poet}\t{n}. {text}",
        "({n}){text}（{poet}）",
        "00{n}：{text}　{poet}",
        "{n}{text}　　　{poet}\n",
        "{n}\n{text} ―― {poet}\n",
        "{kanji}　{text}　{poet}",
        "{circled}{text}　{poet}",
        "{circled}　{text}\t{poet}",
        "{n},{text},{poet}",
        '"{n}"\t"{text}"\t"{poet}"',
    ],
)
def test_numbers_and_poets_are_taken_off_the_poem(read, pattern):
    rows = zip("123", "一二三", POEMS, POETS, strict=True)
    lines = [
        pattern.format(n=n, kanji=kanji, circled=chr(0x245F + int(n)), text=text, poet=poet)
        for n, kanji, text, poet in rows
    ]
    document = read("\n".join(lines), "poems.txt")
    assert fields(document, "text") == POEMS
    assert fields(document, "number") == ["1", "2", "3"]
    assert fields(document, "poet") == POETS


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "set_out",
    ["\n".join, "\t".join, " ".join, lambda lines: f"{' '.join(lines[:3])}\n　{' '.join(lines[3:])}"],
)
def test_a_poem_may_run_over_several_lines(read, set_out, between):
    assert fields(read(between.join(map(set_out, LINES)), "poems.txt"), "text") == SPACED


def test_a_poet_may_stand_under_a_poem(read):
    document = read(
        "\n\n".join("\n".join([*lines, poet]) for lines, poet in zip(LINES, POETS, strict=True)), "a.txt"
    )
    assert (fields(document, "text"), fields(document, "poet")) == (SPACED, POETS)


def test_a_title_is_left_out_with_a_note_and_a_later_heading_is_a_bad_row(read):
    document = read(f"小倉百人一首\n======\n\n{A}\n題しらず\n{B}\n", "poems.txt")
    assert [record.text for record in document.records] == [A, B]
    assert "'小倉百人一首'" in document.notes[0]
    assert "line 5: '題しらず' is too short" in document.faults[0]


def test_haiku_are_neither_paired_into_tanka_nor_robbed_of_their_last_line(read):
    with pytest.raises(HonkaError, match='form="haiku"'):
        read("\n".join(HAIKU), "haiku.txt")
    haiku = ["柿くへば 鐘が鳴るなり 法隆寺", "柿くへば鐘が鳴るなり　法隆寺", "100年の柱の傷や冬ごもり"]
    document = read("\n".join([*haiku, f"{HAIKU[0]}　芭蕉"]), "haiku.txt", form="haiku")
    assert fields(document, "text") == [*haiku, HAIKU[0]]
    assert fields(document, "poet") == [None, None, None, "芭蕉"]


def test_romanised_poems_and_ruby_pass_through(read):
    poems = ["hito wa isa, kokoro mo shirazu, furusato wa hana zo mukashi no ka ni nioikeru"]
    poems.append(A.replace("秋", "<ruby>秋<rt>あき</rt></ruby>"))
    assert [fields(read(poem, "poems.txt"), "text")[0] for poem in poems] == poems


def test_prose_is_a_paragraph_a_line_unless_it_was_wrapped(read):
    paragraphs = [A + B + "と詠みけり。", B + A + "とぞ。"]
    wrapped = "\n".join(text[at : at + 20] for text in paragraphs for at in range(0, len(text), 20))
    for content in ("\n".join(paragraphs), wrapped):
        assert fields(read(content, "tale.txt", form="prose"), "text") == paragraphs
