"""Reads settings from the environment. A wrong one is named in a single line, never echoed."""

import ipaddress
import math
import os
import re
import secrets
import tempfile
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def words(name: str, default: str = "") -> list[str]:
    return text(name, default).replace(",", " ").split()


def choice(name: str, default: str, *others: str) -> str:
    value = text(name, default).lower()
    if value not in (default, *others):
        raise ImproperlyConfigured(f"{name} must be {' or '.join((default, *others))}.")
    return value


def number(name: str, default: float, *, least: float, most: float) -> float:
    try:
        value = float(text(name, str(default)))
    except ValueError:
        value = math.nan
    if not least <= value <= most:
        raise ImproperlyConfigured(f"{name} must be a number from {least:g} to {most:g}.")
    return value


def url(name: str, *schemes: str, example: str) -> str:
    value = with_quoted_password(text(name))
    try:
        parts = urlsplit(value)
        valid = parts.scheme in schemes and parts.port != 0 and "://" in value
    except ValueError:
        valid = False
    if value and not valid:
        raise ImproperlyConfigured(f"{name} must be an address like {example}")
    return value


def with_quoted_password(address: str) -> str:
    """People paste passwords as they are, and each library trips over other characters."""
    scheme, mark, rest = address.partition("://")
    # The password ends at the last @, unless that is in the options after a well-formed host.
    host = r"(?:[\w.%-]*|\[[\w:.%]+\])(?::\d+)?"
    options = re.match(rf"(?:.*?@)??{host}(?:,{host})*(?:/[^?@]*)?\?(?=\w+=)", rest)
    end = rest.rfind("@", 0, options.end() if options else None)
    login = [quote(unquote(part), safe="") for part in rest[: max(end, 0)].split(":", 1)]
    return f"{scheme.lower()}{mark}{':'.join(login)}{rest[max(end, 0) :]}"


def base_url() -> str:
    """Spelled as a browser sends it, since it is compared with the Host and Origin headers."""
    example = "https://queens.example.org"
    value = url("SQ_BASE_URL", "http", "https", example=example).rstrip("/")
    parts = urlsplit(value or "http://127.0.0.1:8000")
    host = _host_name(parts.hostname or "")
    if not host or parts.path or set("?#@*") & set(value):
        raise ImproperlyConfigured(f"SQ_BASE_URL must be a host with no path, like {example}")
    is_usual = parts.port in (None, 443 if parts.scheme == "https" else 80)
    return f"{parts.scheme}://{host}{'' if is_usual else f':{parts.port}'}"


def hosts(name: str) -> list[str]:
    """Django compares names alone, so one given with a scheme or a port would never match."""
    found = []
    for word in words(name):
        bare = re.sub(r"^\w+://|/$", "", word)
        with_port = re.fullmatch(r"(\[.*\]|[^:]*):\d+", bare)
        found.append(_host_name((with_port[1] if with_port else bare).strip("[]")))
    if not all(found):
        raise ImproperlyConfigured(f"{name} must list host names, like queens.example.org")
    return found


def _host_name(host: str) -> str:
    """Empty if it is none. A leading dot stands for any subdomain."""
    try:
        if ":" in host:
            return f"[{ipaddress.IPv6Address(host)}]"
        labels = host.lower().rstrip(".").split(".")
        name = ".".join(label.encode("idna").decode() for label in labels)
    except ValueError:
        return ""
    return name if re.fullmatch(r"[\w.*-]+", name) else ""


def backup_place(name: str) -> str:
    """rclone's own rule: a colon before any slash makes it a remote."""
    value = os.path.expanduser(text(name))  # noqa: PTH111 (a Path would respell a remote)
    if re.match(r"[A-Za-z]:[\\/]", value):
        raise ImproperlyConfigured(f"{name}: under WSL, a Windows drive like D: is /mnt/d")
    if value and not re.match(r"/|[^/]*:(?!//)", value):
        raise ImproperlyConfigured(
            f"{name} must be a folder like /mnt/disk/queens, or an rclone remote like cloud:queens"
        )
    return value


def networks(name: str, default: str) -> list[str]:
    try:
        return [str(ipaddress.ip_network(word, strict=False)) for word in words(name, default)]
    except ValueError:
        raise ImproperlyConfigured(f"{name} must list IP addresses or networks.") from None


def cores() -> int:
    """Those that this process may use, which `taskset` or a container may make few. macOS has all."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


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
