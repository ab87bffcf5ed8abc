from django.apps import AppConfig


class Config(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from . import listeners  # noqa: F401
