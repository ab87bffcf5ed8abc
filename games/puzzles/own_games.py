"""Puzzles from a review: its better moves that pass the test of a `best` puzzle."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from accounts.models import User
from games.engine import Move, Record
from games.play.models import Game
from games.play.selectors.logs import replayed
from games.replays.models import Review

from . import answers
from .finding import Puzzle

LATEST_REVIEWS = 10


def found_in(record: Record, review: Mapping[str, Any]) -> dict[str, Any]:
    """Run by the worker that made the review, and kept with it."""
    found = {}
    for better in review["better_moves"]:
        if better["seat"] not in (record.notes.bots or ()):
            sight = Puzzle("best", _until(record, better["ply"]), []).sight()
            random = Random(better["ply"])
            right = list(map(str, answers.best_moves(*sight, random)))
            if better["move"] in right and better["played"] not in right:
                kept = {"answers": right, "chances": answers.chances(*sight, random)}
                found[str(better["ply"])] = kept | {"seat": better["seat"]}
    return {"puzzles": found}


def plies_in(game_id: str) -> list[int]:
    return sorted(map(int, _kept(game_id)))


def puzzle_at(game: Game, ply: int) -> Puzzle | None:
    kept = _kept(game.id).get(str(ply))
    if kept is None:
        return None
    right = list(map(Move.parse, kept["answers"]))
    return Puzzle("best", _until(replayed(game).record, ply), right, kept["chances"])


def latest_of(user: User) -> list[tuple[Game, int]]:
    """The player's own moves, by game and ply."""
    reviews = Review.objects.filter(game__seats__user=user).order_by("-asked_at")
    rows = reviews.values_list("game", "game__seats__number", "result__extras__puzzles")
    own = [
        (game_id, int(ply))
        for game_id, seat, found in rows[:LATEST_REVIEWS]
        for ply, kept in (found or {}).items()
        if kept["seat"] == seat
    ]
    games = Game.objects.only("finished_at").in_bulk({game_id for game_id, _ply in own})
    return [(games[game_id], ply) for game_id, ply in own]


def _kept(game_id: str) -> dict[str, Any]:
    reviews = Review.objects.filter(game=game_id)
    return reviews.values_list("result__extras__puzzles", flat=True).first() or {}


def _until(record: Record, ply: int) -> Record:
    return replace(record, moves=record.moves[:ply])
