from django.urls import include, path

from . import views

urlpatterns = [
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("language/", views.choose_language, name="language"),
    path("", include("allauth.account.urls")),
]
