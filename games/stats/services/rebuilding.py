"""Works all ratings and stats out again from the deals and moves, while play goes on.

The games are replayed into memory with no lock. The totals are then stored a batch at a time under
the endings' lock, and each batch first takes in the games that have ended since the last.
"""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from itertools import count, islice, permutations
from typing import Any

from django.db import models
from django.utils import timezone

from games.play.models import Game, Status
from games.play.selectors import logs
from games.play.services.locks import lock_endings
from games.stats import hooks
from games.stats.models import Month, Rating, Rebuild, Recount, Rivalry, SiteStats, Standing
from sleepingqueens.runtime.database.batches import briefly, until_done

from . import recounts
from .ledger import Ledger, month_of, site_totals, store

TASK = "games.bots.rebuild"
CLAIM = timedelta(minutes=10)  # renewed as it goes
ROWS_AT_ONCE = 200
_KEYS: dict[type[models.Model], tuple[str, ...]] = {
    Standing: ("user",),
    Rivalry: ("user", "opponent"),
    Month: ("user", "month"),
}


def rebuild(
    progress: Callable[[int], object] = lambda games: None,
    skipped: logs.OnDamage = logs.name_damaged,
) -> None:
    last_merge = Recount.objects.aggregate(last=models.Max("pk"))["last"] or 0
    work = _Rebuild(progress, skipped)
    work.enter(Game.objects.all())
    work.note_stored_rows()
    while work.enter_new_games() > logs.BATCH:
        pass
    until_done(work.store_some)
    unfinished = Rating.objects.exclude(game__status=Status.FINISHED).values_list("pk", flat=True)
    Rating.objects.filter(pk__in=list(unfinished)).delete()
    hooks.rebuilding()
    recounts.run_again(since=last_merge)


def run_due() -> None:
    """If its worker dies, the wish falls due again."""
    wishes, games = Rebuild.objects.all(), count(1)

    def renew(_games: int) -> None:
        if next(games) % 1000 == 0:
            wishes.update(due_at=timezone.now() + CLAIM)

    if wishes.filter(due_at__lte=timezone.now()).update(due_at=timezone.now() + CLAIM):
        rebuild(renew)
        wishes.delete()


class _Rebuild:
    def __init__(self, progress: Callable[[int], object], skipped: logs.OnDamage) -> None:
        self._progress, self._skipped = progress, skipped
        self._book = Ledger(SiteStats())
        # Endings commit in the order of their times.
        self._reached = datetime.min.replace(tzinfo=UTC)
        self._unsaved: dict[type[models.Model], set[Any]] = {model: set() for model in _KEYS}

    def enter(self, games: "models.QuerySet[Game]") -> int:
        finished = games.filter(status=Status.FINISHED).order_by("finished_at", "id")
        endings = list(finished.values_list("id", "finished_at"))
        self._reached = max([self._reached, *(at for _id, at in endings if at)])
        remaining = (game_id for game_id, _at in endings)
        while batch := list(islice(remaining, logs.BATCH)):
            for log in logs.replay_all(batch, self._skipped):
                self._book.add(log.game, log.events, log)
                self._note(log.game)
                self._progress(1)
            with briefly():
                Rating.objects.filter(game__in=batch).delete()
                self._book.save_ratings()
        return len(endings)

    def enter_new_games(self) -> int:
        return self.enter(Game.objects.filter(finished_at__gt=self._reached))

    def note_stored_rows(self) -> None:
        """Remembers which rows exist, so that those no game accounts for can be deleted."""
        for model, key in _KEYS.items():
            self._unsaved[model].update(
                model._default_manager.values_list(*key, flat=len(key) == 1)
            )

    def store_some(self) -> bool:
        lock_endings()
        self.enter_new_games()
        room, book = ROWS_AT_ONCE, self._book
        kept: dict[Any, Any] = {
            Standing: book.standings,
            Rivalry: book.rivalries,
            Month: book.months,
        }
        for model, unsaved in self._unsaved.items():
            keys = [unsaved.pop() for _ in range(min(room, len(unsaved)))]
            room -= len(keys)
            store(model, (kept[model][key] for key in keys if key in kept[model]), *_KEYS[model])
            _delete(model, (key for key in keys if key not in kept[model]))
        if any(self._unsaved.values()):
            return True
        site = site_totals()
        site.tally, site.by_rules = book.site.tally, book.site.by_rules
        site.save()
        return False

    def _note(self, game: Game) -> None:
        """Its own ending may have written these rows from totals that were still wrong."""
        users = [seat.user_id for seat in game.seated if seat.user_id]
        self._unsaved[Standing].update(users)
        self._unsaved[Rivalry].update(permutations(users, 2))
        self._unsaved[Month].update((user, month_of(game)) for user in users)


def _delete(model: type[models.Model], keys: Iterable[Any]) -> None:
    for key in keys:
        values = key if isinstance(key, tuple) else (key,)
        model._default_manager.filter(**dict(zip(_KEYS[model], values, strict=True))).delete()
