"""The time, as the parlour is given it. A test gives a clock of its own."""

import time


class Clock:
    #: A longer silence between two ticks of the parlour's time was an outage.
    longest_gap = 2.5

    def now(self) -> float:
        """Seconds since 1970."""
        return time.time()

    def steady(self) -> float:
        """Seconds since some moment. It never goes back."""
        return time.monotonic()
