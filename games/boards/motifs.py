"""Pictures for the centre of a board. Each is drawn round the origin, to fit a circle of this radius."""

import math
from collections.abc import Callable, Iterator

from .palette import INK, JAMAICA_GOLD, JAMAICA_GREEN, PAPER
from .shapes import Circle, Line, Point, Polygon, Shape, toward

MIDDLE = (0.0, 0.0)
RED, ORANGE = "#d6362f", "#f2791b"


def _outlined(points: list[Point], radius: float, fill: str) -> Polygon:
    return Polygon([(x * radius, y * radius) for x, y in points], fill, INK, round(radius * 0.035, 3))


def _turns(count: int) -> list[float]:
    return [math.tau * step / count for step in range(count)]


def _sun(radius: float) -> Iterator[Shape]:
    rays = [toward(MIDDLE, angle, 0.55 if step % 2 else 0.88) for step, angle in enumerate(_turns(24))]
    yield _outlined(rays, radius, ORANGE)
    yield Circle(MIDDLE, radius * 0.46, JAMAICA_GOLD, INK, round(radius * 0.035, 3))


def _hibiscus(radius: float) -> Iterator[Shape]:
    bloom = [toward(MIDDLE, a + 0.94, 0.36 + 0.5 * abs(math.sin(2.5 * a)) ** 0.4) for a in _turns(100)]
    yield _outlined(bloom, radius, "#e8436a")
    for angle in _turns(5):
        yield Line([MIDDLE, toward(MIDDLE, angle + 1.57, radius * 0.5)], "#8f1230", round(radius * 0.06, 3))
    yield Circle(MIDDLE, radius * 0.19, "#8f1230")
    tip = toward(MIDDLE, -0.95, radius * 0.55)
    yield Line([MIDDLE, tip], PAPER, round(radius * 0.06, 3))
    for angle in _turns(5):
        yield Circle(toward(tip, angle, radius * 0.09), radius * 0.05, JAMAICA_GOLD)


def _palm(radius: float) -> Iterator[Shape]:
    crown = (0.05, -0.25)
    yield _outlined([(-0.2, 0.7), (-0.13, 0.2), (0, -0.25), (0.1, -0.25), (0.03, 0.2), (0.04, 0.7)], radius, "#a86a32")
    yield _outlined([(-0.5, 0.7), (-0.25, 0.58), (0.2, 0.58), (0.5, 0.7), (0, 0.84)], radius, "#f3d489")
    shares = [step / 8 for step in range(9)]
    for angle in (-3.05, -0.1, -2.45, -0.7, -1.9, -1.25):
        spine = [(toward(crown, angle, 0.7 * s), 0.3 * s * s, 0.1 * math.sin(math.pi * s)) for s in shares]
        edges = [[toward((x, y + droop), angle + side, half) for (x, y), droop, half in spine] for side in (-1.6, 1.6)]
        yield _outlined(edges[0] + edges[1][::-1], radius, JAMAICA_GREEN)


def _heart(radius: float) -> Iterator[Shape]:
    def point(a: float) -> Point:
        up = 13 * math.cos(a) - 5 * math.cos(2 * a) - 2 * math.cos(3 * a) - math.cos(4 * a)
        return 0.72 * math.sin(a) ** 3, -0.045 * up - 0.02

    yield _outlined([point(angle) for angle in _turns(60)], radius, RED)


def _crown(radius: float) -> Iterator[Shape]:
    tips = [(-0.66, -0.3), (0.0, -0.58), (0.66, -0.3)]
    yield _outlined([(-0.5, 0.5), tips[0], (-0.28, 0), tips[1], (0.28, 0), tips[2], (0.5, 0.5)], radius, JAMAICA_GOLD)
    for x, y in [*tips, (0, 0.22)]:
        yield Circle((x * radius, y * radius), radius * 0.1, RED, INK, round(radius * 0.035, 3))


def _die(radius: float) -> Iterator[Shape]:
    tilt = 0.25
    yield _outlined([toward(MIDDLE, angle + tilt + math.pi / 4, 0.8) for angle in _turns(4)], radius, "#ffffff")
    for across in (-0.25, 0.25):
        for down in (-0.32, 0, 0.32):
            yield Circle(toward(toward(MIDDLE, tilt, across * radius), tilt + 1.57, down * radius), radius * 0.1, INK)


MOTIFS: dict[str, Callable[[float], Iterator[Shape]]] = {
    "hibiscus": _hibiscus,
    "palm": _palm,
    "sun": _sun,
    "heart": _heart,
    "crown": _crown,
    "die": _die,
}
