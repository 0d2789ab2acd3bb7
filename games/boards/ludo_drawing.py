"""Drawing the Luddo and Ludi boards."""

from collections.abc import Collection, Iterator, Sequence

from games.rules.ludo.board import ARM_SQUARES

from . import palette
from .ludo_geometry import LudoGeometry
from .palette import INK, JAMAICA_BLACK, JAMAICA_GOLD, JAMAICA_GREEN, PAPER, ink_on, mix
from .shapes import Circle, Drawing, Line, Polygon, Shape, between, chevron, heading, star

FRAME = 0.22


def draw_ludo(
    geometry: LudoGeometry, colours: Sequence[str | None], safe: Collection[int], pieces: int, *, jamaican: bool
) -> Drawing:
    """`colours` has each arm's player's colour, or None where nobody sits."""
    frame = JAMAICA_BLACK if jamaican else palette.WOOD
    rim = geometry.rim()
    shapes: list[Shape] = [Polygon(rim, frame, frame, 2 * FRAME)]
    for arm, colour in enumerate(colours):
        paint = colour or palette.UNUSED
        shapes += _flag(geometry, arm) if jamaican else [Polygon(geometry.yard(arm), paint, space=f"yard-{arm}")]
        shapes += _nest(geometry, arm, colour, pieces)
    shapes += _spaces(geometry, colours, safe, jamaican)
    half_width, half_height = (max(corner[axis] for corner in rim) + FRAME for axis in (0, 1))
    return Drawing((-half_width, -half_height, 2 * half_width, 2 * half_height), shapes)


def _flag(geometry: LudoGeometry, arm: int) -> Iterator[Shape]:
    """The island's gold saltire between green and black."""
    corners, middle = geometry.yard(arm), geometry.yard_centre(arm)
    yield Polygon(corners, JAMAICA_GOLD, space=f"yard-{arm}")
    for side, (start, end) in enumerate(zip(corners, [*corners[1:], corners[0]], strict=True)):
        field = [between(start, end, 0.11), between(start, end, 0.89), between(middle, between(start, end, 0.5), 0.22)]
        yield Polygon(field, JAMAICA_BLACK if side % 2 else JAMAICA_GREEN)


def _nest(geometry: LudoGeometry, arm: int, colour: str | None, pieces: int) -> Iterator[Shape]:
    if colour is None:
        return
    radius = geometry.yard_radius
    yield Circle(geometry.yard_centre(arm), radius, PAPER, mix(colour, INK, 0.15), 0.16)
    for socket in geometry.sockets(arm, pieces):
        yield Circle(socket, radius * 0.33, mix(colour, PAPER, 0.72))


def _spaces(
    geometry: LudoGeometry, colours: Sequence[str | None], safe: Collection[int], jamaican: bool
) -> Iterator[Shape]:
    grid = JAMAICA_BLACK if jamaican else "#8d7a62"
    plain = (mix(JAMAICA_GOLD, PAPER, 0.6), mix(JAMAICA_GREEN, PAPER, 0.72)) if jamaican else (PAPER, PAPER)
    for square in range(ARM_SQUARES * geometry.arms):
        arm, step = divmod(square, ARM_SQUARES)
        cell = geometry.track_cell(square)
        centre, owner = geometry.centre(cell), colours[arm]
        fill = owner if owner and step == 0 else plain[square % 2]
        yield Polygon(geometry.outline(cell), fill, grid, space=f"track-{square}")
        if square in safe:
            yield Polygon(star(centre, 0.38), ink_on(fill) if fill == owner else "#b98a2e")
        elif step == 0 and owner:
            onward = geometry.centre(geometry.track_cell(square + 1))
            yield Line(chevron(centre, heading(centre, onward), 0.22), ink_on(fill), 0.11)
        elif step == 11 and (turning_in := colours[cell.arm]):
            yield Line(chevron(centre, heading(centre, (0, 0)), 0.22), mix(turning_in, INK, 0.15), 0.13)
    for arm, colour in enumerate(colours):
        paint = colour or palette.UNUSED
        for step, cell in enumerate(geometry.lane_cells(arm)):
            yield Polygon(geometry.outline(cell), mix(paint, PAPER, 0.3), grid, space=f"lane-{arm}-{step}")
        yield Polygon(geometry.home(arm), paint, grid, space=f"home-{arm}")
    yield Circle((0, 0), geometry.apothem * 0.2, JAMAICA_GOLD if jamaican else PAPER, grid)
