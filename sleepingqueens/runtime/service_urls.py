"""The addresses of PostgreSQL, Redis and the mail server, as Django and Celery want them."""

import re
import ssl
from email.errors import HeaderParseError
from email.headerregistry import Address
from email.utils import unquote as unquote_name
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from django.core.exceptions import ImproperlyConfigured

from . import environment as env

_YES, _NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")
# Options in DATABASE_URL that are Django's and not libpq's.
_DJANGO_OPTIONS = ("assume_role", "isolation_level", "server_side_binding", "prepare_threshold")
_DJANGO_SETTINGS = (
    *("atomic_requests", "autocommit", "conn_health_checks", "conn_max_age"),
    "disable_server_side_cursors",
)


def database(data_dir: Path) -> dict[str, Any]:
    if not env.text("DATABASE_URL"):
        return {
            "ENGINE": "sleepingqueens.runtime.database.sqlite",
            "NAME": data_dir / "db.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",  # this is the game's lock
                "timeout": 30,
                # Without a limit, the log keeps whatever size it reached during a backup.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
                "PRAGMA journal_size_limit=8000000",
            },
        }
    options = _postgres_options()
    if not options.get("dbname") and not options.get("service"):
        raise ImproperlyConfigured("DATABASE_URL must end with the name of a database.")
    return {
        "ENGINE": "sleepingqueens.runtime.database.postgres",
        "NAME": options.pop("dbname", ""),
        **{key.upper(): options.pop(key, "") for key in ("user", "password", "host", "port")},
        "OPTIONS": {
            # For each host. A pool waits five seconds, and must reach the next one in that time.
            "connect_timeout": 2,
            # A server that vanishes without a word must not keep our threads.
            "keepalives_idle": 5,
            "keepalives_interval": 2,
            "tcp_user_timeout": 15_000,
            **options,
            # By default a pool backs off for five minutes, and sleeps through the server's return.
            "pool": {"min_size": 1, "max_size": 12, "timeout": 5, "reconnect_timeout": 1},
        },
    }


def _postgres_options() -> dict[str, Any]:
    """libpq reads the address, so sockets and lists of hosts work as its manual says."""
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    address, _, query = env.with_quoted_password(env.text("DATABASE_URL")).partition("?")
    given = dict(parse_qsl(query))
    django = {key: given.pop(key) for key in _DJANGO_OPTIONS if key in given}
    given = {key: value for key, value in given.items() if key.lower() not in _DJANGO_SETTINGS}
    try:
        if not address.startswith(("postgres://", "postgresql://")):
            raise ProgrammingError
        options: dict[str, Any] = conninfo_to_dict(f"{address}?{urlencode(given, quote_via=quote)}")
    except (ProgrammingError, ValueError):  # its message would quote the password
        raise ImproperlyConfigured(
            "DATABASE_URL must be an address like postgres://user:password@host/name, "
            "with only options that PostgreSQL knows."
        ) from None
    if options.get("dbname", "").startswith("/"):  # postgres:////run/postgresql/name
        options["host"], _, options["dbname"] = options["dbname"].rpartition("/")
    return options | {key: int(text) if text.isdecimal() else text for key, text in django.items()}


def redis_url() -> str:
    """In a spelling that redis-py and Celery read alike."""
    example = "redis://:password@host:6379/0"
    address = env.url("REDIS_URL", "redis", "rediss", example=example)
    if not address:
        return ""
    parts = urlsplit(address)
    options = dict(parse_qsl(parts.query))
    number = options.pop("db", parts.path.strip("/") or "0")
    if not number.isdecimal():
        raise ImproperlyConfigured(f"REDIS_URL must end with a database's number, like {example}")
    if parts.scheme == "rediss":
        demand = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
        if demand not in ("required", "optional", "none"):
            raise ImproperlyConfigured("REDIS_URL: ssl_cert_reqs must be required or none.")
        check = demand != "none" and options.get("ssl_check_hostname", "1").lower() not in _NO
        options |= {"ssl_cert_reqs": demand, "ssl_check_hostname": str(check).lower()}
    elif any(key.startswith("ssl_") for key in options):
        raise ImproperlyConfigured("REDIS_URL must start with rediss:// to use ssl options.")
    host = parts.netloc
    if "password" in options:
        login = (options.pop(key, "") for key in ("username", "password"))
        host = f"{':'.join(quote(part, safe='') for part in login)}@{host.rpartition('@')[2]}"
    return f"{parts.scheme}://{host}/{number}?{urlencode(options)}".rstrip("?")


def redis_broker(address: str) -> dict[str, Any]:
    """Celery's settings. Unless it is told to, it checks no certificate."""
    url, _, query = address.partition("?")
    tls: dict[str, Any] = {key: value for key, value in parse_qsl(query) if key.startswith("ssl_")}
    if url.startswith("rediss:"):
        tls["ssl_cert_reqs"] = ssl.VerifyMode[
            f"CERT_{tls.get('ssl_cert_reqs', 'required').upper()}"
        ]
        tls["ssl_check_hostname"] = tls.get("ssl_check_hostname") != "false"
    return {"broker_url": url, "broker_use_ssl": tls or None}


def email() -> dict[str, Any]:
    schemes = "smtp", "smtp+tls", "smtp+ssl", "smtps"
    address = env.url("EMAIL_URL", *schemes, example="smtp+tls://user:password@host:587")
    if not address:
        return {"EMAIL_BACKEND": "sleepingqueens.runtime.mail_folder.EmailBackend"}
    parts = urlsplit(address)
    options = dict(parse_qsl(parts.query.lower()))
    # smtps is TLS from the first byte, but the two ports named here only ever offer STARTTLS.
    smtps = parts.scheme == "smtps" and parts.port not in (25, 587)
    wrapped = smtps or parts.scheme == "smtp+ssl" or options.get("email_use_ssl") in _YES
    starttls = not wrapped and (parts.scheme != "smtp" or options.get("email_use_tls") in _YES)
    port = parts.port or (465 if wrapped else 587 if starttls else 25)
    if parts.password and not (wrapped or starttls) and options.get("email_use_tls") not in _NO:
        wrapped, starttls = port == 465, port != 465  # a password must not travel in the clear
    return {
        "EMAIL_BACKEND": "django.core.mail.backends.smtp.EmailBackend",
        "EMAIL_HOST": parts.hostname or "localhost",
        "EMAIL_PORT": port,
        "EMAIL_HOST_USER": unquote(parts.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(parts.password or ""),
        "EMAIL_USE_SSL": wrapped,
        "EMAIL_USE_TLS": starttls,
    }


def mail_sender(default: str) -> str:
    """One mailbox. A name is quoted if it needs it: a bare comma would make two senders of it."""
    value = env.text("SQ_MAIL_FROM")
    if not value:
        return default
    named = re.fullmatch(r'(".*"|[^<>]*?) *<([^<>]*)>', value)
    name, mailbox = named.groups() if named else ("", value)
    try:
        if not re.fullmatch(r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w.-]+", mailbox):
            raise ValueError
        if re.search("@.*[,;]", name) and not name.startswith('"'):
            raise ValueError  # a list of addresses
        user, domain = mailbox.split("@")
        spec = f"{user}@{domain.encode('idna').decode()}".encode("ascii").decode()
        return str(Address(unquote_name(name), addr_spec=spec))
    except (ValueError, HeaderParseError):
        raise ImproperlyConfigured(
            "SQ_MAIL_FROM must be one address, like Sleeping Queens <queens@example.org>"
        ) from None
