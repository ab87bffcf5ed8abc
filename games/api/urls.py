"""The pages. The API's own routes are in views/routes.py, and middleware.py leads to them."""

from django.shortcuts import redirect
from django.urls import path, re_path
from django.views.decorators.http import require_safe

from .views import docs, pages

urlpatterns = [
    path("settings/bots/", pages.bots, name="bots"),
    path("settings/bots/change/", pages.change, name="change_bot"),
    path("bots/play/", pages.play, name="play_a_bot"),
    re_path(r"^api/(?:v1/(?:docs/)?)?$", require_safe(lambda request: redirect("api_docs"))),
    path("api/v1/docs", docs.page, name="api_docs"),
    path("api/v1/docs/<name>", docs.download, name="api_download"),
]
