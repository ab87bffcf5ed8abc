"""The pages. The API's own routes are in views/routes.py, and middleware.py leads to them."""

from django.urls import path, re_path
from django.views.generic import RedirectView

from .views import docs, pages

urlpatterns = [
    path("settings/bots/", pages.bots, name="bots"),
    path("settings/bots/change/", pages.change, name="change_bot"),
    path("games/against/", pages.play, name="play_a_bot"),
    re_path(r"^api/(?:v1/(?:docs/)?)?$", RedirectView.as_view(pattern_name="api_docs")),
    path("api/v1/docs", docs.page, name="api_docs"),
    path("api/v1/docs/<name>", docs.download, name="api_download"),
]
