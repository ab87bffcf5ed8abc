"""A site with something on every page, for the screenshots and for the browser tests."""

import json

from .stack import Stack

READER = "Grandma"
_FILL = """
import json
from accounts.guests import make_guest
from games.play.services import devices, hints, invitations, leaving, notes, planning, seat_links
from games.replays.services import reviews
from tests.helpers import *
from tests.positions import Rules, position

me, dad, mina = (
    make_user(name, avatar=avatar, mail=name == "Grandma")
    for name, avatar in (("Grandma", "peacock"), ("Dad", "king-2"), ("민지", "ladybug"))
)
make_user("newcomer")
make_user("Owner", is_staff=True, is_superuser=True)
long = [make_user("Wilhelmina-Maximiliana-Wumm-" + n) for n in ("01", "02", "03", "04")]
bots = ["baseline", "hard", "easy"]
games = [play_out(start_game(me, dad, mina, seed=n, wants_rating=n > 5)) for n in range(9)]
won, lost = (next(g for g in games[::-1] if (g.seated[0].rank == 1) == w) for w in (True, False))
reviews.ask(game=won, user=me)
reviews.run_due()
crowd = ["sunflower heart", "cat", "pancake rainbow", "ladybug moon cake", ""]
full = ["rose cake", "moon rainbow starfish", "cat sunflower", "dog", "ladybug peacock"]
hands = ["", "", "", ""]
attack = start_game(
    long[0], me, *long[1:], state=position("potion", "wand 2 3", *hands[1:], awake=full), pace="1d"
)
attack.seats.update(defence="ask")
hint = start_game(me, bots=["easy"], state=position("king 2 3 5 jester", awake=["moon", "cat"]))
hints.ask_for_hint(game_id=hint.id, user_id=me.pk)
hints.give_hint(hint.id, 0, 0)
invited = open_table(dad, 3, is_public=True, pace="3d")
invitations.invite(game_id=invited.id, host=dad, name="Grandma")
room = open_table(me, 5, ["easy", "easy"])
invitations.invite(game_id=room.id, host=me, name="민지")
with_guest = open_table(dad, 3)
sofa = dict(bots=["easy"], here=["Mia", "Big Brother"], state=position("", "", "", "", awake=crowd[:4]))
open_hands = start_game(me, **sofa)
devices.set_open_hands(game_id=open_hands.id, user_id=me.pk, are_open=True)
lost_guest = start_game(me, make_guest(nickname="Uncle Jo"), dad)
while lost_guest.to_move != 1:
    lost_guest = move(lost_guest)
long_ago = timezone.now() - timedelta(days=2)
lost_guest.moves.update(made_at=long_ago)
Game.objects.filter(pk=lost_guest.pk).update(started_at=long_ago)
seat_links.issue(game_id=lost_guest.id, user_id=me.pk)
hoards = ["strawberry book", "butterfly icecream moon cake heart cat rose", "dog", "", "pancake"]
deluxe = position("knight king 2 3 6", *hands, awake=hoards, rules=Rules(edition="deluxe", win_by="all_awake"))
hoarded = position("", "", "", awake=hoards[:3], rules=deluxe.rules)
little = position("dragon 2 3 5 9", awake=crowd[:2], rules=Rules(win_by="queens"))
tables = {
    "deluxe": start_game(me, *long, state=deluxe, edition="deluxe", win_by="all_awake"),
    "three-hoards": start_game(me, dad, mina, state=hoarded, edition="deluxe", win_by="all_awake"),
    "little": start_game(me, here=["Mia"], state=little, win_by="queens", preset="little"),
    "house-room": open_table(me, equations="products", edition="deluxe"),
    "house-link": open_table(dad, equations="products", edition="deluxe"),
    "won-them-all": play_out(start_game(me, dad, edition="deluxe", win_by="all_awake")),
    "curtain": start_game(me, **sofa),
    "open-hands": open_hands,
    "lost-guest": lost_guest,
    "lonely-room": open_table(me),
    "friends-room": with_guest,
    "five": start_game(
        me, dad, bots=bots, state=position("1 5 8 knight dragon", *hands, awake=crowd, discards="7")
    ),
    "crowded": start_game(me, *long, state=position("king knight potion 2 dragon", *hands, awake=full)),
    "two": hint,
    "three": start_game(dad, me, mina, state=position("", "", "", awake=crowd), pace="3d"),
    "four": start_game(me, bots=["hard"] * 3, state=position("jester 4 4", *hands[1:], awake=crowd)),
    "attacked": move(attack, "potion starfish 12"),
    "live": start_game(me, dad, pace="live"),
    "won": won,
    "won-a-step": next(g for n in range(9) if (g := play_out(start_game(me, bots=["easy"], seed=n))).seated[0].rank == 1),
    "lost": lost,
    "lost-of-five": play_out(start_game(me, *long, seed=2)),
    "room": room,
    "invitation": invited,
}
start_game(dad, mina, is_public=True, pace="3d")
Game.objects.filter(pk=tables["live"].pk).update(due_at=timezone.now() + timedelta(hours=1))
from tests.circles.helpers import *
family = make_circle(me, dad, mina, name="The Parks")
for n in range(5):
    play_out(start_game(me, dad, *[mina][: n % 2], seed=n))
planned = start_game(dad, me, mina, state=position("", "potion king 2 3 5", "", awake=crowd), pace="1d")
planning.plan(game_id=planned.id, user_id=me.pk, ply="0", notation="potion sunflower 12")
noted = start_game(me, dad, state=position("king 2 3 5 9", awake=crowd[:2]))
notes.leave(game_id=noted.id, user=dad, text="Good night, Mum! Mind your Heart Queen.", sticker="cake")
sofa_waits = start_game(me, dad, here=["Mia"], state=position("1", "1", "", awake=crowd[:3]))
move(move(sofa_waits, "discard 1"), "discard 1")
benched = start_game(dad, me, mina, pace="1d")
benched.seats.filter(number=1).update(bot="baseline", left_ply=0, timed_out=True)
tables |= {"planned": planned, "noted": noted, "sofa-waits": sofa_waits, "benched": benched}
fresh_circle = make_circle(me, name="Chess and Cards Club")
pupils = "Amelia Ben Charlotte Dev Eli Fatima Grace Hugo Isla Jun Kofi Lily Mateo Nora Omar Priya"
pupils += " Quinn Rosa Sam Theo 서준 하은 Wilhelmina-Maximiliana Zoë"
school = make_circle(me, kids=pupils.split(), name="Class 2B")
joining.join(circle_id=school.id, code=school.code, user=dad)
kids = kids_of(school)
past = start_day(school, me, [kid.user for kid in kids], rounds=1)
play_round(past, 1)
days.go_on(past.id)
day = start_day(school, me, [kid.user for kid in kids])
for number, game in enumerate(games_of(day, 1)):
    for _ in range(6 * number):
        game = move(game) if game.status == "playing" else game
for kid in kids[:15]:
    children.note_arrival(kid)
children.set_sign_in(circle_id=school.id, user=me, is_open=True)
type(school).objects.update(sign_in_until=timezone.now() + timedelta(hours=1))
school.refresh_from_db()
from games.circles.models import Crown
from games.replays.services import playing_on
last_month = timezone.now().replace(day=1) - timedelta(days=3)
Crown.objects.bulk_create(Crown(circle=family, month=f"{last_month:%Y-%m}", user=one, wins=4) for one in (me, dad))
tables["crowned"] = start_game(me, dad, mina)
tables["played-on"] = play_out(playing_on.play_on(original=lost, ply=9, user=me))
from games.api.models import Token
from tests.api.helpers import make_bot
from games.api.services.bots import play_against
from games.stats.models import Standing
robo = make_bot(me, "Tin-Tim").user
make_bot(me, "Sprocket")
Token.objects.filter(user=robo).update(is_offered=True, connected_until=timezone.now() + timedelta(days=1))
Standing.objects.create(user=robo, ladder=1100, ladder_games=40)
tables["players-bot"] = play_against(user=me, name="Tin-Tim")
circles = {
    "family": at(family),
    "fresh-circle": at(fresh_circle),
    "class": at(school),
    "keep": at(school, "keep/"),
    "childrens-notes": at(school, "keep/notes/"),
    "add-children": at(school, "children/"),
    "cards": at(school, "children/cards/"),
    "child": at(school, f"children/{kids[0].pk}/"),
    "open-sign-in": at(school, "children/sign-in/"),
    "faces": f"/who/{school.sign_in_code}/",
    "pictures": f"/who/{school.sign_in_code}/{kids[0].pk}/",
    "circle-door": f"/join/{make_circle(dad, name='Friday Cards').code}/",
    "new-day": at(family, "days/new/"),
    "day": at(school, f"days/{day.id}/"),
    "screen": at(school, f"days/{day.id}/screen/"),
    "final-screen": at(school, f"days/{past.id}/screen/"),
}
print(json.dumps({name: url(game) for name, game in tables.items()} | circles))
"""
PUBLIC = {
    "landing": "/",
    "sign-up": "/accounts/signup/",
    "sign-in": "/accounts/login/",
    "together": "/games/together/",
    "code": "/join/K7MQ4X/",
    "mail-code": "/accounts/login/code/",
    "reset": "/accounts/password/reset/",
    "rules": "/rules/",
    "lesson": "/learn/",
    "daily": "/daily/",
    "sums": "/puzzles/sums/",
    "find": "/find/",
    "api-docs": "/api/v1/docs",
    "not-found": "/nowhere/",
    "offline": "/offline/",
}
PRIVATE = {
    "inbox": "/",
    "alone": "/alone/",
    "who": "/who/",
    "wardrobe": "/wardrobe/",
    "reminders": "/settings/reminders/",
    "chat": "/settings/chat/",
    "new-table": "/games/new/",
    "together-again": "/games/together/",
    "people": "/people/",
    "new-circle": "/circles/new/",
    "looks": f"/people/{READER}/",
    "lobby": "/lobby/",
    "puzzles": "/puzzles/",
    "path": "/path/",
    "board": "/leaderboard/",
    "all-time": "/leaderboard/?board=everyone",
    "stats": "/stats/",
    "profile": f"/players/{READER}/",
    "history": f"/players/{READER}/games/",
    "upload": "/records/",
    "settings": "/settings/",
    "own-bots": "/settings/bots/",
    "bots-board": "/leaderboard/?board=bots",
    "bots-profile": "/players/Tin-Tim/",
    "addresses": "/accounts/email/",
    "password": "/accounts/password/change/",
    "sign-out": "/accounts/logout/",
    "delete": "/settings/delete/",
    "someone-else": "/?for=Dad",
}
OWNERS = {"your-site": "/owner/", "invite-link": "/owner/invitation/", "guests": "/owner/guests/"}
EMPTY = {"empty-inbox": "/", "empty-board": "/leaderboard/", "empty-profile": "/players/newcomer/"}


def fill(site: Stack) -> dict[str, str]:
    """Returns the path of each table and circle, by what it shows."""
    site.manage("demo", "--games", "150", "--players", "7")
    tables: dict[str, str] = json.loads(site.python(_FILL))
    return tables | {
        "replay": f"{tables['won']}replay/?ply=14",
        "seat-link": f"{tables['lost-guest']}seat/",
        "report": f"{tables['won']}report/",
    }


_MAILS = """
import json
from django.template.loader import render_to_string
from django.utils import translation
from accounts.models import User
from games.play.models import Game
from games.notifications.models import Nudge
from games.notifications.kinds import kind_of

user, game = User.objects.get(username="Grandma"), Game.objects.get(pk={game!r})
letter = dict(user=user, activate_url="/", password_reset_url="/")
with translation.override({language!r}):
    kind = kind_of(Nudge(user=user, game=game, kind="over"))
    nudge = dict(name=user.username, notices=[(kind.notice(), kind)])
    print(json.dumps({{
        "nudge-mail": render_to_string("notifications/mail.html", nudge),
        "confirm-mail": render_to_string("account/email/email_confirmation_message.html", letter),
        "reset-mail": render_to_string("account/email/password_reset_key_message.html", letter),
    }}))
"""


def mails(site: Stack, tables: dict[str, str], language: str) -> dict[str, str]:
    code = _MAILS.format(game=tables["won"].split("/")[2], language=language)
    return dict(json.loads(site.python(code)))
