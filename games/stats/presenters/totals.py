"""A player's and the site's totals, as figures, bars and charts, and a board's top as a podium."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.urls import reverse
from django.utils import formats, timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.names import marked_as_bot
from games.engine import Queen
from games.play.characters import CHARACTERS
from games.play.models import Ending
from games.play.presenters.options import PRESET_NAMES
from games.play.presenters.podium import Step
from games.play.presenters.words import listed
from games.stats.luck import PARTS
from games.stats.models import Rating, SiteStats, Standing
from games.stats.ratings import BOT_SKILLS, PROVISIONAL_GAMES
from games.stats.selectors.boards import SETTLED_BOT_GAMES, Board, Row

from .charts import Bar, Chart, line_chart

SIZES = range(2, 6)


def tally_of(totals: Standing | SiteStats, kind: str) -> Counter[str]:
    """Of the games under one preset, or with none, of all."""
    if kind == "classic":
        return Counter(totals.tally) - sum(map(Counter, totals.by_rules.values()), Counter[str]())
    return Counter(totals.by_rules.get(kind, {}) if kind else totals.tally)


def kinds_played(totals: Standing | SiteStats) -> list[tuple[str, Any]]:
    """To filter by, if there is more than one."""
    played = [(kind, name) for kind, name in PRESET_NAMES.items() if tally_of(totals, kind)]
    return [("", _("All games")), *played] if len(played) > 1 else []


def profile(standing: Standing, ratings: Sequence[Rating], kind: str) -> dict[str, Any]:
    tally = tally_of(standing, kind)
    games, wins = (sum(tally[f"{kind}:{size}"] for size in SIZES) for kind in ("games", "wins"))
    rating = "–" if standing.rating is None else f"{standing.rating:.0f}"
    ladder = "–" if standing.ladder is None else f"{standing.ladder:.0f}"
    provisional = 0 < standing.rated_games < PROVISIONAL_GAMES
    luck = f"{tally['lucky_jesters'] / tally['jesters']:.0%}" if tally["jesters"] else "–"
    # In both lists: an id in art.svg, a label, the figure, and whether each preset has its own.
    trophies = [
        ("trophy-crown", _("Rating (provisional)") if provisional else _("Rating"), rating, False),
        ("trophy-star", _("Games"), games, True),
        ("trophy-cup", _("Wins"), wins, True),
        ("trophy-medal", _("Rating against bots"), ladder, False),
    ]
    deeds = [
        ("sunflower", _("Wins in a row now"), standing.streak, False),
        ("heart", _("Most wins in a row"), standing.best_streak, False),
        ("king-0", _("Queens woken"), tally["woken"], True),
        ("knight", _("Queens stolen"), tally["stolen"], True),
        ("potion", _("Queens put to sleep"), tally["put_to_sleep"], True),
        ("green-back", _("Queens lost"), tally["lost"], True),
        ("dragon", _("Attacks blocked"), tally["blocks"], True),
        ("jester", _("Jesters that paid off"), luck, True),
        ("number-5", _("Cards in the longest sum"), standing.longest_sum or "–", False),
    ]
    return {
        "games": games,
        "trophies": [
            (art, figure) for art, *figure, by_preset in trophies if by_preset or not kind
        ],
        "deeds": [(art, figure) for art, *figure, by_preset in deeds if by_preset or not kind],
        "by_size": [
            Bar(_size(size), tally[f"wins:{size}"], played, 1 / size)
            for size in SIZES
            if (played := tally[f"games:{size}"])
        ],
        "kings": [(_("All games"), tally["kings"], tally["kings_due"] / PARTS)]
        if tally["kings_due"]
        else [],
        "chart": None if kind else _rating_chart(ratings),
        "collection": [(queen, tally[f"queen:{queen}"]) for queen in Queen],
    }


def site(totals: Mapping[str, int]) -> dict[str, Any]:
    tally = Counter(totals)
    played = {size: games for size in SIZES if (games := tally[f"games:{size}"])}
    total = sum(played.values())
    endings = {
        Ending.QUEENS: _("Enough queens"),
        Ending.POINTS: _("Enough points"),
        Ending.ALL_AWAKE: _("Ahead with all awake"),
        Ending.CLAIMED: _("The others left"),
        Ending.STOPPED: _("A game day’s round was ended"),
        Ending.ABANDONED: _("A player left a game against bots"),
    }
    return {
        "total": total,
        "kings": [
            (label, tally[f"kings:{who}"], due / PARTS)
            for who, label in (("people", _("People")), ("bots", _("Bots")))
            if (due := tally[f"kings_due:{who}"])
        ],
        "sizes": [
            {
                "title": _size(size),
                "games": games,
                "moves": round(tally[f"moves:{size}"] / games),
                "seats": [
                    Bar(
                        _("Seat %(number)s") % {"number": seat + 1},
                        tally[f"wins:{size}:{seat}"] / 60,
                        games,
                        1 / size,
                    )
                    for seat in range(size)
                ],
            }
            for size, games in played.items()
        ],
        "endings": [
            Bar(label, tally[f"ending:{ending}"], total) for ending, label in endings.items()
        ],
    }


def _size(size: int) -> str:
    return _("%(size)s players") % {"size": size}


def _rating_chart(ratings: Sequence[Rating]) -> Chart | None:
    if not ratings:
        return None
    values = [ratings[0].rating - ratings[0].change, *(rating.rating for rating in ratings)]
    first, last = (formats.date_format(timezone.localdate(ratings[i].at)) for i in (0, -1))
    return line_chart(_("Rating over time"), {_("Rating"): values}, ends=(first, last))


def of_a_board(board: Board, rows: Sequence[Row]) -> list[Step]:
    return [
        Step(
            row.place,
            row.name,
            row.user.avatar,
            f"colour-{number + 1}",
            _score(board, row.score or 0),
            _note(row),
            reverse("profile", args=[row.user.username]) if row.has_profile else "",
        )
        for number, row in enumerate(rows[:3])
        if row.place
    ]


def of_the_bots(standings: Iterable[Standing]) -> list[Step]:
    """Players' bots, with the site's own at their fixed ratings between them."""
    steps = [
        Step(
            None,
            marked_as_bot(str(bot.name)),
            bot.portrait,
            "",
            f"{BOT_SKILLS[level].rating:.0f}",
            str(bot.level),
        )
        for level, bot in CHARACTERS.items()
    ]
    for standing in standings:
        user, games = standing.user, standing.ladder_games
        row = Row(None, user, standing.ladder, games, games < SETTLED_BOT_GAMES)
        link = reverse("profile", args=[user.username])
        steps.append(Step(None, user.name, user.avatar, "", f"{row.score:.0f}", _note(row), link))
    scores = [int(step.score) for step in steps]
    placed = [s._replace(place=1 + sum(other > int(s.score) for other in scores)) for s in steps]
    return sorted(placed, key=lambda step: -int(step.score))


def _score(board: Board, score: float) -> str:
    if board.who == "people":
        return ngettext("%(count)s win", "%(count)s wins", int(score)) % {"count": int(score)}
    if board.period == "month":
        return _("%(wins)s extra wins") % {"wins": formats.number_format(f"{score:.2f}")}
    return f"{score:.0f}"


def _note(row: Row) -> str:
    notes = [ngettext("%(count)s game", "%(count)s games", row.games) % {"count": row.games}]
    if row.rating is not None:
        notes.append(_("Rating %(change)s") % {"change": f"{row.rating:.0f}"})
    # Translators: A tag after a made-up player’s name.
    notes += [_("simulated")] * row.user.is_simulated + [_("provisional")] * row.is_provisional
    # Translators: A tag for someone who has not played lately.
    return listed(notes + [_("inactive")] * row.is_inactive)
