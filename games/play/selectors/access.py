"""Who may do what, and who may see, reach and change whom.

Pages, sockets, exports and nudges all ask here. Pages ask what to offer, and services what to allow.
"""

from collections.abc import Collection, Iterable, Mapping
from copy import copy
from enum import StrEnum, auto

from accounts.models import Consent, PlayerKind, User
from accounts.selectors import kept_apart
from accounts.services import nameless
from games.play import hooks
from games.play.models import Game, Invitation, Status

MEMBER, GUEST, LOCAL, CHILD, BOT = PlayerKind


class Right(StrEnum):
    MOVE = auto()  # at a table, and start one alone; also on their side of another's device
    PLAY = auto()  # from a browser of their own
    MEET_STRANGERS = auto()  # at public tables, in the lobby, or in a record that they publish
    SEAT_OTHERS = auto()  # on their device
    MANAGE_ACCOUNT = auto()  # its name, face, address, nudges and sign-in links, and its end
    CHOOSE_CIRCLES = auto()  # start, join, keep and leave them
    SIGN_UP = auto()
    CARE_FOR_CHILDREN = auto()  # a guest may lose their browser, and the children would have nobody
    INVITE_BY_NAME = auto()  # outside their circles
    BE_RATED = auto()
    USE_THE_API = auto()  # make bots and tokens


_RIGHTS: dict[str, frozenset[Right]] = {
    MEMBER: frozenset(Right) - {Right.SIGN_UP},
    GUEST: frozenset(Right)
    - {Right.CARE_FOR_CHILDREN, Right.INVITE_BY_NAME, Right.BE_RATED, Right.USE_THE_API},
    LOCAL: frozenset({Right.MOVE, Right.MEET_STRANGERS}),
    CHILD: frozenset({Right.MOVE, Right.PLAY}),
    BOT: frozenset({Right.MOVE, Right.MEET_STRANGERS}),
}

# What the browser asks for by itself.
_OF_THE_BROWSER = (
    "manifest",
    "service_worker",
    "offline",
    "robots",
    "favicon",
    "healthz",
    "site_id",
)
BETWEEN_SIDES = frozenset({"who", "grown_up", *_OF_THE_BROWSER})
# The routes on a child's side of a device, by name. Any other asks the grown-up's question first.
SIDE_ROUTES = BETWEEN_SIDES | {
    *("home", "next", "language", "rules", "lesson", "wardrobe", "profile", "history", "my_seat"),
    *("alone", "quick", "daily", "puzzles", "practice", "sums", "products", "puzzle", "path"),
    *(
        "game",
        "move",
        "plan",
        "ready",
        "seen",
        "orders",
        "hint",
        "resign",
        "come_back",
        "give_time",
    ),
    *("say", "note_form", "read_notes", "rematch", "replay", "record", "review", "play_on"),
}
# The routes that a child in care may use, by name. Any other is closed to them, a new one too.
CHILDRENS_ROUTES = frozenset(
    {
        *("home", "read_news", "next", "settings", "vacation", "export", "rules", "lesson"),
        # Tables and games, at which they meet only their circle.
        *("quick", "new", "game", "join", "here", "leave", "decline", "invite", "withdraw"),
        *("add_bot", "terms", "remove", "start", "cancel", "move", "seen", "orders", "say"),
        *(
            "poke",
            "resign",
            "claim",
            "replace",
            "hint",
            "rematch",
            "replay",
            "record",
            "review",
            "play_on",
        ),
        *("plan", "come_back", "give_time", "note_form", "read_notes"),
        *("find", "seek_call", "stop_seeking", "play_a_bot"),
        # On their own.
        *("alone", "daily", "puzzles", "practice", "sums", "products", "puzzle", "path"),
        *("wardrobe", "profile", "history", "leaderboard", "stats"),
        # Keeping someone away.
        *("report", "report_player", "block", "block_by_name", "unblock"),
        # Their circle.
        *("circle", "standings_csv", "circle_play", "game_day", "day_screen", "day_act", "day_csv"),
        *("my_seat", "next_child"),
        # The next person at the same tablet.
        *("enter_code", "join_by_code", "card", "child_faces", "child_pictures", "device_link"),
        *("account_login", "account_logout", "account_request_login_code", "language"),
        *("account_confirm_login_code", "account_choose_player", "unsubscribe", "lost"),
        *_OF_THE_BROWSER,
    }
)


def may(user: User | None, right: Right) -> bool:
    """Someone who is signed out may do what a guest may, since doing it makes them one."""
    return right in _RIGHTS[user.kind if user else GUEST]


def kinds_that_may(right: Right) -> list[str]:
    return [kind for kind, rights in _RIGHTS.items() if right in rights]


def may_use_route(user: User | None, name: str) -> bool:
    return user is None or user.kind != CHILD or name in CHILDRENS_ROUTES


def is_on_their_side(player: User, route: str, place: Mapping[str, str]) -> bool:
    """Only their own profile and games are, and of those none that still runs among strangers."""
    is_anothers = route in ("profile", "history") and place["name"] != player.username
    if route not in SIDE_ROUTES or is_anothers:
        return False
    if "game_id" not in place:
        return True
    own = player.seats.filter(game=place["game_id"], game__started_at__isnull=False)
    return own.exclude(game__among_strangers=True, finished_at=None).exists()


def companions(user: User, among: Collection[int]) -> set[int]:
    """Those who share a circle with the player."""
    return set().union(*hooks.companions(user, among)) if among else set()


def wards(user: User, among: Collection[int]) -> set[int]:
    """The children in care whose keeper the player is."""
    return set().union(*hooks.wards(user, among)) if among else set()


# Seeing. To anyone outside their circle, a child in care does not exist.


def unseen(reader: User | None, people: Iterable[User]) -> set[int]:
    children = {person.pk for person in people if person.kind == CHILD and person != reader}
    return children - companions(reader, children) if reader else children


def may_see(reader: User | None, player: User) -> bool:
    return not unseen(reader, [player])


def may_see_profile(reader: User | None, player: User) -> bool:
    return player.is_listed or (reader is not None and looks_after(reader, player))


def may_see_game(reader: User | None, game: Game) -> bool:
    """Its link opens a game, unless a child in care is there. Then it is for their circle, for
    whoever still plays a seat, and once it is over for those in whose history it is."""
    if reader and game.plays_here(reader.pk):
        return True
    if not unseen(reader, _children_at(game)):
        return True
    is_history = reader is not None and game.status == Status.FINISHED
    return is_history and any(looks_after(reader, user) for user in _seated(game) if reader)


def as_seen_by(reader: User | None, game: Game) -> Game:
    """The game, or a copy in which the children whom the reader may not see have no names."""
    if reader and game.status != Status.FINISHED and game.plays_here(reader.pk):
        return game
    hidden = unseen(reader, _seated(game))
    for person in _seated(game) if hidden and reader else ():
        if reader and person.device_of_id == reader.pk:  # a parent sees what their child sees
            hidden &= unseen(person, _seated(game))
    if not hidden:
        return game
    shown = copy(game)
    shown.seated = [copy(seat) for seat in game.seated]
    for seat in shown.seated:
        if seat.user_id in hidden:
            seat.user = nameless(seat.user_id)
    return shown


def all_seen_by(reader: User | None, games: list[Game]) -> list[Game]:
    """Those of a list that the reader may see, as they see them."""
    hidden = unseen(reader, [person for game in games for person in _seated(game)])
    with_them = {game for game in games if any(seat.user_id in hidden for seat in game.seated)}
    return [
        as_seen_by(reader, game) if game in with_them else game
        for game in games
        if game not in with_them or may_see_game(reader, game)
    ]


# Reaching: sitting down with someone, inviting, poking or talking to them.


def out_of_reach(user: User, others: Iterable[User]) -> set[int]:
    """A child in care meets only the members of their circle."""
    to_know = {other.pk for other in others if other != user and CHILD in (user.kind, other.kind)}
    return to_know - companions(user, to_know)


def may_reach(user: User, others: Collection[User]) -> bool:
    """Whether they may meet, and neither blocks the other."""
    return not (kept_apart(user, [other.pk for other in others]) or out_of_reach(user, others))


def may_meet(user: User, other: User) -> bool:
    return other.is_active and may_reach(user, [other])


# Changing, and playing for someone.


def looks_after(user: User, player: User) -> bool:
    """Themselves, and those who play on their device and have no sign-in of their own."""
    return user.pk in (player.pk, player.device_of_id)


def may_change(user: User, player: User) -> bool:
    """Rename or erase them, make a link that signs them in, or let another device seat them."""
    if not (user.is_active and may(user, Right.MANAGE_ACCOUNT)):
        return False
    return looks_after(user, player) or (player.kind == CHILD and bool(wards(user, [player.pk])))


def seatable(owner: User, people: Collection[User]) -> set[int]:
    """Those whom the owner looks after or cares for, and those who have agreed."""
    if not (people and owner.is_active and may(owner, Right.SEAT_OTHERS)):
        return set()
    own = {person.pk for person in people if person.device_of_id == owner.pk}
    agreed = Consent.objects.filter(owner=owner, user__in=people, is_given=True)
    cared_for = wards(owner, [person.pk for person in people if person.kind == CHILD])
    return own | cared_for | set(agreed.values_list("user", flat=True))


def may_merge(guest: User, user: User) -> bool:
    """Whether the guest can turn out to be this player. A child who was handed over never is, nor
    anyone whom this player seats: it is their parent who signs in."""
    if not (guest.is_active and guest.is_guest and guest != user):
        return False
    is_another = guest.was_in_care or user.was_in_care or seatable(user, [guest])
    return user.is_active and may(user, Right.MANAGE_ACCOUNT) and not is_another


def may_adopt(parent: User, child: User) -> bool:
    """Whether one of those, or a child who is being handed over, can move onto this device."""
    if not (parent.is_active and may(parent, Right.SEAT_OTHERS)) or parent.was_in_care:
        return False
    is_theirs = child.was_in_care or seatable(parent, [child])
    return child.is_active and (child.kind == CHILD or (child.is_guest and bool(is_theirs)))


def _seated(game: Game) -> list[User]:
    return [seat.user for seat in game.seated if seat.user]


def _children_at(game: Game) -> list[User]:
    people = _seated(game)
    if game.status == Status.WAITING:
        invited = game.invitations.filter(state=Invitation.State.OPEN, invitee__kind=CHILD)
        people += [invitation.invitee for invitation in invited.select_related("invitee")]
    elif game.status == Status.CANCELLED and game.host:  # it has no seats left
        people.append(game.host)
    return [person for person in people if person.kind == CHILD]
