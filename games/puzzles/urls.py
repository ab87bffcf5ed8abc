from django.urls import include, path

from games.play.views.shared import explaining_damage

from . import views
from .progress import PRACTICE

urlpatterns = [
    path("daily/", views.daily, name="daily"),
    path("puzzles/", views.puzzles, name="puzzles"),
    *(path(f"puzzles/{name}/", views.practice, {"name": name}, name=name) for name in PRACTICE),
    path(
        "games/<slug:game_id>/",
        include(explaining_damage([path("puzzle/<int:ply>/", views.from_a_game, name="puzzle")])),
    ),
]
