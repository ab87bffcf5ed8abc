from django.urls import path

from .views import switches, ways

urlpatterns = [
    path("settings/push/", switches.subscribe, name="subscribe"),
    path("settings/reminders/", ways.choose, name="reminders"),
    path("settings/chat/", ways.chat, name="chat"),
    path("unsubscribe/<token>/", switches.unsubscribe, name="unsubscribe"),
]
