"""After a restart every socket asks the same things, so one query answers many."""

import asyncio
from collections import ChainMap
from collections.abc import Hashable, Sequence
from itertools import islice
from typing import Generic, TypeVar

from sleepingqueens.runtime.hooks import Hook
from sleepingqueens.runtime.web.threads import ThreadQueue

from . import blocking

AT_ONCE = 200


Q = TypeVar("Q", bound=Hashable)
A = TypeVar("A")


class Questions(Generic[Q, A]):
    def __init__(self, hook: Hook[[Sequence[Q]], dict[Q, A]]) -> None:
        self._hook, self._threads = hook, ThreadQueue("questions", 1)
        self._asked: dict[Q, asyncio.Future[A | None]] = {}
        self._answering: asyncio.Task[None] | None = None

    async def ask(self, question: Q) -> A | None:
        """Gives None if there is no answer, or the database is away."""
        if question not in self._asked:
            self._asked[question] = asyncio.get_running_loop().create_future()
        if self._answering is None or self._answering.done():
            self._answering = asyncio.create_task(self._answer())
        return await asyncio.shield(self._asked[question])

    async def _answer(self) -> None:
        while questions := list(islice(self._asked, AT_ONCE)):
            waiting = [self._asked.pop(question) for question in questions]
            answers = ChainMap(*await blocking.run(self._threads, self._hook, questions) or ())
            for question, answer in zip(questions, waiting, strict=True):
                answer.set_result(answers.get(question))
