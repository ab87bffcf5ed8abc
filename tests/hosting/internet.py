"""Caddy, with Pebble as its certificate authority, on this machine's loopback address."""

import base64
import hashlib
import json
import os
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

import requests
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tools.stack import free_port, wait_for

DOMAIN = "queens.test"
PROGRAMS = ("caddy", "pebble", "pebble-challtestsrv", "openssl", "systemd-analyze")
# The owner's own part of the main file, with another site that must go on working.
CADDYFILE = """\
{{
\tadmin off
\tdefault_bind 127.0.0.1
\thttp_port {http}
\thttps_port {https}
\tocsp_stapling off
\tcert_issuer acme {{
\t\tdir https://127.0.0.1:{acme}/dir
\t\ttrusted_roots {folder}/pebble.pem
\t}}
}}

http://blog.test {{
\trespond "mine"
}}
"""


def nss_wrapper():
    """It lets one process find a name with no change to /etc/hosts."""
    return next(Path("/usr/lib").glob("*/libnss_wrapper.so"), None)


@contextmanager
def running(command, log, **options):
    with (
        log.open("a") as out,
        subprocess.Popen(command, stdout=out, stderr=out, **options) as child,
    ):
        try:
            yield child
        finally:
            child.terminate()


@contextmanager
def authority(folder):
    """Pebble really fetches Caddy's answer to its challenge, at the name that its DNS gives it."""
    ports = {name: free_port() for name in ("http", "https", "acme", "roots", "dns", "spare")}
    cert, key, log = folder / "pebble.pem", folder / "pebble.key", folder / "pebble.log"
    own_certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=pebble -addext"
    subprocess.run(
        [
            "openssl",
            *own_certificate.split(),
            "subjectAltName=IP:127.0.0.1",
            "-out",
            cert,
            "-keyout",
            key,
        ],
        check=True,
        capture_output=True,
    )
    config = {
        "listenAddress": f"127.0.0.1:{ports['acme']}",
        "managementListenAddress": f"127.0.0.1:{ports['roots']}",
        "certificate": str(cert),
        "privateKey": str(key),
        "httpPort": ports["http"],
        "tlsPort": ports["https"],
    }
    (folder / "pebble.json").write_text(json.dumps({"pebble": config}))
    dns = f"127.0.0.1:{ports['dns']}"
    only_dns = ["-http01=", "-https01=", "-tlsalpn01=", "-defaultIPv6=", f"-dns01={dns}"]
    pebble = ["pebble", "-config", folder / "pebble.json", "-dnsserver", dns]
    with ExitStack() as servers:
        names = ["pebble-challtestsrv", *only_dns, f"-management=127.0.0.1:{ports['spare']}"]
        servers.enter_context(running(names, log))
        quick = {"PEBBLE_VA_NOSLEEP": "1", "PEBBLE_WFE_NONCEREJECT": "0"}
        servers.enter_context(running(pebble, log, env=os.environ | quick))
        root, signer = (
            wait_for(
                lambda url=f"https://127.0.0.1:{ports['roots']}/{kind}/0": (
                    requests.get(url, verify=cert).content
                )
            )
            for kind in ("roots", "intermediates")
        )
        (folder / "root.pem").write_bytes(root)
        (folder / "hosts").write_text(f"127.0.0.1 {DOMAIN} localhost\n")
        url = f"https://{DOMAIN}:{ports['https']}"
        yield SimpleNamespace(
            url=url,
            http_port=ports["http"],
            caddyfile=CADDYFILE.format(folder=folder, **ports),
            browser_flag=f"--ignore-certificate-errors-spki-list={_pin(signer)}",
            env={
                "SQ_BASE_URL": url,  # as the settings file has it, but for the port
                "SSL_CERT_FILE": str(folder / "root.pem"),
                "LD_PRELOAD": str(nss_wrapper()),
                "NSS_WRAPPER_HOSTS": str(folder / "hosts"),
            },
        )


def _pin(pem):
    key = x509.load_pem_x509_certificate(pem).public_key()
    digest = hashlib.sha256(key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo))
    return base64.b64encode(digest.digest()).decode()
