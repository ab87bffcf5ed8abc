from django.urls import include, path

from games.play.views.shared import explaining_damage

from .views import replays, reviews

game_patterns = [
    path("replay/", replays.replay, name="replay"),
    path("record.json", replays.record, name="record"),
    path("review/", reviews.review, name="review"),
]
urlpatterns = [
    path("records/", replays.upload, name="upload"),
    path("records/<slug:upload_id>/", replays.uploaded, name="uploaded"),
    path("games/<slug:game_id>/", include(explaining_damage(game_patterns))),
]
