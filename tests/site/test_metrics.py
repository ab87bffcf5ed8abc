import socket

import pytest
from django.test import Client
from prometheus_client.parser import text_string_to_metric_families

from tests.helpers import make_user, move, start_game
from tests.positions import position

TOKEN = {"Authorization": "Bearer s3cret"}


def samples(text):
    return {
        " ".join(
            [sample.name.removeprefix("sleepingqueens_"), *sample.labels.values()]
        ): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


@pytest.mark.parametrize(
    ("token", "sent", "status"),
    [
        ("", "", 404),
        ("", "Bearer ", 404),
        ("s3cret", "", 401),
        ("s3cret", "Bearer s3cre", 401),
        ("s3cret", "Bearer sécret", 401),
        ("s3cret", "Basic s3cret", 401),
        ("s3cret", "bearer s3cret", 200),
    ],
)
def test_metrics_are_closed_without_the_token(db, settings, token, sent, status):
    settings.METRICS_TOKEN, settings.SIGNUP = token, "invited"
    assert Client().get("/metrics", headers={"Authorization": sent}).status_code == status


def test_moves_late_work_and_nudges_are_counted(ada, clock, settings):
    def now():
        return samples(Client().get("/metrics", headers=TOKEN).text)

    settings.METRICS_TOKEN = "s3cret"
    game = start_game(ada, make_user("gran", mail=True), state=position("9 8", "7"))
    move(game, "discard 9")
    before, works = now(), settings.EMAIL_BACKEND
    clock.wait(minutes=10)
    assert before["due_work_delay_seconds"] == 0 < now()["due_work_delay_seconds"]
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    with socket.socket() as closed:  # ours, and not listening
        closed.bind(("127.0.0.1", 0))
        settings.EMAIL_HOST, settings.EMAIL_PORT = closed.getsockname()
        clock.run()
    settings.EMAIL_BACKEND = works
    clock.run(minutes=1)
    move(game, "discard 7")
    after = now()
    assert after["moves_total"] - before["moves_total"] == 1
    # That the game has begun, and that it is her turn.
    assert (after["nudges_failed_total mail"], after["nudges_sent_total mail"]) == (2, 2)
    assert after["nudges_sent_total push"] == 0
