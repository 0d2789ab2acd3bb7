"""Every space that a design can colour or label: its name, its place and its groups."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.rules.ludo.board import ARM_SQUARES, STAR_OFFSET
from games.rules.snakes import LAST

from . import snakes_drawing
from .design import Design
from .ludo_geometry import LudoGeometry
from .shapes import Box, Point, ring


@dataclass(frozen=True)
class Space:
    id: str
    name: str
    kind: str
    group: str  # one player's spaces, one arm's track, or one row
    centre: Point
    outline: list[Point]
    odd: bool = False
    frame: Box | None = None  # what a photo must cover, if the space takes one


def spaces_of(design: Design) -> list[Space]:
    return list(_snakes() if design.board == "snakes" else _ludo(LudoGeometry(design.arms), design))


def _snakes() -> Iterator[Space]:
    for square in range(1, LAST + 1):
        place = snakes_drawing.centre(square), snakes_drawing.outline(square)
        row = f"row-{(square - 1) // snakes_drawing.SIDE}"
        yield Space(f"square-{square}", _("Square %d") % square, "square", row, *place, odd=square % 2 == 1)


def _ludo(geometry: LudoGeometry, design: Design) -> Iterator[Space]:
    for arm in range(geometry.arms):
        side, number = f"side-{arm}", arm + 1
        place = geometry.yard_centre(arm), geometry.yard(arm)
        yield Space(
            f"yard-{arm}", _("Corner %d") % number, "yard", side, *place, arm % 2 == 1, geometry.photo_frame(arm)
        )
        for step in range(ARM_SQUARES):
            square = ARM_SQUARES * arm + step
            cell = geometry.track_cell(square)
            kind, group, name = "track", f"arm-{cell.arm}", _("Square %d") % (square + 1)
            if step == 0:
                kind, group, name = "start", side, _("Start %d") % number
            elif step == STAR_OFFSET:
                kind, name = "star", _("Star %d") % number
            place = geometry.centre(cell), geometry.outline(cell)
            yield Space(f"track-{square}", name, kind, group, *place, odd=square % 2 == 1)
        for step, cell in enumerate(geometry.lane_cells(arm)):
            name = _("Lane %(lane)d, square %(step)d") % {"lane": number, "step": step + 1}
            place = geometry.centre(cell), geometry.outline(cell)
            yield Space(f"lane-{arm}-{step}", name, "lane", side, *place, odd=step % 2 == 1)
        place = geometry.beside_medallion(arm), geometry.home(arm)
        yield Space(f"home-{arm}", _("Home %d") % number, "home", side, *place, odd=arm % 2 == 1)
    radius = geometry.apothem * 0.3 if design.centre.kind == "plain" else geometry.medallion_radius
    yield Space(
        "centre", _("Centre"), "centre", "centre", (0, 0), ring((0, 0), radius), frame=geometry.photo_frame(None)
    )
