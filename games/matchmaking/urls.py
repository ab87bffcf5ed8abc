from django.urls import path

from . import views

urlpatterns = [
    path("find/", views.find, name="find"),
    path("find/stop/", views.stop, name="stop_seeking"),
    path("find/call/", views.call, name="seek_call"),
]
