"""Reads settings from the environment. A wrong one is named in a single line, never echoed."""

import ipaddress
import math
import os
import secrets
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def words(name: str, default: str = "") -> list[str]:
    return text(name, default).replace(",", " ").split()


def number(name: str, default: float, *, least: float, most: float) -> float:
    try:
        value = float(text(name, str(default)))
    except ValueError:
        value = math.nan
    if not least <= value <= most:
        raise ImproperlyConfigured(f"{name} must be a number from {least:g} to {most:g}.")
    return value


def url(name: str, *schemes: str, example: str) -> str:
    value = text(name)
    try:
        parts = urlsplit(value)
        valid = parts.scheme in schemes and parts.port != 0 and "://" in value
    except ValueError:
        valid = False
    if value and not valid:
        raise ImproperlyConfigured(f"{name} must be an address like {example}")
    return value


def base_url() -> str:
    example = "https://queens.example.org"
    value = url("SQ_BASE_URL", "http", "https", example=example).rstrip("/")
    if value and (not urlsplit(value).hostname or urlsplit(value).path):
        raise ImproperlyConfigured(f"SQ_BASE_URL must be a host with no path, like {example}")
    return value or "http://127.0.0.1:8000"


def networks(name: str, default: str) -> list[str]:
    try:
        return [str(ipaddress.ip_network(word, strict=False)) for word in words(name, default)]
    except ValueError:
        raise ImproperlyConfigured(f"{name} must list IP addresses or networks.") from None


def database(data_dir: Path) -> dict[str, Any]:
    address = url(
        "DATABASE_URL", "postgres", "postgresql", example="postgres://user:password@host/name"
    )
    if not address:
        return {
            "ENGINE": "sleepingqueens.sqlite",
            "NAME": data_dir / "db.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",  # this is the game's lock
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    config: dict[str, Any] = Env.db_url_config(address)
    if not config.get("NAME"):
        raise ImproperlyConfigured("DATABASE_URL must end with the name of a database.")
    config["CONN_HEALTH_CHECKS"] = True
    config["OPTIONS"] = {
        "connect_timeout": 5,
        **config.get("OPTIONS", {}),
        "pool": {"min_size": 1, "max_size": 12, "timeout": 5},
    }
    return config


def email(data_dir: Path) -> dict[str, Any]:
    schemes = "smtp", "smtp+tls", "smtp+ssl", "smtps"
    address = url("EMAIL_URL", *schemes, example="smtp+tls://user:password@host:587")
    if not address:
        return {
            "EMAIL_BACKEND": "sleepingqueens.mail_folder.EmailBackend",
            "EMAIL_FILE_PATH": data_dir / "mail",
        }
    config: dict[str, Any] = Env.email_url_config(address)
    usual_port = 465 if config.get("EMAIL_USE_SSL") else 587 if config.get("EMAIL_USE_TLS") else 25
    return config | {"EMAIL_PORT": config["EMAIL_PORT"] or usual_port}


def make_data_dir(data_dir: Path) -> None:
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=data_dir).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"SQ_DATA_DIR: cannot write to {data_dir} ({error.strerror})."
        ) from None


def stored_secret_key(data_dir: Path) -> str:
    path = data_dir / "secret_key"
    if not path.exists():
        make_data_dir(data_dir)
        with tempfile.NamedTemporaryFile("w", dir=data_dir) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            try:
                os.link(draft.name, path)
            except FileExistsError:
                pass  # another process was first
            except OSError:  # a file system without links
                path.write_text(Path(draft.name).read_text())
    return path.read_text().strip()
