"""A figure from game to game, as paths in a box of 100 by 100 that the page stretches to fit."""

import math
from dataclasses import dataclass
from statistics import fmean

TREND_GAMES = 5


@dataclass(frozen=True)
class Chart:
    games: int
    mean: float
    scale: list[int]  # the top, the middle and the bottom
    dots: str
    trend: str


def luck_chart(values: list[float]) -> Chart | None:
    reach = _round_up(values, 25)
    return _chart(values, reach, -reach) if values else None


def skill_chart(values: list[float]) -> Chart | None:
    return _chart(values, 0, -_round_up(values, 2)) if values else None


def _round_up(values: list[float], step: int) -> int:
    return step * max(1, math.ceil(max(map(abs, values), default=0) / step))


def _chart(values: list[float], top: int, bottom: int) -> Chart:
    def point(number: int, value: float) -> str:
        across = number / (len(values) - 1) if len(values) > 1 else 0.5
        return f"{100 * across:.1f} {100 * (top - value) / (top - bottom):.1f}"

    trend = [fmean(values[max(0, end - TREND_GAMES) : end]) for end in range(1, len(values) + 1)]
    return Chart(
        games=len(values),
        mean=fmean(values),
        scale=[top, (top + bottom) // 2, bottom],
        dots="".join(f"M{point(number, value)}h0" for number, value in enumerate(values)),
        trend="M" + "L".join(point(number, value) for number, value in enumerate(trend)),
    )
