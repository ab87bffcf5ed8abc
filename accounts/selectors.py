from collections.abc import Iterable

from allauth.account.models import EmailAddress
from django.db.models import Q

from .models import Block, User


def verified_address(user: User) -> str | None:
    addresses = EmailAddress.objects.filter(user=user, verified=True).order_by("-primary")
    address: str | None = addresses.values_list("email", flat=True).first()
    return address


def kept_apart(user: User, others: Iterable[int]) -> bool:
    """Whether the user blocks, or is blocked by, any of the others."""
    others = list(others)
    either_way = Q(user=user, blocked__in=others) | Q(blocked=user, user__in=others)
    return Block.objects.filter(either_way).exists()


def avoided_by(user: User) -> set[int]:
    pairs = Block.objects.filter(Q(user=user) | Q(blocked=user)).values_list("user", "blocked")
    return {other for pair in pairs for other in pair} - {user.pk}
