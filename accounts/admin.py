from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from . import hooks
from .fresh_writes import KeepsOthersChanges
from .models import User
from .selectors import require_free_name, verified_address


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
    list_display = ("username", "name", "email", "is_active", "is_simulated", "date_joined")
    list_filter = ("is_active", "is_staff", "kind", "is_simulated", "is_deleted")
    search_fields = ("username", "nickname", "generated_nickname", "email")
    readonly_fields = ("email", "last_login", "date_joined")
    fieldsets = (
        (None, {"fields": ("username", "nickname", "password", "email", "avatar", "is_hidden")}),
        (None, {"fields": ("is_active", "is_staff", "is_superuser", "groups")}),
        (None, {"fields": ("last_login", "date_joined")}),
    )
    actions = ("suspend", "reinstate")

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> Any:
        fixed = ("nickname", "avatar", "is_staff", "is_superuser") if obj and obj.is_bot else ()
        return (*self.readonly_fields, *fixed)

    @admin.action(
        description="Suspend: sign out, leave all games, keep out", permissions=["change"]
    )
    def suspend(self, request: HttpRequest, players: QuerySet[User]) -> None:
        if players.filter(pk=request.user.pk or 0):
            self.message_user(request, "You cannot suspend yourself.", messages.WARNING)
        others = players.filter(is_active=True).exclude(pk=request.user.pk or 0)
        self._admit(request, others, False, "Suspended, signed out and taken out of their games")

    @admin.action(description="End the suspension", permissions=["change"])
    def reinstate(self, request: HttpRequest, players: QuerySet[User]) -> None:
        suspended = players.filter(is_active=False, is_deleted=False)
        self._admit(request, suspended, True, "Can sign in again")

    def _admit(self, request: HttpRequest, players: QuerySet[User], admit: bool, done: str) -> None:
        for player in players:
            player.is_active = admit
            player.save()
            if not admit:
                hooks.suspended(player)
            self.log_change(request, player, done)
        names = ", ".join(player.username for player in players)
        self.message_user(request, f"{done}: {names}." if names else "Nobody was changed.")

    def save_model(self, request: HttpRequest, player: User, form: Any, change: bool) -> None:
        is_renamed = change and player.is_member and "username" in form.changed_data
        if is_renamed:
            player.former_name = player.former_name or form.initial["username"]
        super().save_model(request, player, form, change)
        if is_renamed and (address := verified_address(player)):
            get_adapter().send_mail("account/email/renamed", address, {"user": player})

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        response = super().change_view(request, object_id, *args, **kwargs)
        # Outside the form's transaction, since leaving takes the games' locks one at a time.
        player = self.get_object(request, object_id) if request.method == "POST" else None
        if player and not player.is_active:
            hooks.suspended(player)
        return response

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False  # it would tear holes in other players' games
