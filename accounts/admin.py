from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest

from .models import User


@admin.register(User)
class PlayerAdmin(UserAdmin[User]):
    """Rename on the form; set a new password with the button under the password field."""

    list_display = ("username", "email", "is_active", "is_simulated", "date_joined")
    list_filter = ("is_active", "is_staff", "is_simulated", "is_deleted")
    search_fields = ("username", "email")
    readonly_fields = ("email", "last_login", "date_joined")
    fieldsets = (
        (None, {"fields": ("username", "password", "email", "avatar", "is_hidden")}),
        (None, {"fields": ("is_active", "is_staff", "is_superuser", "groups")}),
        (None, {"fields": ("last_login", "date_joined")}),
    )
    actions = ("suspend", "reinstate")

    @admin.action(description="Suspend: sign out, and keep out", permissions=["change"])
    def suspend(self, request: HttpRequest, players: QuerySet[User]) -> None:
        players.exclude(pk=request.user.pk or 0).update(is_active=False)

    @admin.action(description="End the suspension", permissions=["change"])
    def reinstate(self, request: HttpRequest, players: QuerySet[User]) -> None:
        players.filter(is_deleted=False).update(is_active=True)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False  # it would tear holes in other players' games
