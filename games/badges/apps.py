from django.apps import AppConfig


class Config(AppConfig):
    name = "games.badges"
    label = "honours"  # as tables, migrations and backups name it
