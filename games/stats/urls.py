from django.urls import path

from .views import downloads, players

urlpatterns = [
    path("leaderboard/", players.leaderboard, name="leaderboard"),
    path("stats/", players.site_stats, name="stats"),
    path("players/<name>/", players.profile, name="profile"),
    path("players/<name>/games/", players.history, name="history"),
    path("export/<slug:what>.<slug:ending>", downloads.export, name="export"),
]
