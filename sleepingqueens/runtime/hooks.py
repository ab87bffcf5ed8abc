"""How a lower layer tells a higher one of an event, or asks it a question, without importing it.

A layer declares its hooks in its hooks.py. The others add to them in their listeners.py.
"""

from collections.abc import Callable, Sequence
from typing import Generic, ParamSpec, TypeVar

from .failures import Failure
from .live.topics import Watcher

P = ParamSpec("P")
R = TypeVar("R")


class Hook(Generic[P, R]):
    """`Hook[[Game], bool]` takes listeners from a game to a bool. A call lists their answers."""

    def __init__(self) -> None:
        self._listeners: list[Callable[P, R]] = []

    def add(self, listener: Callable[P, R]) -> Callable[P, R]:
        self._listeners.append(listener)
        return listener

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        return [listener(*args, **kwargs) for listener in self._listeners]


# At a process's start.
start_warnings = Hook[[], str]()  # what this machine cannot do, or nothing
link_for_first_owner = Hook[[], str]()  # its path, or nothing if there is an owner
bots_worker_started = Hook[[], None]()
# In each web process and worker at its start, and in a web process again with each pulse.
read_site_keys = Hook[[], None]()
pulse = Hook[[], None]()
# After each try at sending by "mail" or "push", unless one mailbox or browser was at fault.
tried_to_send = Hook[[str, Failure | None], None]()

# For sockets. Many ask at once, so the first three take a list and answer with a dict.
are_signed_in = Hook[[Sequence[tuple[str, str]]], dict[tuple[str, str], bool]]()  # user, session
may_listen = Hook[[Sequence[tuple[int, str]]], dict[tuple[int, str], bool]]()  # user, page
versions_of = Hook[[Sequence[str]], dict[str, int]]()
draw_page = Hook[[Watcher, int], tuple[int, str] | None]()  # at least that version; with its HTML
