"""The queue of reports."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from games.moderation.models import Report
from games.play.admin import ReadOnly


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
