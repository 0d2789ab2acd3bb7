"""What happens when a player's clock runs out, as pure functions of times."""

from collections.abc import Iterable
from enum import Enum

from games.time import SECOND

TIMEOUTS_TO_TAKE_OVER = 3
AWAY_TO_TAKE_OVER = 45 * SECOND
SWEEP_TOO_LATE = 10 * SECOND

Span = tuple[int, int]


class Verdict(Enum):
    RESTART = "the clock starts again"
    TIME_OUT = "the game acts for the player"
    TAKE_OVER = "the game acts, and a computer takes the seat"


def covered(start: int, end: int, spans: Iterable[Span]) -> int:
    """How much of start..end lies inside the spans, which may overlap."""
    total = 0
    for began, ended in sorted(spans):
        began, ended = max(began, start), min(ended, end)
        if ended > began:
            total += ended - began
            start = ended
    return total


def time_away(away_since: int | None, now: int, outages: Iterable[Span]) -> int:
    return 0 if away_since is None else now - away_since - covered(away_since, now, outages)


def judge(*, clock: Span, now: int, timeouts: int, away_since: int | None, outages: list[Span]) -> Verdict:
    started, deadline = clock
    if now - deadline > SWEEP_TOO_LATE or covered(started, deadline, outages):
        return Verdict.RESTART
    if timeouts + 1 >= TIMEOUTS_TO_TAKE_OVER or time_away(away_since, now, outages) >= AWAY_TO_TAKE_OVER:
        return Verdict.TAKE_OVER
    return Verdict.TIME_OUT
