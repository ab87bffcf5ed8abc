from django.urls import include, path

from games.play.views.shared import explaining_damage

from . import views

game_patterns = [path("report/", views.at_a_table, name="report")]
urlpatterns = [
    path("players/<name>/block/", views.block, name="block"),
    path("players/<name>/unblock/", views.unblock, name="unblock"),
    path("players/<name>/report/", views.on_a_profile, name="report_player"),
    path("settings/block/", views.block, name="block_by_name"),
    path("games/<slug:game_id>/", include(explaining_damage(game_patterns))),
]
