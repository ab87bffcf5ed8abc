"""Games and moves, read-only. An administrator may be playing too, so no secret is listed."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from games.play.models import Game, Move, Seat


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
