"""A player's data as streams of text. Each holds one batch of games at a time."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from functools import cache, partial

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.urls import reverse

from accounts.models import User
from accounts.names import GUEST_PREFIX, marked_as_bot
from games.people.ownership import sections_of
from games.play.models import Game, Seat
from games.play.selectors.access import may_see
from games.play.selectors.logs import (
    BATCH,
    FORMER_PLAYER,
    OnDamage,
    in_batches,
    name_damaged,
    published_record,
    recorded_name,
    recorded_nickname,
    replay_all,
)

from . import move_rows

_USERNAME = re.compile(GUEST_PREFIX + "[0-9a-f]+")  # of anyone who may be a child in care
_SECRETS = ("password", "chat_address")  # a download may be passed on, to watch its games
_COLUMNS = [
    "finished",
    "game",
    "players",
    "rules",
    "rated",
    "ending",
    "rank",
    "points",
    "left",
    "moves",
    "opponents",
    "local_date",
    "local_time",
    "time_zone",
    "link",
    "nickname",
    "opponent_nicknames",
    "edition",
    "equations",
    "win_by",
    "practice",
]


def records(user: User, skipped: OnDamage = name_damaged) -> Iterator[str]:
    for game, record, *_ in replay_all(_finished_ids(user), skipped, user):
        yield json.dumps(published_record(game, record), ensure_ascii=False) + "\n"


def results(user: User) -> Iterator[str]:
    yield from csv_lines(_COLUMNS, ())
    for games in in_batches(_finished_ids(user), user):
        for game in games:
            seat = game.seat_of(user.pk)
            if not (seat and game.finished_at):
                name_damaged(game, "it lacks the time of its end")
                continue
            local, path = game.finished_at.astimezone(user.zone), reverse("game", args=[game.id])
            others = [other for other in game.seated if other is not seat]
            yield csv_line(
                [
                    *(game.finished_at.isoformat(timespec="seconds"), path),
                    *(game.size, game.rules, game.is_rated and game.has_result, game.ending),
                    *(seat.rank, seat.points, seat.has_left, game.ply),
                    ", ".join(map(recorded_name, others)),
                    *(
                        f"{local:%Y-%m-%d}",
                        f"{local:%H:%M}",
                        str(user.zone),
                        settings.BASE_URL + path,
                    ),
                    user.name,
                    ", ".join(_as_shown(game, other) for other in others),
                    *(game.edition, game.equations, game.win_by, bool(game.origin)),
                ]
            )


def moves(user: User) -> Iterator[str]:
    yield from csv_lines(move_rows.COLUMNS, ())
    for game, record, _state, steps, _sources in replay_all(_finished_ids(user), reader=user):
        rows = move_rows.rows_of(game.id, record, steps, [seat.rank for seat in game.seated])
        yield "".join(map(csv_line, rows))


def account(user: User) -> Iterator[str]:
    """One JSON object. A game in progress appears only as the player's seat."""
    own_fields = [f.name for f in User._meta.fields if f.name not in _SECRETS]
    own = User.objects.filter(pk=user.pk).values(*own_fields)
    shown = cache(partial(_name_for, user))
    yield "{"
    for name, rows in [("account", own), *sections_of(user)]:
        encoded = (
            json.dumps(row, cls=DjangoJSONEncoder, ensure_ascii=False)
            for row in rows.iterator(BATCH)
        )
        yield from _json_list(name, (_USERNAME.sub(lambda m: shown(m[0]), row) for row in encoded))
        yield ",\n"
    damaged: list[str] = []

    def skipped(game: Game, fault: str) -> None:
        name_damaged(game, fault)
        damaged.append(game.id)

    yield from _json_list("finished_games", (line.strip() for line in records(user, skipped)))
    yield ",\n"
    yield from _json_list("damaged_games", map(json.dumps, damaged))
    yield "}\n"


def csv_lines(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    yield "\ufeff" + csv_line(columns)  # the mark makes Excel read Korean names
    yield from map(csv_line, rows)


def as_text(value: object) -> object:
    """A spreadsheet must never take a cell for a formula."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{value}" if is_formula or str(value).startswith(("\t", "\r")) else value


def _as_shown(game: Game, seat: Seat) -> str:
    name = recorded_nickname(game, seat) or recorded_name(seat)
    return marked_as_bot(name) if seat.is_a_program else name


def _name_for(reader: User, username: str) -> str:
    other = User.objects.filter(username=username).first()
    return FORMER_PLAYER if other and not may_see(reader, other) else username


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(as_text, cells))
    return line.getvalue()


def _json_list(name: str, items: Iterable[str]) -> Iterator[str]:
    yield f'"{name}": ['
    for number, item in enumerate(items):
        yield (",\n" if number else "\n") + item
    yield "]"


def _finished_ids(user: User) -> Iterator[str]:
    """Page by page, so that a slow download holds no cursor open."""
    seats = user.seats.filter(finished_at__isnull=False).order_by("finished_at")
    page = list(seats.values_list("game", "finished_at")[:BATCH])
    while page:
        yield from (game_id for game_id, _ in page)
        later = seats.filter(finished_at__gt=page[-1][1])
        page = list(later.values_list("game", "finished_at")[:BATCH])
