"""The API's routes. Each is a few calls to the services and selectors that pages use.

They answer with plain JSON, since checking each answer against its schema would cost as much as
the move. The tests check that the two agree.
"""

from datetime import datetime
from functools import cache
from typing import Any

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import Resolver404, resolve
from ninja import Body, NinjaAPI, Query
from ninja.errors import AuthenticationError, HttpError, ValidationError
from pydantic import AwareDatetime

from accounts.models import User
from games.api import limits, selectors
from games.api.presenters import view_for
from games.api.services import bots, tokens
from games.play.models import Game, Status
from games.play.refusals import NotYours, Refused
from games.play.rule_choice import RuleChoice
from games.play.selectors import logs
from games.play.selectors.access import as_seen_by
from games.play.services import leaving, turns
from games.play.services.damage import is_to_blame
from games.play.services.options import Options
from sleepingqueens.runtime.live.topics import inbox_topic
from sleepingqueens.runtime.web.programs import WAIT_HEADER

from . import schemas
from .errors import error, explain
from .guards import BearerToken, Caller

api = NinjaAPI(
    title="Sleeping Queens",
    version="1",
    description=f"Play as a bot, and read finished games. The guide is at {settings.API_PREFIX}docs.",
    auth=BearerToken(),
    docs_url=None,
    openapi_url=None,
)
for _kind in (Exception, Http404, HttpError, AuthenticationError, ValidationError):
    api.add_exception_handler(_kind, explain)

_FAILURES = frozenset({400, 401, 403, 404, 409, 413, 422, 429, 503})
_WAIT: Any = Query(0, ge=0, le=limits.LONGEST_WAIT, description="Seconds.")  # type: ignore[type-arg]


class NoSuchGame(Refused):
    status = 404

    def __init__(self) -> None:
        super().__init__("no_such_game", "You have no seat in a game with that id.")


def _route(name: str, gives: object) -> dict[str, Any]:
    return {"operation_id": name, "response": {200: gives, _FAILURES: schemas.Error}}


@api.get("me", **_route("me", schemas.Me))
def me(request: Caller) -> HttpResponse:
    """Whose token this is."""
    return _json({"name": request.auth.user.username, "is_bot": request.auth.user.is_bot})


@api.post("games", **_route("start_game", schemas.View))
def start_game(request: Caller, terms: Body[schemas.Terms | None] = None) -> HttpResponse:
    """Starts a game against the site's own bots."""
    terms = terms or schemas.Terms()
    bot, choice = _bot(request), RuleChoice().changed_by(terms.model_dump(exclude_none=True))
    game = bots.start_game(
        bot=bot, options=Options(1 + terms.bots).under(choice), level=terms.level
    )
    return _json(view_for(bot, game))


@api.get("games", **_route("list_games", list[schemas.Listed]))
def list_games(
    request: Caller, running: bool = False, before: AwareDatetime | None = None
) -> HttpResponse:
    """Your latest 100 finished games. For older ones, give the last `finished_at` as `before`.
    With `running`, a bot's games in progress."""
    user = request.auth.user
    seats = (
        selectors.running_games(_bot(request))
        if running
        else selectors.finished_games(user, _in_range(before))
    )
    rows = seats.values_list("game", "number", "finished_at", "rank")[: limits.PAGE]
    return _json(
        [
            {"id": id_, "seat": seat, "finished_at": end and _to_the_microsecond(end), "rank": rank}
            for id_, seat, end, rank in rows
        ]
    )


@api.get("games/{id}", **_route("view_game", schemas.View))
def view_game(request: Caller, id: str, wait: float = _WAIT) -> HttpResponse:
    """Your view. With `wait`, it answers once it is your move or the game is over."""
    user, game = request.auth.user, _own_game(request, id)
    view = view_for(user, game)
    is_final = view["legal"] or view["phase"] == "over" or not game.plays_here(user.pk)
    return _json(view) if is_final else _unless_news(_json(view), user, wait)


@api.post("games/{id}/moves", **_route("move", schemas.View))
def move(request: Caller, id: str, chosen: schemas.Move) -> HttpResponse:
    """Makes a move, and gives the view after it. The same move sent again changes nothing."""
    bot = _bot(request)
    try:
        game = turns.play(game_id=id, user_id=bot.pk, ply=str(chosen.ply), notation=chosen.move)
    except Game.DoesNotExist:
        raise NoSuchGame from None
    except NotYours:
        _own_game(request, id)  # another's game is not told from none
        raise
    return _json(view_for(bot, as_seen_by(bot, game)))


@api.post("games/{id}/resign", **_route("resign", schemas.View))
def resign(request: Caller, id: str) -> HttpResponse:
    """Leaves the game, in last place."""
    bot, game = _bot(request), _own_game(request, id)
    if game.status == Status.PLAYING and game.plays_here(bot.pk):
        leaving.resign(game_id=id, user_id=bot.pk)
    return _json(view_for(bot, as_seen_by(bot, Game.with_id(id))))


@api.get("games/{id}/record", **_route("record", schemas.Record))
def record(request: Caller, id: str) -> HttpResponse:
    """A finished game's record."""
    game = _own_game(request, id)
    if game.status != Status.FINISHED:
        raise NotYours("no_record_yet", "A record has every card, so it comes after the game.")
    return _json(logs.published_record(game, logs.replayed(game).record))


@api.get("turns", **_route("turns", list[schemas.View]))
def waiting_turns(request: Caller, wait: float = _WAIT) -> HttpResponse:
    """The views of the games that await your move. With `wait`, it answers as soon as there is one.
    A bot counts as connected while it keeps asking this."""
    bot = _bot(request)
    tokens.note_connection(request.auth, wait=wait)
    views = list(
        filter(None, (_unless_damaged(bot, game) for game in selectors.games_awaiting(bot.pk)))
    )
    return _json(views) if views else _unless_news(_json(views), bot, wait)


urlpatterns = api.urls[0]


def answer(request: HttpRequest) -> HttpResponse:
    try:
        response = _dispatch(request)
    except Exception as fault:
        response = explain(request, fault)
    response["Cache-Control"] = "private, no-store"
    return response


@cache
def description() -> dict[str, Any]:
    return dict(api.get_openapi_schema(path_prefix=settings.API_PREFIX))


def _dispatch(request: HttpRequest) -> HttpResponse:
    request.get_host()  # refuses one that is not this site's
    if "\0" in (path := request.path_info.removeprefix(settings.API_PREFIX)):
        raise BadRequest("NUL in the address")
    if path == "openapi.json":
        return _json(description())
    try:
        request.resolver_match = found = resolve(f"/{path.removesuffix('/')}", __name__)
    except Resolver404:
        return error(
            404, "no_such_route", f"There is no such route. See {settings.API_PREFIX}docs."
        )
    response: HttpResponse = found.func(request, **found.kwargs)
    if response.status_code == 405:
        allowed, response = (
            response["Allow"],
            error(405, "wrong_method", f"This route takes {response['Allow']}."),
        )
        response["Allow"] = allowed
    return response


def _bot(request: Caller) -> User:
    if not request.auth.user.is_bot:
        raise NotYours("read_only_token", "This token only reads finished games. Use a bot's.")
    return request.auth.user


def _own_game(request: Caller, game_id: str) -> Game:
    if (game := selectors.own_game(request.auth.user, game_id)) is None:
        raise NoSuchGame
    if game.status != Status.FINISHED:
        _bot(request)
    if not game.started_at:
        raise Refused("not_started", "The game has not started yet.")
    return game


def _unless_damaged(bot: User, game: Game) -> dict[str, Any] | None:
    """One damaged game must not keep a bot from its others."""
    try:
        return view_for(bot, game)
    except Exception as fault:
        if not is_to_blame(game.id, fault):
            raise
        return None


def _unless_news(response: HttpResponse, user: User, seconds: float) -> HttpResponse:
    """The event loop holds this answer back, and asks again if the bot's games change."""
    if seconds:
        response[WAIT_HEADER] = f"{inbox_topic(user.pk)} {seconds}"
    return response


def _in_range(moment: datetime | None) -> datetime | None:
    """At the calendar's ends, a moment has no UTC."""
    return moment and (
        moment if 1 < moment.year < 9999 else moment.replace(min(max(moment.year, 2), 9998))
    )


def _to_the_microsecond(moment: datetime) -> str:
    """So that it tells games apart, and with no plus sign, which an address would take for a space."""
    return moment.isoformat().replace("+00:00", "Z")


def _json(data: object) -> JsonResponse:
    return JsonResponse(data, safe=False, json_dumps_params={"separators": (",", ":")})
