from collections.abc import Iterable
from typing import Any

from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from sleepingqueens.runtime.database.prepared import Prepared

from .models import Block, PlayerKind, User
from .names import key_of


def require_free_name(name: str, *, own_id: int | None = None) -> None:
    others = User.objects.mistakable_for(name).exclude(pk=own_id or 0)
    if others.exists():
        raise ValidationError(_("Someone already has that name, or one that looks just like it."))


def formerly_called(name: str) -> User | None:
    renamed = User.objects.filter(former_name__gt="")
    return next((user for user in renamed if key_of(user.former_name) == key_of(name)), None)


def verified_address(user: User) -> str | None:
    return next((address for (address,) in _verified_addresses(user.pk)), None)


def unconfirmed_address(user: User) -> str:
    """The latest address of an account that has confirmed none."""
    best = EmailAddress.objects.filter(user=user).order_by("-verified", "-pk").first()
    if best is None:
        return user.email  # `createsuperuser` makes no row for it
    return "" if best.verified else str(best.email)


@Prepared
def _verified_addresses(user_id: int) -> Any:
    addresses = EmailAddress.objects.filter(user=user_id, verified=True)
    return addresses.order_by("-primary").values_list("email")


def reachable_at(address: str) -> list[User]:
    """Who gets a reset link there."""
    return list(_confirmed_at(address).filter(kind=PlayerKind.MEMBER))


def family_at(address: str) -> list[User]:
    """Who may sign in by a code mailed there. Staff need their password."""
    return list(_confirmed_at(address).filter(is_staff=False, is_superuser=False))


def _confirmed_at(address: str) -> QuerySet[User]:
    """An unconfirmed address may be a slip, and so a stranger's."""
    confirmed = EmailAddress.objects.filter(email=address.lower(), verified=True)
    return User.objects.filter(pk__in=confirmed.values("user"), is_active=True).order_by("pk")


def kept_apart(user: User, others: Iterable[int]) -> bool:
    """Whether the user blocks, or is blocked by, any of the others."""
    return not avoided_by(user).isdisjoint(others)


def avoided_by(user: User) -> set[int]:
    return {other for pair in _blocks_of(user.pk) for other in pair} - {user.pk}


@Prepared
def _blocks_of(user_id: int) -> QuerySet[Block, Any]:
    return Block.objects.filter(Q(user=user_id) | Q(blocked=user_id)).values_list("user", "blocked")
