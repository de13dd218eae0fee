import pytest

import honka

TEXTS = [
    "岩間よりもりくる清水こほりゐて音せぬ谷の冬は来にけり",
    "荻の葉に風のわたらぬ夕べだに露けきものを独り寝の袖",
    "船とむる入江の蘆のかれがれに千鳥鳴くなり明け方の空",
    "遠山の松の梢に雲消えて塔のみ高き里の夕映え",
    "苗代の水口まつるしづの男が笠に散りかふ山吹の花",
    "旅衣関の杉むら越えくれば馬のたてがみ霧にぬれつつ",
]


@pytest.fixture
def table(tmp_path):
    def write(name, *lines):
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def mine(table):
    """Load a poem for each "poet,year", and give the poems."""

    def load(*rows, corpus="mine", **options):
        lines = (f"{text},{row}" + "," * ("," not in row) for text, row in zip(TEXTS, rows, strict=False))
        honka.ingest_files([table(f"{corpus}.csv", "text,poet,year", *lines)], corpus, **options)
        return [honka.poem(f"{corpus}:{number}") for number in range(1, len(rows) + 1)]

    return load
