"""Browsers do one thing after another, drawn by a seed. What must hold is checked after each."""

import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from django.conf import settings
from django.db.models import Q
from django.test import RequestFactory

from accounts.browser import known_guests
from accounts.models import Consent, User
from games.circles.models import Circle, Member
from games.play.models import Game, Seat
from games.play.refusals import Refused
from games.play.selectors.audit import stranded_seats
from games.play.selectors.listening import may_listen
from games.play.services import leaving
from games.puzzles.models import Solver
from games.stats.services.rebuilding import rebuild
from tests.circles.helpers import at, make_circle
from tests.forms import fields_of
from tests.helpers import browser, claim, client_of, make_user, url, user_of
from tests.people.helpers import link_in, sign_in
from tests.people.test_merging import solve_the_daily
from tests.stats.test_ledger import figures
from tools.visitor import PASSWORD

SEEDS, STEPS, BROWSERS = range(int(os.environ.get("STORIES", "3"))), 90, 5
LIVING = User.objects.filter(is_deleted=False)
OPEN_SEATS = Seat.objects.filter(finished_at=None, bot="")


class NothingToDo(Exception):
    pass


class Story:
    """Each step is given a browser and its player. It returns those whose loss it was asked for."""

    def __init__(self, seed):
        self.random, self.count, self.told = Random(seed), 0, Counter()
        self.browsers = [browser() for _ in range(BROWSERS)]
        self.merged = {}

    def any(self, things):
        things = list(things.order_by("pk") if hasattr(things, "order_by") else things)
        if not things:
            raise NothingToDo
        return self.random.choice(things)

    def any_game(self, games):
        return self.any(list(games.distinct().order_by("created_at")))

    def name(self, sort):
        self.count += 1
        return f"{sort}x{self.count}x"

    def a_keeper(self):
        """In a browser of their own, and their circle."""
        own = self.any(Member.objects.filter(is_keeper=True))
        return client_of(own.user), own.circle

    def start_a_class(self):
        make_circle(make_user(self.name("teacher")), kids=[self.name("Child") for _ in range(3)])

    def answer(self, client):
        if "former_guest" in client.session:
            guest, answer = (
                client.session["former_guest"],
                self.any([{}, {}, {"leave": "on"}, None]),
            )
            self.merged[guest] = user_of(client).pk
            if answer is not None:
                client.post("/bring-along/", answer)

    def play_here(self, client, user):
        known = LIVING.filter(Q(device_of=user or 0) | Q(memberships__isnull=False)).distinct()
        here = self.any([self.name("Local"), self.any(known).username])
        client.post("/games/new/", {"here": here, "seats": self.any([2, 3])})

    def open_a_table(self, client, user):
        client.post("/games/new/", {"seats": 2, "pace": self.any(["none", "3d"])})

    def join_a_table(self, client, user):
        game = self.any_game(Game.objects.filter(status="waiting"))
        seat = self.any(game.seated).number
        client.post(url(game, self.any(["join/", "join/", "me/"])), {"seat": seat})

    def finish_a_game(self, client, user):
        game = self.any_game(Game.objects.filter(status="playing"))
        for seat in game.people[1:]:
            leaving.resign(game_id=game.id, user_id=seat.user_id, name=seat.user.username)
        with suppress(Refused):  # one alone against bots cannot
            claim(game, User(pk=game.people[0].device_id))

    def seek(self, client, user):
        client.post("/find/", {"pace": self.any(["live", "days"])})

    def solve(self, client, user):
        solve_the_daily(client)

    def sign_up(self, client, user):
        client.post("/accounts/signup/", {"username": self.name("member"), "password1": PASSWORD})

    def sign_in(self, client, user):
        if user and not user.is_guest:
            client.post("/accounts/logout/")
        sign_in(client, self.any(LIVING.filter(kind="member")))
        self.answer(client)

    def become_a_guest(self, client, user):
        if user and not user.is_guest:
            client.post("/accounts/logout/")
        client.post("/games/quick/")

    def carry_on(self, client, user):
        client.post("/accounts/guest/", {"guest": self.any(guests_of(client)).username})

    def give_a_sign_in(self, client, user):
        person = self.any(LIVING.filter(Q(device_of=user or 0) | Q(pk=user.pk if user else 0)))
        page = client.post(f"/people/{person.username}/sign-in/")
        if page.status_code == 200:
            (other := self.any(self.browsers)).post(link_in(page))
            self.answer(other)

    def start_a_circle(self, client, user):
        client.post("/circles/new/", {"name": self.name("Circle")})

    def add_a_child(self, client, user):
        client, circle = self.a_keeper()
        page, names = at(circle, "children/"), self.name("Child")
        if (preview := client.post(page, {"names": "Kim"})).status_code == 200:
            client.post(page, fields_of(preview, "add") | {"child": names, "add": "on"})

    def join_a_circle(self, client, user):
        circle = self.any(list(Circle.objects.order_by("created_at")))
        client.post(f"/join/{circle.code}/")
        if self.random.random() < 0.3:
            client.post(at(circle, "bring/"), {"here": self.name("Local")})
        if self.random.random() < 0.8:
            circle.members.filter(state="waiting").update(state="in")

    def invite_members(self, client, user):
        circle = self.any(Member.objects.filter(user=user or 0, state="in")).circle
        chosen = self.any(circle.members.exclude(user=user))
        client.post(at(circle, "play/"), {"member": chosen.pk})
        if chosen.card:  # on a tablet of their own
            (tablet := browser()).post(f"/card/{chosen.card}/")
            for invitation in chosen.user.invitations.filter(state="open"):
                tablet.post(url(invitation.game, "join/"))
        for other in self.browsers:
            for invitation in (
                user_of(other).invitations.filter(state="open") if user_of(other) else ()
            ):
                other.post(url(invitation.game, "join/"))

    def play_a_round(self, client, user):
        client, circle = self.a_keeper()
        sent = {"member": [m.pk for m in circle.members.all()], "rounds": 3, "pace": "none"}
        client.post(at(circle, "days/new/"), sent)
        for day in circle.days.exclude(state="over"):
            for action in ("end_round", "next_round"):
                client.post(at(circle, f"days/{day.pk}/act/"), {"do": action, "round": day.round})

    def use_a_card(self, client, user):
        client.post(f"/card/{self.any(Member.objects.exclude(card='')).card}/")

    def hand_a_child_over(self, client, user):
        client, circle = self.a_keeper()
        child = self.any(circle.members.filter(user__kind="child"))
        link = link_in(client.post(at(circle, f"children/{child.pk}/"), {"do": "hand_over"}))
        (other := self.any(self.browsers)).post(link, self.any([{}, {}, {"as_child": ""}]))
        self.answer(other)

    def ask_and_allow(self, client, user):
        person = self.any(LIVING.filter(memberships__circle__members__user=user or 0).distinct())
        client.post(f"/people/{person.username}/ask/")
        for other in self.browsers:
            other.post(f"/people/{person.username}/allow/", {"owner": user.username})
        client.post("/games/new/", {"here": person.username})

    def stop_that(self, client, user):
        consent = self.any(Consent.objects.all())
        for other in self.browsers:
            other.post(
                f"/people/{consent.user.username}/forget/", {"owner": consent.owner.username}
            )

    def change_a_keeper(self, client, user):
        client, circle = self.a_keeper()
        action = self.any(["make_keeper", "make_keeper", "unmake_keeper", "hand_over"])
        client.post(
            at(circle, "keep/member/"), {"do": action, "member": self.any(circle.members.all()).pk}
        )

    def remove_a_member(self, client, user):
        client, circle = self.a_keeper()
        member = self.any(circle.members.exclude(user__kind="child").exclude(user=user_of(client)))
        client.post(at(circle, "keep/member/"), {"do": "remove", "member": member.pk})
        return [member.user, *member.user.people_here.all()]

    def leave_a_circle(self, client, user):
        client.post(at(self.any(Member.objects.filter(user=user or 0)).circle, "leave/"))
        return [user, *user.people_here.all()]

    def erase_a_child(self, client, user):
        client, circle = self.a_keeper()
        child = self.any(circle.members.filter(user__kind="child"))
        client.post(at(circle, f"children/{child.pk}/"), {"do": "erase"})
        return [child.user]

    def delete_the_account(self, client, user):
        kept = Member.objects.filter(user=user or 0, is_keeper=True).values("circle")
        lost = list(LIVING.filter(Q(device_of=user or 0) | Q(memberships__circle__in=kept)))
        client.post("/settings/delete/", {"password": PASSWORD})
        return [user, *lost] if user else []

    def step(self):
        """In the first browser that can."""
        if not LIVING.filter(kind="child").exists():
            self.start_a_class()
        act, before, self.merged = self.any(STEPS_BY_WEIGHT), possessions(), {}
        for client in self.random.sample(self.browsers, BROWSERS):
            with suppress(NothingToDo):
                given_up = {user.pk for user in act(self, client, user_of(client)) or ()}
                self.told[act.__name__] += 1
                assert_nothing_is_lost(before, given_up, self.merged)
                break
        return act.__name__


STEPS_BY_WEIGHT = [
    *[Story.join_a_circle, Story.invite_members, Story.sign_in, Story.become_a_guest] * 4,
    *[Story.play_here, Story.join_a_table, Story.finish_a_game, Story.use_a_card] * 2,
    *[Story.ask_and_allow, Story.play_a_round, Story.remove_a_member, Story.add_a_child] * 2,
    *[Story.give_a_sign_in, Story.hand_a_child_over] * 2,
    *(Story.open_a_table, Story.seek, Story.solve, Story.sign_up, Story.carry_on),
    *(Story.start_a_circle, Story.stop_that, Story.change_a_keeper, Story.leave_a_circle),
    *(Story.erase_a_child, Story.delete_the_account),
]


def guests_of(client):
    request, name = RequestFactory().get("/"), f"{settings.SESSION_COOKIE_NAME}_guests"
    request.COOKIES[name] = client.cookies[name].value if name in client.cookies else ""
    return list(known_guests(request))


def possessions():
    """Pairs of a player and something that is theirs."""
    seats = Seat.objects.filter(game__started_at__isnull=False, user__in=LIVING)
    circles = Member.objects.filter(state="in")
    return {
        *((user, "self") for user in LIVING.values_list("pk", flat=True)),
        *((user, ("seat", pk)) for user, pk in seats.values_list("user", "pk")),
        *((user, ("circle", pk)) for user, pk in circles.values_list("user", "circle")),
        *((user, "stars") for user in Solver.objects.values_list("user", flat=True)),
    }


def assert_nothing_is_lost(before, given_up, merged):
    after = possessions()
    turned_away = set(Member.objects.filter(state="removed").values_list("user", "circle"))
    owners = dict(LIVING.exclude(device_of=None).values_list("pk", "device_of"))
    for user, thing in before - after:
        heir = merged.get(user) or (owners.get(user) in merged.values() and owners[user])
        was_removed = thing[0] == "circle" and (heir, thing[1]) in turned_away
        assert user in given_up or (merged.get(user), thing) in after or was_removed, (user, thing)


def assert_everyone_can_be_reached(browsers):
    in_a_browser = {user for client in browsers for user in (user_of(client), *guests_of(client))}
    for user in LIVING.all():
        if user.kind == "member":
            assert user.has_usable_password()
        elif user.kind == "guest":
            assert user in in_a_browser
        elif user.kind == "local":
            assert user.device_of.is_active and user.device_of.kind in ("member", "guest")
        else:
            assert user.memberships.get(state="in").card
    for circle in Circle.objects.all():
        keepers = circle.members.filter(is_keeper=True, state="in", user__is_active=True)
        assert keepers.filter(user__kind__in=("member", "guest")).exists()
    assert not stranded_seats()


def assert_no_outsider_finds_a_child(browsers, random):
    circles_of = {}
    for user, circle in Member.objects.filter(state="in").values_list("user", "circle"):
        circles_of.setdefault(user, set()).add(circle)
    children = list(LIVING.filter(kind="child"))
    for child in children:
        at_their_tables = OPEN_SEATS.filter(game__seats__user=child)
        for user, holder, owner in at_their_tables.values_list("user", "holder", "user__device_of"):
            # A parent's device plays the seat of a child who was handed over.
            for person in {user, holder if holder != owner else None} - {None}:
                assert circles_of.get(person, set()) & circles_of[child.pk]
    client = random.choice(browsers)
    user = user_of(client)
    family = [user.pk, *user.people_here.values_list("pk", flat=True)] if user else []
    own_circles = set().union(*(circles_of.get(person, set()) for person in family))
    hidden = [child for child in children if not own_circles & circles_of[child.pk]]
    pages = ["/", "/leaderboard/", "/people/", "/export/account.json"] if user else ["/lobby/"]
    for game in Game.objects.filter(seats__user__in=hidden).distinct().order_by("-created_at")[:3]:
        pages.append(url(game))
        if game.status != "finished":
            assert client.get(url(game)).status_code == 404
            assert not any(may_listen([(user.pk if user else 0, game.id)]).values())
    for response in map(client.get, pages if hidden else ()):
        text = (
            b"".join(response.streaming_content).decode() if response.streaming else response.text
        )
        assert not any(child.nickname in text or child.username in text for child in hidden)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_nobody_is_lost_and_no_child_is_exposed(db, seed, settings):
    settings.ACCOUNT_RATE_LIMITS = False
    story = Story(seed)
    for number in range(STEPS):
        print(number, story.step())  # shown if it fails
        assert_everyone_can_be_reached(story.browsers)
        assert_no_outsider_finds_a_child(story.browsers, story.random)
    totals = figures()
    rebuild()
    assert figures() == totals and len(story.told) > 10
