"""The few shapes that every board is drawn with. One unit is one square, and y points down."""

import math
from dataclasses import dataclass

Point = tuple[float, float]


@dataclass(frozen=True)
class Polygon:
    points: list[Point]
    fill: str
    stroke: str = "none"
    width: float = 0.04
    space: str = ""  # the space of the board that this is, if it is one


@dataclass(frozen=True)
class Circle:
    centre: Point
    radius: float
    fill: str
    stroke: str = "none"
    width: float = 0.04


@dataclass(frozen=True)
class Line:
    points: list[Point]
    stroke: str
    width: float


@dataclass(frozen=True)
class Label:
    centre: Point
    text: str
    size: float
    fill: str
    halo: str = "none"


Shape = Polygon | Circle | Line | Label


@dataclass(frozen=True)
class Drawing:
    box: tuple[float, float, float, float]  # left, top, width, height
    shapes: list[Shape]


def toward(origin: Point, angle: float, distance: float) -> Point:
    return origin[0] + distance * math.cos(angle), origin[1] + distance * math.sin(angle)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def heading(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def star(centre: Point, radius: float) -> list[Point]:
    return [toward(centre, math.pi * (tip / 5 - 0.5), radius * (0.45 if tip % 2 else 1)) for tip in range(10)]


def chevron(centre: Point, angle: float, size: float) -> list[Point]:
    back = toward(centre, angle, -size / 2)
    return [
        toward(back, angle - math.pi / 2, size),
        toward(centre, angle, size / 2),
        toward(back, angle + math.pi / 2, size),
    ]
