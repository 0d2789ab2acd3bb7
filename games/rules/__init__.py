"""The rules of every game, with nothing but the standard library.

>>> luddo = engine_for("luddo", seats=2)
>>> state = luddo.roll(luddo.roll(luddo.begin(), (6,)), (3,))
>>> luddo.move(state, piece=0, die=6).public()["moves"]
[[0, 3]]
"""

from .catalogue import CHOICES, GAMES, SEATS, default_rules, engine_for
from .engine import FACES, Engine
from .errors import BadOptions, BadRecord, IllegalAction, RulesError
from .ludo import Ludo
from .snakes import Snakes
from .state import Move, Pieces, State, Throw

__all__ = [
    "CHOICES",
    "FACES",
    "GAMES",
    "SEATS",
    "BadOptions",
    "BadRecord",
    "Engine",
    "IllegalAction",
    "Ludo",
    "Move",
    "Pieces",
    "RulesError",
    "Snakes",
    "State",
    "Throw",
    "default_rules",
    "engine_for",
]
