"""When a small site needs a second web process. One uses a single core, and two cost idle memory."""

BUSY_PERCENT, BUSY_SECONDS = 40, 5
QUIET_PERCENT, QUIET_SECONDS = 20, 600


class Rush:
    def __init__(self) -> None:
        self.is_on = False
        self._changing_for = 0.0

    def note(self, percent: int, seconds: float) -> None:
        """`percent` of a core is what all web processes have used for the last `seconds`."""
        is_changing = percent < QUIET_PERCENT if self.is_on else percent >= BUSY_PERCENT
        # A moment's work in a quiet hour, or a pause in a rush, only sets the count back a little.
        self._changing_for = max(0, self._changing_for + (seconds if is_changing else -seconds))
        if self._changing_for >= (QUIET_SECONDS if self.is_on else BUSY_SECONDS):
            self.is_on, self._changing_for = not self.is_on, 0
