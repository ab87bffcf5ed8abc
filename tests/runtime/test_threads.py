import asyncio
import threading

import pytest

from sleepingqueens.runtime.web.threads import ThreadQueue


def test_short_jobs_share_one_thread_and_keep_their_order():
    async def story():
        threads, done = ThreadQueue("test", 4, patience=60), []
        await asyncio.gather(
            *(threads.run(lambda n: done.append((n, threading.get_ident())), n) for n in range(20))
        )
        return done

    numbers, threads = zip(*asyncio.run(story()), strict=True)
    assert numbers == tuple(range(20)) and len(set(threads)) == 1


@pytest.mark.parametrize("patience", [0, 0.01])
def test_jobs_that_hang_hold_up_no_other_while_a_thread_is_free(patience):
    async def story():
        threads, released = ThreadQueue("test", 3, patience), threading.Event()
        hanging = [threads.run(released.wait, 30) for _ in range(2)]
        await threads.run(released.set)
        return await asyncio.gather(*hanging)

    assert asyncio.run(story()) == [True, True]


def test_a_job_that_fails_or_is_given_up_costs_no_thread():
    async def story():
        threads, ran = ThreadQueue("test", 1, patience=60), []
        begun, failing, waiting = (
            threads.run(w) for w in (list, lambda: 1 / 0, lambda: ran.append(1))
        )
        begun.cancel(), waiting.cancel()
        with pytest.raises(ZeroDivisionError):
            await failing
        return await threads.run(len, ran)

    assert asyncio.run(story()) == 0
