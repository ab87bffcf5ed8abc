from importlib import import_module
from pathlib import Path

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class Config(AppConfig):
    """For the rooms that are no apps of their own, since their tables have this app's label."""

    name = "games"

    def ready(self) -> None:
        # isort: off
        import games.play.listeners
        import games.people.listeners
        import games.notifications.listeners
        import games.stats.listeners
        import games.replays.listeners
        import games.moderation.listeners  # noqa: F401

        autodiscover_modules("listeners")  # of the rooms that are apps
        # A worker loads no view, and must still know every kind of nudge.
        for file in sorted(Path(self.path).glob("*/nudges.py")):
            import_module(f"games.{file.parent.name}.nudges")
