"""A player's awards, as their profile, the path and a result show them."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from games.play.models import Seat
from games.play.presenters.people import Player, cast
from games.play.selectors import access
from games.play.selectors.tables import Occupant
from sleepingqueens.runtime.database.prepared import Prepared

from .models import Award
from .path import STEPS, Step, next_step, step_against


class Badge(NamedTuple):
    name: str
    title: StrOrPromise
    deed: StrOrPromise


# By the names that deeds.py gives them.
BADGES = [
    Badge("crown", _("First crown"), _("Win a game.")),
    Badge(
        "cats-and-dogs", _("Cats and dogs"), _("Find the Cat or the Dog while the other is yours.")
    ),
    Badge("good-memory", _("Good memory"), _("Wake a queen whom your own Potion sent to sleep.")),
    Badge("bold-knight", _("Bold Knight"), _("Win with a Knight.")),
    Badge("last-laugh", _("Last laugh"), _("Win when a Jester’s count lands on you.")),
    Badge("rose-win", _("A rose for a friend"), _("Win with the Rose Queen’s second pick.")),
    Badge("last-dragon", _("Just in time"), _("Let your Dragon stop a Knight who would have won.")),
    Badge("comeback", _("Comeback"), _("Win after being 30 points behind.")),
    Badge("early-bird", _("Early bird"), _("Win in five turns or fewer.")),
    Badge("castle-wall", _("Castle wall"), _("Block three attacks in one game.")),
    Badge("lucky-streak", _("Lucky streak"), _("Turn up power cards with two Jesters in a row.")),
    Badge("big-sum", _("Big sum"), _("Put down a sum of five cards.")),
]


class Shown(NamedTuple):
    badge: Badge
    is_earned: bool
    link: str = ""
    name: str = ""  # of its owner, where a device has several players


class Stop(NamedTuple):
    step: Step
    bots: list[Player]
    is_earned: bool = False
    is_next: bool = False
    link: str = ""  # to the game that earned it


class Cabinet(NamedTuple):
    badges: list[Shown]
    gilded: list[str]
    steps: list[Stop]  # the earned ones
    is_readers: bool


class News(NamedTuple):
    """What a game that has just ended brought."""

    badges: list[Shown]
    gilded: int
    gilder: str  # whose profile shows them
    step: Step | None
    onward: Stop | None


def earned_by(user: User | None) -> set[str]:
    return set(Award.objects.filter(user=user).values_list("name", flat=True)) if user else set()


def stop_at(step: Step) -> Stop:
    return Stop(step, cast([Occupant(number, bot=level) for number, level in enumerate(step.bots)]))


def path_of(user: User | None) -> list[Stop]:
    links = {award.name: _link(award) for award in user.awards.all()} if user else {}
    return [stop for stop in _stops(links, links) if stop.step.is_playable]


def _stops(earned: Collection[str], links: Mapping[str, str]) -> list[Stop]:
    upcoming = next_step(earned)
    return [
        stop_at(step)._replace(
            is_earned=step.award in earned, is_next=step == upcoming, link=links.get(step.award, "")
        )
        for step in STEPS
    ]


def cabinet(player: User, reader: User | None) -> Cabinet:
    """A link opens a game, so a reader gets only those that the player's history shows them."""
    together = Seat.objects.filter(game=OuterRef("game"), user=reader.pk if reader else 0)
    is_own = reader is not None and access.looks_after(reader, player)
    awards = Award.objects.filter(user=player)
    open_ones = awards if is_own else awards.filter(Q(game__is_public=True) | Exists(together))
    links = {award.name: _link(award) for award in open_ones}
    earned = set(links) if is_own else earned_by(player)
    return Cabinet(
        [Shown(badge, badge.name in earned, links.get(badge.name, "")) for badge in BADGES],
        [name.removeprefix("gilded:") for name in earned if name.startswith("gilded:")],
        [stop for stop in _stops(earned, links) if stop.is_earned],
        reader == player,
    )


def news(game_id: str, players: Collection[Player], reader: User) -> News:
    here = {p.seat.username: p.name for p in players if p.seat.is_here}
    awards = [award for award in _earned_in(game_id) if award.user.username in here]
    badges = [
        Shown(badge, True, _link(award), here[award.user.username] * (len(here) > 1))
        for badge in BADGES
        for award in awards
        if award.name == badge.name
    ]
    gilders = [award.user.username for award in awards if award.name.startswith("gilded:")]
    gilded = len(gilders), next(iter(gilders), "")
    people = [player for player in players if not player.seat.bot]
    if len(people) > 1 or people[0].seat.rank != 1:
        return News(badges, *gilded, None, None)
    earned, step = earned_by(reader), step_against(p.seat.bot for p in players if p.seat.bot)
    is_new = step and any(award.name == step.award for award in awards)
    onward = next_step(earned, after=step.number if step and step.award in earned else 0)
    return News(badges, *gilded, step if is_new else None, onward and stop_at(onward))


@Prepared
def _earned_in(game_id: str) -> QuerySet[Award]:
    return Award.objects.filter(game=game_id).select_related("user")


def _link(award: Award) -> str:
    return f"{reverse('replay', args=[award.game_id])}?ply={award.ply}"
