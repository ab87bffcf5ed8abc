"""Players and games in the test database."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from importlib import import_module
from random import Random
from threading import Barrier
from unittest import mock

from allauth.account.models import EmailAddress
from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib import auth
from django.db import connections
from django.test import Client
from django.utils import timezone

from accounts import letters
from accounts.models import User
from accounts.sessions import SessionStore
from games.bots import baseline
from games.engine import Record, view_of
from games.engine.cards import spell
from games.engine.snapshot import dump_state
from games.notifications.services import delivery
from games.play.models import PACES, Game, Pulse
from games.play.refusals import Refused
from games.play.services import bot_turns, devices, leaving, sweep, tables, turns
from games.play.services.options import Options
from sleepingqueens.runtime.live.hub import Hub
from sleepingqueens.runtime.web.threads import ThreadQueue
from tools.visitor import PASSWORD

OLD_SHAPES = import_module("games.migrations.0022_old_shapes")
HTMX = {"headers": {"HX-Request": "true"}}


def make_user(name, *, mail=False, **fields):
    user = User.objects.create_user(
        name, f"{name}@example.org".lower() if mail else "", PASSWORD, **fields
    )
    if mail:
        EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    return user


def client_of(user, **options):
    """Signed in by writing the session, which takes a tenth of the queries of `force_login`."""
    client = Client(**options)
    if user:
        session = SessionStore()
        session[auth.SESSION_KEY] = str(user.pk)
        session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
        session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
        session.create()
        client.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
    return client


def fresh(game):
    return Game.objects.get(pk=game.pk)


def url(game, action=""):
    return f"/games/{game.id}/{action}"


def open_table(host, size=2, bots=(), pace="none", here=(), **options):
    return tables.create(
        host=host, options=Options(size, pace=PACES[pace], **options), bots=bots, here=here
    )


def start_game(host, *guests, bots=(), here=(), state=None, seed=0, sealed=False, **options):
    """The host sits first, then those `here`, the bots and the guests. The deal follows from `seed`,
    unless it is `sealed`, and so random, or `state` replaces it."""

    class KeepsSeats(Random):
        def shuffle(self, things):
            if len(things) > 5:
                super().shuffle(things)

    random = KeepsSeats(seed)
    with mock.patch("games.play.services.dealing.SystemRandom", lambda: random):
        game = open_table(host, 1 + len(guests) + len(bots) + len(here), bots, here=here, **options)
        for guest in guests:
            tables.join(game_id=game.id, user=guest)
    if not sealed:
        record = Record.shuffled(game.choice.engine, ("",) * game.size, random)
        Game.objects.filter(pk=game.pk).update(
            queens=spell(record.queens),
            deck=spell(record.deck),
            secret=str(seed),
            position=dump_state(state or record.start()),
        )
    return fresh(game)


def move(game, notation=None):
    """The seat to move makes this move, or baseline's."""
    game = fresh(game)
    if game.bot_to_move:
        bot_turns.take_bot_turn(game.id, game.ply)
    else:
        chosen = notation or baseline.choose(
            view_of(game.state, game.to_move), (), Random(game.ply)
        )
        user_id = game.seated[game.to_move].device_id
        if game.has_curtain(user_id):
            devices.lift_curtain(game_id=game.id, user_id=user_id)
        turns.play(game_id=game.id, user_id=user_id, ply=str(game.ply), notation=str(chosen))
    return fresh(game)


def play_out(game):
    game = fresh(game)
    while game.status == "playing":
        game = move(game)
    return game


def claim(game, user):
    """As at a table with no host, since among friends nobody can."""
    Game.objects.filter(pk=game.pk).update(host=None)
    leaving.claim_win(game_id=game.id, user_id=user.pk)


def log(game):
    return list(game.moves.order_by("ply").values_list("notation", "source"))


def race(*actions):
    """Run the actions at the same moment, each on its own connection. A refusal is its result."""
    start = Barrier(len(actions))

    def run(action):
        try:
            start.wait()
            return action()
        except Refused as refusal:
            return refusal
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


class Clock:
    def __init__(self, traveller):
        self._traveller = traveller
        self.wait()

    def jump(self, **span):
        """Time passes with the site down."""
        self._traveller.shift(timedelta(**span))

    def wait(self, **span):
        """Time passes with the site up, but the scheduler has not looked yet."""
        self.jump(**span)
        Pulse.objects.update_or_create(pk=1, defaults={"at": timezone.now()})

    def run(self, **span):
        """Time passes, and then the scheduler's work is done."""
        self.wait(**span)
        sweep.sweep()
        delivery.deliver_due()
        letters.LetterOutbox().send_due()


def browser():
    """A client that has seen a page, and so has the cookie that tells it from others."""
    client = Client()
    client.get("/")
    return client


def user_of(client):
    return User.objects.filter(pk=client.session.get("_auth_user_id", 0)).first()


def new_hub(is_signed_in=None):
    """By default it believes every pass."""
    return Hub(sync_to_async(is_signed_in or bool), ThreadQueue("pushes", 1))
