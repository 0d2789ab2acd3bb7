"""The colours of the boards. static/css/base.css has the same six for the players."""

PLAYERS = {
    "red": "#d6362f",
    "green": "#15824a",
    "yellow": "#f5b80c",
    "blue": "#1f6bd0",
    "purple": "#8447c9",
    "orange": "#f2791b",
}
UNUSED = "#cdbfa6"
INK = "#33251a"
PAPER = "#fffaf0"
WOOD = "#6b4226"
JAMAICA_BLACK, JAMAICA_GREEN, JAMAICA_GOLD = "#17150f", "#009b3a", "#fed100"


def _channels(colour: str) -> list[int]:
    return [int(colour[start : start + 2], 16) for start in (1, 3, 5)]


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + "".join(f"{round(first + (second - first) * share):02x}" for first, second in pairs)


def ink_on(colour: str) -> str:
    """Dark or white, whichever reads better on this colour."""
    red, green, blue = ((channel / 255) ** 2.2 for channel in _channels(colour))
    return INK if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.22 else "#ffffff"
