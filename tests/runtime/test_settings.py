import os
import ssl
from email.utils import getaddresses

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage
from kombu import Connection
from redis.connection import parse_url

from sleepingqueens.runtime import environment, service_urls

PASSWORDS = ["a;b", "a/b#c", "12/3", "a?b=c", "p@ss:w", "[x]", "a+b c", "100%", "비밀", "007"]


@pytest.fixture
def read(monkeypatch, tmp_path):
    readers = {
        "DATABASE_URL": lambda: service_urls.database(tmp_path),
        "EMAIL_URL": service_urls.email,
        "REDIS_URL": service_urls.redis_url,
        "SQ_MAIL_FROM": lambda: service_urls.mail_sender(""),
        "SQ_BASE_URL": environment.base_url,
        "SQ_ALLOWED_HOSTS": lambda: environment.hosts("SQ_ALLOWED_HOSTS"),
    }

    def read(name, value):
        monkeypatch.setenv(name, value)
        return readers[name]()

    return read


def celerys(address):
    settings = service_urls.redis_broker(address)
    return Connection(settings["broker_url"], ssl=settings["broker_use_ssl"])


@pytest.mark.parametrize(
    ("typed", "meant"), [*zip(PASSWORDS, PASSWORDS, strict=True), ("a%2Fb%25", "a/b%")]
)
def test_a_password_reaches_every_client_as_it_was_meant(read, typed, meant):
    assert read("DATABASE_URL", f"postgres://u:{typed}@db/q?sslmode=require")["PASSWORD"] == meant
    assert read("EMAIL_URL", f"smtps://me@home.test:{typed}@mail")["EMAIL_HOST_PASSWORD"] == meant
    address = read("REDIS_URL", f"redis://:{typed}@cache:6379/1")
    assert parse_url(address)["password"] == celerys(address).password == meant


@pytest.mark.parametrize(
    ("address", "host", "port"),
    [
        ("postgres:///q?host=/run/postgresql", "/run/postgresql", ""),
        ("postgres://u@%2Frun%2FPG:5433/q", "/run/PG", "5433"),
        ("postgres:////run/postgresql/q", "/run/postgresql", ""),
        ("postgres://u:p@//cloudsql/a:b:c/q", "/cloudsql/a:b:c", ""),
        ("postgresql://u:p@a:1,b,[::1]:3/q?target_session_attrs=read-write", "a,b,::1", "1,,3"),
        ("postgres://db:1/q?user=me@home&conn_max_age=60", "db", "1"),
        ("postgres://db?dbname=q", "db", ""),
    ],
)
def test_a_database_address_is_read_as_postgresql_reads_it(read, address, host, port):
    config = read("DATABASE_URL", address)
    assert (config["NAME"], config["HOST"], config["PORT"]) == ("q", host, port)


def test_celery_and_redis_py_agree_on_the_database_and_on_tls(read):
    address = read("REDIS_URL", "rediss://cache?db=2&socket_timeout=3")
    assert (parse_url(address)["db"], celerys(address).virtual_host) == (2, "2")
    assert celerys(address).ssl == {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
    address = read("REDIS_URL", "rediss://cache?ssl_cert_reqs=CERT_NONE")
    assert parse_url(address)["ssl_cert_reqs"] == "none"
    assert celerys(address).ssl == {"ssl_cert_reqs": ssl.CERT_NONE, "ssl_check_hostname": False}


@pytest.mark.parametrize(
    ("address", "port", "wrapped", "starttls"),
    [
        ("smtp://mail", 25, False, False),
        ("smtps://mail", 465, True, False),
        ("smtp+ssl://mail:2465", 2465, True, False),
        ("smtp+tls://mail", 587, False, True),
        ("smtps://mail:587", 587, False, True),
        ("smtp://mail?email_use_tls=1", 587, False, True),
        ("smtp://me:secret@mail", 25, False, True),
        ("smtp://me:secret@mail:587", 587, False, True),
        ("smtp://me:secret@mail:465", 465, True, False),
        ("smtp://me:secret@mail?email_use_tls=no", 25, False, False),
    ],
)
def test_a_mail_address_chooses_its_kind_of_tls(read, address, port, wrapped, starttls):
    config = read("EMAIL_URL", address)
    assert [config[f"EMAIL_{key}"] for key in ("PORT", "USE_SSL", "USE_TLS")] == [
        port,
        wrapped,
        starttls,
    ]


@pytest.mark.parametrize("name", ["", "Queens", "Queens, Inc.", '"Queens, Inc."', "여왕, 주식회사"])
def test_a_sender_is_one_mailbox_whatever_its_name(read, name):
    sender = read("SQ_MAIL_FROM", f"{name} <q@example.org>")
    header = EmailMessage(from_email=sender).message()["From"]
    assert [address for _, address in getaddresses([header])] == ["q@example.org"]
    assert getaddresses([sender])[0][0] == name.strip('"')


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("SQ_BASE_URL", "HTTPS://Queens.Example.org:443/", "https://queens.example.org"),
        ("SQ_BASE_URL", "http://[::1]:81", "http://[::1]:81"),
        ("SQ_BASE_URL", "https://bücher.example", "https://xn--bcher-kva.example"),
        (
            "SQ_ALLOWED_HOSTS",
            "a:80, https://b/ ::1 [::2]:80 .c *",
            ["a", "b", "[::1]", "[::2]", ".c", "*"],
        ),
    ],
)
def test_a_host_is_spelled_as_browsers_send_it(read, name, typed, meant):
    assert read(name, typed) == meant


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SQ_MAIL_FROM", "a@example.org, b@example.org"),
        ("SQ_MAIL_FROM", "a@example.org, B <b@example.org>"),
        ("SQ_MAIL_FROM", "A <a@example.org>, B <b@example.org>"),
        ("SQ_MAIL_FROM", "Queens"),
        ("SQ_MAIL_FROM", "Q\nBcc: x <q@example.org>"),
        ("SQ_BASE_URL", "https://example.org?a=hunter2"),
        ("SQ_BASE_URL", "https://me:hunter2@example.org"),
        ("SQ_ALLOWED_HOSTS", "example.org/queens"),
        ("DATABASE_URL", "postgres://u:hunter2@db/q?colour=red"),
        ("DATABASE_URL", "postgres://u:hunter2@db"),
        ("REDIS_URL", "redis://:hunter2@cache/queens"),
        ("REDIS_URL", "redis://:hunter2@cache?ssl_ca_certs=ca.pem"),
    ],
)
def test_a_wrong_setting_is_named_and_not_echoed(read, name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as error:
        read(name, value)
    assert "hunter2" not in str(error.value)


def test_only_the_cores_that_the_process_may_use_are_counted():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        assert environment.cores() == 1
    finally:
        os.sched_setaffinity(0, allowed)
    assert environment.cores() == len(allowed)
