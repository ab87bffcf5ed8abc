"""The documented ways of reaching PostgreSQL, Redis and a mail server, against real ones."""

import socket
import ssl
import subprocess

import pytest
from aiosmtpd.smtp import AuthResult

from tests.sites import site_on_servers
from tools import faults, servers
from tools.mail_server import MailServer
from tools.stack import Stack, free_port, wait_for
from tools.visitor import Visitor, play_over_http

pytestmark = pytest.mark.stack

EVERY_REDIS_CLIENT = """
import asyncio
from django.conf import settings
from redis.asyncio import Redis
from sleepingqueens.celery import app
from sleepingqueens.runtime.live.relay import redis_client
for use in (
    lambda: app.send_task("games.tidy"),
    lambda: redis_client().ping(),
    lambda: asyncio.run(Redis.from_url(settings.REDIS_URL).ping()),
):
    try:
        print(bool(use()))
    except Exception as error:
        print("untrusted" if "certificate verify failed" in str(error) else repr(error))
"""


@pytest.fixture
def certificate(tmp_path):
    """Self-signed, for the name localhost only. The file holds its key too."""
    path = tmp_path / "localhost.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout - -out -"
    path.write_bytes(
        subprocess.check_output(
            [*request.split(), "-addext", "subjectAltName=DNS:localhost"], stderr=subprocess.DEVNULL
        )
    )
    return path


def test_every_redis_client_checks_the_certificate_and_its_name(
    tmp_path, certificate, real_servers
):
    port = free_port()
    options = (
        f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no --requirepass a;b/c"
    )
    files = ["--tls-cert-file", certificate, "--tls-key-file", certificate]

    def clients(address):
        site = Stack(tmp_path, {"REDIS_URL": f"rediss://:a;b/c@{address}"})
        return site.python(EVERY_REDIS_CLIENT).splitlines()

    command = ["redis-server", *options.split(), *files]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as redis:
        try:
            wait_for(
                lambda: clients(f"localhost:{port}?ssl_ca_certs={certificate}") == ["True"] * 3
            )
            assert clients(f"localhost:{port}") == ["untrusted"] * 3
            assert clients(f"127.0.0.1:{port}?ssl_ca_certs={certificate}") == ["untrusted"] * 3
        finally:
            redis.kill()


@pytest.mark.parametrize(
    ("scheme", "option"), [("smtps", "ssl_context"), ("smtp+tls", "tls_context")]
)
def test_mail_goes_over_tls_from_one_sender(tmp_path, certificate, scheme, option):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    with MailServer(**{option: context}, require_starttls=option == "tls_context") as smtp:
        env = {
            "EMAIL_URL": f"{scheme}://localhost:{smtp.port}",
            "SQ_MAIL_FROM": "여왕, Inc. <queens@example.org>",
            "SSL_CERT_FILE": str(certificate),
        }
        Stack(tmp_path, env).python(
            "from django.core.mail import send_mail; send_mail('Hi', '', None, ['a@example.org'])"
        )
    (sender,) = smtp.mails[0]["From"].addresses
    assert (sender.display_name, sender.addr_spec) == ("여왕, Inc.", "queens@example.org")


@pytest.mark.parametrize("offers_tls", [True, False])
def test_a_mail_password_goes_over_tls_or_not_at_all(tmp_path, certificate, offers_tls):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    heard = []

    def sign_in(server, session, envelope, mechanism, login):
        heard.append((login.password, bool(session.ssl)))
        return AuthResult(success=True)

    tls = {"tls_context": context} if offers_tls else {}
    with MailServer(authenticator=sign_in, auth_require_tls=False, **tls) as smtp:
        address = f"smtp://me:hunter2@localhost:{smtp.port}"
        site = Stack(tmp_path, {"EMAIL_URL": address, "SSL_CERT_FILE": str(certificate)})
        site.manage("sendtestemail", "a@example.org", check=offers_tls)
    assert (heard, len(smtp.mails)) == (([(b"hunter2", True)], 1) if offers_tls else ([], 0))


def test_postgresql_by_socket_and_as_the_second_of_two_hosts(tmp_path, real_servers):
    postgres = real_servers[0]
    with socket.create_server(("127.0.0.1", 0)) as silent:
        for address in (
            f"postgres://postgres@/postgres?host={postgres.data}&port={postgres.port}",
            f"postgres://postgres@127.0.0.1:{silent.getsockname()[1]},127.0.0.1:{postgres.port}/postgres",
        ):
            ask = "from django.db import connection; print(connection.pg_version > 0)"
            assert Stack(tmp_path, {"DATABASE_URL": address}).python(ask) == "True"


def test_postgresql_keeps_the_plans_of_a_moves_queries(tmp_path, real_servers):
    site = site_on_servers(tmp_path, real_servers)
    ask = """
from django.db import connection
from accounts.sessions import active_user
for n in range(5):
    active_user(n)
with connection.cursor() as cursor:
    print(cursor.execute("SELECT count(*) FROM pg_prepared_statements").fetchone()[0])
"""
    assert site.python(ask) == "1"


def test_a_whole_site_runs_behind_pgbouncer(tmp_path, real_servers):
    if not servers.pgbouncer_program():
        pytest.skip("PgBouncer is not installed")
    env = servers.addresses(*real_servers)
    with (
        servers.pgbouncer(real_servers[0], env["DATABASE_URL"]) as pooled,
        Stack(tmp_path, env | {"DATABASE_URL": pooled}) as site,
    ):
        ada = Visitor(site.serve("--web", "1").url).sign_up("ada")
        play_over_http(ada.make_game("quick", bots=1, level="baseline"), ada)
        assert len(ada.get("/export/account.json").json()["finished_games"]) == 1
        with faults.worker_frozen_with_the_stats_lock(site):
            assert faults.stats_lock_comes_free(site)
        site.manage("backup", "site.gz")
        site.manage("restore", "site.gz", "--overwrite")
        site.manage("rebuild")
        assert "All 1 games agree" in site.manage("verify").stdout
