"""A push service on the loopback address."""

import base64
import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


class PushService(ThreadingHTTPServer):
    """Stands in for a browser and its push service: it decrypts each message."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _PushHandler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.status, self.messages, self.requests = 201, [], []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def subscription(self, name="browser"):
        public = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        p256dh, auth = (
            base64.urlsafe_b64encode(k).decode().rstrip("=") for k in (public, self.auth)
        )
        return {"endpoint": f"{self.origin}/{name}", "p256dh": p256dh, "auth": auth}


class _PushHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        service.requests.append((self.path, self.headers))
        if service.status == 201:
            text = http_ece.decrypt(body, private_key=service.key, auth_secret=service.auth)
            service.messages.append(json.loads(text))
        self.send_response(service.status)
        self.send_header("Location", f"{service.origin}/elsewhere")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *arguments):
        pass
