"""A scholar's work, for test_upgrade.py to run with release 0.1.0."""

import sys
from pathlib import Path

import honka

borrower, moved, gone = sys.argv[1:]


def write(name, *lines):
    Path(name).write_text("\n".join(lines), encoding="utf-8")
    return name


header = "number,text,poet,headnote"
first = f"1,{borrower},誤った作者,題しらず"
honka.ingest_files(write("mine.csv", header, first, f"2,{moved},,"), "mine", year=1300, title="私の集")
honka.ingest_files(write("details.csv", "id,poet,year", "mine:1,正しい作者,1290", "kokin:49,某,890"))
honka.ingest_files(write("gone.txt", gone), "gone")
honka.scan(jobs=1)

honka.review("mine:1", "kokin:49", "unsure", reviewer="甲")
honka.review("mine:1", "kokin:49", "related", reviewer="甲", note="再考した")
honka.review("mine:1", "kokin:49", "honka", reviewer="乙")
honka.review("mine:1", "kokin:49", "rejected", reviewer="丙")
honka.undo_review(reviewer="丙")
honka.import_verdicts(write("known.csv", "borrower,source,citation", "mine:1,kokin:49,某注"), known=True)
honka.review("mine:2", "kokin:689", "honka", reviewer="甲")
honka.review("gone:1", "kokin:1", "related", reviewer="甲", note="消した歌")
honka.train_ranker(verdicts=True)
honka.remove("gone", despite_verdicts=True)
inserted = "2,冬枯れの森の朽葉の霜の上に落ちたる月の影の寒けさ,,"
honka.ingest_files(
    write("mine.csv", header, first.replace("誤った作者", ""), inserted, f"3,{moved},,"), "mine"
)
write("mine.csv", header, first, inserted, f"3,{moved},,")

honka.load_saijiki(write("saijiki.csv", "word,reading,season", "試験語,しけんご,春"))
haiku = (
    "秋晴や門の閉まった小学校,",
    "古井戸や蛙飛びこむ夜の音,ふるゐどやかへるとびこむよるのおと",
    "故郷《くに》の母,",
)
honka.ingest_files(write("club.csv", "text,kana", *haiku), "club", form="haiku")
honka.generate_haiku(count=2, seed=1)
honka.sql(
    "CREATE VIEW my_confirmed AS SELECT borrower, source, verdict FROM borrowings"
    " WHERE borrower = 'mine:1' AND verdict = 'honka';"
    "CREATE TABLE my_notes AS SELECT 'kokin:49' AS poem, '覚え' AS note",
    write=True,
)
honka.dump_database("old.dump")
