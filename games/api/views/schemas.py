"""What the API takes and gives. The page of docs shows these descriptions."""

from datetime import datetime
from typing import Annotated, Any, Literal

from ninja import Field, Schema
from pydantic import ConfigDict

from games.engine.moves import MAX_MOVE_LENGTH


def _said(description: str, **more: Any) -> Any:
    return Field(description=description, **more)


class Terms(Schema):
    """The table that a bot asks for."""

    model_config = ConfigDict(extra="forbid")

    bots: int = _said("How many of the site's bots.", default=1, ge=1, le=4)
    level: Literal["easy", "baseline", "hard"] = _said(
        "Pip, Bramble or Vesper.", default="baseline"
    )
    preset: Literal["classic", "box", "little", "house", "normal"] | None = _said(
        "It overrules the options that it fixes.", default=None
    )
    rules: Literal["guide", "publisher"] | None = None
    edition: Literal["classic", "deluxe"] | None = None
    equations: Literal["sums", "products"] | None = None
    win_by: Literal["either", "queens", "all_awake"] | None = None


class Move(Schema):
    ply: int = _said("The `ply` of the view that you are answering.", ge=0, lt=10**9)
    move: str = _said(
        "One of that view's `legal`.", max_length=MAX_MOVE_LENGTH, examples=["king 7"]
    )


class Player(Schema):
    name: str
    is_bot: bool
    has_left: bool = _said("Then the site's medium bot plays the seat, which cannot win.")
    cards: int = _said("How many are in the hand.")
    shown: list[str] = _said("Cards that everyone saw a Jester put into the hand.")
    queens: list[str] = _said("Those who are awake beside this player.")
    points: int


class Bed(Schema):
    bed: int = _said("Its number, from 1.")
    is_full: bool
    seen: str | None = _said("The queen in it, if everyone saw her go to sleep.")


class Event(Schema):
    """What everyone saw of one move."""

    seat: int
    move: str
    other: int | None = _said(
        "The defender, the attacker, or the seat on which a Jester's count landed."
    )
    queen: str | None = _said("Who was woken or fought over.")
    card: str | None = _said(
        "What a Jester turned up, or the `dragon` or `wand` that an answer is about."
    )
    bed: int | None
    quarrel: bool = _said("The Cat or Dog went back to sleep.")


class Rules(Schema):
    jester_counts_from: Literal["left", "self"]
    after_block: Literal["right", "left"] = _said("Whose turn comes after a block.")
    edition: Literal["classic", "deluxe"]
    equations: Literal["sums", "products"]
    win_by: Literal["either", "queens", "all_awake"]


class Goal(Schema):
    queens: int | None = _said("This many win, unless it is null.")
    points: int | None = _said("And so do this many.")


class View(Schema):
    """All that one seat may know of a game."""

    id: str
    seat: int = _said("Yours, from 0.")
    ply: int = _said("How many moves have been made.")
    phase: Literal["turn", "wake", "defend", "over"] = _said(
        "Play a card, pick a bed, answer an attack, or nothing."
    )
    to_move: int | None = _said("The seat that must move now.")
    turn: int = _said("The seat whose turn it is, even while another wakes or defends.")
    hand: list[str] = _said(
        "Your cards: `1` to `10`, `king`, `jester`, `knight`, `potion`, `dragon`, `wand`."
    )
    legal: list[str] = _said("Every move that you may make. Empty unless it is your move.")
    players: list[Player] = _said("By seat.")
    beds: list[Bed]
    draw_pile: int = _said("How many cards are in it.")
    discard_pile: list[str] = _said("The top card is last.")
    attack: str | None = _said("The move that awaits `block` or `allow`.")
    winners: list[int] = _said("Seats, once the game is over.")
    rules: Rules
    goal: Goal
    history: list[Event] = _said("Every move so far.")
    deadline: datetime | None = _said("For your move. Null in the arena.")
    seal: str | None = _said(
        "Proves later that the cards were fixed before anyone moved. Null in the arena."
    )


class Listed(Schema):
    id: str
    seat: int
    finished_at: datetime | None
    rank: int | None = _said("1 for a win. Null while it runs, or if it had no result.")


class Record(Schema):
    """A finished game with every card in it. It has more keys than these."""

    model_config = ConfigDict(extra="allow")

    format: str
    rules: dict[str, str]
    players: list[str]
    queens: str = _said("By bed, with spaces between them.")
    deck: str = _said("Before the deal, top first.")
    moves: list[str]
    reshuffles: list[str]
    ranks: list[int | None]


class Me(Schema):
    name: str
    is_bot: bool = _said("False for a token that only reads a member's finished games.")


class Error(Schema):
    code: Annotated[str, _said("It never changes, so test this.")]
    message: str = _said("A sentence for you to read.")
