"""What a scan prints."""

import re
from datetime import UTC, datetime

from honka.scanning.report import GROUPS, Scan, ScanReport


def test_the_csv_keeps_its_columns_in_order(starter, run):
    first = "scan,poems,passages,new_borrowings,new_stock,new_quotations,known,copies,report"
    added = "new_variants,new_exchanges,new_similar,new_reversed,new_unrelated"
    assert (
        run("scan", "shinkokin", "--jobs", 1, "--format", "csv").stdout.splitlines()[0] == f"{first},{added}"
    )


def test_every_sentence_of_the_summary_is_in_both_languages():
    counts = dict.fromkeys(GROUPS, 1200)
    report = ScanReport(
        Scan(3, datetime.now(UTC), None, 1, 2), counts, counts, known=4, copies=5, resumed=True
    )
    assert list(report.summary())[:2] == [
        "Scan 3 (resumed) looked at 1 poem and 2 passages.",
        "New possible borrowings: 1,200 (1,200 more likely than not)",
    ]
    assert not re.search("[A-Za-z]", "".join(each.worded("ja") for each in report.summary()))


def test_the_command_follows_the_language(starter, run, monkeypatch):
    monkeypatch.setenv("HONKA_LANG", "ja")
    printed = run("scan", "shinkokin", "--jobs", 1).stdout
    assert printed.startswith("1 番の走査で") and "報告書：" in printed
    assert not re.search("^[A-Z`][a-z]+ [a-z]+ [a-z]", printed, re.M)
