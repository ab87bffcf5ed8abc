"""Nothing that happens to SQ_SECRET_KEY loses anyone. Only `sign_out_everyone` does."""

import re
from email import message_from_bytes, policy

import pytest
from websockets.exceptions import ConnectionClosed

from tests.stack.test_serve import listen
from tools.stack import Stack, wait_for
from tools.visitor import PASSWORD, Page, Visitor

ONE, OTHER = "one secret key " * 3, "another secret key " * 3
LINKS = """
from django.urls import reverse
from accounts import keys, tickets
from games.notifications.channels.mail import unsubscribe_token
from tests.circles.helpers import make_circle
from accounts.models import User
keys.adopt_shared_secret_key()
ada = User.objects.get(username="ada")
child = make_circle(ada, kids=["Mia"]).members.exclude(user=ada).get()
print(reverse("card", args=[child.card]), reverse("device_link", args=[tickets.issue_link(ada)]))
print(reverse("unsubscribe", args=[unsubscribe_token(ada)]))
"""


def is_signed_in(visitor):
    return visitor.get("/settings/").url.endswith(f"{visitor.url}/settings/")


def mailed_link(site, count):
    """The link in the latest mail, once there are that many."""
    wait_for(lambda: len(list(site.folder.glob("data/mail/*"))) == count, what="the mail")
    mail = message_from_bytes(max(site.folder.glob("data/mail/*")).read_bytes(), policy=policy.SMTP)
    return re.search(r"/accounts/\S+", mail.get_body(["plain"]).get_content())[0]


@pytest.fixture
def people(site):
    site.serve()
    guest, ada = Visitor(site.url), Visitor(site.url).sign_up("ada", "ada@example.org")
    guest.make_game(seats=2)
    return guest, ada


def test_people_and_links_outlast_a_new_key_another_and_a_restore_with_none(site, people, tmp_path):
    confirmation, links = mailed_link(site, 1), site.python(LINKS).split()

    def all_is_kept():
        assert all(map(is_signed_in, people))
        assert "Send the mail for ada" in people[1].get(confirmation).text
        assert [Visitor(site.url).get(link).status_code for link in links] == [200] * 3

    for key in (ONE, OTHER):
        site.stop()
        site.env["SQ_SECRET_KEY"] = key
        site.serve()
        all_is_kept()
    site.manage("backup", str(tmp_path / "site.gz"))
    site.stop()
    with Stack(tmp_path / "elsewhere") as elsewhere:
        elsewhere.port, elsewhere.url = site.port, site.url
        elsewhere.manage("restore", str(tmp_path / "site.gz"))
        elsewhere.serve()
        all_is_kept()


def test_signing_everyone_out_is_deliberate_and_reaches_a_running_site(site, people):
    _guest, ada = people
    card, *links = site.python(LINKS).split()
    refusal = site.manage("sign_out_everyone", check=False)
    assert refusal.returncode == 1 and "no confirmed address: 1." in refusal.stderr
    assert all(map(is_signed_in, people))
    with listen(site, Page(ada.get("/").text).socket_query) as tab:
        tab.recv(10)
        site.manage("sign_out_everyone", "--yes")
        with pytest.raises(ConnectionClosed):
            while True:
                tab.recv(30)
    assert not any(map(is_signed_in, people))
    wait_for(lambda: [ada.get(link).status_code for link in links] == [404, 404])
    assert ada.get(card).status_code == 200
    ada.get("/accounts/login/")
    ada.post("/accounts/login/", login="ada", password=PASSWORD)
    site.stop()
    site.serve()
    assert is_signed_in(ada)
