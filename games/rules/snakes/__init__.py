"""Snakes & Ladders."""

from .board import CLASSIC_BOARD, HOUSE_BOARD, LAST, Track
from .options import SnakesOptions
from .turns import Snakes

__all__ = ["CLASSIC_BOARD", "HOUSE_BOARD", "LAST", "Snakes", "SnakesOptions", "Track"]
