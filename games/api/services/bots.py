"""A bot account's life: making it, its games against the site's bots, and its end."""

from allauth.account.adapter import get_adapter
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.avatars import ROBOT
from accounts.models import Defence, PlayerKind, User
from games.api import limits
from games.people.services import deletion, parting
from games.play.limits import DAY
from games.play.models import Game
from games.play.refusals import Invalid, OverLimit
from games.play.selectors.access import Right
from games.play.services import invitations, tables, turns
from games.play.services.locks import lock, lock_user
from games.play.services.options import Options

from . import tokens


@transaction.atomic
def create(*, user: User, name: str) -> str:
    """Returns its token."""
    user = lock_user(user, Right.USE_THE_API)
    if user.bots.count() >= limits.BOTS_A_MEMBER:
        said = _("You can have %(limit)s bots. Delete one first.")
        raise OverLimit("too_many_bots", said % {"limit": limits.BOTS_A_MEMBER})
    try:
        # It is asked whether to block, as in the arena.
        bot = User(kind=PlayerKind.BOT, maker=user, avatar=ROBOT, defence=Defence.ASK)
        bot.username, bot.mail_nudges = get_adapter().clean_username(name.strip()), False
        bot.set_unusable_password()
        bot.save()
    except ValidationError as error:
        raise Invalid("bad_name", error.messages[0]) from None
    except IntegrityError:
        said = _("Someone already has that name, or one that looks just like it.")
        raise Invalid("bad_name", said) from None
    return tokens.issue(user=user, name=bot.username)


def delete(*, user: User, name: str) -> None:
    if bot := user.bots.filter(username=name).first():
        deletion.delete_account(bot)


def call_away(maker: User) -> None:
    for bot in maker.bots.all():
        parting.leave_everything(bot)


@transaction.atomic
def start_game(*, bot: User, options: Options, level: str) -> Game:
    bot = lock_user(bot, Right.MOVE)
    if bot.seats.filter(finished_at=None, game__host=bot).count() >= limits.GAMES_AT_ONCE:
        said = f"A bot can start {limits.GAMES_AT_ONCE} games at once. Finish or resign one first."
        raise OverLimit("too_many_games", said)
    if bot.seats.filter(finished_at__gt=timezone.now() - DAY).count() >= limits.GAMES_A_DAY:
        said = f"A bot can play {limits.GAMES_A_DAY} games a day. The arena has no limit."
        raise OverLimit("too_many_games_today", said)
    game = tables.create(host=bot, options=options, bots=[level] * (options.size - 1))
    if game.bot_to_move and level != "hard":
        turns.carry_on(game)
    return game


@transaction.atomic
def play_against(*, user: User, name: str) -> Game:
    game = tables.create(host=user, options=Options(2))
    invitations.invite(game_id=game.id, host=user, name=name)
    return lock(game.id)
