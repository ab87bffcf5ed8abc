from django.urls import include, path, re_path

from . import address_views, views

# These come before allauth's own, at the same addresses.
urlpatterns = [
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("login/", views.LoginView.as_view()),
    path("language/", views.choose_language, name="language"),
    path("email/", address_views.AddressesView.as_view()),
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", address_views.confirm),
    path("password/change/", views.PasswordChangeView.as_view()),
    path("password/reset/", views.ResetView.as_view()),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        views.ResetByLinkView.as_view(),
    ),
    path("", include("allauth.account.urls")),
]
