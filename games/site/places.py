"""Which places the menu offers one reader."""

from typing import NamedTuple

from accounts.models import User
from games.play.selectors.access import Right, may
from games.play.selectors.acquaintance import has_strangers
from games.stats.selectors.boards import is_on_a_board


class Places(NamedTuple):
    username: str
    has_lobby: bool = False
    has_search: bool = False
    has_boards: bool = False
    may_start_a_circle: bool = False
    has_sides: bool = False
    shares_the_device: bool = False
    is_a_side: bool = False


def places_for(user: User | None) -> Places:
    if user and user.is_local:
        return Places(user.username, has_sides=True, shares_the_device=True, is_a_side=True)
    may_seat = user is not None and may(user, Right.SEAT_OTHERS)
    strangers, meets_them = has_strangers(user), may(user, Right.MEET_STRANGERS)
    return Places(
        user.username if user else "",
        has_lobby=strangers and meets_them,
        has_search=strangers or not meets_them,  # a child in care is matched within the circle
        has_boards=strangers or (user is not None and is_on_a_board(user)),
        may_start_a_circle=user is not None and may(user, Right.CHOOSE_CIRCLES),
        has_sides=may_seat or user is None,
        shares_the_device=bool(user and may_seat and user.people_here.exists()),
    )
