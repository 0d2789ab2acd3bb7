"""Who is likely to win the roll-off."""

from math import comb

from games.rules import FACES


def chances_to_start(contest: tuple[int, ...]) -> list[float]:
    """Each seat's chance, from `State.contest`. Seats that tie are equally likely to come through."""
    highest, waiting = max(contest), contest.count(0)
    leaders = contest.count(highest) if highest else 0
    each_waiting = (
        sum(
            comb(waiting - 1, ties) * (die - 1) ** (waiting - 1 - ties) / (1 + ties + leaders * (die == highest))
            for die in FACES
            if die >= highest
            for ties in range(waiting)
        )
        / len(FACES) ** waiting
    )
    each_leader = (1 - waiting * each_waiting) / leaders if leaders else 0.0
    return [each_waiting if thrown == 0 else each_leader if thrown == highest else 0.0 for thrown in contest]
