"""`honka words`, checked against counts made from the view `words`."""

import json
import math
from collections import Counter, defaultdict

import pytest
from scipy.stats import chi2_contingency

import honka
from honka.api.words import Frequency
from honka.web import word_plot

ROWS = "SELECT w.*, p.work, p.poet, p.theme FROM words w JOIN poems p USING (pk) ORDER BY pk, w.position"


@pytest.fixture(scope="module")
def rows(module_starter):
    return honka.sql(ROWS)


def once(rows):
    first = {row["work"]: row["pk"] for row in reversed(rows)}
    return [row for row in rows if first[row["work"]] == row["pk"]]


def g2(a, a_total, b, b_total):
    table = [[a, a_total - a], [b, b_total - b]]
    return chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic


@pytest.mark.parametrize(("by", "column"), [("anthology", "corpus"), ("poet", "poet"), ("theme", "theme")])
def test_frequencies_are_those_of_the_view(rows, by, column):
    counted = once(rows) if by == "poet" else rows
    sizes = Counter(row[column] for row in counted)
    found = honka.word_frequency("見る", by=by)
    assert {row.name: row.count for row in found if row.count} == Counter(
        row[column] for row in counted if row["lemma"] == "見る"
    )
    assert all(row.per_10k == pytest.approx(1e4 * row.count / sizes[row.name]) for row in found)
    assert [(word.lemma, word.count) for word in found.words] == [("見る", sum(row.count for row in found))]


def test_periods_and_books_add_up_and_filters_narrow_them(rows):
    periods = honka.word_frequency("月", by="period")
    assert sum(row.words for row in periods) == len(once(rows))
    busiest = max(periods, key=lambda row: row.count)
    assert honka.word_frequency("月", years=busiest.name).words[0].count == busiest.count
    books = honka.word_frequency("月", by="book")
    assert sum(row.count for row in books) == sum(row["lemma"] == "月" for row in rows)


def test_any_spelling_names_a_word(rows):
    assert len({honka.word_frequency(word).words for word in ("時鳥", "郭公", "ほととぎす")}) == 1
    assert {word.lemma for word in honka.word_frequency("まつ").words} == {"松", "待つ"}
    assert [word.lemma for word in honka.word_frequency("まつ", pos="verb").words] == ["待つ"]
    assert "no such word" in honka.word_frequency("飛行機").notes[0]


def test_a_word_list_has_content_words_unless_asked(rows):
    assert honka.word_list(pos="all").rows[0].lemma == "の"
    verbs = Counter(row["lemma"] for row in rows if row["pos"] == "動詞" and row["corpus"] == "kokin")
    assert honka.word_list(within="kokin", pos="動詞").rows[0].count == max(verbs.values())
    assert not {"助詞", "助動詞"} & {word.pos for word in honka.word_list(top=None)}


def test_collocates_are_counted_in_a_window(rows):
    poems = defaultdict(list)
    for row in once(rows):
        poems[row["pk"]].append(row["lemma"])
    near = Counter(
        lemma
        for poem in poems.values()
        for at, lemma in enumerate(poem)
        if lemma != "月" and "月" in poem[max(at - 3, 0) : at + 4]
    )
    best = honka.collocates("月", span=3).rows[0]
    everywhere = Counter(lemma for poem in poems.values() for lemma in poem)
    assert (best.count, best.overall) == (near[best.lemma], everywhere[best.lemma])
    others = best.overall - best.count, everywhere.total() - near.total()
    assert best.log_likelihood == pytest.approx(g2(best.count, near.total(), *others))
    assert best.mi == pytest.approx(math.log2(best.count / near.total() / best.overall * everywhere.total()))


def test_keywords_have_the_log_likelihood_that_scipy_gives(rows):
    best = honka.keywords(within="shinkokin").rows[0]
    sizes = 1e4 * best.count / best.per_10k, once(rows)
    assert sizes[0] == pytest.approx(sum(row["corpus"] == "shinkokin" for row in rows))
    rest = len(sizes[1]) - sizes[0]
    assert best.log_likelihood == pytest.approx(g2(best.count, sizes[0], best.other_count, rest))
    assert "no other poems" in honka.keywords(within="kokin", against="kokin").notes[0]
    mirrored = honka.keywords(within="kokin", against="shinkokin", avoided=True).rows[0]
    assert mirrored.log_likelihood == pytest.approx(
        -honka.keywords(within="shinkokin", against="kokin").rows[0].log_likelihood
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("count moonlight", "one word"),
        ("count 月 --years 1300-1200", "span of years"),
        ("count 月 --pos thing", "part of speech"),
        ("count 月 --poet 誰でもない", "No loaded text"),
        ("collocates 月 --span 0", "distance"),
        ("keywords", "none were chosen"),
    ],
)
def test_a_bad_question_is_refused(rows, run, arguments, cause):
    result = run("words", *arguments.split())
    assert result.exit_code == 1 and cause in result.stderr


def test_the_command_says_what_its_counts_rest_on(rows, run):
    result = run("words", "count", "月", "--format", "jsonl")
    count = sum(json.loads(line)["count"] for line in result.stdout.splitlines())
    assert f"0 rest on a source's tags and {count} on honka's own reading" in result.stderr
    assert "桜花" in run("words", "show", "kokin:49").stdout


def test_the_plot_keeps_its_labels_apart_and_leaves_out_small_groups():
    years = (905, 1303, 1312, 1320, 1326, 1326, 1439)
    rows = [Frequency(str(year), year, 10, 0, 5.0, 9, 1000, 20_000) for year in years]
    plot = word_plot.plot([*rows, Frequency("few", 1500, 3, 0, 300.0, 3, 6, 100)])
    assert plot.left_out == 1 and all(
        word_plot.TOP <= p.high < p.y < p.low <= word_plot.BASE for p in plot.points
    )
    assert all(b.label_x - a.label_x >= 15 for a, b in zip(plot.points, plot.points[1:], strict=False))
    assert word_plot.plot(rows[:1]) is None
