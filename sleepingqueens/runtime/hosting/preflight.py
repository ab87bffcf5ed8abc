"""What must be there before `setup` changes anything. Each problem says what to do."""

import os
import re
import shutil
import socket
from collections.abc import Iterator
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path

import psutil

from sleepingqueens.runtime.backups import keeping

from .machine import attempt

Address = IPv4Address | IPv6Address
_CLOSED_TO_THE_SERVICE = ("/home", "/root", "/run/user", "/tmp", "/var/tmp")


def with_the_system() -> Iterator[str]:
    if os.geteuid():
        yield "Only root can do this. Put sudo before the command."
    if not Path("/run/systemd/system").is_dir():
        yield (
            "This machine is not run by systemd. Use a Debian or Ubuntu server, "
            "or see “Other ways to host” in docs/hosting.md."
        )
    if not shutil.which("caddy"):
        yield "Caddy is not installed. Run: sudo apt install caddy"


def with_the_name(domain: str) -> Iterator[str]:
    """Behind a host's own router this machine cannot know its address, so any is believed."""
    own = sorted((address for address in own_addresses() if address.is_global), key=str)
    usual = next((address for address in own if address.version == 4), "this server’s address")
    try:
        found = {ip_address(entry[4][0]) for entry in socket.getaddrinfo(domain, 443)}
    except socket.gaierror:
        yield (
            f"The name {domain} leads nowhere. Where you bought it, give it an A record for {usual}. "
            "Wait a few minutes, and run this again."
        )
        return
    for address in sorted(found - set(own), key=str):
        ours = [a for a in own if a.version == address.version]
        if address.is_global and (ours or address.version == 6):
            mend = f"change its {_record(address)} record to {ours[0]}" if ours else ""
            yield (
                f"The name {domain} leads to {address}, which is not this server. Where you bought "
                f"it, {mend or 'remove its AAAA record'}, wait a few minutes, and run this again. "
                "If that address does pass everything on to this server, add --trust-the-name."
            )


def own_addresses() -> set[Address]:
    return {
        ip_address(found.address)
        for interface in psutil.net_if_addrs().values()
        for found in interface
        if found.family in (socket.AF_INET, socket.AF_INET6)
    }


def _record(address: Address) -> str:
    return "A" if address.version == 4 else "AAAA"


def with_the_ports(ports: tuple[int, ...] = (80, 443)) -> Iterator[str]:
    holders = {
        (connection.laddr.port, psutil.Process(connection.pid).name())
        for connection in psutil.net_connections("tcp")
        if connection.status == psutil.CONN_LISTEN and connection.laddr and connection.pid
    }
    for port, name in sorted(holders):
        if port in ports and name != "caddy":
            yield (
                f"Caddy needs port {port}, and {name} has it. If you do not use {name}, run: "
                f"sudo systemctl disable --now {name}. If you do, see “Behind a reverse proxy” "
                "in docs/hosting.md."
            )
    firewall = attempt("ufw", "status", env=os.environ | {"LC_ALL": "C"}).stdout
    if "Status: active" in firewall and not all(
        re.search(rf"^[^#\n]*\b({port}|Full)\b.*ALLOW", firewall, re.M) for port in ports
    ):
        yield "The firewall keeps visitors out. Run: sudo ufw allow 80,443/tcp"


def with_the_copy(place: str) -> Iterator[str]:
    folder = Path(place)
    if place and not folder.is_absolute() and not shutil.which("rclone"):
        yield f"To copy backups to {place}, rclone is needed. Run: sudo apt install rclone"
    if not folder.is_absolute():
        return
    if any(folder.resolve().is_relative_to(closed) for closed in _CLOSED_TO_THE_SERVICE):
        yield f"The site is kept out of {folder}. Choose a folder under /mnt, /media or /srv."
    elif not folder.parent.is_dir():
        yield f"There is no folder {folder.parent}. Mount that drive, or choose another."
    elif folder.exists() and not holds_only_backups(folder):
        yield f"{folder} holds other things. Name a new folder in it, like {folder / 'queens'}."


def holds_only_backups(folder: Path) -> bool:
    """Then it can be given to the site's user."""
    if not folder.is_dir():
        return False
    names = {file.name.removeprefix(".").removesuffix(".part") for file in folder.iterdir()}
    return names == keeping.dailies(names).keys()
