from django.urls import include, path, re_path

from . import doors, ticket_views, views

# These come before allauth's own, at the same addresses.
urlpatterns = [
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("login/", views.LoginView.as_view(), name="account_login"),
    path("login/code/", ticket_views.ask_for_code, name="account_request_login_code"),
    path("login/code/confirm/", ticket_views.enter_code, name="account_confirm_login_code"),
    path("login/code/who/", ticket_views.choose_player, name="account_choose_player"),
    path("welcome/<key>/", doors.come_in),
    path("password/set/", views.PasswordSetView.as_view()),
    path("language/", views.choose_language, name="language"),
    path("email/", views.AddressesView.as_view()),
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", views.confirm_address),
    path("password/change/", views.PasswordChangeView.as_view()),
    path("password/reset/", views.ResetView.as_view()),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        views.ResetByLinkView.as_view(),
    ),
    path("", include("allauth.account.urls")),
]
