"""The plain alternative to `honka search`: fit scikit-learn's TF-IDF on the Hachidaishū, and answer.

python benchmarks/tfidf_search.py hachidaishu-pair.txt "九重の…"
"""

import sys
import unicodedata
from pathlib import Path

import fugashi
import jaconv
from sklearn.feature_extraction.text import TfidfVectorizer

UNVOICED = str.maketrans("", "", "\u3099\u309a")


def key(kana):
    return unicodedata.normalize("NFD", jaconv.kata2hira(kana)).translate(UNVOICED)


rows = [line.split() for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()]
vectoriser = TfidfVectorizer(analyzer="char", ngram_range=(2, 4))
poems = vectoriser.fit_transform(key("".join(word.split("/")[-1] for word in words)) for _, *words in rows)
query = key("".join(word.feature.kana or word.surface for word in fugashi.Tagger()(sys.argv[2])))
for row in (poems @ vectoriser.transform([query]).T).toarray()[:, 0].argsort()[:-11:-1]:
    print(rows[row][0], "".join(word.split("/")[0] for word in rows[row][1:]))
