from django.urls import path

from . import views

urlpatterns = [
    path("owner/", views.page, name="owner"),
    path("owner/test-mail/", views.test_mail, name="test_mail"),
    path("owner/invitation/", views.invitation, name="site_invitation"),
    path("owner/guests/", views.guests, name="site_guests"),
    path("accounts/signup/owner/<slug:key>/", views.become_owner, name="become_owner"),
    path("site-id", views.site_id, name="site_id"),
]
