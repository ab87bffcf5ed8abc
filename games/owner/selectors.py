import secrets
import time
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts import keys
from accounts.models import PlayerKind, User

from .models import Fault, Outcome

ROUND = "round"  # the job of making all the checks, which a worker does every ten minutes
SILENCE = timedelta(minutes=35)
_STARTED = time.monotonic()


def site_id() -> str:
    """No secret. It is in the database, so a restored site is the same site."""
    return keys.shared_key("site", lambda: secrets.token_hex(4))


def owners() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_active=True).order_by("pk")


def outcome_of(job: str) -> Outcome:
    return Outcome.objects.filter(job=job).first() or Outcome(job=job)


def has_just_started() -> bool:
    """This process has. The site's other parts may then be starting too."""
    return time.monotonic() - _STARTED < 180


def lasting_faults() -> list[str]:
    """A worker notes them, so its own absence is told from its silence."""
    names = set(Fault.objects.filter(is_lasting=True).values_list("name", flat=True))
    heard = Outcome.objects.filter(job=ROUND, at__gt=timezone.now() - SILENCE)
    return sorted(names if has_just_started() or heard.exists() else names | {"worker"})


def faults_for_monitors() -> list[str]:
    """A refused mail counts at once, since someone is waiting for it."""
    return sorted({*lasting_faults(), *(["mail"] if outcome_of("mail").failures else [])})


def guests(named: str = "") -> QuerySet[User]:
    """Those seen lately first."""
    found = User.objects.filter(kind=PlayerKind.GUEST, is_active=True)
    named_so = found.filter(nickname__icontains=named)
    named_so |= found.filter(nickname="", generated_nickname__icontains=named)
    return named_so.order_by("-last_seen_on", "-pk")
