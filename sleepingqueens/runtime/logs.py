"""One JSON object a line, with nothing in it that opens a door."""

import json
import logging
import re
from datetime import UTC, datetime

_HIDDEN = [
    (re.compile(r"(://[^/\s:@]*):[^@\s]*@"), r"\1:***@"),  # passwords in addresses
    (
        re.compile(
            r"(/(?:key|confirm-email|unsubscribe|device|seat|welcome|signup/owner|join|card|who|circles)/)[^\s'\"]+"
        ),
        r"\1***",
    ),
    (re.compile(r"(sq_)[0-9a-f]{20,}"), r"\1***"),  # a token of the API
    (re.compile(r"(pass=)[^\s&'\"]+"), r"\1***"),
    (re.compile(r"[\w.+-]+@(?=[\w-]+\.\w)"), "***@"),
    (re.compile(r"(Failing row contains ).*"), r"\1***"),  # PostgreSQL quotes the row
    # A game's id is its invitation. Five characters are enough to find it in the admin.
    (re.compile(r"\b([0-9a-f]{5})[0-9a-f]{15}\b"), r"\1***"),
]


def scrub(text: str) -> str:
    for pattern, replacement in _HIDDEN:
        text = pattern.sub(replacement, text)
    return text


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": scrub(record.getMessage()),
        }
        if record.exc_info:
            entry["traceback"] = scrub(self.formatException(record.exc_info))
        return json.dumps(entry, ensure_ascii=False)
