"""The room: what its people do until the deal."""

from django.utils.translation import gettext as _

from accounts.names import member_names
from games.play.forms import TermsForm
from games.play.models import Game
from games.play.refusals import Invalid
from games.play.services import invitations, tables, terms

from .readers import SignedIn
from .shared import game_action, name_of_someone_here, plain_action

MOST_INVITEES = 5  # one more than any table can take, so that too many is refused

here = plain_action(tables.arrive)
leave = plain_action(tables.stand_up)
decline = plain_action(invitations.decline)
start = plain_action(tables.start_early)
cancel = plain_action(tables.cancel)


@game_action
def change_terms(request: SignedIn, game_id: str) -> None:
    form = TermsForm(request.POST)
    if not form.is_valid():
        raise Invalid("bad_choice", form.rule_errors() or _("That is not one of the choices."))
    terms.change(game_id=game_id, user_id=request.user.pk, **form.changes())


@game_action
def add_here(request: SignedIn, game_id: str) -> None:
    name = name_of_someone_here(request)
    tables.add_here(game_id=game_id, user=request.user, name=name, place=_place(request))


@game_action
def invite(request: SignedIn, game_id: str) -> None:
    names = member_names(request.POST.get("name", ""))[:MOST_INVITEES] or [""]
    invitations.invite_all(game_id=game_id, host=request.user, names=names, place=_place(request))


@game_action
def withdraw(request: SignedIn, game_id: str) -> None:
    name = request.POST.get("name", "")
    invitations.withdraw(game_id=game_id, user_id=request.user.pk, name=name)


@game_action
def add_bot(request: SignedIn, game_id: str) -> None:
    level = request.POST.get("level", "baseline")
    tables.add_bot(game_id=game_id, user_id=request.user.pk, level=level, place=_place(request))


@game_action
def remove(request: SignedIn, game_id: str) -> None:
    seat = request.POST.get("seat", "")
    tables.remove(
        game_id=game_id,
        user_id=request.user.pk,
        seat_number=seat,
        with_seat="with_seat" in request.POST,
    )


@game_action
def rematch(request: SignedIn, game_id: str) -> Game:
    return invitations.rematch(game_id=game_id, user=request.user)


def _place(request: SignedIn) -> tables.Place:
    place = request.POST.get("place", "")
    return tables.Place(place) if place in tuple(tables.Place) else tables.Place.LAST
