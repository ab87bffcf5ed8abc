from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

# The admin's own sign-in page has no rate limit, so it hands over to ours.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = "Sleeping Queens"

urlpatterns = [
    path("", include("games.play.urls")),
    path("", include("games.people.urls")),
    path("", include("games.notifications.urls")),
    path("", include("games.stats.urls")),
    path("", include("games.replays.urls")),
    path("", include("games.moderation.urls")),
    path("", include("games.learning.urls")),
    path("", include("games.site.urls")),
    path("", include("games.circles.urls")),
    path("", include("games.puzzles.urls")),
    path("", include("games.badges.urls")),
    path("", include("games.matchmaking.urls")),
    path("", include("games.owner.urls")),
    path("", include("games.api.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "sleepingqueens.runtime.web.errors.bad_request"
handler403 = "sleepingqueens.runtime.web.errors.forbidden"
handler404 = "sleepingqueens.runtime.web.errors.not_found"
handler500 = "sleepingqueens.runtime.web.errors.server_error"
