"""Dice that can be checked: every throw follows from a secret and the players' salt."""

import hashlib
import hmac
import re
from dataclasses import dataclass, field

from .engine import Engine
from .state import State, Throw

SECRET_BYTES = 32
SALT_PATTERN = re.compile(r"[A-Za-z0-9_-]{0,64}")
CUP_ODDS = 30  # one throw in this many leaves the board


def commitment_to(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


@dataclass(frozen=True)
class Dice:
    secret: bytes = field(repr=False)
    salt: str

    def first_seat(self, seats: int) -> int:
        return self._draw("first") % seats

    def throw(self, number: int, engine: Engine, state: State) -> Throw:
        """The game's throw of this number, counting from 0, made in this state."""
        drawn = self._draw(str(number))
        dice = (drawn % 6 + 1, drawn // 6 % 6 + 1)
        if state.phase == "opening":
            return dice[:1]
        if engine.has_cup and drawn // 36 % CUP_ODDS == 0:
            return ()
        return dice[: engine.dice]

    def _draw(self, label: str) -> int:
        return int.from_bytes(hmac.new(self.secret, f"{self.salt}:{label}".encode(), "sha256").digest())
