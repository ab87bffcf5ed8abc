from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.db.models import QuerySet
from django.http import HttpRequest

from .fresh_writes import KeepsOthersChanges
from .models import User
from .selectors import require_free_name


class FreeName(forms.BaseModelForm[User]):
    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if "username" in self.changed_data:
            require_free_name(name, own_id=self.instance.pk)
        return name

    def _get_validation_exclusions(self) -> set[str]:
        """A name from before today's rules may stay."""
        unchanged = {"username"} - set(self.changed_data)
        return set(super()._get_validation_exclusions()) | unchanged  # type: ignore[misc]


class ChangeForm(FreeName, KeepsOthersChanges, UserChangeForm[User]):
    pass


class AddForm(FreeName, AdminUserCreationForm[User]):
    pass


@admin.register(User)
class PlayerAdmin(UserAdmin[User]):
    """Rename on the form; set a new password with the button under the password field."""

    form, add_form = ChangeForm, AddForm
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
