"""The queue of reports."""

from games.moderation.models import Report


def open_reports() -> int:
    return Report.objects.filter(is_open=True).count()
