from django.urls import path

from . import views

urlpatterns = [
    path("path/", views.path, name="path"),
    path("wardrobe/", views.wardrobe_page, name="wardrobe"),
]
