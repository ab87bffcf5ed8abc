from collections.abc import Callable

from django.conf import settings

from .models import Key


def shared_key(name: str, make: Callable[[], str]) -> str:
    key = Key.objects.filter(name=name).first()
    return (key or Key.objects.get_or_create(name=name, defaults={"value": make()})[0]).value


def adopt_shared_secret_key() -> None:
    """Unless SQ_SECRET_KEY is set, every process signs with the key of the first that started."""
    if not settings.GIVEN_SECRET_KEY:
        settings.SECRET_KEY = shared_key("secret", lambda: str(settings.SECRET_KEY))
