"""A backup that release 2.0.0 wrote, with the cookies that its browsers held."""

import pytest

from tests.positions import DATA
from tools.servers import addresses
from tools.stack import Stack

STORED = DATA / "people-2.0.0"
GO_ON = f"""
import json, time_machine
from datetime import datetime
from django.conf import settings
from django.test import Client
from accounts import cookies, keys
from accounts.models import User
from games.play.models import SeatLink
from games.play.services import sweep
from tests.helpers import user_of
from tests.people.helpers import sign_in

stored = json.load(open({str(STORED / "browsers.json")!r}))
time_machine.travel(datetime.fromisoformat(stored["at"])).start()
settings.ALLOWED_HOSTS = ["testserver"]
keys.adopt_shared_secret_key(), cookies.adopt_cookie_name(), sweep.tidy()
b = {{name: Client() for name in stored["cookies"]}}
for name, key in stored["cookies"].items():
    b[name].cookies["sessionid"] = key
    assert "Your games" in b[name].get("/").text, name
print(*(f"{{user.name}}:{{user.kind}}" for user in User.objects.order_by("pk")))

assert "Pass the device" in b["guest"].get(stored["shared"]).text
assert "Jo can seat you" in b["own_sign_in"].get("/people/").text
assert Client().post(stored["card"]).url == stored["circle"]
assert b["child"].get(stored["circle"]).status_code == 200
assert b["removed"].get(stored["with_child"]).status_code == 404
assert SeatLink.objects.get().issuer.user.username == "ada"

b["undecided"].post("/bring-along/", {{"leave": "on"}})
assert "Carry on as Sam" in b["undecided"].get("/").text
b["undecided"].post(stored["hand_over"])
assert "Should Nia play on your device?" in sign_in(b["handed_over"], user_of(b["undecided"])).text
b["handed_over"].post("/bring-along/")
print(*User.objects.filter(device_of__username="bo").order_by("pk").values_list("nickname", flat=True))
"""


@pytest.mark.stack
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_its_guests_cards_links_and_sessions_go_on(database, tmp_path, request):
    servers = addresses(*request.getfixturevalue("real_servers")) if database != "sqlite" else {}
    site = Stack(tmp_path, servers)
    site.manage("restore", str(STORED / "backup.gz"))
    assert site.python(GO_ON).splitlines() == [
        "Jo:guest Mia:guest Kit:local ada:member bo:member cy:member Leo:child Nia:guest Otto:child Sam:guest",
        "Nia Otto",
    ]
    assert "agree with their logs" in site.manage("verify").stdout
