"""Why a job that runs unattended did not work, in a form that the site's owner can be told."""

from .logs import scrub


class Failure(Exception):
    """`cause` is a stable code. `detail` is the other program's own words, with no secrets."""

    def __init__(self, cause: str, detail: object = "") -> None:
        self.cause, self.detail = cause, scrub(" ".join(str(detail).split()))[:300]
        super().__init__(f"{cause}: {self.detail}" if self.detail else cause)
