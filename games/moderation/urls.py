from django.urls import include, path

from games.play.views.shared import explaining_damage

from .views import blocks, reports

game_patterns = [
    path("report/", reports.at_a_table, name="report"),
]
urlpatterns = [
    path("players/<name>/block/", blocks.block, name="block"),
    path("players/<name>/unblock/", blocks.unblock, name="unblock"),
    path("players/<name>/report/", reports.on_a_profile, name="report_player"),
    path("settings/block/", blocks.block, name="block_by_name"),
    path("games/<slug:game_id>/", include(explaining_damage(game_patterns))),
]
