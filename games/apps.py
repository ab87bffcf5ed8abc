from django.apps import AppConfig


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
