from django.apps import AppConfig


class Config(AppConfig):
    name = "games.puzzles"

    def ready(self) -> None:
        from . import listeners  # noqa: F401
