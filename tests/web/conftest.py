import csv

import lxml.html
import psycopg
import pytest
from starlette.testclient import TestClient

import honka
from honka.web.access import Access
from honka.web.app import create_app

MARKUP = '<img src=x onerror="alert(1)">&amp;'
TALE = [
    (
        "春の巻",
        "prose",
        "その夜、月もなければ、人びと「春の夜の闇はあやなし梅の花」とうち誦じて、香をたづね歩きたまふ。",
    ),
    ("春の巻", "prose", f"あくる日、御文あり。{MARKUP}"),
    ("春の巻", "waka", "さむしろに衣かたしき幾夜へぬ誰を待つらむ宇治の川長"),
    *(("夏の巻", "prose", f"それより{day}日ばかりありて、また参りたまへり。") for day in range(1, 46)),
]


@pytest.fixture(scope="session")
def library_url(databases, tmp_path_factory):
    """The starter set, a tale that quotes it and has markup in every field, and one scan."""
    folder = tmp_path_factory.mktemp("library")
    with (folder / "tale.csv").open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["number", "book", "form", "text", "poet", "headnote", "translation"])
        for number, row in enumerate(TALE, 1):
            writer.writerow([number, *row, MARKUP, MARKUP, MARKUP])
    with databases.clone("starter") as url:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("HONKA_DATABASE_URL", url)
            honka.ingest_files([folder / "tale.csv"], "tale", year=1300, title=MARKUP, credit=f"By {MARKUP}")
            honka.scan(jobs=1, report=folder / "report.html")
        yield url


@pytest.fixture
def library(library_url, monkeypatch):
    monkeypatch.setenv("HONKA_DATABASE_URL", library_url)
    with psycopg.connect(library_url, autocommit=True) as db:
        yield db
        db.execute("TRUNCATE verdict, outside_verdict")


@pytest.fixture
def with_copies(library, starter, tmp_path):
    """In place of the library: the starter set, a copy of kokin:689, and a possible variant of kokin:41."""
    texts = [
        "さむしろに衣かたしきこよひもや我を待つらむ宇治の橋姫",
        "春の夜の闇はあやなし梅の花色こそ見えね風ぞ知らする",
    ]
    (tmp_path / "copy.txt").write_text("\n".join(texts), encoding="utf-8")
    honka.ingest_files(tmp_path / "copy.txt", "copy", year=1300)


class Visitor(TestClient):
    def page(self, path, status=200, **query):
        response = self.get(path, params=query or None)
        assert response.status_code == status, response.text
        return lxml.html.fromstring(response.text)

    def submit(self, page, button=None, **changes):
        """Submit a page's form as a browser would: the one with this button, or else the last."""
        buttons = page.xpath("//main//form[@method='post']//button[contains(., $text)]", text=button or "")
        pressed = buttons[0 if button else -1]
        form = next(pressed.iterancestors("form"))
        values = {}
        for name, value in form.form_values():
            values.setdefault(name, []).append(value)
        if button and pressed.get("name"):
            values[pressed.get("name")] = pressed.get("value")
        response = self.post(form.action, data=values | changes)
        return lxml.html.fromstring(response.text, base_url=str(response.url))

    def words(self, path, status=200, **query):
        return " ".join(self.page(path, status, **query).find(".//main").text_content().split())


@pytest.fixture(scope="session")
def visitor():
    """Visit a server in this process, so that no test listens on an outside address."""
    app = create_app()

    def visit(address="http://127.0.0.1:8000", by_link=True, **access):
        app.state.access = Access(**access)
        client = Visitor(app, base_url=address)
        if app.state.access.private and by_link:
            client.get("/", params={"token": app.state.access.token}, follow_redirects=False)
        return client

    return visit


@pytest.fixture
def client(library, visitor):
    return visitor()
