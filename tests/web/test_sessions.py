import lxml.html
import pytest

import honka

TOKEN = "correct-horse-battery-staple"
VERDICT = {"borrower": "shinkokin:420", "source": "kokin:689", "verdict": "honka", "reviewer": "a"}
PAGE = "/pair?borrower=shinkokin:420&source=kokin:689"


def sign_in(client, form_page, token=TOKEN):
    [form] = lxml.html.fromstring(form_page.text).findall(".//main//form")
    return client.post(form.action, data={"token": token})


def invitation(response):
    return lxml.html.fromstring(response.text).xpath("//main//a[starts-with(@href, '/sign-in')]/@href")[0]


@pytest.mark.parametrize("private", [False, True])
def test_a_cookie_is_refused_after_signing_out_and_a_colleague_stays_signed_in(library, visitor, private):
    mine = visitor(by_link=False, token=TOKEN, private=private)
    theirs = type(mine)(mine.app, base_url=mine.base_url)
    for client in (mine, theirs):
        client.post("/sign-in", data={"token": TOKEN})
    first = dict(mine.cookies)
    mine.get("/", params={"token": TOKEN})
    mine.post("/sign-out")
    mine.cookies.update(first)
    assert mine.post("/review", data=VERDICT).status_code == 403
    assert mine.get("/corpora").status_code == (403 if private else 200)
    assert not honka.verdicts()
    assert theirs.post("/review", data=VERDICT).status_code == 200


def test_signing_in_returns_to_the_page_even_after_a_wrong_token(library, visitor):
    client = visitor(token=TOKEN)
    refused = sign_in(client, client.get(invitation(client.get(PAGE))), "wrong")
    assert sign_in(client, refused).url.raw_path.decode() == PAGE


def test_a_private_page_opens_once_the_token_is_given(library, visitor):
    client = visitor(by_link=False, token=TOKEN, private=True)
    asked = client.get("/search", params={"q": "古今49", "top": 3})
    assert sign_in(client, asked).url == asked.url


def test_a_form_sent_after_the_session_ended_leads_back_to_its_page(library, visitor):
    client = visitor(token=TOKEN)
    refused = client.post("/review", data=VERDICT, headers={"Referer": f"http://127.0.0.1:8000{PAGE}"})
    assert sign_in(client, client.get(invitation(refused))).url.raw_path.decode() == PAGE


@pytest.mark.parametrize(
    "address", ["//a.example", "/\\a.example", "https://a.example", "/\t/a.example", "map"]
)
def test_signing_in_never_leads_off_the_site(library, visitor, address):
    response = visitor(token=TOKEN).post(
        "/sign-in", params={"next": address}, data={"token": TOKEN}, follow_redirects=False
    )
    assert response.headers["location"] == "/review"
