"""One line of the printed table, and the arithmetic behind it."""

import math
from bisect import bisect_left
from typing import NamedTuple


class Figure(NamedTuple):
    measure: str
    result: str
    target: str = ""
    met: bool = True

    def __str__(self):
        verdict = self.target and f"{self.target}: {'met' if self.met else 'MISSED'}"
        return f"| {self.measure} | {self.result} | {verdict} |"


def percentile(values, percent):
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def ms(seconds):
    return f"{seconds * 1000:,.{int(seconds < 0.1)}f} ms"


def waits(interactions):
    """How long each took to answer, which is for ever if it missed Discord's three seconds."""
    return [each.latency if each.answered else math.inf for each in interactions]


def busiest_second(requests):
    times = sorted(request.time for request in requests)
    return max((bisect_left(times, time + 1) - place for place, time in enumerate(times)), default=0)
