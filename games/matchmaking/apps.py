from django.apps import AppConfig


class Config(AppConfig):
    name = "games.matchmaking"
    label = "seeks"  # as tables, migrations and backups name it
