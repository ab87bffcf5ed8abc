"""A program that reads a view as one line of JSON, and writes a move as one line."""

from __future__ import annotations

import json
import os
import select
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

SECONDS_A_MOVE = 5
SECONDS_TO_START = 10  # more, for its first move
LONGEST_ANSWER = 1000  # in bytes
MOST_REMARKS = 1_000_000  # bytes on standard error, for one move
_TO_REMARKS = "Write only the move to standard output, and anything else to standard error."


class Fault(Exception):
    """What a program did wrong, and the view that it had been given."""

    def __init__(self, command: str, did: str, view: dict[str, Any]) -> None:
        super().__init__(
            f"run:{command} {did}\n"
            f"That was in game {view['id']}, at ply {view['ply']}. It had been given this line:\n"
            + json.dumps(view)
        )


@contextmanager
def running(command: str, seconds: float = SECONDS_A_MOVE) -> Iterator[Program]:
    """Whatever ends the block also ends the program, and all that it has started."""
    process = subprocess.Popen(
        command,
        shell=True,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=0,
        start_new_session=True,
        # Otherwise a Python program that forgets to flush would seem to hang.
        env={**os.environ, "PYTHONUNBUFFERED": "1"},
    )
    with process:
        try:
            program = Program(command, process, seconds)
            yield program
            program.finish()
        finally:
            with suppress(ProcessLookupError, PermissionError):  # macOS, if it has ended
                os.killpg(process.pid, signal.SIGKILL)


def stop_on_signals() -> None:
    """Without this, `kill` or a closed terminal would leave the programs running."""
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda number, _frame: sys.exit(128 + number))


class Program:
    def __init__(self, command: str, process: subprocess.Popen[bytes], seconds: float) -> None:
        assert process.stdin and process.stdout and process.stderr
        self.command, self._process, self._seconds = command, process, seconds
        self._input = process.stdin
        self._answers, self._remarks = process.stdout.fileno(), process.stderr.fileno()
        os.set_blocking(self._input.fileno(), False)
        self._open = [self._answers, self._remarks]
        self._allowed = seconds + SECONDS_TO_START
        self._heard, self._remarked = b"", 0
        self._view: dict[str, Any] = {}
        self._follows_an_ending = False

    def ask(self, view: dict[str, Any]) -> str:
        """Its answer, which need not be a move."""
        deadline = self._send(view)
        while b"\n" not in self._heard.lstrip():
            if self._answers not in self._open:
                if self._heard.strip():
                    break
                raise self._ended()
            self._wait(deadline)
        answer, _, more = self._heard.lstrip().partition(b"\n")
        if more.strip():
            lines = f"“{_excerpt(answer)}” and then “{_excerpt(more)}”"
            raise self.fault(f"wrote more than one line: {lines}. {_TO_REMARKS}")
        self._heard, self._allowed = b"", self._seconds
        return answer.decode(errors="replace").strip().strip('"')  # a JSON string will do

    def tell(self, view: dict[str, Any]) -> None:
        """A view that needs no answer."""
        self._send(view)

    def finish(self) -> None:
        """Gives it a moment to end by itself, in which it may save what it has learned."""
        self._input.close()
        deadline = time.monotonic() + min(2, self._seconds)
        with suppress(Fault):
            while self._open and self._view:
                self._wait(deadline)

    def fault(self, did: str) -> Fault:
        return Fault(self.command, did, self._view)

    def illegal(self, answer: str) -> Fault:
        legal = ", ".join(self._view["legal"])
        said = f"answered “{_excerpt(answer.encode())}”, which is illegal. It could play: {legal}."
        return self.fault(f"{said} {_TO_REMARKS}")

    def _send(self, view: dict[str, Any]) -> float:
        # A program that failed on a game's last line is found out only at this one.
        before, self._view, self._remarked = self._view, view, 0
        self._follows_an_ending = bool(before) and not before["legal"]
        unsent, deadline = (json.dumps(view) + "\n").encode(), time.monotonic() + self._allowed
        while True:
            try:
                unsent = unsent[self._input.write(unsent) or 0 :]
            except BrokenPipeError:
                raise self._ended() from None
            if not unsent:
                return deadline
            if self._answers not in self._open:
                raise self._ended()
            self._wait(deadline, to_write=True)

    def _wait(self, deadline: float, *, to_write: bool = False) -> None:
        """Takes in what it has written, or returns once it can be written to."""
        if (left := deadline - time.monotonic()) <= 0:
            raise self.fault(
                f"was too slow: no move came in {self._allowed:g} seconds. "
                "A move must end with a line break, and be flushed."
            )
        writing = [self._input] if to_write else []
        has_ended = self._process.poll() is not None  # a child of its may keep the pipes open
        ready = select.select(self._open, writing, [], 0 if has_ended else min(left, 0.1))[0]
        if has_ended and not ready:
            self._open.clear()
        for stream in ready:
            data = os.read(stream, 65_536)
            if not data:
                self._open.remove(stream)
            elif stream == self._answers:
                self._heard += data
            else:
                self._remarked += len(data)
                sys.stderr.write(data.decode(errors="replace"))
        if len(self._heard) > LONGEST_ANSWER:
            raise self.fault(f"flooded its output: “{_excerpt(self._heard)}”. {_TO_REMARKS}")
        if self._remarked > MOST_REMARKS:
            raise self.fault("flooded standard error, with over 1 MB for one move.")

    def _ended(self) -> Fault:
        self.finish()  # so that its last words are shown
        try:
            did = f"ended early, with exit status {self._process.wait(1)}."
        except subprocess.TimeoutExpired:
            did = "closed its input or its output."
        if self._follows_an_ending:
            did += " The line before this one ended a game, and so had no legal moves."
        return self.fault(did)


def _excerpt(text: bytes) -> str:
    line = text.strip()[:60].decode(errors="replace").split("\n")[0]
    return "".join(letter if letter.isprintable() else "?" for letter in line)
