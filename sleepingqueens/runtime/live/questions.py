"""After a restart every socket asks the same things, so one query answers many."""

import asyncio
from collections.abc import Hashable
from itertools import islice
from typing import Any

from sleepingqueens.runtime.web.threads import ThreadQueue

from . import blocking

AT_ONCE = 200


class Questions:
    """`setting` names a function from a list of questions to a dict of their answers."""

    def __init__(self, setting: str) -> None:
        self._setting, self._threads = setting, ThreadQueue("questions", 1)
        self._asked: dict[Hashable, asyncio.Future[Any]] = {}
        self._answering: asyncio.Task[None] | None = None

    async def ask(self, question: Hashable) -> Any:
        """Gives None if there is no answer, or the database is away."""
        if question not in self._asked:
            self._asked[question] = asyncio.get_running_loop().create_future()
        if self._answering is None or self._answering.done():
            self._answering = asyncio.create_task(self._answer())
        return await asyncio.shield(self._asked[question])

    async def _answer(self) -> None:
        while questions := list(islice(self._asked, AT_ONCE)):
            waiting = [self._asked.pop(question) for question in questions]
            answers = (
                await blocking.run(self._threads, blocking.named(self._setting), questions) or {}
            )
            for question, answer in zip(questions, waiting, strict=True):
                answer.set_result(answers.get(question))
