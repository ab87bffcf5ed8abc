"""The Celery app. Thinking has its own queue and threads, so it delays no deadline or nudge."""

import os
from datetime import UTC, datetime
from typing import Any

from celery import Celery, Task, beat, signals
from celery.concurrency import thread
from django.conf import settings
from kombu import Queue

from .runtime.processes import startup, watchdog
from .runtime.service_urls import redis_broker

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sleepingqueens.settings")

BOTS, CLOCK = QUEUES = ("bots", "clock")
SWEEP_SECONDS = 2
TASK_SECONDS = 180  # past this a task hangs. The longest honest one waits for the hard bot.
_LONG_AGO = datetime.fromtimestamp(0, UTC)  # so that a task also runs at each start
LONGER_TASKS = {"games.bots.reviews": 1800, "games.tidy": 1800, "games.bots.rebuild": 86400}


class WatchedTask(Task):  # type: ignore[type-arg]
    """Celery's own time limits do nothing in a pool of threads."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        with watchdog.watching(self.name, seconds=LONGER_TASKS.get(self.name, TASK_SECONDS)):
            return super().__call__(*args, **kwargs)


class WatchedScheduler(beat.Scheduler):
    """Keeps no file, unlike the default one."""

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        self.producer  # noqa: B018  (waits for the broker at the start, which is no hang)
        with watchdog.watching("the scheduler", seconds=30):
            return super().tick(*args, **kwargs)


class Pool(thread.TaskPool):
    """Two sets of threads, for a worker that serves both queues."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._for_bots = thread.TaskPool(*args, **kwargs)

    def on_apply(self, target: Any, args: Any = None, *more: Any, **options: Any) -> Any:
        apply = self._for_bots.on_apply if args[0].startswith("games.bots.") else super().on_apply
        return apply(target, args, *more, **options)

    def on_stop(self) -> None:
        self._for_bots.on_stop()
        super().on_stop()


app = Celery("sleepingqueens", task_cls=WatchedTask)
app.autodiscover_tasks()
app.conf.update(
    task_queues=[Queue(name, routing_key=name) for name in QUEUES],
    task_default_queue=CLOCK,
    task_routes={"games.bots.*": {"queue": BOTS}},
    task_ignore_result=True,
    task_publish_retry=False,  # a request must not wait for the broker; the sweep makes it good
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_enable_remote_control=False,
    worker_pool="sleepingqueens.celery:Pool",
    worker_concurrency=8,
    worker_prefetch_multiplier=16,
    worker_cancel_long_running_tasks_on_connection_loss=True,
    beat_scheduler="sleepingqueens.celery:WatchedScheduler",
    beat_schedule={
        "sweep": {"task": "games.sweep", "schedule": SWEEP_SECONDS, "options": {"expires": 10}},
        "tidy": {
            "task": "games.tidy",
            "schedule": 3600,
            "last_run_at": _LONG_AGO,
            "options": {"expires": 600},
        },
        "upkeep": {
            "task": "games.upkeep",
            "schedule": 600,
            "last_run_at": _LONG_AGO,
            "options": {"expires": 600},
        },
    },
)
if settings.REDIS_URL:
    app.conf.update(
        **redis_broker(settings.REDIS_URL),
        broker_transport_options={
            "socket_connect_timeout": 1,
            "socket_timeout": 2,
            "socket_keepalive": True,
            "max_retries": 0,
        },
    )
else:
    app.conf.update(
        broker_url="filesystem://localhost",
        worker_prefetch_multiplier=0,  # no limit, so that a crowd of bots cannot hide the sweep
        broker_transport="sleepingqueens.runtime.folder_broker:Transport",
        broker_transport_options={"data_folder_in": str(settings.DATA_DIR / "broker")},
    )


@signals.setup_logging.connect
def _keep_our_logging(**kwargs: Any) -> None:
    """Celery replaces the logging set-up unless this signal has a receiver."""


@signals.worker_init.connect
def _prepare(**kwargs: Any) -> None:
    startup.prepare_to_serve()
