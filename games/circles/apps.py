from django.apps import AppConfig


class Config(AppConfig):
    name = "games.circles"

    def ready(self) -> None:
        from . import listeners  # noqa: F401
