"""The colours that a board starts from."""

from dataclasses import dataclass

from .palette import JAMAICA_BLACK, JAMAICA_GOLD, JAMAICA_GREEN, PAPER, WOOD, mix


@dataclass(frozen=True)
class Theme:
    frame: str = WOOD
    grid: str = "#8d7a62"
    grid_width: float = 0.04
    track: tuple[str, str] = (PAPER, PAPER)
    star: str = "#b98a2e"
    centre: str = PAPER
    lane_tint: float = 0.3
    flags: bool = False
    squares: tuple[str, str] = (PAPER, "#fbe3b4")  # of Snakes & Ladders, like the next
    square_grid: str = "#d9c49c"


_ISLAND = (mix(JAMAICA_GOLD, PAPER, 0.6), mix(JAMAICA_GREEN, PAPER, 0.72))
BLACK, WHITE = "#000000", "#ffffff"

THEMES = {
    "classic": Theme(),
    "jamaican": Theme(
        frame=JAMAICA_BLACK,
        grid=JAMAICA_BLACK,
        track=_ISLAND,
        centre=JAMAICA_GOLD,
        flags=True,
        squares=_ISLAND,
        square_grid=JAMAICA_BLACK,
    ),
    "contrast": Theme(
        frame=BLACK,
        grid=BLACK,
        grid_width=0.08,
        track=(WHITE, WHITE),
        star=BLACK,
        centre=WHITE,
        lane_tint=0,
        squares=(WHITE, "#dcdcdc"),
        square_grid=BLACK,
    ),
}
