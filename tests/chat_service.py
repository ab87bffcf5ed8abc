"""Stands in for ntfy, Telegram, Discord and Slack on the loopback address, answering as they do."""

import json
import re
import threading
from html import unescape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PATHS = {
    "ntfy": "/queens-secrettopic",
    "telegram": "/bot12345:secret-token/777",
    "discord": "/api/webhooks/12345/secret-token",
    "slack": "/services/T012/B034/secrettoken",
}
_ANSWERS = {
    "ntfy": {
        "takes": (200, {"id": "a", "event": "message"}),
        "refuses": (403, {"code": 40301, "http": 403, "error": "forbidden"}),
        "is busy": (429, {"code": 42901, "http": 429, "error": "limit reached"}),
    },
    "telegram": {
        "takes": (200, {"ok": True, "result": {}}),
        "refuses": (403, {"ok": False, "error_code": 403, "description": "Forbidden: blocked"}),
        "is busy": (429, {"ok": False, "error_code": 429, "parameters": {"retry_after": 900}}),
    },
    "discord": {
        "takes": (204, ""),
        "refuses": (404, {"message": "Unknown Webhook", "code": 10015}),
        "is busy": (429, {"message": "You are being rate limited.", "retry_after": 900}),
    },
    "slack": {"takes": (200, "ok"), "refuses": (410, "channel_is_archived"), "is busy": (429, "")},
}
_ANY = {"fails": (502, "Bad Gateway"), "redirects": (307, "")}


class ChatService(ThreadingHTTPServer):
    """Its `mood` is a key of the answers above, or "hangs"."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.mood, self.requests, self.messages, self.bodies = "takes", [], [], []
        self.updates = []  # what people have written to the Telegram bot
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def address(self, app):
        return self.origin + PATHS[app]


def _read(path, sent):
    """The app that a request is for, and the text that its reader would see."""
    if path == "/" and sent["topic"]:
        return "ntfy", f"{sent['title']}\n{sent['message']}"
    if path == "/bot12345:secret-token/sendMessage" and int(sent["chat_id"]) == 777:
        return "telegram", unescape(re.sub("</?b>", "", sent["text"]))
    if path == PATHS["discord"]:
        assert len(sent["content"]) <= 2000
        return "discord", re.sub(r"\\(.)|\u200b|[<>]", r"\1", sent["content"])
    assert path == PATHS["slack"]
    return "slack", unescape("{title}\n{text}".format(**sent["attachments"][0]))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        service.requests.append(self.path)
        if self.path.endswith("/getUpdates"):
            return self._answer(200, {"ok": True, "result": service.updates})
        if service.mood == "hangs":
            return service.closing.wait()
        app, text = _read(self.path, json.loads(body))
        if service.mood == "takes":
            service.messages.append(text.replace("\r", ""))
            service.bodies.append(body.decode())
        return self._answer(*(_ANSWERS[app] | _ANY)[service.mood])

    def _answer(self, status, content):
        body = (content if isinstance(content, str) else json.dumps(content)).encode()
        self.send_response(status)
        self.send_header("Content-Length", len(body))
        if status == 429:
            self.send_header("Retry-After", "900")
        if status == 307:
            self.send_header("Location", f"{self.server.origin}/elsewhere")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass
