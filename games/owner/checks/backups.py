"""Whether there is a recent backup, and a copy of it somewhere else."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from games.owner.selectors import outcome_of
from sleepingqueens.runtime.backups import places
from sleepingqueens.runtime.failures import Failure

from .verdicts import State, Verdict, when

OVERDUE = timedelta(days=2)


def backup() -> Verdict:
    if not settings.MAKES_BACKUPS:
        says = _("The site makes none by itself.")
        return Verdict(State.OFF, says, _("To turn them on:"), "SQ_BACKUPS=daily")
    last = outcome_of("backup")
    if last.failures:
        return _backup_failed(Failure(last.cause, last.detail))
    if last.worked_at is None:
        return Verdict(
            State.UNTRIED, _("The first is made within ten minutes of the first player’s arrival.")
        )
    names = {"when": when(last.worked_at)}
    if timezone.now() - last.worked_at > OVERDUE:
        says = _("The last one is old: it is from %(when)s.") % names
        return Verdict(State.FAILS, says, _("Start the site again, and it makes one at once."))
    file = places.here().path / last.detail
    if not (settings.REDIS_URL or file.exists()):  # scaled out, it may be on another machine
        says = _("The last one is not in its folder any more.")
        return Verdict(State.FAILS, says, _("A new one is made within ten minutes."), str(file))
    says = _("The last one is from %(when)s, and a trial showed that it can be restored.")
    return Verdict(State.WORKS, says % names, to_type=str(file))


def _backup_failed(failure: Failure) -> Verdict:
    if failure.cause == "no_room":
        says = _("The last backup was not made, because it would have filled the disk.")
        return Verdict(State.FAILS, says, _("Make room, and it is made within ten minutes."))
    return Verdict(
        State.FAILS,
        _("The last backup could not be restored in a trial, so it was not kept.")
        if failure.cause == "not_proved"
        else _("The last backup could not be written."),
        _("Older ones are kept, and it is tried again every ten minutes. Mend the cause below."),
        detail=failure.detail,
    )


def copy() -> Verdict:
    place, last, made = places.elsewhere(), outcome_of("copy"), outcome_of("backup")
    if place is None or not settings.MAKES_BACKUPS:
        return Verdict(
            State.OFF,
            _("The backups are only on this machine, and would be lost with it."),
            _("Name a folder on another disk, or an rclone remote, in the settings:"),
            "SQ_BACKUP_COPY=cloud:queens",
        )
    try:
        there = place.sizes()
    except Failure as failure:
        return _copy_failed(failure)
    if last.failures:
        says = _(
            "The try on %(when)s failed. If that is mended, the next works, within ten minutes."
        )
        failed = _copy_failed(Failure(last.cause, last.detail))
        return failed._replace(says=says % {"when": when(last.at)})
    if made.detail not in there:
        says = _("This place can be reached, and gets each new backup within ten minutes:")
        return Verdict(State.UNTRIED, says, to_type=settings.BACKUP_COPY)
    is_one_disk = isinstance(place, places.Folder) and place.shares_the_sites_disk()
    return Verdict(
        State.WORKS,
        _("The last backup is also in this place."),
        _("It is on the site’s own disk, so see that something takes it off this machine:")
        if is_one_disk
        else "",
        settings.BACKUP_COPY,
    )


def _copy_failed(failure: Failure) -> Verdict:
    again = f"sudo sleepingqueens setup --copy-backups-to {settings.BACKUP_COPY}"
    as_the_site = "sudo -H -u sleepingqueens " if settings.IS_INSTALLED else ""
    advice, to_type = {
        "no_rclone": (_("Install rclone:"), "sudo apt install rclone"),
        "rclone": (_("Set the remote up, or sign in to it again:"), f"{as_the_site}rclone config"),
        "no_room": (_("That disk is nearly full. Make room on it."), ""),
        "folder": (
            _("Plug the drive in, make the folder, and let the site write to it."),
            again if settings.IS_INSTALLED else "",
        ),
    }[failure.cause]
    says = _("The backups cannot be copied off this machine.")
    return Verdict(State.FAILS, says, advice, to_type, failure.detail)
