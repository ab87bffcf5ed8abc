from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from allauth.account.models import EmailAddress

from .models import User
from .selectors import verified_address


class ResetTokens(EmailAwarePasswordResetTokenGenerator):  # type: ignore[misc]
    """Earlier releases sent links to unconfirmed addresses too, which may be a stranger's."""

    def check_token(self, user: User, token: str) -> bool:
        return bool(super().check_token(user, token) and verified_address(user))

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        """Confirming one address voids the links that went to another."""
        states = set(EmailAddress.objects.filter(user=user).values_list("verified", flat=True))
        return str(super()._make_hash_value(user, timestamp)) + "|mixed" * (len(states) > 1)
