"""`/metrics`, for Prometheus. The site's own figures come from the database, since workers have no port."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe

from games.notifications.models import Channel, Sends
from games.play.models import Move
from games.site.health import seconds_late
from sleepingqueens.runtime.web.metrics import registry


@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(
        token.strip(), settings.METRICS_TOKEN
    ):
        said = "Send SQ_METRICS_TOKEN as a bearer token.\n"
        return HttpResponse(said, "text/plain", 401, headers={"WWW-Authenticate": "Bearer"})
    from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

    figures = registry()
    figures.register(_Site())
    return HttpResponse(generate_latest(figures), CONTENT_TYPE_PLAIN_0_0_4)


class _Site:
    def collect(self) -> Iterator[Any]:
        from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily

        moves = Move.objects.aggregate(last=Max("pk"))["last"] or 0  # counting would read them all
        yield CounterMetricFamily("sleepingqueens_moves", "Moves by people, bots and clocks", moves)
        yield GaugeMetricFamily(
            "sleepingqueens_due_work_delay_seconds",
            "How long the oldest bot turn, deadline or nudge has been due",
            seconds_late(),
        )
        sends = Sends.objects.in_bulk()
        for outcome, words in (
            ("sent", "Nudges sent"),
            ("failed", "Tries to send one that failed"),
        ):
            counter = CounterMetricFamily(
                f"sleepingqueens_nudges_{outcome}", words, labels=["channel"]
            )
            for channel in Channel.values:
                counter.add_metric([channel], getattr(sends.get(channel), outcome, 0))
            yield counter
