from django.urls import path

from .views import subscribe, unsubscribe

urlpatterns = [
    path("settings/push/", subscribe, name="subscribe"),
    path("unsubscribe/<token>/", unsubscribe, name="unsubscribe"),
]
