"""Reports of a player, for the site's staff."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.moderation.models import Report
from games.play import limits
from games.play.models import Game
from games.play.refusals import Invalid, OverLimit
from games.play.services.locks import lock_user


@transaction.atomic
def report(*, user: User, player: User, reason: str, game: Game | None = None) -> None:
    """The same report again, while the first is open, adds nothing."""
    user = lock_user(user)
    if reason not in Report.Reason.values:
        raise Invalid("bad_choice", _("Pick one of the reasons."))
    if player == user:
        raise Invalid("that_is_you", _("You cannot report yourself."))
    if user.reports_made.filter(player=player, reason=reason, is_open=True).exists():
        return
    today = user.reports_made.filter(made_at__gt=timezone.now() - limits.DAY)
    if today.count() >= limits.REPORTS_A_DAY:
        raise OverLimit(
            "too_many_reports",
            _("You can send %(limit)s reports a day.") % {"limit": limits.REPORTS_A_DAY},
        )
    names = " / ".join(dict.fromkeys([player.name, player.public_name, player.username]))
    Report.objects.create(reporter=user, player=player, names=names, game=game, reason=reason)


def take_back(*, user: User, game: Game, report_id: int) -> None:
    """Withdraws one report, by default the latest. A small child easily reports by accident."""
    made = user.reports_made.filter(game=game, is_open=True).order_by("-pk")
    if report := (made.filter(pk=report_id) if report_id else made).first():
        report.delete()
