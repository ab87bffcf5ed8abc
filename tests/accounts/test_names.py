import gzip
import json

import pytest
from django.core.exceptions import ValidationError
from django.utils import translation

from accounts.models import User
from accounts.names import validate_name
from games.play.characters import CHARACTERS
from tests.accounts.test_accounts import sign_in, sign_up
from tests.helpers import client_of, make_user, play_out, start_game
from tests.positions import DATA
from tools.servers import addresses
from tools.stack import Stack

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "name", ["प्रिया", "น้ำใจ", "தமிழ்", "مُحَمَّد", "علی\u200cرضا", "ශ්\u200dරී", "Nguyễn", "သူဇာ", "さくら"]
)
def test_a_name_may_be_in_any_script(name, client):
    assert sign_up(name).status_code == sign_in(name).status_code == 302
    assert client.get(f"/players/{name}/").status_code == 200


@pytest.mark.parametrize("name", ["\u0301a", "a\u200db", "a\ufe0f", "x" + "\u0301" * 5, "a\u202eb"])
def test_marks_that_draw_nothing_or_pile_up_are_refused(name):
    with pytest.raises(ValidationError):
        validate_name(name)


@pytest.mark.parametrize(
    ("first", "second"),
    [("Émeric", "émeric"), ("Маша", "маша"), ("ΟΔΟΣ", "οδος"), ("İpek", "ipek")],
)
def test_case_never_makes_another_name(first, second):
    sign_up(first)
    assert "Someone already has that name" in sign_up(second).text
    assert sign_in(second).status_code == 302
    assert User.objects.named(second).get().username == first


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("marlo", "mаrlo"),
        ("mаrlo", "Marlo"),
        ("coco", "сосо"),
        ("Ian", "Іan"),
        ("zoë", "zоё"),
        ("ΠΑΠΑ", "ПАПА"),
    ],
)
def test_a_name_that_looks_like_another_is_refused(first, second):
    assert first != second and sign_up(first).status_code == 302
    assert "looks just like it" in sign_up(second).text
    assert sign_in(second).status_code == 200


def test_names_that_merely_resemble_each_other_are_free():
    for name in ("marlo", "mario", "Ian", "lan", "zoe", "zoë", "민지", "민자", "p1", "pl"):
        assert sign_up(name).status_code == 302, name


@pytest.mark.parametrize("language", ["en", "ko"])
def test_nobody_can_take_a_bots_name(language):
    with translation.override(language):
        names = [str(character.name) for character in CHARACTERS.values()]
    for name in [*names, "PIP", "Рiр"]:
        assert "That name is reserved" in sign_up(name).text, name


def test_the_history_filter_tells_people_from_bots(ada):
    person = play_out(start_game(ada, make_user("Pip")))  # from before the name was reserved
    pip, bears = (play_out(start_game(ada, bots=bots)) for bots in (["easy"], ["baseline"] * 2))

    def found(opponent):
        page = client_of(ada).get("/players/ada/games/", {"opponent": opponent}).text
        return [game for game in (person, pip, bears) if game.id in page]

    assert found("pip") == [person]
    assert found("easy") == found("Pip (bot)") == found("삐약이") == [pip]
    assert found("bramble") == found("Bramble 1") == found("Medium") == [bears]


@pytest.mark.slow
def test_twins_from_sqlite_both_reach_postgresql_and_sign_in(tmp_path, real_servers):
    lines = gzip.decompress((DATA / "releases/1.0.0/backup.gz").read_bytes()).splitlines()
    rows = [json.loads(line) for line in lines]
    at = next(n for n, row in enumerate(rows) if "table" in row and row["table"] == "accounts.User")
    for row, name in zip(rows[at + 1 :], ("Émeric", "émeric"), strict=False):
        row[rows[at]["columns"].index("username")] = name
    (tmp_path / "old.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()))
    site = Stack(tmp_path, addresses(*real_servers))
    site.manage("restore", str(tmp_path / "old.gz"))
    site.manage("backup", str(tmp_path / "new.gz"))
    site.manage("restore", str(tmp_path / "new.gz"), "--overwrite")
    found = site.python(
        "from accounts.models import User; from django.contrib.auth import authenticate\n"
        "for user in User.objects.filter(username__endswith='meric'): user.set_password('x'); user.save()\n"
        "print(*(authenticate(username=n, password='x') for n in ('Émeric', 'émeric', 'ÉMERIC')))"
    )
    assert found == "Émeric émeric Émeric"
