"""What `doctor` and the owner's page say, and how a fault that lasts reaches the owner."""

import re
import socket
from http.server import BaseHTTPRequestHandler, HTTPServer
from io import StringIO
from threading import Thread

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.mail import EmailMessage
from django.core.management import CommandError, call_command
from django.test import Client

from games.notifications.models import Nudge
from games.owner import checks, selectors
from games.owner.checks import machine, reach
from games.owner.services import upkeep
from sleepingqueens.runtime.backups import places
from sleepingqueens.runtime.outbox import SendFailed, send_mail
from tests.forms import fields_of
from tests.helpers import client_of, move, start_game
from tests.positions import position
from tests.push_service import PushService
from tools.mail_server import MailServer


def doctor(*flags):
    """Its lines by their titles, and whether it would exit with 0."""
    out, is_well = StringIO(), True
    try:
        call_command("doctor", *flags, stdout=out)
    except CommandError:
        is_well = False
    lines = out.getvalue().splitlines()[1:]
    return {line[12:].partition(":")[0]: line for line in lines}, is_well


def try_a_mail():
    with pytest.raises(SendFailed):
        send_mail(EmailMessage("Hello", "", to=["gran@example.org"]))


def test_what_is_not_set_up_is_no_fault(owner):
    lines, is_well = doctor()
    assert is_well and list(lines) == [str(check.title) for check in checks.CHECKS.values()]
    assert lines["E-mail"].startswith("not set up") and "EMAIL_URL=" in lines["E-mail"]


def test_a_site_that_is_not_running_is_one(owner, clock, monkeypatch):
    clock.jump(minutes=1)
    monkeypatch.setattr(machine.app, "send_task", lambda *task, **options: None)
    monkeypatch.setattr(machine, "PATIENCE_SECONDS", 0.1)
    lines, is_well = doctor()
    failed = [title for title, line in lines.items() if line.startswith("FAILED")]
    assert not is_well and failed == ["Address", "Worker for bots and reminders"]


@pytest.mark.parametrize(
    ("step", "answer", "is_a_fault"),
    [
        ("MAIL", "553 5.7.1 Sender address rejected: not owned by user", True),
        ("RCPT", "554 5.7.1 <gran@example.org>: Relay access denied", True),
        ("RCPT", "550 5.1.0 Sender address rejected: User unknown", True),
        ("DATA", "554 Message rejected: Email address is not verified", True),
        ("DATA", "451 Try again later", True),
        ("RCPT", "550 5.1.1 The email account that you tried to reach does not exist", False),
        ("RCPT", "452 4.2.2 Over quota", False),
    ],
)
def test_a_refusing_mail_server_shows_but_one_wrong_address_does_not(
    smtp, step, answer, is_a_fault
):
    smtp.answers[step] = answer
    try_a_mail()
    (lines, is_well), health = doctor(), Client().get("/healthz").json()
    assert is_well != is_a_fault and (answer[-15:] in lines["E-mail"]) == is_a_fault
    assert (health["status"], health.get("faults")) == (
        ("degraded", ["mail"]) if is_a_fault else ("ok", None)
    )
    assert "gran@" not in lines["E-mail"]


@pytest.mark.parametrize("step", ["MAIL", "RCPT"])
def test_it_shows_before_any_mail_was_tried(smtp, step):
    smtp.answers[step] = "554 5.7.1 Access denied"
    assert "refuses our mail" in doctor()[0]["E-mail"] and smtp.mails == []


@pytest.mark.filterwarnings("ignore")
def test_a_wrong_password_and_a_server_that_is_away_are_told_apart(smtp, settings):
    refusing = {"authenticator": lambda *_: AuthResult(success=False, handled=False)}
    with MailServer(auth_require_tls=False, **refusing) as strict:
        settings.EMAIL_PORT = strict.port
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "me", "hunter2"
        said = doctor()[0]["E-mail"]
    assert "name or password" in said and "hunter2" not in said
    assert "cannot be reached" in doctor()[0]["E-mail"]


def test_a_server_with_no_tls_is_not_called_unreachable(smtp, settings):
    settings.EMAIL_USE_TLS = True
    assert "no safe connection" in doctor()[0]["E-mail"]


@pytest.mark.parametrize(
    ("line", "said"), [("SQ_SIGNUP=invited", "start it again"), ("oops", "line 1")]
)
def test_a_change_to_the_file_shows_until_a_restart(owner, tmp_path, monkeypatch, line, said):
    monkeypatch.setenv("SQ_SETTINGS", str(file := tmp_path / "settings.env"))
    file.write_text("# only a comment")
    assert doctor()[1]
    file.write_text(line)
    lines, is_well = doctor()
    assert said in lines["Settings"] and not is_well


def test_a_test_mail_shows_the_servers_answer_and_one_that_leaves_ends_the_fault(owner, smtp):
    mum, smtp.answers["DATA"] = client_of(owner), "554 <b>No</b>"
    page = mum.post("/owner/test-mail/", fields_of(mum.get("/owner/"), "address"), follow=True)
    assert "554 &lt;b&gt;No" in page.text and "Something needs you" in page.text
    smtp.answers.clear()
    form = fields_of(page, "address")
    for _tap in range(2):
        page = mum.post("/owner/test-mail/", form, follow=True)
    assert [mail["To"] for mail in smtp.mails] == ["mum@example.org"]
    assert "All that is set up works" in page.text
    assert mum.post("/owner/test-mail/", {"address": "a@b.org\nBcc: c@d.org"}).status_code == 422


def test_doctor_sends_a_test_too(smtp):
    lines, is_well = doctor("--mail-to", "dad@example.org")
    assert is_well and lines["Test mail"].startswith("ok") and len(smtp.mails) == 1


def test_pushes_that_keep_failing_show(owner, ada, bo, clock, settings):
    with PushService() as service:
        settings.PUSH_ORIGINS, service.status = [service.origin], 500
        client_of(bo).post("/settings/push/", service.subscription())
        move(start_game(ada, bo, state=position("9")), "discard 9")
        for seconds in (15, 10, 30):
            clock.run(seconds=seconds)
        clock.wait(hours=1)
        assert doctor()[0]["Push notifications"].startswith("FAILED")
        service.status = 201
        clock.run()
    assert doctor()[0]["Push notifications"].startswith("ok")


@pytest.mark.parametrize(
    ("status", "is_ours", "said"),
    [
        (200, True, "no HTTPS"),
        (200, False, "other than this site"),
        (502, False, "the site does not"),
    ],
)
def test_the_address_must_lead_to_this_very_site(
    owner, settings, monkeypatch, status, is_ours, said
):
    body = (selectors.site_id() if is_ours else "Welcome to nginx").encode()

    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        Thread(target=proxy.serve_forever, args=(0.02,), daemon=True).start()
        settings.BASE_URL = f"http://127.0.0.1:{proxy.server_port}"
        monkeypatch.setenv("SQ_BASE_URL", settings.BASE_URL)
        lines, is_well = doctor()
        proxy.shutdown()
    assert said in lines["Address"] and not is_well
    assert ("pass WebSockets" in lines["Live tables"]) == is_ours
    assert "Nothing answers" in doctor()[0]["Address"]


def test_a_scaled_out_worker_does_not_look_for_the_web_on_its_own_loopback(
    owner, settings, monkeypatch
):
    monkeypatch.setenv("SQ_BASE_URL", settings.BASE_URL)
    settings.REDIS_URL = "redis://redis:6379/0"
    assert (reach.address().state, reach.live().state) == ("off", "off")


def test_a_name_that_ran_out_is_named(owner, monkeypatch):
    def look_up(*name):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setenv("SQ_BASE_URL", "https://queens.test")
    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    assert "leads nowhere" in reach.address().says


@pytest.mark.parametrize(("end", "state"), [("Mar 21", "works"), ("Mar 11", "fails")])
def test_a_certificate_that_was_not_renewed_shows_before_it_runs_out(
    owner, monkeypatch, end, state
):
    life = {"notBefore": "Dec 21 12:00:00 2026 GMT", "notAfter": f"{end} 12:00:00 2027 GMT"}
    monkeypatch.setenv("SQ_BASE_URL", "https://queens.test")
    monkeypatch.setattr(reach, "_ask", lambda: (200, selectors.site_id(), life))
    assert reach.address().state == state


def test_a_fault_shows_at_home_and_is_mailed_once_it_lasts(owner, ada, smtp, clock, monkeypatch):
    def after_ten_minutes():
        clock.wait(minutes=10)
        upkeep.check()
        clock.run()
        return re.findall(r"does not work: ([^<]*)", client_of(owner).get("/").text)

    with monkeypatch.context() as full:
        full.setattr(places, "RESERVE", 10**18)
        assert [after_ten_minutes() for _ in range(4)] == [[], [], ["Disk"], ["Disk"]]
        assert Client().get("/healthz").json()["faults"] == ["disk"]
        assert "does not work" not in client_of(ada).get("/").text
    assert [mail["Subject"] for mail in smtp.mails] == [
        "Something on your site does not work: Disk"
    ]
    assert after_ten_minutes() == [] and Nudge.objects.count() == 1


def test_a_silent_worker_shows_at_home_by_itself(owner, clock):
    assert 'id="faults"' not in client_of(owner).get("/").text
    clock.wait(minutes=40)
    assert "does not work: Worker" in client_of(owner).get("/").text


def test_the_owners_pages_are_wholly_korean(owner, smtp):
    smtp.answers["MAIL"] = "554 No"
    for path in ("/owner/", "/owner/invitation/", "/owner/guests/"):
        page = client_of(owner).get(path, headers={"Accept-Language": "ko"}).text
        words = re.sub(
            r"<(code|samp|script).*?</\1>|<button[^>]* lang=\S+[^>]*>[^<]*|<[^>]*>|&\w+;", " ", page
        )
        names = {"HTTPS", "MB", "rclone", "Gamewright"}
        assert set(re.findall("[A-Za-z]{2,}", words)) <= names
