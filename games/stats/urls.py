from django.urls import path

from . import views

urlpatterns = [
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("stats/", views.site_stats, name="stats"),
    path("players/<name>/", views.profile, name="profile"),
    path("players/<name>/games/", views.history, name="history"),
    path("export/<slug:what>.<slug:ending>", views.export, name="export"),
]
