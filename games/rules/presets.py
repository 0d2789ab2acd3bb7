"""The presets that come with the site. A new database is seeded from them, and the arena plays them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .snakes import CLASSIC_BOARD


@dataclass(frozen=True)
class ShippedPreset:
    slug: str
    name: str
    game: str
    rules: Mapping[str, Any]  # only what differs from the game's defaults
    description: str


SHIPPED: tuple[ShippedPreset, ...] = (
    ShippedPreset(
        "luddo",
        "Luddo",
        "luddo",
        {},
        "The family game: a six brings a piece out, stars are safe, and a capture earns another roll.",
    ),
    ShippedPreset(
        "quick-luddo",
        "Quick Luddo",
        "luddo",
        {"pieces": 2, "start_out": 2, "entry": "one_or_six"},
        "Two pieces each, already on the board, for a game about a third as long.",
    ),
    ShippedPreset(
        "ludi",
        "Ludi",
        "ludi",
        {},
        "The Jamaican game: no square is safe, and the first to bring every piece home wins.",
    ),
    ShippedPreset(
        "ludi-partners",
        "Ludi with partners",
        "ludi",
        {"partners": True},
        "You and the player opposite are one side, and you win when both of you are home.",
    ),
    ShippedPreset(
        "two-dice-ludi",
        "Two-dice Ludi",
        "ludi",
        {"dice": 2},
        "Throw two dice and play each as its own move, on one piece or on two.",
    ),
    ShippedPreset(
        "strict-ludi",
        "Strict Ludi",
        "ludi",
        {"blocks": True, "must_capture": True, "three_sixes": "send_back", "dice_cup": "lose_turn"},
        "Blocks bar the way, captures are compulsory, a third six sends a piece back, and a stray die loses the turn.",
    ),
    ShippedPreset(
        "snakes",
        "Snakes & Ladders",
        "snakes",
        {},
        "Start with a six, climb the ladders, dodge the snakes and land exactly on 100.",
    ),
    ShippedPreset(
        "classic-snakes",
        "Classic Snakes & Ladders",
        "snakes",
        {"entry": "any", "jumps": [list(jump) for jump in CLASSIC_BOARD]},
        "The well-known board with the long ladder from 28 to 84, where any roll starts you off.",
    ),
)
