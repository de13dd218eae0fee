import re

import pytest

from honka.ingest.formats.aozora import read_aozora
from honka.tables.decoding import decode
from honka.text.script.markup import strip_markup
from tests.ingest.formats.samples import HAIKU, LINES, POEMS, A, B, C

RULE = "-" * 55


def work(body, author="山野一"):
    legend = f"{RULE}\n【テキスト中に現れる記号について】\n（例）{C}\n{RULE}"
    return f"試しの集\n{author}\n\n{legend}\n\n{body}\n\n\n底本：「試しの集」書房\n{C}\n"


def test_poems_are_told_from_legend_colophon_headings_and_headnotes(read):
    headnote = "おなじ年の秋、山里にまかりて、人々と歌よみ侍りけるついでに"
    headnote = f"［＃ここから３字下げ］\n{headnote}\n［＃ここで字下げ終わり］"
    body = f"［＃ここから大見出し］\n秋の部\n［＃ここで大見出し終わり］\n{headnote}\n\n{A}\n\n{B}　（旧作）\n"
    document = read(work(body).encode("cp932"), "work.txt")
    assert (document.title, document.author, document.edition) == ("試しの集", "山野一", "「試しの集」書房")
    assert [(each.text, each.poet, each.book) for each in document.records] == [
        (A, "山野一", "秋の部"),
        (B, "山野一", "秋の部"),
    ]
    assert [each.headnote and each.headnote[:4] for each in document.records] == ["おなじ年", None]


def test_ruby_is_kept_and_nested_notes_are_dropped():
    gaiji = "※［＃「木＋某」、3-上-1］"
    [record] = read_aozora(
        work(A.replace("庵", "庵《いほ》").replace("苫", f"{gaiji}［＃「{gaiji}」に傍点］"))
    ).records
    plain = strip_markup(record.text)
    assert plain.text == A.replace("苫", "〓")
    assert [ruby.kana for ruby in plain.ruby] == ["いほ"]


def test_three_line_tanka():
    body = "\n\n".join(f"{a}{b}\n{c}、\n{d}{e}。" for a, b, c, d, e in LINES)
    assert [re.sub("[　、。]", "", record.text) for record in read_aozora(work(body)).records] == POEMS


def test_an_essay_gives_its_quotations_to_their_own_poets_or_else_its_prose():
    indent = "［＃３字下げ］"
    prose = "　" + "この句の面白さは言葉の外にある。" * 8
    text = work(
        f"{prose}\n{indent}{HAIKU[0]}　　　芭蕉\n{indent}{HAIKU[1]}　　　同\n{prose}\n{indent}{HAIKU[3]}"
    )
    quoted = [(record.text, record.poet) for record in read_aozora(text, "haiku").records]
    assert quoted == [(HAIKU[0], "芭蕉"), (HAIKU[1], "芭蕉"), (HAIKU[3], None)]
    assert read_aozora(text, "prose").records[0].text == prose.strip()


def test_a_haiku_collection_is_recognised_with_its_topics(read):
    document = read(work(f"蛙　　{HAIKU[0]}\n【平泉の高館にのぼりて昔をしのぶ】\n{HAIKU[1]}"), "work.txt")
    assert [(each.form, each.text, each.headnote[:2]) for each in document.records] == [
        ("haiku", HAIKU[0], "蛙"),
        ("haiku", HAIKU[1], "平泉"),
    ]


def test_takubokus_collections_come_out_whole(mirror):
    folder = mirror / "aozorahack/aozorabunko_text/cards/000153/files"
    works = [read_aozora(decode(next(folder.glob(f"{card}_*/*.txt")).read_bytes())) for card in (816, 815)]
    assert [(each.title, len(each.records)) for each in works] == [("一握の砂", 551), ("悲しき玩具", 194)]


def test_a_joint_collection_gives_each_part_to_the_poet_in_its_heading():
    parts = {"其一　山野　一": A, "其二　川辺二子": B, "合作": C}
    body = "\n".join(f"{title}［＃「{title}」は大見出し］\n{poem}" for title, poem in parts.items())
    records = read_aozora(work(body, "山野一・川辺二子")).records
    assert [record.poet for record in records] == ["山野一", "川辺二子", None]


def test_an_inline_note_is_left_out_and_counted():
    document = read_aozora(work(f"{A}［＃割り注］一本に峰［＃割り注終わり］\n\n{B}"))
    assert [record.text for record in document.records] == [A, B]
    assert "1 inline note" in document.notes[0]


CHOKA = [
    "春の野に",
    "霞たなびき",
    "山辺には",
    "花咲きををり",
    "朝されば",
    "鶯鳴きて",
    "夕されば",
    "かはづ妻呼ぶ",
    "この里を",
    "見れども飽かず",
    "またかへり見む",
]
SEDOKA = ["秋の野に", "咲きたる萩を", "折りてかざさむ", "白露の", "置きて散りなば", "惜しくもあるべし"]


def in_groups(lines, size, inside, between):
    return between.join(inside.join(lines[at : at + size]) for at in range(0, len(lines), size))


@pytest.mark.parametrize(
    "poem",
    [
        "".join(CHOKA),
        "　".join(CHOKA),
        "\n".join(CHOKA),
        in_groups(CHOKA, 2, "", "、") + "。",
        in_groups(CHOKA, 2, "　", "\n"),
        in_groups(CHOKA, 2, "", "\n"),
        "".join(SEDOKA),
        in_groups(SEDOKA, 3, "", "。") + "。",
        in_groups(SEDOKA, 3, "　", "\n"),
        "\n".join(SEDOKA),
    ],
)
def test_choka_and_sedoka_are_poems_however_they_are_set(poem):
    preface = "　" + "この集は昨年の春から秋までの作を収めたものである。" * 3
    records = read_aozora(work(f"{preface}\n\n{A}\n\n{B}\n\n{poem}\n\n{C}")).records
    assert [record.text for record in records] == [A, B, poem.replace("\n", "　"), C]


def test_verse_in_the_new_style_is_left_out_with_a_note():
    stanza = in_groups(CHOKA[1:], 2, "　", "\n")
    document = read_aozora(work(f"{A}\n\n{B}\n\n{stanza}"))
    assert [record.text for record in document.records] == [A, B]
    assert "no metre of a chōka" in document.notes[-1]
