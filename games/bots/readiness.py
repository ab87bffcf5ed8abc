"""Whether `hard` can run on this machine. Asking does not load numba into this process."""

import os
import subprocess
import sys

_ANSWER = "SLEEPINGQUEENS_WITHOUT_HARD"  # in the environment, so that child processes need not ask


def warning() -> str:
    """Finds out, the first time. Empty if all is well."""
    if _ANSWER not in os.environ:
        done = subprocess.run(
            [sys.executable, "-c", "import numba"], capture_output=True, text=True
        )
        cause = done.stderr.strip().rpartition("\n")[2] or f"numba ended with {done.returncode}"
        os.environ[_ANSWER] = cause if done.returncode else ""
    if hard_can_run():
        return ""
    return (
        f"The Hard bot cannot run here ({os.environ[_ANSWER]}). It is not offered, nor are hints "
        "and reviews. In games that have begun the Medium bot stands in, and the table says so."
    )


def hard_can_run() -> bool:
    return not os.environ.get(_ANSWER)
