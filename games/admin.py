"""Games, moves and reports, read-only. An administrator may be playing too, so no secret is listed."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from .models import Game, Move, Report, Seat


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class Seats(ReadOnly, admin.TabularInline[Seat, Game]):
    model = Seat
    fields = ("number", "user", "bot", "left_ply", "rank", "points")
    ordering = ("number",)


class Moves(ReadOnly, admin.TabularInline[Move, Game]):
    model = Move
    fields = ("ply", "seat", "notation", "source", "made_at")
    ordering = ("ply",)


@admin.register(Game)
class GameAdmin(ReadOnly, admin.ModelAdmin[Game]):
    list_display = ("id", "status", "size", "ply", "ending", "created_at")
    fields = (*list_display, "host", "rules", "pace", "is_public", "is_rated", "due_at")
    list_filter = ("status", "size")
    search_fields = ("^id", "=seats__user__username")
    ordering = ("-created_at",)
    inlines = (Seats, Moves)
    show_full_result_count = False


@admin.register(Move)
class MoveAdmin(ReadOnly, admin.ModelAdmin[Move]):
    list_display = fields = ("game", "ply", "seat", "notation", "source", "made_at")
    search_fields = ("game__id__exact",)
    sortable_by = ()
    show_full_result_count = False


@admin.register(Report)
class ReportAdmin(ReadOnly, admin.ModelAdmin[Report]):
    """The queue. Any member of staff may work it; renaming and suspending are on a player's page."""

    list_display = ("made_at", "reason", "reported", "reporter", "is_open")
    fields = (*list_display, "game")
    list_filter = ("is_open", "reason")
    list_select_related = ("reporter",)
    ordering = ("-is_open", "made_at")
    actions = ("close",)

    @admin.display(description="Player")
    def reported(self, report: Report) -> str:
        page = reverse("admin:accounts_user_change", args=[report.player_id])
        return format_html('<a href="{}">{}</a>', page, report.names)

    @admin.action(description="Mark as dealt with")
    def close(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self.message_user(request, f"Dealt with: {reports.update(is_open=False)}.")

    def has_module_permission(self, request: HttpRequest) -> bool:
        return bool(request.user.is_staff)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return bool(request.user.is_staff)
