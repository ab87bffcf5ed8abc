from django.urls import include, path

from games.play.views.shared import explaining_damage

from . import views

game_patterns = [
    path("replay/", views.replay, name="replay"),
    path("record.json", views.record, name="record"),
    path("review/", views.review, name="review"),
    path("play-on/", views.play_on, name="play_on"),
]
urlpatterns = [
    path("records/", views.upload, name="upload"),
    path("records/<slug:upload_id>/", views.uploaded, name="uploaded"),
    path("games/<slug:game_id>/", include(explaining_damage(game_patterns))),
]
