"""A small server has the memory for only one large child process at a time."""

import threading

compiling = threading.Lock()


def wait_for_the_compiler() -> None:
    """Without holding the lock afterwards, since a player may be waiting for the next compile."""
    with compiling:
        pass
