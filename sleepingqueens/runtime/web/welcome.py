"""The link that `serve` prints, which lets newcomers into a closed site."""

from datetime import timedelta

from django.core.signing import BadSignature, TimestampSigner

LIFE = timedelta(days=7)


def path() -> str:
    return f"/accounts/welcome/{_signer().sign('in')}/"


def is_valid(key: str) -> bool:
    try:
        return bool(_signer().unsign(key, max_age=LIFE))
    except BadSignature:
        return False


def _signer() -> TimestampSigner:
    return TimestampSigner(salt="welcome", sep=".")
