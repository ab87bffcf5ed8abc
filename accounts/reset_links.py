from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from allauth.account.models import EmailAddress

from .models import User


class ResetTokens(EmailAwarePasswordResetTokenGenerator):  # type: ignore[misc]
    def _make_hash_value(self, user: User, timestamp: int) -> str:
        """Confirming one address voids the links that went to another, which may be a stranger's."""
        states = set(EmailAddress.objects.filter(user=user).values_list("verified", flat=True))
        return str(super()._make_hash_value(user, timestamp)) + "|mixed" * (len(states) > 1)
