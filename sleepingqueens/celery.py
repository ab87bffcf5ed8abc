"""The Celery app. Thinking has a queue of its own, so it never delays a deadline or a nudge."""

import os
from typing import Any

from celery import Celery, signals
from django.conf import settings
from kombu import Queue

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sleepingqueens.settings")

BOTS, CLOCK = QUEUES = ("bots", "clock")
SWEEP_SECONDS = 2

app = Celery("sleepingqueens", include=["games.tasks"])
app.conf.update(
    task_queues=[Queue(name, routing_key=name) for name in QUEUES],
    task_default_queue=CLOCK,
    task_routes={"games.bots.*": {"queue": BOTS}},
    task_ignore_result=True,
    task_publish_retry=False,  # a request must not wait for the broker; the sweep makes it good
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_enable_remote_control=False,
    worker_pool="threads",
    worker_concurrency=8,
    worker_prefetch_multiplier=16,
    worker_cancel_long_running_tasks_on_connection_loss=True,
    beat_scheduler="celery.beat:Scheduler",  # keeps no file
    beat_schedule={
        "sweep": {"task": "games.sweep", "schedule": SWEEP_SECONDS, "options": {"expires": 10}},
        "tidy": {"task": "games.tidy", "schedule": 3600, "options": {"expires": 600}},
    },
)
if settings.REDIS_URL:
    app.conf.update(
        broker_url=settings.REDIS_URL,
        broker_transport_options={
            "socket_connect_timeout": 1,
            "socket_timeout": 2,
            "max_retries": 0,
        },
    )
else:
    app.conf.update(
        broker_url="filesystem://localhost",
        broker_transport="sleepingqueens.folder_broker:Transport",
        broker_transport_options={"data_folder_in": str(settings.DATA_DIR / "broker")},
    )


@signals.setup_logging.connect
def _keep_our_logging(**kwargs: Any) -> None:
    """Celery replaces the logging set-up unless this signal has a receiver."""


@signals.worker_init.connect
def _share_the_secret_key(**kwargs: Any) -> None:
    from accounts.keys import adopt_shared_secret_key

    adopt_shared_secret_key()
