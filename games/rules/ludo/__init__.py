"""Luddo and Ludi."""

from .board import BASE, Board
from .options import LudoOptions
from .turns import Ludo

__all__ = ["BASE", "Board", "Ludo", "LudoOptions"]
